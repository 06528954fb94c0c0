use std::any::Any;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use zipai_arena::Tournament;
use zipai_bots::{Luck, Playable, Stop};
use zipai_core::Result;
use zipai_games::each_game;

use crate::boards::PyBoards;
use crate::convert::raise;

/// Removes luck from played boards. Several threads may use one at once.
#[pyclass(frozen, name = "Luck", module = "zipai._core")]
pub struct PyLuck {
    of: Py<PyBoards>,
    stopped: AtomicBool,
}

#[pymethods]
impl PyLuck {
    #[new]
    fn new(boards: Py<PyBoards>) -> PyLuck {
        PyLuck { of: boards, stopped: AtomicBool::new(false) }
    }

    /// The adjusted totals of a range of boards, for `Tally.add` and `SequentialTest.add`.
    fn adjust<'py>(
        &self,
        py: Python<'py>,
        boards: (u64, u64),
        outcomes: &[u8],
        moves: &[u8],
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (of, stopped) = (self.of.get(), || self.stopped.load(Ordering::Relaxed));
        let totals = py.detach(|| {
            let game: &dyn Any = &*of.game.get().inner;
            let pass = || (&of.tournament, boards.0..boards.1, outcomes, moves);
            let found =
                each_game!(adjuster).into_iter().find_map(|own| own(game, pass(), &stopped));
            found.expect("every game is in `each_game`")
        });
        if stopped() {
            return Err(PyKeyboardInterrupt::new_err("the adjustment was stopped"));
        }
        Ok(PyBytes::new(py, &totals.map_err(raise)?))
    }

    /// Cancels all `adjust` calls, on any thread. They and all later calls raise.
    fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }
}

type Pass<'a> = (&'a Tournament, Range<u64>, &'a [u8], &'a [u8]);

/// Makes the pass, or returns `None` if the game is of another type.
type Adjuster = fn(&dyn Any, Pass, Stop) -> Option<Result<Vec<u8>>>;

const fn adjuster<G: Playable>() -> Adjuster {
    |game, (tournament, boards, outcomes, moves), stop| {
        let luck = Luck::new(*game.downcast_ref::<G>()?, stop);
        Some(tournament.adjust_luck(&luck, boards, outcomes, moves))
    }
}
