use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::boards::PyBoards;
use crate::convert::raise;

/// Removes luck from played boards. Several threads may use one at once.
#[pyclass(frozen, name = "Luck", module = "zipai._core")]
pub struct PyLuck {
    of: Py<PyBoards>,
    stopped: AtomicBool,
}

#[pymethods]
impl PyLuck {
    #[new]
    fn new(boards: Py<PyBoards>) -> PyLuck {
        PyLuck { of: boards, stopped: AtomicBool::new(false) }
    }

    /// The adjusted totals of a range of boards, for `Tally.add` and `SequentialTest.add`.
    fn adjust<'py>(
        &self,
        py: Python<'py>,
        boards: (u64, u64),
        outcomes: &[u8],
        moves: &[u8],
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (of, stopped) = (self.of.get(), || self.stopped.load(Ordering::Relaxed));
        let totals = py.detach(|| {
            let game = &of.game.get().inner;
            game.adjust_luck(&of.tournament, boards.0..boards.1, (outcomes, moves), &stopped)
        });
        if stopped() {
            return Err(PyKeyboardInterrupt::new_err("the adjustment was stopped"));
        }
        Ok(PyBytes::new(py, &totals.map_err(raise)?))
    }

    /// Cancels all `adjust` calls, on any thread. They and all later calls raise.
    fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }
}
