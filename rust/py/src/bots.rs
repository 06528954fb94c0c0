//! The built-in bots.

use pyo3::prelude::*;
use zipai_bots::{Builtin, Stop, Versioned, Versions};
use zipai_core::Game;
use zipai_games::each_game;

use crate::action::PyAction;
use crate::convert::{BotError, builtin};
use crate::interrupt::interruptibly;
use crate::view::PyView;

/// Checks a built-in bot's arguments, and returns its spec in canonical form.
#[pyfunction]
pub fn builtin_spec(spec: &str) -> PyResult<String> {
    builtin(spec).map(|bot| bot.to_string())
}

const fn versions<G: Game + Versioned>() -> (&'static str, Versions) {
    (G::ABOUT.name, G::BOT_VERSIONS)
}

/// The version of a built-in bot in one game. It rises when the bot's play in that game changes.
#[pyfunction]
pub fn builtin_version(spec: &str, game_name: &str) -> PyResult<u32> {
    let found = each_game!(versions).into_iter().find(|&(name, _)| name == game_name);
    let unknown = || BotError::new_err(format!("no built-in bot plays a game '{game_name}'"));
    Ok(found.ok_or_else(unknown)?.1.of(builtin(spec)?))
}

/// The name and summary of each built-in bot.
#[pyfunction]
pub fn builtin_bots() -> Vec<(&'static str, &'static str)> {
    Builtin::ALL.map(|bot| (bot.name(), bot.summary())).into()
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

type Values = Vec<(&'static Py<PyAction>, f32)>;

/// Each legal move with its worth to the bot, or `None` if the bot gives no values.
#[pyfunction]
pub fn builtin_values(spec: &str, view: &PyView) -> PyResult<Option<Values>> {
    let actions = view.game.get().actions;
    let values = view.inner.values_of(builtin(spec)?);
    Ok(values.map(|all| all.into_iter().map(|(id, worth)| (actions.get(id), worth)).collect()))
}
