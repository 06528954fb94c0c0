//! Turns a refused move into Python's `IllegalMove`, with its reason and details.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{IntoPyObjectExt, PyErrArguments, import_exception};
use zipai_core::{Detail, Refusal};

import_exception!(zipai._errors, IllegalMove);

pub fn illegal_move(refusal: Refusal) -> PyErr {
    IllegalMove::new_err(Refused(refusal))
}

/// Makes the exception only when it is raised. By then no state is borrowed, so it is safe for
/// Python to switch threads.
struct Refused(Refusal);

impl PyErrArguments for Refused {
    fn arguments(self, py: Python) -> Py<PyAny> {
        // When the argument is already an instance of the class, Python raises that instance.
        exception(py, &self.0).unwrap_or_else(|failure| failure.into_value(py).into_any())
    }
}

fn exception(py: Python, refusal: &Refusal) -> PyResult<Py<PyAny>> {
    let details = PyDict::new(py);
    for (name, detail) in refusal.details() {
        details.set_item(name, detail_into(py, detail)?)?;
    }
    let error = py.get_type::<IllegalMove>().call1((refusal.to_string(),))?;
    error.setattr("reason", refusal.reason.code())?;
    error.setattr("_details", details)?;
    Ok(error.unbind())
}

fn detail_into(py: Python, detail: Detail) -> PyResult<Bound<PyAny>> {
    match detail {
        Detail::Number(number) => number.into_bound_py_any(py),
        Detail::Text(text) => text.into_bound_py_any(py),
        Detail::List(items) => {
            let items = items.into_iter().map(|item| detail_into(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
    }
}
