//! The built-in bots, and single games.

use pyo3::prelude::*;
use zipai_bots::{Builtin, Stop};

use crate::action::PyAction;
use crate::convert::{Any, BotError};
use crate::game::PyGame;
use crate::guests::Players;
use crate::interrupt::interruptibly;
use crate::state::PyState;
use crate::view::PyView;

pub fn builtin(spec: &str) -> PyResult<Builtin> {
    spec.parse().map_err(BotError::new_err::<String>)
}

/// Checks a built-in's arguments, and gives the one way to write it.
#[pyfunction]
pub fn builtin_spec(spec: &str) -> PyResult<String> {
    builtin(spec).map(|bot| bot.to_string())
}

/// Each one's name, version and summary.
#[pyfunction]
pub fn builtin_bots() -> Vec<(&'static str, u32, &'static str)> {
    Builtin::ALL.map(|bot| (bot.name(), bot.version(), bot.summary())).into()
}

#[pyfunction]
pub fn builtin_choice(
    py: Python,
    spec: &str,
    view: &PyView,
    seed: u64,
) -> PyResult<&'static Py<PyAction>> {
    let bot = builtin(spec)?;
    let choose = |stop: Stop| view.inner.choice_of(bot, seed, stop);
    let action = if bot.searches() { interruptibly(py, choose)? } else { choose(&|| false) };
    Ok(view.game.get().actions.get(action))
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
    let state = game.get().inner.play_game(Players::new(game, &bots, None)?, seed, seating)?;
    Ok(PyState::new(game.clone().unbind(), state))
}
