//! The built-in bots.

use pyo3::prelude::*;
use zipai_bots::{Builtin, Stop};

use crate::action::PyAction;
use crate::convert::BotError;
use crate::interrupt::interruptibly;
use crate::view::PyView;

pub fn builtin(spec: &str) -> PyResult<Builtin> {
    spec.parse().map_err(BotError::new_err::<String>)
}

/// Checks a built-in bot's arguments, and returns its spec in canonical form.
#[pyfunction]
pub fn builtin_spec(spec: &str) -> PyResult<String> {
    builtin(spec).map(|bot| bot.to_string())
}

/// The name, version and summary of each built-in bot.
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
