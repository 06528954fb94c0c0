//! Converts a user's description of a position from Python values to JSON values.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyIterator, PyMapping, PyString};
use serde_json::Value;
use zipai_core::{
    Allowance, Description, Error, EventReader, JsonText, SeenEvent, exceeded_at, impossible,
    read_rules, without_events,
};

use crate::action::PyAction;
use crate::card::PyCard;
use crate::convert::{Any, RulesError, raise, short_repr, text, whole_number};
use crate::event::PyEvent;
use crate::meld::PyMeld;
use crate::registry;
use crate::view_json::{Json, loads};

/// A view as a user gave it. Its events can be read only once its game is known.
#[derive(Default)]
pub struct GivenView<'a> {
    pub description: Description,
    events: Option<GivenEvents<'a>>,
}

enum GivenEvents<'a> {
    Python(Bound<'a, PyIterator>),
    Json(JsonText<'a>),
}

impl<'a> GivenView<'a> {
    pub fn from_mapping(value: &Any<'a>) -> PyResult<Self> {
        let mut events = None;
        let description = trees(value, |name, value| {
            let list = (name == "events").then(|| items(value)).flatten();
            list.map(|list| events = Some(GivenEvents::Python(list))).is_some()
        })?;
        Ok(GivenView { description, events })
    }

    pub fn from_json(object: JsonText<'a>) -> PyResult<Self> {
        let (description, events) = without_events(object).map_err(raise)?;
        Ok(GivenView { description, events: events.map(GivenEvents::Json) })
    }

    /// Removes `game` and `rules` from the description, and creates that game.
    pub fn take_game(&mut self) -> registry::Created {
        let Some(Value::String(name)) = self.description.remove("game") else {
            return impossible("a position needs the name of its 'game'");
        };
        match self.description.remove("rules") {
            None | Some(Value::Null) => registry::create(&name, &[]),
            Some(Value::Object(rules)) => registry::create(&name, &read_rules(&rules)),
            Some(_) => impossible("a position's 'rules' must map options to their values"),
        }
    }

    pub fn read_events(&self, mut reader: EventReader) -> PyResult<Vec<SeenEvent>> {
        match &self.events {
            None => {}
            Some(GivenEvents::Json(list)) => reader.add_all(*list).map_err(raise)?,
            Some(GivenEvents::Python(list)) => {
                for event in list {
                    let mut allowance = EventReader::allowance();
                    let event =
                        tree(&event?, &mut allowance, 2).map_err(|error| error.at("events"))?;
                    reader.add(&event, allowance).map_err(raise)?;
                }
            }
        }
        Ok(reader.events)
    }
}

pub fn description_from(value: &Any) -> PyResult<Description> {
    trees(value, |_, _| false)
}

/// A mapping's values as trees, except those that `skip` takes.
fn trees<'py>(
    value: &Any<'py>,
    mut skip: impl FnMut(&str, &Any<'py>) -> bool,
) -> PyResult<Description> {
    if value.cast::<PyMapping>().is_err() {
        let given = short_repr(value);
        return Err(RulesError::new_err(format!("a view is read from a dict, not {given}")));
    }
    let (mut allowance, mut members) = (Allowance::new("a position"), Description::new());
    for key in value.try_iter()? {
        let key = key?;
        let name = key_text(&key, &mut allowance)
            .map_err(|error| error.at(&text(&key).unwrap_or_default()))?;
        let member = value.get_item(key)?;
        if !skip(&name, &member) {
            let member = tree(&member, &mut allowance, 1).map_err(|error| error.at(&name))?;
            members.insert(name, member);
        }
    }
    Ok(members)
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

/// Why a value has no tree.
enum Refused {
    TooLarge(Error),
    Other(PyErr),
}

impl From<PyErr> for Refused {
    fn from(error: PyErr) -> Self {
        Refused::Other(error)
    }
}

impl Refused {
    fn at(self, name: &str) -> PyErr {
        match self {
            Refused::TooLarge(error) => raise(exceeded_at(name, error)),
            Refused::Other(error) => error,
        }
    }
}

/// The items of a value that stands for a list.
fn items<'py>(value: &Any<'py>) -> Option<Bound<'py, PyIterator>> {
    let is_text = value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>();
    if is_text || value.cast::<PyMapping>().is_ok() { None } else { value.try_iter().ok() }
}

/// The text of a `str`. It is counted before it is copied.
fn kept_text(value: &Any, allowance: &mut Allowance) -> Result<Option<String>, Refused> {
    if value.is_instance_of::<PyString>() {
        allowance.spend_text(value.len()?).map_err(Refused::TooLarge)?;
    }
    Ok(text(value).map(String::from))
}

fn key_text(key: &Any, allowance: &mut Allowance) -> Result<String, Refused> {
    Ok(kept_text(key, allowance)?.unwrap_or_else(|| short_repr(key)))
}

fn tree(value: &Any, allowance: &mut Allowance, depth: usize) -> Result<Value, Refused> {
    allowance.spend_value(depth).map_err(Refused::TooLarge)?;
    let value = &plain(value)?;
    let refused = || RulesError::new_err(format!("{} is no part of a position", short_repr(value)));
    if value.is_none() {
        Ok(Value::Null)
    } else if let Some(text) = kept_text(value, allowance)? {
        Ok(text.into())
    } else if let Ok(flag) = value.extract::<bool>() {
        Ok(flag.into())
    } else if let Some(number) = whole_number(value) {
        Ok(i64::try_from(number).map_or((number as f64).into(), Value::from))
    } else if let Ok(number) = value.cast::<PyFloat>() {
        Ok(serde_json::Number::from_f64(number.value()).ok_or_else(refused)?.into())
    } else if value.cast::<PyMapping>().is_ok() {
        let member = |key: PyResult<Any>| {
            let key = key?;
            Ok((key_text(&key, allowance)?, tree(&value.get_item(key)?, allowance, depth + 1)?))
        };
        value.try_iter()?.map(member).collect::<Result<_, _>>().map(Value::Object)
    } else if value.get_type().name()? == "Payment" {
        tree(&value.call_method0("to_dict").map_err(|_| refused())?, allowance, depth + 1)
    } else {
        items(value).ok_or_else(refused)?.map(|item| tree(&item?, allowance, depth + 1)).collect()
    }
}
