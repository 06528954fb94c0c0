use pyo3::prelude::*;
use zipai_arena::{Measure, SequentialTest, Verdict};

use crate::boards::PyBoards;
use crate::convert::raise;

/// The sequential test of the first of two bots against the second.
#[pyclass(name = "SequentialTest", module = "zipai._core")]
pub struct PySequentialTest {
    of: Py<PyBoards>,
    test: SequentialTest,
}

#[pymethods]
impl PySequentialTest {
    #[new]
    fn new(boards: Py<PyBoards>, by_score: bool, margin: f64, alpha: f64) -> PySequentialTest {
        let measure = if by_score { Measure::Score } else { Measure::Wins };
        let (lowest, highest) = boards.get().game.get().inner.score_range();
        let span = f64::from(highest) - f64::from(lowest);
        let test =
            SequentialTest::new(&boards.get().tournament.schedule, measure, span, margin, alpha);
        PySequentialTest { of: boards, test }
    }

    /// Adds the next boards. It stops after the board that gives a verdict.
    #[pyo3(signature = (boards, outcomes, adjusted=None))]
    fn add(
        &mut self,
        py: Python,
        boards: u64,
        outcomes: &[u8],
        adjusted: Option<&[u8]>,
    ) -> PyResult<()> {
        let schedule = &self.of.get().tournament.schedule;
        py.detach(|| self.test.add(schedule, boards, outcomes, adjusted)).map_err(raise)
    }

    #[getter]
    fn boards(&self) -> u64 {
        self.test.boards
    }

    #[getter]
    fn draws(&self) -> u64 {
        self.test.draws
    }

    #[getter]
    fn verdict(&self) -> Option<&'static str> {
        self.test.verdict.map(|verdict| match verdict {
            Verdict::Better => "better",
            Verdict::Worse => "worse",
            Verdict::Equal => "equal",
        })
    }

    #[getter]
    fn difference(&self) -> f64 {
        self.test.difference()
    }

    #[getter]
    fn interval(&self) -> (f64, f64) {
        self.test.interval()
    }
}
