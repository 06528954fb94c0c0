//! A view's events, and the tuple of them that a bot reads.
//!
//! That tuple has the whole game, so making it anew for each move would take time in proportion to
//! the game's length. Instead, the log keeps each seat's last tuple, and the next view extends it.

use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use zipai_core::{EventLog, PerSeat, Seat, SeenEvent};

use crate::convert::Tuple;
use crate::event::event_objects;

#[derive(Clone)]
pub enum Events {
    /// The state's full log. It is always filtered for the view's seat before it is read.
    Shared(EventLog),
    Own(Vec<SeenEvent>),
}

impl Events {
    pub fn seen_by(&self, seat: Seat) -> Cow<'_, [SeenEvent]> {
        match self {
            Events::Shared(log) => log.seen_by(seat).into(),
            Events::Own(events) => events.into(),
        }
    }

    /// What the seat has seen since `earlier`, or `None` if these events do not continue those.
    pub fn since(&self, earlier: &Events, seat: Seat) -> Option<Vec<SeenEvent>> {
        match (self, earlier) {
            (Events::Shared(log), Events::Shared(start)) if log.continues(start) => {
                Some(log.seen_since(seat, start.length()))
            }
            _ => self.seen_by(seat).strip_prefix(&*earlier.seen_by(seat)).map(<[_]>::to_vec),
        }
    }

    pub fn tuple<'py>(&self, py: Python<'py>, seat: Seat) -> PyResult<Tuple<'py>> {
        let whole = || PyTuple::new(py, event_objects(py, &self.seen_by(seat))?);
        let Events::Shared(log) = self else { return whole() };
        let kept: &LastTuples = log.attachment();
        let mut tuple = None;
        if let Some(last) = kept.replace(seat, None).filter(|last| last.length <= log.length()) {
            let new = event_objects(py, &log.seen_since(seat, last.length))?;
            tuple = extended(last.tuple.into_bound(py), new);
        }
        let tuple = tuple.map_or_else(whole, Ok)?;
        kept.replace(seat, Some(Last { length: log.length(), tuple: tuple.clone().unbind() }));
        Ok(tuple)
    }
}

/// One seat's tuple, and the length that the log had when it was made.
struct Last {
    length: usize,
    tuple: Py<PyTuple>,
}

/// Python cannot reach this, so no seat can find another seat's tuple.
#[derive(Default)]
struct LastTuples(Mutex<PerSeat<Option<Last>>>);

impl LastTuples {
    fn replace(&self, seat: Seat, new: Option<Last>) -> Option<Last> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)[seat], new)
    }
}

/// `tuple + new`, or `None` if that fails.
fn extended<'py, T>(tuple: Tuple<'py>, new: Vec<Py<T>>) -> Option<Tuple<'py>> {
    if new.is_empty() {
        return Some(tuple);
    }
    #[cfg(unix)]
    if in_place::is_possible(&tuple) {
        return in_place::extend(tuple, new);
    }
    let new = PyTuple::new(tuple.py(), new.into_iter().map(Py::into_any)).ok()?;
    tuple.add(new).ok()?.cast_into().ok()
}

/// PyO3 does not declare `_PyTuple_Resize`. Only on Unix does a declaration of our own link.
#[cfg(unix)]
#[allow(unsafe_code)]
mod in_place {
    use std::ffi::c_int;

    use pyo3::ffi;
    use pyo3::prelude::*;

    use crate::convert::Tuple;

    unsafe extern "C" {
        fn _PyTuple_Resize(tuple: *mut *mut ffi::PyObject, size: ffi::Py_ssize_t) -> c_int;
    }

    /// Whether this is the only reference to the tuple, so that nobody can see it change.
    pub fn is_possible(tuple: &Tuple) -> bool {
        // SAFETY: the pointer is that of a live object.
        unsafe { ffi::Py_REFCNT(tuple.as_ptr()) == 1 }
    }

    /// `new` must not be empty. Neither it nor the tuple may hold an object that can be in a cycle.
    pub fn extend<'py, T>(tuple: Tuple<'py>, new: Vec<Py<T>>) -> Option<Tuple<'py>> {
        let (py, old_size) = (tuple.py(), tuple.len() as ffi::Py_ssize_t);
        let mut raw = tuple.into_ptr();
        // SAFETY: we own `raw`. The resize checks that no other reference exists. If it fails, it
        // releases the tuple and sets an error. Otherwise the tuple is tracked by the collector, and
        // each new slot is filled before any Python code can run.
        unsafe {
            if _PyTuple_Resize(&mut raw, old_size + new.len() as ffi::Py_ssize_t) != 0 {
                PyErr::take(py);
                return None;
            }
            for (index, item) in (old_size..).zip(new) {
                ffi::PyTuple_SET_ITEM(raw, index, item.into_ptr());
            }
            // Or else each collection would walk through the whole tuple.
            ffi::PyObject_GC_UnTrack(raw.cast());
            Some(Bound::from_owned_ptr(py, raw).cast_into_unchecked())
        }
    }
}
