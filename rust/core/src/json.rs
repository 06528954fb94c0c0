//! Reads single JSON values of a description. Each error names the attribute.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::text::read_cards;
use crate::words::quote;
use crate::{Card, Description, Error, OptionValue, Result, Rules};

pub(crate) fn wrong(name: &str, expected: &str, value: &Value) -> Error {
    let shown = match value {
        Value::String(text) => quote(text),
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "a mapping".into(),
        plain => plain.to_string(),
    };
    Error::Rules(format!("{name} must be {expected}, not {shown}"))
}

/// Puts the attribute's name before an error's message.
pub(crate) fn within(name: &str) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::Card(reason) => Error::Card(format!("{name}: {reason}")),
        other => Error::Rules(format!("{name}: {other}")),
    }
}

pub(crate) fn number(name: &str, value: &Value, range: &RangeInclusive<i32>) -> Result<i32> {
    let number = value.as_i64().or_else(|| value.as_str()?.trim().parse().ok());
    let number = number.and_then(|number| i32::try_from(number).ok());
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        wrong(name, &format!("a whole number from {} to {}", range.start(), range.end()), value)
    })
}

/// One text, or a list of texts.
pub(crate) fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Array(items) => {
            items.iter().map(Value::as_str).collect::<Option<Vec<_>>>().map(|texts| texts.join(" "))
        }
        _ => None,
    }
}

pub(crate) fn cards(name: &str, value: &Value) -> Result<Vec<Card>> {
    let text = text_of(value).ok_or_else(|| match value {
        Value::Array(_) => Error::Card(format!("{name}: each card must be a Card or its text")),
        _ => Error::Card(wrong(name, "cards", value).to_string()),
    })?;
    read_cards(&text).map_err(within(name))
}

/// A game's options, from JSON.
pub fn read_rules(rules: &Description) -> Rules {
    rules.iter().map(|(name, value)| (name.clone(), option(value))).collect()
}

fn option(value: &Value) -> OptionValue {
    match (value, value.as_i64()) {
        (Value::Bool(flag), _) => OptionValue::Flag(*flag),
        (Value::String(text), _) => OptionValue::Text(text.clone()),
        (_, Some(number)) => OptionValue::Number(number),
        (Value::Array(_), _) => OptionValue::Other("a list".into()),
        (Value::Object(_), _) => OptionValue::Other("an object".into()),
        _ => OptionValue::Other(value.to_string()),
    }
}
