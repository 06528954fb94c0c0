use pyo3::prelude::*;
use zipai_arena::{Analysis, Measure, Sample};

use crate::boards::PyBoards;
use crate::convert::raise;
use crate::tally::Sums;

/// The figures that a report shows in addition to the standings. Units are those of `Tally`.
#[pyclass(name = "Analysis", module = "zipai._core")]
pub struct PyAnalysis {
    of: Py<PyBoards>,
    analysis: Analysis,
}

fn sums(samples: &[Sample]) -> Vec<Sums> {
    samples.iter().map(|one| (one.boards, one.moments.sum, one.moments.products)).collect()
}

#[pymethods]
impl PyAnalysis {
    #[new]
    fn new(boards: Py<PyBoards>, by_score: bool) -> PyAnalysis {
        let measure = if by_score { Measure::Score } else { Measure::Wins };
        let score_range = boards.get().game.get().inner.score_range();
        let analysis = Analysis::new(&boards.get().tournament.schedule, measure, score_range);
        PyAnalysis { of: boards, analysis }
    }

    /// Adds the next boards, given their outcomes.
    fn add(&mut self, py: Python, boards: u64, outcomes: &[u8]) -> PyResult<()> {
        let schedule = &self.of.get().tournament.schedule;
        py.detach(|| self.analysis.add(schedule, boards, outcomes)).map_err(raise)
    }

    /// `leads[bot][rival]` is the bot's lead over the rival, on the boards that both played.
    #[getter]
    fn leads(&self) -> Vec<Vec<Sums>> {
        self.analysis.leads.iter().map(|row| sums(row)).collect()
    }

    /// Every bot's totals at several points of the run. The last point covers all boards.
    #[getter]
    fn history(&self) -> Vec<(u64, Vec<Sums>)> {
        self.analysis.history().map(|(boards, bots)| (boards, sums(bots))).collect()
    }

    /// For each bot: each score that it got, lowest first, and how often.
    #[getter]
    fn scores(&self) -> Vec<Vec<(i64, u64)>> {
        (0..self.analysis.leads.len()).map(|bot| self.analysis.scores(bot).collect()).collect()
    }

    /// The first game with the widest gap between two scores.
    #[getter]
    fn widest_game(&self) -> u64 {
        self.analysis.widest_game
    }
}
