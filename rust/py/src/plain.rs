//! Converts attributes to the types that JSON has.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::action::PyAction;
use crate::card::PyCard;
use crate::convert::Any;
use crate::event::{self, PyEvent};
use crate::meld::{self, PyMeld};

/// An attribute's value in plain JSON types.
pub fn plain<'py>(value: Any<'py>) -> PyResult<Any<'py>> {
    let py = value.py();
    if let Ok(items) = value.cast_exact::<PyTuple>() {
        Ok(PyList::new(py, items.iter().map(plain).collect::<PyResult<Vec<_>>>()?)?.into_any())
    } else if value.is_exact_instance_of::<PyCard>() || value.is_exact_instance_of::<PyAction>() {
        Ok(value.str()?.into_any())
    } else if value.is_exact_instance_of::<PyMeld>() {
        with_attributes(PyDict::new(py), &value, meld::ATTRIBUTES)
    } else if value.is_exact_instance_of::<PyEvent>() {
        with_attributes(PyDict::new(py), &value, event::ATTRIBUTES)
    } else {
        Ok(value)
    }
}

/// Copies the named attributes of `value` into `dict`, in plain JSON types.
pub fn with_attributes<'py>(
    dict: Bound<'py, PyDict>,
    value: &Any<'py>,
    names: &[&str],
) -> PyResult<Any<'py>> {
    for name in names {
        dict.set_item(name, plain(value.getattr(*name)?)?)?;
    }
    Ok(dict.into_any())
}
