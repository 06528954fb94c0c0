//! Converts between Python's values and Rust's.

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, import_exception};
use zipai_bots::Builtin;
use zipai_core::{Error, OptionValue, PAYOFF_UNIT, Seat, Seats, words};

use crate::errors::illegal_move;

import_exception!(zipai._errors, RulesError);
import_exception!(zipai._errors, CardError);
import_exception!(zipai._errors, RecordError);
import_exception!(zipai._errors, BotError);

pub type Any<'py> = Bound<'py, PyAny>;
pub type Tuple<'py> = Bound<'py, PyTuple>;

pub fn builtin(spec: &str) -> PyResult<Builtin> {
    spec.parse().map_err(BotError::new_err::<String>)
}

#[cold]
pub fn raise(error: Error) -> PyErr {
    match error {
        Error::Rules(message) => RulesError::new_err(message),
        Error::Card(message) => CardError::new_err(message),
        Error::IllegalMove(refusal) => illegal_move(*refusal),
        Error::Record(message) => RecordError::new_err(message),
    }
}

/// A value's `repr`, short enough for a message.
#[pyfunction]
pub fn short_repr(value: &Any) -> String {
    const LONGEST: usize = 60;
    match value.repr() {
        Ok(repr) if repr.len().is_ok_and(|len| len <= LONGEST) => repr.to_string_lossy().into(),
        _ => match (text(value), value.get_type().name()) {
            (Some(text), _) => words::quote(&text),
            (None, Ok(kind)) => format!("this {kind}"),
            (None, Err(_)) => "this value".into(),
        },
    }
}

/// The text of a `str`. A lone surrogate becomes U+FFFD, which no parser accepts.
pub fn text<'a>(value: &'a Any) -> Option<Cow<'a, str>> {
    value.cast::<PyString>().ok().map(|text| text.to_string_lossy())
}

/// The value of an `int`, or of an object with `__index__`, if it fits. `None` for a `bool`.
pub fn whole_number(value: &Any) -> Option<i128> {
    if value.is_instance_of::<PyBool>() { None } else { value.extract().ok() }
}

pub fn number_in(name: &str, value: &Any, range: RangeInclusive<u64>) -> PyResult<u64> {
    let number = whole_number(value).and_then(|number| u64::try_from(number).ok());
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        let (low, high, value) = (range.start(), range.end(), short_repr(value));
        RulesError::new_err(format!(
            "{name} must be a whole number from {low} to {high}, not {value}"
        ))
    })
}

#[pyfunction]
pub fn check_number(name: &str, value: &Any, low: u64, high: u64) -> PyResult<u64> {
    number_in(name, value, low..=high)
}

/// Checks a seed, or picks one below 2^53, so that JavaScript reads it exactly.
#[pyfunction]
pub fn pick_seed(seed: Option<&Any>) -> PyResult<u64> {
    match seed {
        Some(seed) => number_in("seed", seed, 0..=u64::MAX),
        // `fork` copies the random keys of `RandomState`, so the process id is hashed too.
        None => {
            Ok(RandomState::new().hash_one((std::process::id(), std::time::Instant::now())) >> 11)
        }
    }
}

#[pyfunction]
pub fn suggest(typed: &Bound<PyString>, names: Vec<String>) -> String {
    words::suggest(&typed.to_string_lossy(), &names.iter().map(String::as_str).collect::<Vec<_>>())
}

pub fn option_from(value: &Any) -> OptionValue {
    if let Ok(flag) = value.extract::<bool>() {
        OptionValue::Flag(flag)
    } else if let Some(text) = text(value) {
        OptionValue::Text(text.into())
    } else if let Some(number) = whole_number(value).and_then(|number| number.try_into().ok()) {
        OptionValue::Number(number)
    } else {
        OptionValue::Other(short_repr(value))
    }
}

pub fn option_into<'py>(py: Python<'py>, value: &OptionValue) -> PyResult<Any<'py>> {
    match value {
        OptionValue::Flag(flag) => flag.into_bound_py_any(py),
        OptionValue::Number(number) => number.into_bound_py_any(py),
        OptionValue::Text(text) | OptionValue::Other(text) => text.into_bound_py_any(py),
    }
}

pub fn winners(py: Python<'_>, winners: Seats) -> PyResult<Tuple<'_>> {
    PyTuple::new(py, winners.iter().map(Seat::index).collect::<Vec<_>>())
}

/// Zeros until the game is over.
pub fn payoff_shares(
    over: bool,
    winners: Seats,
    players: usize,
) -> impl ExactSizeIterator<Item = f64> {
    let units = if over { winners.payoffs(players) } else { Default::default() };
    Seat::all(players).map(move |seat| f64::from(units[seat]) / f64::from(PAYOFF_UNIT))
}

pub fn payoffs(py: Python<'_>, over: bool, winners: Seats, players: usize) -> PyResult<Tuple<'_>> {
    PyTuple::new(py, payoff_shares(over, winners, players))
}

/// Builds a `repr` like `Name(a=…, b=…)` from the named attributes.
pub fn repr_of(value: &Any, attributes: &[&str]) -> PyResult<String> {
    let part = |name: &&str| Ok(format!("{name}={}", value.getattr(*name)?.repr()?));
    let parts = attributes.iter().map(part).collect::<PyResult<Vec<_>>>()?;
    Ok(format!("{}({})", value.get_type().name()?, parts.join(", ")))
}

/// How many processors this process may use, given its affinity and a container's CPU limit.
#[pyfunction]
pub fn cpu_limit() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
