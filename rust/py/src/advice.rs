//! The searches behind `hint` and `review`.

use pyo3::prelude::*;
use zipai_bots::Sums;
use zipai_core::Stream;

use crate::action::PyAction;
use crate::convert::Any;
use crate::erased::PlayoutKind;
use crate::game::PyGame;
use crate::interrupt::interruptibly;
use crate::view::PyView;

type Move = &'static Py<PyAction>;
/// The number of playouts, the sum of their values, and the sum of the squared values.
type Totals = (u32, i128, i128);

fn totals(Sums { count, sum, squares }: Sums) -> Totals {
    (count, sum as i128, squares as i128)
}

/// Each legal move, with the totals of its wins and of its scores. The playouts are `among_experts`
/// or by the strongest player, and then the scores mean nothing unless it `needs_scores`.
#[pyfunction]
#[pyo3(signature = (view, iterations, seed, *, among_experts=false, needs_scores=false))]
pub fn rate_moves(
    py: Python,
    view: &PyView,
    iterations: u32,
    seed: u64,
    among_experts: bool,
    needs_scores: bool,
) -> PyResult<Vec<(Move, Totals, Totals)>> {
    let kind =
        if among_experts { PlayoutKind::Experts } else { PlayoutKind::Strongest { needs_scores } };
    let rated = interruptibly(py, |stop| view.inner.rate_moves(kind, iterations, seed, stop))?;
    let actions = view.game.get().actions;
    let entry = |rated: zipai_bots::Rated| {
        (actions.get(rated.action), totals(rated.wins), totals(rated.scores))
    };
    Ok(rated.into_iter().map(entry).collect())
}

/// Reviews move `number` of a game. Returns the best move, its lead in win rate or in score over
/// the move that was played, and the standard error of that lead.
#[pyfunction]
pub fn second_opinion(
    view: &PyView,
    played: &Any,
    iterations: u32,
    seed: u64,
    number: u64,
    by_score: bool,
) -> PyResult<(Move, f64, f64)> {
    let (py, actions) = (played.py(), view.game.get().actions);
    let (played, seed) = (actions.read(played)?, Stream::Review(number).seed(seed));
    let (best, lead) = interruptibly(py, |stop| {
        view.inner.second_opinion((played, by_score), iterations, seed, stop)
    })?;
    Ok((actions.get(best), lead.mean(), lead.error()))
}

/// The relative cost of a playout in this game. Default numbers of playouts are divided by it.
#[pyfunction]
pub fn playout_cost(game: &PyGame, needs_scores: bool) -> u32 {
    game.inner.playout_cost(needs_scores)
}
