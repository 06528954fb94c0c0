//! The Python side of pickling. `sealed.rs` describes the bytes.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::convert::{Any, RecordError};
use crate::sealed::{self, Sealed};

/// What `__reduce__` returns: a callable and its arguments.
pub type Reduced<'py, Arguments> = PyResult<(Any<'py>, Arguments)>;

/// The bytes of a value that does not depend on a game.
pub fn seal<'py>(py: Python<'py>, kind: &str, value: &impl Serialize) -> Bound<'py, PyBytes> {
    PyBytes::new(py, &sealed::seal(kind, "", value))
}

pub fn unseal<T: DeserializeOwned>(kind: &str, bytes: &[u8]) -> PyResult<T> {
    Sealed::check(kind, "", bytes).and_then(Sealed::decode).ok_or_else(|| refused(kind))
}

pub fn refused(kind: &str) -> PyErr {
    RecordError::new_err(format!(
        "this pickled {kind} is damaged, or comes from another version of zipai"
    ))
}
