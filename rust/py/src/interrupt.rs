//! Runs long work so that other Python threads can run, and Ctrl-C still stops it.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use zipai_bots::Stop;

/// A check for signals needs the interpreter lock and may wait for it, so checks are rare.
const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// Runs `work` with the interpreter lock released. If a signal's handler raises, `work` is told
/// to stop, and that error is returned instead of its result.
pub fn interruptibly<T: Send>(py: Python, work: impl FnOnce(Stop) -> T + Send) -> PyResult<T> {
    let result = py.detach(|| {
        let (checked, raised) = (Cell::new(Instant::now()), OnceCell::new());
        let result = work(&|| {
            if raised.get().is_none() && checked.get().elapsed() >= BETWEEN_CHECKS {
                if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                    raised.get_or_init(|| error);
                }
                checked.set(Instant::now());
            }
            raised.get().is_some()
        });
        raised.into_inner().map_or(Ok(result), Err)
    })?;
    py.check_signals().map(|()| result)
}
