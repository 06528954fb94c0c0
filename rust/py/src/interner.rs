//! Shares one immutable Python object among all uses of a value, so that it is made only once.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyString;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// When it is full, it starts again. No Python code runs while its lock is held, so no thread switch
/// or `fork` can find it held.
pub struct Interner<Value, Object> {
    known: Mutex<FxHashMap<Value, Py<Object>>>,
    capacity: usize,
}

impl<Value: Copy + Eq + Hash, Object> Interner<Value, Object> {
    pub const fn new(capacity: usize) -> Self {
        Interner { known: Mutex::new(FxHashMap::with_hasher(FxBuildHasher)), capacity }
    }

    /// The object for `value`. `make` is called only if there is none yet.
    #[inline]
    pub fn get(
        &self,
        py: Python,
        value: &Value,
        make: impl FnOnce() -> PyResult<Py<Object>>,
    ) -> PyResult<Py<Object>> {
        if let Some(known) = self.lock().get(value) {
            return Ok(known.clone_ref(py));
        }
        let made = make()?;
        let mut known = self.lock();
        if known.len() >= self.capacity {
            known.clear();
        }
        known.insert(*value, made.clone_ref(py));
        Ok(made)
    }

    #[inline]
    fn lock(&self) -> MutexGuard<'_, FxHashMap<Value, Py<Object>>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A verb, kind or phase. It is the same object as that literal in a bot, so `==` is quick.
pub fn word(py: Python, word: &'static str) -> PyResult<Py<PyString>> {
    static WORDS: Interner<&str, PyString> = Interner::new(100);
    WORDS.get(py, &word, || Ok(PyString::intern(py, word).unbind()))
}
