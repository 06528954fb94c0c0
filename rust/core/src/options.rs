use std::fmt;
use std::ops::RangeInclusive;

use crate::words::{quote, suggest};
use crate::{Error, Game, Result, Seat};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum OptionValue {
    Flag(bool),
    Number(i64),
    Text(String),
    /// A value that no option takes, described for the error.
    Other(String),
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            OptionValue::Flag(flag) => flag.fmt(f),
            OptionValue::Number(number) => number.fmt(f),
            OptionValue::Text(text) => f.write_str(&quote(text)),
            OptionValue::Other(description) => f.write_str(description),
        }
    }
}

/// Every option of a game with its value, defaults filled in.
pub type Rules = Vec<(String, OptionValue)>;

/// The options that someone gave. A game asks for each of its own once, with its default and
/// range, and that one statement serves for checking, filling in and listing.
pub struct Options<'a> {
    given: &'a [(String, OptionValue)],
    resolved: Rules,
}

impl<'a> Options<'a> {
    /// Makes a game from the options given.
    pub fn resolve<G: Game>(given: &'a [(String, OptionValue)]) -> Result<(G, Rules)> {
        let mut options = Options { given, resolved: Rules::new() };
        let game = G::from_options(&mut options)?;
        let names: Vec<_> = options.resolved.iter().map(|(name, _)| name.as_str()).collect();
        if let Some((unknown, _)) = given.iter().find(|(name, _)| !names.contains(&name.as_str())) {
            return Err(Error::Rules(format!(
                "{} has no option {}; {}",
                G::ABOUT.name,
                quote(unknown),
                suggest(unknown, &names)
            )));
        }
        Ok((game, options.resolved))
    }

    pub fn flag(&mut self, name: &str, default: bool) -> Result<bool> {
        self.read(name, OptionValue::Flag(default), "true or false", |value| match value {
            OptionValue::Flag(flag) => Some(*flag),
            _ => None,
        })
    }

    pub fn number(&mut self, name: &str, default: u16, range: RangeInclusive<u16>) -> Result<u16> {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        self.read(name, OptionValue::Number(default.into()), &expected, |value| match value {
            OptionValue::Number(number) => {
                u16::try_from(*number).ok().filter(|number| range.contains(number))
            }
            _ => None,
        })
    }

    /// A seat; by default the first.
    pub fn seat(&mut self, name: &str, players: usize) -> Result<Seat> {
        Ok(Seat::new(self.number(name, 0, 0..=players as u16 - 1)?.into()))
    }

    /// A seat, or `None` for `word`, which is the default.
    pub fn seat_or(&mut self, name: &str, word: &str, players: usize) -> Result<Option<Seat>> {
        let expected = format!("'{word}' or a seat from 0 to {}", players - 1);
        self.read(name, OptionValue::Text(word.into()), &expected, |value| match value {
            OptionValue::Text(text) if text == word => Some(None),
            OptionValue::Number(number) => {
                Seat::all(players).find(|seat| seat.index() as i64 == *number).map(Some)
            }
            _ => None,
        })
    }

    /// One of some named values; by default the first.
    pub fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let words: Vec<_> = choices.iter().map(|(word, _)| quote(word)).collect();
        let default = OptionValue::Text(choices[0].0.into());
        self.read(name, default, &words.join(" or "), |value| match value {
            OptionValue::Text(text) => {
                choices.iter().find(|(word, _)| word == text).map(|(_, choice)| *choice)
            }
            _ => None,
        })
    }

    fn read<T>(
        &mut self,
        name: &str,
        default: OptionValue,
        expected: &str,
        accept: impl FnOnce(&OptionValue) -> Option<T>,
    ) -> Result<T> {
        let given = self.given.iter().find(|(given, _)| given == name);
        let value = given.map_or(&default, |(_, value)| value);
        let tidied = match value {
            OptionValue::Text(text) => OptionValue::Text(text.trim().to_lowercase()),
            other => other.clone(),
        };
        let accepted = accept(&tidied)
            .ok_or_else(|| Error::Rules(format!("{name} must be {expected}, not {value}")))?;
        self.resolved.push((name.into(), tidied));
        Ok(accepted)
    }
}
