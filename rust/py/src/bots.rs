//! The built-in bots, and single games.

use pyo3::prelude::*;
use zipai_bots::Builtin;
use zipai_core::words::quote;

use crate::action::PyAction;
use crate::convert::{Any, BotError};
use crate::game::PyGame;
use crate::guests::Entries;
use crate::state::PyState;
use crate::view::PyView;

pub fn builtin(name: &str) -> PyResult<Builtin> {
    let found = Builtin::ALL.into_iter().find(|bot| bot.name() == name);
    found.ok_or_else(|| BotError::new_err(format!("there is no built-in bot {}", quote(name))))
}

/// Each one's name, version and summary.
#[pyfunction]
pub fn builtin_bots() -> Vec<(&'static str, u32, &'static str)> {
    Builtin::ALL.map(|bot| (bot.name(), bot.version(), bot.summary())).into()
}

#[pyfunction]
pub fn builtin_choice(name: &str, view: &PyView, seed: u64) -> PyResult<&'static Py<PyAction>> {
    Ok(view.game.get().actions.get(view.inner.choice_of(builtin(name)?, seed)))
}

/// Plays a bot per seat, as this seating of the board with this seed, and lets errors through.
#[pyfunction]
pub fn play_game<'py>(
    game: &Bound<'py, PyGame>,
    bots: Vec<Any<'py>>,
    seed: u64,
    seating: usize,
) -> PyResult<PyState> {
    assert_eq!(bots.len(), game.get().players());
    let state = game.get().inner.play_game(Entries::new(game, &bots, None)?, seed, seating)?;
    Ok(PyState::new(game.clone().unbind(), state))
}
