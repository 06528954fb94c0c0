//! Selects among a game's options, and describes them to Python.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use zipai_core::{Allowed, OptionSpec, Rules};

use crate::convert::option_into;

/// The names and values of the options that `keep` accepts.
pub fn rules_where(specs: &[OptionSpec], keep: fn(&OptionSpec) -> bool) -> Rules {
    specs.iter().filter(|spec| keep(spec)).map(OptionSpec::rule).collect()
}

pub fn spec_dict<'py>(py: Python<'py>, spec: &OptionSpec) -> PyResult<Bound<'py, PyDict>> {
    let (kind, range, choices) = match &spec.allowed {
        Allowed::Flag => ("flag", None, None),
        Allowed::Number(range) => ("number", Some((*range.start(), *range.end())), None),
        Allowed::Choice(values) => {
            let values = values.iter().map(|value| option_into(py, value));
            ("choice", None, Some(values.collect::<PyResult<Vec<_>>>()?))
        }
        Allowed::Text => ("text", None, None),
    };
    let dict = PyDict::new(py);
    dict.set_item("name", spec.name)?;
    dict.set_item("meaning", spec.meaning)?;
    dict.set_item("type", kind)?;
    dict.set_item("range", range)?;
    dict.set_item("choices", choices)?;
    dict.set_item("default", option_into(py, &spec.default)?)?;
    dict.set_item("follows", spec.follows)?;
    dict.set_item("later", spec.later)?;
    Ok(dict)
}
