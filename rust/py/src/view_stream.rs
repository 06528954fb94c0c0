//! Sends one seat's views of one game to another process. Each message holds only the events that
//! are new, so a move costs the same however long the game is.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use zipai_core::EventLog;

use crate::game::PyGame;
use crate::pickle::refused;
use crate::sealed::Sealed;
use crate::view::PyView;

#[pyclass(name = "ViewWriter", module = "zipai._core")]
pub struct PyViewWriter {
    /// The length of the game's log at the last message.
    sent: usize,
}

#[pymethods]
impl PyViewWriter {
    #[new]
    fn new() -> Self {
        PyViewWriter { sent: 0 }
    }

    /// A message: `head`, the length of the data in four bytes, and the data for `ViewReader.read`.
    fn write<'py>(&mut self, py: Python<'py>, head: &[u8], view: &PyView) -> Bound<'py, PyBytes> {
        const USUAL_SIZE: usize = 512;
        let log = view.log().expect("a view of a game in progress");
        let events = log.seen_since(view.inner.common().seat, self.sent);
        self.sent = log.length();
        let mut bytes = Vec::with_capacity(USUAL_SIZE);
        bytes.extend(head);
        bytes.extend([0; 4]);
        let (start, mut bytes) = (bytes.len(), view.inner.encode(&events, bytes));
        let length = (bytes.len() - start) as u32;
        bytes[head.len()..start].copy_from_slice(&length.to_le_bytes());
        PyBytes::new(py, &bytes)
    }
}

#[pyclass(name = "ViewReader", module = "zipai._core")]
pub struct PyViewReader {
    game: Py<PyGame>,
    log: EventLog,
}

#[pymethods]
impl PyViewReader {
    #[new]
    fn new(game: Py<PyGame>) -> Self {
        PyViewReader { game, log: EventLog::default() }
    }

    fn read(&mut self, py: Python, data: &[u8]) -> PyResult<PyView> {
        let decoded = self.game.get().inner.decode_view(Sealed::unchecked(data));
        let (inner, events) = decoded.ok_or_else(|| refused("view"))?;
        self.log.add_seen(&events);
        Ok(PyView::with_log(self.game.clone_ref(py), inner, self.log.clone()))
    }
}
