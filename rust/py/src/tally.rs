use pyo3::prelude::*;
use zipai_arena::{BotTally, Moments, Tally};
use zipai_core::PAYOFF_UNIT;

use crate::boards::PyBoards;
use crate::convert::raise;

/// Over the boards that a bot played: the sum of its totals, and of their squares.
type Sums = (i128, i128);

/// The results of a tournament's first boards, as whole numbers. Payoffs are in `payoff_unit`s.
#[pyclass(name = "Tally", module = "zipai._core")]
pub struct PyTally {
    of: Py<PyBoards>,
    tally: Tally,
}

#[pymethods]
impl PyTally {
    #[new]
    fn new(boards: Py<PyBoards>) -> PyTally {
        PyTally { tally: Tally::new(&boards.get().tournament.schedule), of: boards }
    }

    /// Adds the next boards, given their outcomes.
    fn add(&mut self, py: Python, boards: u64, outcomes: &[u8]) -> PyResult<()> {
        let schedule = &self.of.get().tournament.schedule;
        py.detach(|| self.tally.add(schedule, boards, outcomes)).map_err(raise)
    }

    #[getter]
    fn boards(&self) -> u64 {
        self.tally.boards
    }

    #[getter]
    fn games_per_board(&self) -> usize {
        self.of.get().tournament.schedule.games_per_board()
    }

    #[getter]
    fn seats_per_board(&self) -> usize {
        self.of.get().tournament.schedule.seats_per_board()
    }

    #[getter]
    fn moves(&self) -> u64 {
        self.tally.moves
    }

    #[getter]
    fn payoff_unit(&self) -> u32 {
        PAYOFF_UNIT
    }

    #[getter]
    fn score_range(&self) -> (i32, i32) {
        self.of.get().game.get().inner.score_range()
    }

    #[getter]
    fn seat_payoffs(&self) -> Vec<u64> {
        self.tally.seat_payoffs.clone()
    }

    /// For each bot: its boards, its payoffs, its scores and its faults.
    #[getter]
    fn bots(&self) -> Vec<(u64, Sums, Sums, u64)> {
        let sums = |moments: &Moments| (moments.sum, moments.squares);
        let bot = |bot: &BotTally| (bot.boards, sums(&bot.payoff), sums(&bot.score), bot.faults);
        self.tally.bots.iter().map(bot).collect()
    }
}
