//! The Rust side of `zipai.envs`. The Python side checks the types of the arguments.

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use zipai_core::{Action, Seat};
use zipai_envs::{AnyVector, Saved};

use crate::convert::{Tuple, builtin, raise};
use crate::game::PyGame;
use crate::interrupt::interruptibly;
use crate::state::PyState;

/// The score of a seat that forfeits the game now.
#[pyfunction]
pub fn forfeit_score(state: &PyState, seat: usize) -> i32 {
    state.inner.forfeit_score(Seat::new(seat))
}

#[pyclass(name = "Vector", module = "zipai._core")]
pub struct PyVector {
    inner: Box<dyn AnyVector>,
    rows: usize,
    threads: usize,
    /// Whether the last reset or step finished, so that every row waits for the caller's move.
    #[pyo3(get)]
    ready: bool,
}

impl PyVector {
    fn run<'py>(&mut self, py: Python<'py>, actions: Option<&[Action]>) -> PyResult<Tuple<'py>> {
        self.ready = false;
        let step = interruptibly(py, |stop| self.inner.step(actions, self.threads, stop))?;
        let (step, rows) = (step.expect("a step that was not interrupted"), self.rows);
        self.ready = true;
        let shape = |len: usize| [rows, len / rows];
        let shapes = [step.observations.len(), step.masks.len(), step.rewards.len()].map(shape);
        let arrays = [
            step.observations.into_pyarray(py).reshape(shapes[0])?.into_any(),
            step.masks.into_pyarray(py).reshape(shapes[1])?.into_any(),
            step.players.into_pyarray(py).into_any(),
            step.rewards.into_pyarray(py).reshape(shapes[2])?.into_any(),
            step.dones.into_pyarray(py).into_any(),
            step.scores.into_pyarray(py).reshape(shapes[2])?.into_any(),
        ];
        PyTuple::new(py, arrays)
    }
}

#[pymethods]
impl PyVector {
    #[new]
    fn new(
        game: &PyGame,
        rows: usize,
        seed: u64,
        opponents: Vec<String>,
        threads: usize,
    ) -> PyResult<PyVector> {
        let opponents = opponents.iter().map(|name| builtin(name)).collect::<PyResult<_>>()?;
        Ok(PyVector {
            inner: game.inner.vector(rows, seed, opponents),
            rows,
            threads,
            ready: false,
        })
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: Option<u64>) -> PyResult<Tuple<'py>> {
        py.detach(|| self.inner.deal(seed));
        self.run(py, None)
    }

    fn step<'py>(&mut self, ids: PyReadonlyArray1<'py, i64>) -> PyResult<Tuple<'py>> {
        let actions = self.inner.check(ids.as_slice()?).map_err(raise)?;
        self.run(ids.py(), Some(&actions))
    }

    fn save(&self, row: usize) -> Saved {
        self.inner.save(row)
    }

    fn restore(&mut self, py: Python, rows: Vec<Saved>) -> PyResult<()> {
        for (row, saved) in rows.iter().enumerate().take(self.rows) {
            self.inner.restore(row, saved).map_err(raise)?;
            py.check_signals()?;
        }
        self.ready = rows.len() == self.rows;
        Ok(())
    }
}
