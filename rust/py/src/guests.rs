//! Python bots at a Rust table.

use pyo3::prelude::*;
use zipai_arena::Guests;
use zipai_bots::Playable;
use zipai_core::{Action, Error, Seat, State};

use crate::convert::{Any, raise};
use crate::game::PyGame;
use crate::view::PyView;

/// One bot in one seat: the attributes of `zipai.bots.seated.Seated`, looked up once.
#[derive(FromPyObject)]
pub struct Seated<'py> {
    start: Option<Any<'py>>,
    choose: Any<'py>,
    finish: Option<Any<'py>>,
    /// Given the bot's error, returns the error to raise.
    blame: Any<'py>,
}

pub struct PythonGuests<'py> {
    pub game: Bound<'py, PyGame>,
    /// By guest, then by seat. A guest that never takes a seat has nothing there.
    pub seated: Vec<Vec<Option<Seated<'py>>>>,
}

impl<'py> PythonGuests<'py> {
    fn at(&self, guest: usize, seat: Seat) -> &Seated<'py> {
        self.seated[guest][seat.index()].as_ref().expect("a bot for each seat that it takes")
    }

    #[inline]
    fn view<G: Playable>(&self, state: &State<G>, seat: Seat) -> PyView {
        PyView::of(self.game.clone().unbind(), state, seat)
    }

    #[cold]
    fn blame(&self, guest: usize, seat: Seat, error: PyErr) -> PyErr {
        let error = error.into_value(self.game.py());
        self.at(guest, seat).blame.call1((error,)).map_or_else(|error| error, PyErr::from_value)
    }
}

impl<G: Playable> Guests<G> for PythonGuests<'_> {
    type Error = PyErr;

    fn start(&mut self, guest: usize, seat: Seat, seed: u64) -> PyResult<()> {
        let Some(start) = &self.at(guest, seat).start else { return Ok(()) };
        start.call1((seed,)).map(drop).map_err(|error| self.blame(guest, seat, error))
    }

    #[inline]
    fn choose(&mut self, guest: usize, state: &State<G>) -> PyResult<Action> {
        let seat = state.progress().player;
        let answer = self.at(guest, seat).choose.call1((self.view(state, seat),));
        let action = answer.and_then(|answer| self.game.get().actions.read(&answer));
        action.map_err(|error| self.blame(guest, seat, error))
    }

    fn finish(&mut self, guest: usize, seat: Seat, state: &State<G>) -> PyResult<()> {
        let Some(finish) = &self.at(guest, seat).finish else { return Ok(()) };
        let finished = finish.call1((self.view(state, seat),));
        finished.map(drop).map_err(|error| self.blame(guest, seat, error))
    }

    fn refused(&mut self, guest: usize, seat: Seat, error: Error) -> PyErr {
        self.blame(guest, seat, raise(error))
    }
}
