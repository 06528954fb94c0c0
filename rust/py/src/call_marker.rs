//! Memory shared with a worker process. The worker notes each call of a bot there, so that if it
//! hangs or dies its parent knows whose fault that was, and how the game stood.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};

use memmap2::{MmapOptions, MmapRaw};
use pyo3::prelude::*;
use zipai_core::{Action, Seat};

use crate::game::PyGame;

/// Counts entries to and exits from bots' code, so it is odd while a bot runs.
const CALLS: usize = 0;
const GAME: usize = 1;
const SEAT: usize = 2;
const MOVE_COUNT: usize = 3;
const MOVES: usize = 4;

#[pyclass(frozen, name = "CallMarker", module = "zipai._core")]
pub struct PyCallMarker {
    map: MmapRaw,
}

impl PyCallMarker {
    #[allow(unsafe_code)]
    #[inline]
    fn words(&self) -> &[AtomicU32] {
        // SAFETY: a mapping is aligned to a page and lives as long as `self`, and both processes
        // touch it only through these atomics.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.map.len() / 4) }
    }

    #[inline]
    fn get(&self, word: usize) -> u32 {
        self.words()[word].load(Ordering::Acquire)
    }

    #[inline]
    fn set(&self, word: usize, value: u32) {
        self.words()[word].store(value, Ordering::Release);
    }

    pub fn begin(&self, game: u64) {
        self.set(MOVE_COUNT, 0);
        self.set(GAME, game as u32);
    }

    #[inline]
    pub fn enter(&self, seat: Seat, history: &[Action]) {
        for (index, action) in history.iter().enumerate().skip(self.get(MOVE_COUNT) as usize) {
            self.set(MOVES + index, action.0.into());
        }
        self.set(MOVE_COUNT, history.len() as u32);
        self.set(SEAT, seat.index() as u32);
        self.set(CALLS, self.get(CALLS) | 1);
    }

    #[inline]
    pub fn leave(&self) {
        self.set(CALLS, (self.get(CALLS) | 1).wrapping_add(1));
    }
}

#[pymethods]
impl PyCallMarker {
    /// Maps the start of a file, which the first to open it fills with zeros.
    #[new]
    fn new(path: PathBuf, game: &PyGame) -> PyResult<PyCallMarker> {
        let bytes = 4 * (MOVES + game.inner.max_moves());
        let mut file = OpenOptions::new().read(true).write(true).open(path)?;
        if file.metadata()?.len() < bytes as u64 {
            // Really written: on a full disk, touching a hole in a mapped file kills the process.
            file.write_all(&vec![0; bytes])?;
        }
        Ok(PyCallMarker { map: MmapOptions::new().len(bytes).map_raw(&file)? })
    }

    /// The call in progress, if any: its serial number, its game and its seat.
    fn call(&self) -> Option<(u32, u32, u32)> {
        let calls = self.get(CALLS);
        (calls % 2 == 1).then(|| (calls, self.get(GAME), self.get(SEAT)))
    }

    /// The moves before that call, if it is still in progress afterwards.
    fn moves(&self) -> Vec<u32> {
        let count = (self.get(MOVE_COUNT) as usize).min(self.words().len() - MOVES);
        (MOVES..MOVES + count).map(|word| self.get(word)).collect()
    }
}
