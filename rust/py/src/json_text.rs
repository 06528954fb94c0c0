//! JSON that users have stored, read without building a tree of all its values.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use zipai_core::JsonText;

use crate::convert::Any;

/// A `str`, or `bytes` in any encoding that JSON allows, as UTF-8. Raises `ValueError`.
///
/// Bytes that are UTF-8 already are not decoded, since a `str` can take four times their memory.
pub fn utf_8<'py>(text: &Any<'py>) -> PyResult<Bound<'py, PyBytes>> {
    let encode =
        |text: &Any<'py>| Ok(text.call_method1("encode", ("utf-8", "replace"))?.cast_into()?);
    let Ok(bytes) = text.cast::<PyBytes>() else { return encode(text.cast::<PyString>()?) };
    let encoding: String =
        text.py().import("json")?.call_method1("detect_encoding", (bytes,))?.extract()?;
    let invalid = || PyValueError::new_err(format!("not valid {encoding} text"));
    if encoding.starts_with("utf-8") {
        return str::from_utf8(bytes.as_bytes()).map(|_| bytes.clone()).map_err(|_| invalid());
    }
    encode(&bytes.call_method1("decode", (&encoding,)).map_err(|_| invalid())?)
}

/// The text of what `utf_8` returned.
pub fn as_text<'a>(bytes: &'a Bound<PyBytes>) -> &'a str {
    str::from_utf8(bytes.as_bytes()).expect("checked by `utf_8`")
}

/// Raises `ValueError` unless what `utf_8` returned is JSON.
pub fn checked<'a>(bytes: &'a Bound<PyBytes>) -> PyResult<JsonText<'a>> {
    JsonText::check(as_text(bytes)).map_err(|reason| PyValueError::new_err(reason.to_string()))
}

/// The JSON of those members that have these names, or `None` if `text` is not an object.
///
/// Raises `ValueError` if `text` is not JSON.
#[pyfunction]
pub fn json_members<'py>(
    text: &Any<'py>,
    names: Vec<String>,
) -> PyResult<Option<Bound<'py, PyDict>>> {
    let (py, bytes) = (text.py(), utf_8(text)?);
    let (json, members) = (checked(&bytes)?, PyDict::new(py));
    for name in &names {
        if let [Some(value)] = json.members([name]) {
            members.set_item(name, PyBytes::new(py, value.as_written().as_bytes()))?;
        }
    }
    Ok(json.is_object().then_some(members))
}

/// At least the number of values in this JSON. Raises `ValueError` if it is not JSON.
#[pyfunction]
pub fn count_json_values(text: &Any) -> PyResult<usize> {
    Ok(checked(&utf_8(text)?)?.count_values())
}
