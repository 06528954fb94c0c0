//! Converts a user's description of a position from Python values to JSON values.

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyMapping};
use serde_json::Value;
use zipai_core::{Description, impossible, read_rules};

use crate::action::PyAction;
use crate::card::PyCard;
use crate::convert::{Any, RulesError, describe, text, whole_number};
use crate::event::PyEvent;
use crate::meld::PyMeld;
use crate::registry;
use crate::view_json::{Json, loads};

/// The deepest real values are a set's cards, at depth four: `melds`, seat, set, `cards`.
const MAX_DEPTH: usize = 6;
/// Enough for the events of the longest game.
const MAX_VALUES: usize = 4_000_000;
/// A long text counts as several values, so that the limit bounds memory too.
const BYTES_PER_VALUE: usize = 32;

pub fn description_from(value: &Any) -> PyResult<Description> {
    let mut reader = Reader { room: MAX_VALUES };
    match reader.read(value, 0) {
        Ok(Value::Object(description)) => Ok(description),
        Err(error) if value.cast::<PyMapping>().is_ok() => Err(error),
        _ => {
            Err(RulesError::new_err(format!("a view is read from a dict, not {}", describe(value))))
        }
    }
}

/// Removes `game` and `rules` from a description, and creates that game.
pub fn take_game(given: &mut Description) -> registry::Created {
    let Some(Value::String(name)) = given.remove("game") else {
        return impossible("a position needs the name of its 'game'");
    };
    match given.remove("rules") {
        None | Some(Value::Null) => registry::create(&name, &[]),
        Some(Value::Object(rules)) => registry::create(&name, &read_rules(&rules)),
        Some(_) => impossible("a position's 'rules' must map options to their values"),
    }
}

/// A card, move, meld or event as `to_dict()` gives it. Any other value is unchanged.
fn plain<'py>(value: &Any<'py>) -> PyResult<Any<'py>> {
    if value.is_exact_instance_of::<PyCard>() || value.is_exact_instance_of::<PyAction>() {
        Ok(value.str()?.into_any())
    } else if let Ok(meld) = value.cast_exact::<PyMeld>() {
        loads(value.py(), |out| meld.get().meld.write(out))
    } else if let Ok(event) = value.cast_exact::<PyEvent>() {
        loads(value.py(), |out| event.get().event.write(out))
    } else {
        Ok(value.clone())
    }
}

struct Reader {
    room: usize,
}

impl Reader {
    fn keep(&mut self, text: Cow<str>) -> String {
        self.room = self.room.saturating_sub(text.len() / BYTES_PER_VALUE);
        text.into()
    }

    fn read(&mut self, value: &Any, depth: usize) -> PyResult<Value> {
        if self.room == 0 || depth > MAX_DEPTH {
            return Err(RulesError::new_err(format!(
                "a position is limited to {MAX_VALUES} values, nested {MAX_DEPTH} deep"
            )));
        }
        self.room -= 1;
        let value = &plain(value)?;
        let refused =
            || RulesError::new_err(format!("{} is no part of a position", describe(value)));
        if value.is_none() {
            Ok(Value::Null)
        } else if let Some(text) = text(value) {
            Ok(self.keep(text).into())
        } else if let Ok(flag) = value.extract::<bool>() {
            Ok(flag.into())
        } else if let Some(number) = whole_number(value) {
            Ok(i64::try_from(number).map_or((number as f64).into(), Value::from))
        } else if let Ok(number) = value.cast::<PyFloat>() {
            serde_json::Number::from_f64(number.value()).map(Value::Number).ok_or_else(refused)
        } else if let Ok(mapping) = value.cast::<PyMapping>() {
            let entry = |item: Any| {
                let (key, value): (Any, Any) = item.extract()?;
                Ok((
                    self.keep(text(&key).unwrap_or_else(|| describe(&key).into())),
                    self.read(&value, depth + 1)?,
                ))
            };
            mapping.items()?.iter().map(entry).collect::<PyResult<_>>().map(Value::Object)
        } else if value.is_instance_of::<PyBytes>() {
            Err(refused())
        } else if value.get_type().name()? == "Payment" {
            self.read(&value.call_method0("to_dict").map_err(|_| refused())?, depth + 1)
        } else {
            value
                .try_iter()
                .map_err(|_| refused())?
                .map(|item| self.read(&item?, depth + 1))
                .collect()
        }
    }
}
