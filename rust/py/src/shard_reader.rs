//! Reads any game of a stored shard without decoding the games before it.

use std::ops::Range;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyTuple;
use zipai_arena::{Outcome, Reader};
use zipai_core::{Action, Result, damaged};

use crate::boards::PyBoards;
use crate::convert::{Tuple, raise};
use crate::game::PyGame;
use crate::state::PyState;

/// The index has the place of one game in this many. The games between are skipped quickly.
const INDEX_STEP: usize = 16;

/// Where a game's outcome and its moves begin, in bytes.
#[derive(Clone, Copy, Default)]
struct Place {
    outcome: usize,
    moves: usize,
}

#[pyclass(frozen, name = "ShardReader", module = "zipai._core")]
pub struct PyShardReader {
    boards: Py<PyBoards>,
    /// The games' numbers in the run.
    numbers: Range<u64>,
    outcomes: PyBackedBytes,
    moves: Option<PyBackedBytes>,
    index: Vec<Place>,
}

impl PyShardReader {
    fn game(&self) -> &PyGame {
        self.boards.get().game.get()
    }

    fn moves_from(&self, place: Place) -> &[u8] {
        &self.moves.as_deref().unwrap_or_default()[place.moves..]
    }

    /// Moves `place` past at most `games` games, and returns how many there were.
    fn skip(&self, place: &mut Place, games: usize) -> Result<usize> {
        let mut outcomes = Reader(&self.outcomes[place.outcome..]);
        let (players, mut skipped, mut moves) = (self.game().players(), 0, 0);
        while skipped < games && !outcomes.0.is_empty() {
            moves += outcomes.outcome(players)?.moves as usize;
            skipped += 1;
        }
        place.outcome = self.outcomes.len() - outcomes.0.len();
        place.moves += length_of_numbers(self.moves_from(*place), moves);
        Ok(skipped)
    }

    fn find(&self, number: u64) -> Result<Place> {
        if !self.numbers.contains(&number) {
            return Err(damaged("its game is not stored"));
        }
        let game = (number - self.numbers.start) as usize;
        let mut place = self.index[game / INDEX_STEP];
        self.skip(&mut place, game % INDEX_STEP)?;
        Ok(place)
    }

    fn outcome_at(&self, place: Place) -> Result<(Outcome, usize)> {
        let mut outcomes = Reader(&self.outcomes[place.outcome..]);
        Ok((outcomes.outcome(self.game().players())?, self.outcomes.len() - outcomes.0.len()))
    }

    /// Reads the moves of the game at `place`, and moves that to the next game.
    fn read_moves(&self, place: &mut Place) -> Result<Vec<Action>> {
        let (outcome, next_outcome) = self.outcome_at(*place)?;
        let bytes = self.moves_from(*place);
        let mut reader = Reader(bytes);
        let moves = reader.moves(&outcome, self.game().actions.count())?;
        *place = Place { outcome: next_outcome, moves: place.moves + bytes.len() - reader.0.len() };
        Ok(moves)
    }

    fn read_state(&self, py: Python, number: u64, place: &mut Place) -> Result<PyState> {
        let boards = self.boards.get();
        let (seed, _) = boards.tournament.locate(number);
        let state = self.game().inner.after_moves(seed, self.read_moves(place)?)?;
        Ok(PyState::new(boards.game.clone_ref(py), state))
    }
}

/// How many bytes the first `count` LEB128 numbers take, or all the bytes if there are fewer.
fn length_of_numbers(bytes: &[u8], mut count: usize) -> usize {
    let mut length = 0;
    while count > 0 && length < bytes.len() {
        // Each number takes at least one byte, and only its last byte is below 0x80.
        let next = &bytes[length..bytes.len().min(length + count.min(u8::MAX.into()))];
        count -= usize::from(next.iter().map(|&byte| u8::from(byte < 0x80)).sum::<u8>());
        length += next.len();
    }
    length
}

#[pymethods]
impl PyShardReader {
    /// Indexes the shard that starts with the board `first`.
    #[new]
    fn new(
        boards: Py<PyBoards>,
        first: u64,
        outcomes: PyBackedBytes,
        moves: Option<PyBackedBytes>,
    ) -> PyResult<Self> {
        let start = first * boards.get().tournament.schedule.games_per_board() as u64;
        let mut shard =
            PyShardReader { boards, numbers: start..start, outcomes, moves, index: Vec::new() };
        let mut place = Place::default();
        while place.outcome < shard.outcomes.len() {
            shard.index.push(place);
            shard.numbers.end += shard.skip(&mut place, INDEX_STEP).map_err(raise)? as u64;
        }
        Ok(shard)
    }

    /// The last state of the run's game with this number.
    fn state(&self, py: Python, number: u64) -> PyResult<PyState> {
        self.find(number).and_then(|mut at| self.read_state(py, number, &mut at)).map_err(raise)
    }

    /// That game's scores and payoffs.
    fn ending<'py>(&self, py: Python<'py>, number: u64) -> PyResult<(Tuple<'py>, Tuple<'py>)> {
        let (outcome, _) = self.find(number).and_then(|at| self.outcome_at(at)).map_err(raise)?;
        let players = self.game().players();
        let payoffs = outcome.shares(players);
        Ok((PyTuple::new(py, &outcome.scores.0[..players])?, PyTuple::new(py, payoffs)?))
    }

    /// The last states of the shard's games in order, up to the game with the number `end`.
    fn states(slf: Py<Self>, end: u64) -> PyStates {
        let numbers = slf.get().numbers.start..slf.get().numbers.end.min(end);
        PyStates { shard: slf, numbers, place: Place::default() }
    }
}

#[pyclass(name = "States", module = "zipai._core")]
struct PyStates {
    shard: Py<PyShardReader>,
    numbers: Range<u64>,
    place: Place,
}

#[pymethods]
impl PyStates {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<PyState>> {
        let read = |number| self.shard.get().read_state(py, number, &mut self.place);
        self.numbers.next().map(read).transpose().map_err(raise)
    }
}
