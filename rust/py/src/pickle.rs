//! Bytes for pickling views, melds and events. Their layout is private to one version, so a
//! checksum keyed by the version refuses any other's, and damaged ones, before they are read.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;
use serde::de::DeserializeOwned;
use siphasher::sip::SipHasher13;

use crate::convert::{Any, RecordError};

/// What `__reduce__` returns: a callable and its arguments.
pub type Reduced<'py, Arguments> = PyResult<(Any<'py>, Arguments)>;

fn checksum(kind: &str, game: &str, bytes: &[u8]) -> [u8; 8] {
    let key = |text: &str| SipHasher13::new().hash(text.as_bytes());
    SipHasher13::new_with_keys(key(env!("CARGO_PKG_VERSION")), key(kind) ^ key(game))
        .hash(bytes)
        .to_le_bytes()
}

pub fn seal<'py>(py: Python<'py>, kind: &str, value: &impl Serialize) -> Bound<'py, PyBytes> {
    seal_for(py, kind, "", value)
}

/// For a value that makes sense only in one game, under its rules.
pub fn seal_for<'py>(
    py: Python<'py>,
    kind: &str,
    game: &str,
    value: &impl Serialize,
) -> Bound<'py, PyBytes> {
    let mut bytes = postcard::to_allocvec(value).expect("plain data");
    bytes.extend(checksum(kind, game, &bytes));
    PyBytes::new(py, &bytes)
}

pub fn unseal<T: DeserializeOwned>(kind: &str, sealed: &[u8]) -> PyResult<T> {
    unseal_for(kind, "", sealed)
}

pub fn unseal_for<T: DeserializeOwned>(kind: &str, game: &str, sealed: &[u8]) -> PyResult<T> {
    let intact =
        sealed.split_last_chunk().filter(|(bytes, sum)| checksum(kind, game, bytes) == **sum);
    intact.and_then(|(bytes, _)| postcard::from_bytes(bytes).ok()).ok_or_else(|| {
        RecordError::new_err(format!(
            "this pickled {kind} is damaged, or comes from another version of zipai"
        ))
    })
}
