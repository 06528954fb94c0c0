//! A copy, in shared memory, of the games that a worker has finished in its current shard. If the
//! worker dies, its parent takes them from here, so that none is played again.

use std::path::PathBuf;

use pyo3::prelude::*;
use zipai_arena::Shard;

use crate::game::PyGame;
use crate::shared_memory::SharedMemory;

/// Written last, so the bytes of this many games are always complete.
const GAMES: usize = 0;
const OUTCOME_BYTES: usize = 1;
const MOVE_BYTES: usize = 2;

/// Play pauses when the outcomes or the moves have filled this much.
const FULL: usize = 1 << 19;
/// The moves start here, which leaves room for one more outcome.
const MOVES: usize = FULL + 64;

#[pyclass(frozen, name = "Journal", module = "zipai._core")]
pub struct PyJournal(SharedMemory);

impl PyJournal {
    /// Copies what is new in the shard. Returns whether there is room for another game.
    #[inline]
    pub fn copy(&self, shard: &Shard) -> bool {
        let moves = shard.moves.as_deref().unwrap_or_default();
        for (word, start, bytes) in
            [(OUTCOME_BYTES, 0, &*shard.outcomes), (MOVE_BYTES, MOVES, moves)]
        {
            let copied = self.0.get(word) as usize;
            self.0.write(start + copied, &bytes[copied..]);
            self.0.set(word, bytes.len() as u64);
        }
        self.0.set(GAMES, shard.games);
        shard.outcomes.len().max(moves.len()) < FULL
    }
}

#[pymethods]
impl PyJournal {
    #[new]
    fn new(path: PathBuf, game: &PyGame) -> PyResult<PyJournal> {
        // An action's id takes at most three bytes.
        let bytes = MOVES + FULL + 3 * game.inner.max_moves();
        Ok(PyJournal(SharedMemory::open(Some(&path), 3, bytes)?))
    }

    fn clear(&self) {
        [GAMES, OUTCOME_BYTES, MOVE_BYTES].into_iter().for_each(|word| self.0.set(word, 0));
    }

    /// The number of games, their outcomes and their moves. A part of one more game may follow.
    fn read(&self) -> (u64, Vec<u8>, Vec<u8>) {
        let bytes = |word, start| self.0.read(start, self.0.get(word) as usize);
        (self.0.get(GAMES), bytes(OUTCOME_BYTES, 0), bytes(MOVE_BYTES, MOVES))
    }
}
