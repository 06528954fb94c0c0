//! Writes a game as JSON. `written_record.rs` reads it.

use serde_json::Value;

use crate::setup::describe;
use crate::words::join;
use crate::{Card, Description, Error, OptionValue, Rules, Setup, State};

pub(crate) const FORMAT: u64 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: String,
    /// The options for which [`OptionSpec::is_stored`](crate::OptionSpec::is_stored) is true.
    pub rules: Rules,
    pub seed: u64,
    /// Only the stacked decks. The other decks are shuffled from the seed.
    pub decks: Vec<Vec<Card>>,
    /// Where the moves start, for a sampled state.
    pub position: Option<Description>,
    pub actions: Vec<&'static str>,
}

impl Record {
    pub fn of<G: Setup>(state: &State<G>, rules: Rules) -> Record {
        Record {
            game: G::ABOUT.name.into(),
            rules,
            seed: state.seed(),
            decks: state.decks().to_vec(),
            position: state.origin().map(|origin| describe(state.game(), origin)),
            actions: state.history().iter().map(|&id| G::actions()[id].text.as_str()).collect(),
        }
    }

    /// One line of JSON, with spaces so that people can read it.
    pub fn to_json(&self) -> String {
        let text = |text: &str| Value::from(text).to_string();
        let rules = self.rules.iter().map(|(name, value)| match value {
            OptionValue::Text(word) => format!("{}: {}", text(name), text(word)),
            plain => format!("{}: {plain}", text(name)),
        });
        let position = self.position.as_ref().map(|position| {
            let entries = position.iter().map(|(name, value)| match value {
                Value::Array(items) => format!("{}: [{}]", text(name), join(items, ", ")),
                plain => format!("{}: {plain}", text(name)),
            });
            format!(r#""position": {{{}}}, "#, join(entries, ", "))
        });
        // A server stores a long match after each move, so the moves are not copied one by one.
        let mut actions = Vec::new();
        for (index, action) in self.actions.iter().enumerate() {
            actions.extend_from_slice(if index > 0 { b", " } else { b"" });
            serde_json::to_writer(&mut actions, action).expect("a `Vec` takes any bytes");
        }
        format!(
            r#"{{"format": {FORMAT}, "game": {}, "rules": {{{}}}, "seed": {}, "decks": [{}], {}"actions": [{}]}}"#,
            text(&self.game),
            join(rules, ", "),
            self.seed,
            join(self.decks.iter().map(|deck| text(&join(deck, " "))), ", "),
            position.unwrap_or_default(),
            str::from_utf8(&actions).expect("JSON is UTF-8"),
        )
    }
}

/// Turns any reason why a record cannot load into a record error.
pub fn damaged(reason: impl std::fmt::Display) -> Error {
    Error::Record(format!("cannot load the record: {reason}"))
}

#[cold]
pub(crate) fn damaged_move(index: usize, reason: Error) -> Error {
    damaged(format!("move {index} (counting from 0): {reason}"))
}
