use pyo3::prelude::*;
use zipai_arena::{Meetings, Moments, Ratings, Tally};
use zipai_bots::FINENESS;
use zipai_core::PAYOFF_UNIT;

use crate::boards::PyBoards;
use crate::convert::raise;

/// The number of boards, the sum of a bot's total on each board, and the sum of the products of
/// that total with another bot's total.
pub type Sums = (u64, i128, i128);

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

    /// Adds the next boards, given their outcomes and perhaps their totals from `Luck.adjust`.
    #[pyo3(signature = (boards, outcomes, adjusted=None))]
    fn add(
        &mut self,
        py: Python,
        boards: u64,
        outcomes: &[u8],
        adjusted: Option<&[u8]>,
    ) -> PyResult<()> {
        let schedule = &self.of.get().tournament.schedule;
        py.detach(|| self.tally.add(schedule, boards, outcomes, adjusted)).map_err(raise)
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
    fn games_per_bot(&self) -> usize {
        self.of.get().tournament.schedule.games_per_bot()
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

    /// Adjusted totals count in this many parts of the other totals' units.
    #[getter]
    fn fineness(&self) -> u32 {
        FINENESS
    }

    #[getter]
    fn score_range(&self) -> (i32, i32) {
        self.of.get().game.get().inner.score_range()
    }

    #[getter]
    fn draws(&self) -> u64 {
        self.tally.draws
    }

    #[getter]
    fn seat_payoffs(&self) -> Vec<Sums> {
        let Tally { boards, seat_payoffs, .. } = &self.tally;
        seat_payoffs.iter().map(|seat| (*boards, seat.sum, seat.products)).collect()
    }

    #[getter]
    fn faults(&self) -> Vec<u64> {
        self.tally.faults.clone()
    }

    /// A bot's payoffs and its scores, on the boards that it shared with `other`.
    /// If `other` is the bot itself, they cover all its boards.
    #[pyo3(signature = (bot, other, adjusted=false))]
    fn meetings(&self, bot: usize, other: usize, adjusted: bool) -> (Sums, Sums) {
        let all = if adjusted { &self.tally.adjusted } else { &self.tally.meetings };
        let Meetings { boards, payoff, score } = all[bot][other];
        let sums = |Moments { sum, products }| (boards, sum, products);
        (sums(payoff), sums(score))
    }

    /// The logarithms of the bots' strengths, and their covariance.
    fn strengths(&self, py: Python) -> (Vec<f64>, Vec<Vec<f64>>) {
        let schedule = &self.of.get().tournament.schedule;
        let Ratings { values, covariance } = py.detach(|| Ratings::fit(schedule, &self.tally));
        (values, covariance)
    }
}
