//! The lines that an `exec:` program reads, and the usual line that it answers with.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Deserialize;
use zipai_core::{Seat, SeenEvent};

use crate::action::PyAction;
use crate::game::PyGame;
use crate::view::{PyView, game_members};
use crate::view_events::Events;
use crate::view_json::write_members;

/// Writes the lines for one program, and remembers which events it has been told.
#[pyclass(name = "ProgramLines", module = "zipai._core")]
#[derive(Default)]
pub struct PyProgramLines {
    told: Option<(Seat, Events)>,
    /// The last game, and the JSON of its `game` and `rules` members.
    game: Option<(Py<PyGame>, String)>,
    line: Vec<u8>,
}

impl PyProgramLines {
    fn write<'py>(
        &mut self,
        py: Python<'py>,
        opening: &[u8],
        view: &PyView,
        events: &[SeenEvent],
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (_, members) = match &mut self.game {
            Some(known) if known.0.is(&view.game) => known,
            other => {
                let members = game_members(py, view.game.get())?;
                let text: String =
                    py.import("json")?.call_method1("dumps", (members,))?.extract()?;
                other.insert((view.game.clone_ref(py), format!("{}, ", &text[1..text.len() - 1])))
            }
        };
        self.line.clear();
        self.line.extend_from_slice(opening);
        self.line.extend_from_slice(members.as_bytes());
        write_members(&mut self.line, &*view.game.get().inner, &*view.inner, events);
        self.line.extend_from_slice(b"}}\n");
        Ok(PyBytes::new(py, &self.line))
    }
}

#[pymethods]
impl PyProgramLines {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Forgets the events that were told, because the program begins a game.
    fn restart(&mut self) {
        self.told = None;
    }

    /// The `view` line, with only the new events. `None` if the view does not continue the last.
    fn view<'py>(
        &mut self,
        py: Python<'py>,
        view: &PyView,
    ) -> PyResult<Option<Bound<'py, PyBytes>>> {
        let seat = view.inner.common().seat;
        let new = match &self.told {
            None => Some(view.events.seen_by(seat).into_owned()),
            Some((told_seat, told)) if *told_seat == seat => view.events.since(told, seat),
            Some(_) => None,
        };
        let Some(new) = new else { return Ok(None) };
        self.told = Some((seat, view.events.clone()));
        self.write(py, br#"{"view": {"#, view, &new).map(Some)
    }

    /// The `finish` line, with all the events.
    fn finish<'py>(&mut self, py: Python<'py>, view: &PyView) -> PyResult<Bound<'py, PyBytes>> {
        self.write(py, br#"{"finish": {"#, view, &view.seen_events())
    }
}

/// The move in a line like `{"action": "draw"}`, if it is legal. `None` for any other line, which
/// the caller must then read in full.
#[pyfunction]
pub fn usual_answer(view: &PyView, line: &[u8]) -> Option<&'static Py<PyAction>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Answer<'a> {
        action: &'a str,
    }
    // serde would also read a list as a struct.
    let answer: Answer = serde_json::from_slice(line).ok().filter(|_| line[0] == b'{')?;
    let game = view.game.get();
    let action = game.inner.actions().read(answer.action).ok()?;
    view.inner.check(action).ok()?;
    Some(game.actions.get(action))
}
