//! Reads a shard into arrays and text, a piece at a time. The Python side allocates the arrays.

use std::collections::HashMap;

use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use zipai_arena::export::{AnyReplay, DecisionRows, JsonLines, StoredGames};

use crate::boards::PyBoards;
use crate::convert::raise;

/// A shard's first game, its outcomes and its moves, and the start, stop and step of the games to
/// read from it.
type Source = (u64, PyBackedBytes, Option<PyBackedBytes>, (u64, u64, usize));

fn stored_games(boards: &PyBoards, source: Source) -> StoredGames {
    let (first, outcomes, moves, (start, stop, step)) = source;
    let game = boards.game.get();
    let sizes = (game.players(), game.actions.count());
    StoredGames::new(first, (&outcomes, moves.as_deref()), (start..stop).step_by(step), sizes)
}

#[pyclass(name = "GameReader", module = "zipai._core")]
pub struct PyGameReader {
    boards: Py<PyBoards>,
    games: StoredGames,
}

#[pymethods]
impl PyGameReader {
    #[new]
    fn new(boards: Py<PyBoards>, source: Source) -> PyGameReader {
        PyGameReader { games: stored_games(boards.get(), source), boards }
    }

    /// Writes the next rows of the table of games, and returns how many.
    fn fill(
        &mut self,
        py: Python,
        faults: HashMap<(u64, usize), i64>,
        mut rows: PyReadwriteArray2<i64>,
    ) -> PyResult<usize> {
        let (tournament, (rows, _)) =
            (&self.boards.get().tournament, rows.as_slice_mut()?.as_chunks_mut());
        py.detach(|| self.games.fill(tournament, &faults, rows)).map_err(raise)
    }

    /// The next games as lines of JSON: each one's record, with its bots and its result. The text
    /// is empty after the last game. `names` and `faults` are already JSON.
    fn json_lines<'py>(
        &mut self,
        py: Python<'py>,
        names: Vec<String>,
        faults: HashMap<u64, String>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        const ENOUGH_BYTES: usize = 1 << 20;
        let (tournament, game) = (&self.boards.get().tournament, self.boards.get().game.get());
        let mut lines =
            JsonLines::new(game.name(), &game.stored_rules, game.inner.actions(), names);
        let mut text = String::new();
        while text.len() < ENOUGH_BYTES {
            let Some(stored) = self.games.read(tournament).map_err(raise)? else { break };
            let fault = faults.get(&stored.number).map(String::as_str);
            lines.write(&stored, game.players(), fault, &mut text);
        }
        Ok(PyBytes::new(py, text.as_bytes()))
    }
}

/// In the order of the fields of [`DecisionRows`].
#[derive(FromPyObject)]
struct DecisionArrays<'py>(
    PyReadwriteArray2<'py, f32>,
    PyReadwriteArray2<'py, bool>,
    PyReadwriteArray1<'py, i64>,
    PyReadwriteArray1<'py, i64>,
    PyReadwriteArray1<'py, i64>,
    PyReadwriteArray1<'py, u8>,
    PyReadwriteArray1<'py, f32>,
    PyReadwriteArray1<'py, i32>,
);

#[pyclass(name = "MoveReader", module = "zipai._core")]
pub struct PyMoveReader {
    boards: Py<PyBoards>,
    replay: Box<dyn AnyReplay>,
}

#[pymethods]
impl PyMoveReader {
    #[new]
    fn new(boards: Py<PyBoards>, source: Source) -> PyMoveReader {
        let games = stored_games(boards.get(), source);
        PyMoveReader { replay: boards.get().game.get().inner.replay_stored(games), boards }
    }

    /// Writes the next rows of the table of moves, and returns how many.
    fn fill(&mut self, py: Python, mut rows: PyReadwriteArray2<i64>) -> PyResult<usize> {
        let (tournament, (rows, _)) =
            (&self.boards.get().tournament, rows.as_slice_mut()?.as_chunks_mut());
        py.detach(|| self.replay.fill_moves(tournament, rows)).map_err(raise)
    }

    /// Writes the next unforced decisions, and returns how many.
    fn fill_decisions(&mut self, py: Python, mut arrays: DecisionArrays) -> PyResult<usize> {
        let rows = DecisionRows {
            observations: arrays.0.as_slice_mut()?,
            masks: arrays.1.as_slice_mut()?,
            actions: arrays.2.as_slice_mut()?,
            games: arrays.3.as_slice_mut()?,
            seats: arrays.4.as_slice_mut()?,
            bots: arrays.5.as_slice_mut()?,
            payoffs: arrays.6.as_slice_mut()?,
            scores: arrays.7.as_slice_mut()?,
        };
        let tournament = &self.boards.get().tournament;
        py.detach(|| self.replay.fill_decisions(tournament, rows)).map_err(raise)
    }
}

/// The rows as lines of CSV. A column with labels holds indices into them.
#[pyfunction]
pub fn csv_lines<'py>(
    rows: PyReadonlyArray2<'py, i64>,
    labels: Vec<Option<Vec<String>>>,
) -> PyResult<Bound<'py, PyBytes>> {
    Ok(PyBytes::new(rows.py(), &zipai_arena::export::csv_lines(rows.as_slice()?, &labels)))
}
