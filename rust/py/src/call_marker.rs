//! A worker notes each call of a bot in shared memory. If it hangs or dies, its parent knows which
//! bot was running and how the game stood. Each bot's totals are kept here too.

use std::path::PathBuf;
use std::time::Instant;

use pyo3::prelude::*;
use zipai_arena::MAX_BOTS;
use zipai_core::{Action, Seat};

use crate::game::PyGame;
use crate::shared_memory::SharedMemory;

/// Counts entries to and exits from bots' code, so it is odd while a bot runs.
const CALLS: usize = 0;
const GAME: usize = 1;
const SEAT: usize = 2;
/// Set by the parent to end play.
const STOP: usize = 3;
/// When the decision in progress began, in nanoseconds.
const BEGAN: usize = 4;
const MOVE_COUNT: usize = 5;
/// Four words for each guest: see `take_totals`.
const TOTALS: usize = 6;
const MOVES: usize = TOTALS + 4 * MAX_BOTS;

#[pyclass(frozen, name = "CallMarker", module = "zipai._core")]
pub struct PyCallMarker {
    memory: SharedMemory,
    max_moves: usize,
    /// The zero of the clock, if decisions are timed. Reading a clock costs as much as a quick bot.
    timed_since: Option<Instant>,
}

impl PyCallMarker {
    pub fn begin(&self, game: u64) {
        self.memory.set(MOVE_COUNT, 0);
        self.memory.set(GAME, game);
    }

    #[inline]
    pub fn enter(&self, seat: Seat, history: &[Action]) {
        let memory = &self.memory;
        for (index, action) in history.iter().enumerate().skip(memory.get(MOVE_COUNT) as usize) {
            memory.set(MOVES + index, action.0.into());
        }
        memory.set(MOVE_COUNT, history.len() as u64);
        memory.set(SEAT, seat.index() as u64);
        memory.set(CALLS, memory.get(CALLS) | 1);
    }

    #[inline]
    pub fn leave(&self) {
        self.memory.set(CALLS, (self.memory.get(CALLS) | 1) + 1);
    }

    /// Adds the time of one decision to the guest's totals.
    #[inline]
    pub fn timed<T>(&self, guest: usize, decide: impl FnOnce() -> T) -> T {
        let Some(zero) = self.timed_since else { return decide() };
        let (memory, totals) = (&self.memory, TOTALS + 4 * guest);
        self.restart_clock();
        let answer = decide();
        let spent = (zero.elapsed().as_nanos() as u64).saturating_sub(memory.get(BEGAN));
        memory.set(totals, memory.get(totals) + 1);
        memory.set(totals + 1, memory.get(totals + 1) + spent);
        memory.set(totals + 2, memory.get(totals + 2).max(spent));
        answer
    }

    #[inline]
    pub fn played_through(&self, guest: usize, game: u64) {
        // Zero stands for no game.
        let word = TOTALS + 4 * guest + 3;
        if game < self.memory.get(word).wrapping_sub(1) {
            self.memory.set(word, game + 1);
        }
    }
}

#[pymethods]
impl PyCallMarker {
    #[new]
    fn new(path: Option<PathBuf>, game: &PyGame, timed: bool) -> PyResult<PyCallMarker> {
        let max_moves = game.inner.max_moves();
        let memory = SharedMemory::open(path.as_deref(), MOVES + max_moves, 0)?;
        Ok(PyCallMarker { memory, max_moves, timed_since: timed.then(Instant::now) })
    }

    /// A number that changes whenever a call begins or ends.
    #[getter]
    fn serial(&self) -> u64 {
        self.memory.get(CALLS)
    }

    /// The game and the seat of the call in progress, if there is one.
    fn call(&self) -> Option<(u64, u64)> {
        (self.serial() % 2 == 1).then(|| (self.memory.get(GAME), self.memory.get(SEAT)))
    }

    /// The moves before that call. They are right only if `serial` has not changed meanwhile.
    fn moves(&self) -> Vec<u64> {
        let count = (self.memory.get(MOVE_COUNT) as usize).min(self.max_moves);
        (MOVES..MOVES + count).map(|word| self.memory.get(word)).collect()
    }

    /// Makes the worker's next call of a bot fail.
    fn stop(&self) {
        self.memory.set(STOP, 1);
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.memory.get(STOP) != 0
    }

    /// Leaves the time so far out of the decision in progress, because the bot was loading.
    #[inline]
    fn restart_clock(&self) {
        if let Some(zero) = self.timed_since {
            self.memory.set(BEGAN, zero.elapsed().as_nanos() as u64);
        }
    }

    /// Returns and resets a guest's totals: its decisions, their total and longest nanoseconds, and
    /// the first game that ended with no fault after it had been asked.
    fn take_totals(&self, guest: usize) -> (u64, u64, u64, Option<u64>) {
        let words = [0, 1, 2, 3].map(|word| TOTALS + 4 * guest + word);
        let [calls, total, longest, game] = words.map(|word| self.memory.get(word));
        words.into_iter().for_each(|word| self.memory.set(word, 0));
        (calls, total, longest, game.checked_sub(1))
    }
}
