//! The searches behind `hint` and `review`.

use pyo3::prelude::*;
use zipai_bots::Sums;
use zipai_core::{Out, Stream};

use crate::action::PyAction;
use crate::convert::Any;
use crate::game::PyGame;
use crate::interrupt::interruptibly;
use crate::view::PyView;

type Move = &'static Py<PyAction>;
/// A count of playouts, with the sum of their values and of the squares.
type Totals = (u32, i64, i64);

fn totals(Sums { count, sum, squares }: Sums) -> Totals {
    (count, sum as i64, squares as i64)
}

/// Each legal move, with the totals of its wins and, in a game played for score, of its scores.
#[pyfunction]
pub fn rate_moves(
    py: Python,
    view: &PyView,
    iterations: u32,
    seed: u64,
) -> PyResult<Vec<(Move, Totals, Option<Totals>)>> {
    let rated = interruptibly(py, |stop| view.inner.rate_moves(iterations, seed, stop))?;
    let actions = view.game.get().actions;
    let entry = |rated: zipai_bots::Rated| {
        (actions.get(rated.action), totals(rated.wins), rated.scores.map(totals))
    };
    Ok(rated.into_iter().map(entry).collect())
}

/// The best move at this move of a game, its lead over the one played, and that lead's error.
#[pyfunction]
pub fn second_opinion(
    view: &PyView,
    played: &Any,
    iterations: u32,
    seed: u64,
    number: u64,
) -> PyResult<(Move, f64, f64)> {
    let (py, actions) = (played.py(), view.game.get().actions);
    let (played, seed) = (actions.read(played)?, Stream::Review(number).seed(seed));
    let (best, lead) =
        interruptibly(py, |stop| view.inner.second_opinion(played, iterations, seed, stop))?;
    Ok((actions.get(best), lead.mean(), lead.error()))
}

/// A card as text, its points on another's turn and on one's own, and how many are unseen.
type PlainOut = (String, i32, Option<i32>, usize);

/// The cards that would complete the hand after a legal move, or as it stands.
#[pyfunction]
pub fn outs(view: &PyView, after: &Any) -> PyResult<Option<Vec<PlainOut>>> {
    let after = (!after.is_none()).then(|| view.game.get().actions.read(after)).transpose()?;
    let plain = |out: Out| (out.card.to_string(), out.points, out.own_points, out.unseen);
    Ok(view.inner.outs(after).map(|outs| outs.into_iter().map(plain).collect()))
}

/// What the default budgets of search are divided by in this game.
#[pyfunction]
pub fn playout_cost(game: &PyGame) -> u32 {
    game.inner.playout_cost()
}
