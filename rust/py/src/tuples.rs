//! Two things that CPython can do to tuples and PyO3 cannot: hide them from the garbage collector,
//! and extend them in place.

#![allow(unsafe_code)]

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::Tuple;

/// Saves the collector from walking through an object. One that is in a cycle would then leak.
pub fn untrack(object: &Bound<PyAny>) {
    // SAFETY: the object is alive, and its type supports the collector, or it would not be tracked.
    unsafe {
        if ffi::PyObject_GC_IsTracked(object.as_ptr()) != 0 {
            ffi::PyObject_GC_UnTrack(object.as_ptr().cast());
        }
    }
}

/// `tuple + new`, or `None` if that fails. No item may be able to join a cycle.
pub fn extended<'py, T>(tuple: Tuple<'py>, new: Vec<Py<T>>) -> Option<Tuple<'py>> {
    if new.is_empty() {
        return Some(tuple);
    }
    // SAFETY: the pointer is that of a live object.
    #[cfg(unix)]
    if unsafe { ffi::Py_REFCNT(tuple.as_ptr()) } == 1 {
        // This is the only reference, so nobody can see the tuple change.
        return extended_in_place(tuple, new);
    }
    let new = PyTuple::new(tuple.py(), new.into_iter().map(Py::into_any)).ok()?;
    tuple.add(new).ok()?.cast_into().ok()
}

// PyO3 does not declare this function, and only on Unix does a declaration of our own link.
#[cfg(unix)]
unsafe extern "C" {
    fn _PyTuple_Resize(tuple: *mut *mut ffi::PyObject, size: ffi::Py_ssize_t) -> std::ffi::c_int;
}

#[cfg(unix)]
fn extended_in_place<'py, T>(tuple: Tuple<'py>, new: Vec<Py<T>>) -> Option<Tuple<'py>> {
    let (py, old_size) = (tuple.py(), tuple.len() as ffi::Py_ssize_t);
    let mut raw = tuple.into_ptr();
    // SAFETY: we own `raw`. The resize checks that no other reference exists; if it fails, it
    // releases the tuple and sets an error. Each new slot is filled before any Python code can run.
    unsafe {
        if _PyTuple_Resize(&mut raw, old_size + new.len() as ffi::Py_ssize_t) != 0 {
            PyErr::take(py);
            return None;
        }
        for (index, item) in (old_size..).zip(new) {
            ffi::PyTuple_SET_ITEM(raw, index, item.into_ptr());
        }
        Some(Bound::from_owned_ptr(py, raw).cast_into_unchecked())
    }
}
