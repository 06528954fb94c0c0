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

fn checksum(kind: &str, bytes: &[u8]) -> [u8; 8] {
    let key = |text: &str| SipHasher13::new().hash(text.as_bytes());
    SipHasher13::new_with_keys(key(env!("CARGO_PKG_VERSION")), key(kind)).hash(bytes).to_le_bytes()
}

pub fn seal<'py>(py: Python<'py>, kind: &str, value: &impl Serialize) -> Bound<'py, PyBytes> {
    let mut bytes = postcard::to_allocvec(value).expect("plain data");
    bytes.extend(checksum(kind, &bytes));
    PyBytes::new(py, &bytes)
}

pub fn unseal<T: DeserializeOwned>(kind: &str, sealed: &[u8]) -> PyResult<T> {
    let intact = sealed.split_last_chunk().filter(|(bytes, sum)| checksum(kind, bytes) == **sum);
    intact.and_then(|(bytes, _)| postcard::from_bytes(bytes).ok()).ok_or_else(|| {
        RecordError::new_err(format!(
            "this pickled {kind} is damaged, or comes from another version of zipai"
        ))
    })
}
