//! A game's options. A game declares each one once, with its meaning, default and allowed values.
//! That declaration checks what was given, fills in the default, and describes the option.

use std::fmt;
use std::ops::RangeInclusive;

use crate::words::{join, quote, suggest};
use crate::{Error, Result, Seat};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum OptionValue {
    Flag(bool),
    Number(i64),
    Text(String),
    /// A value of a type that no option takes, described for the error message.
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

impl From<bool> for OptionValue {
    fn from(flag: bool) -> Self {
        OptionValue::Flag(flag)
    }
}

impl From<u16> for OptionValue {
    fn from(number: u16) -> Self {
        OptionValue::Number(number.into())
    }
}

impl From<&str> for OptionValue {
    fn from(text: &str) -> Self {
        OptionValue::Text(text.into())
    }
}

/// Options by name, with their values.
pub type Rules = Vec<(String, OptionValue)>;

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Allowed {
    Flag,
    Number(RangeInclusive<u16>),
    /// One of these values, which may be of different types.
    Choice(Vec<OptionValue>),
    /// Text that the game parses.
    Text,
}

/// One option of a game, described. Its default and allowed values can depend on the options
/// declared before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionSpec {
    pub name: &'static str,
    /// One line of Markdown, the same as in the game's rules page.
    pub meaning: &'static str,
    pub allowed: Allowed,
    pub default: OptionValue,
    /// The earlier option that decides the default.
    pub follows: Option<&'static str>,
    /// Whether it was declared with [`Options::later`].
    pub later: bool,
    pub value: OptionValue,
}

impl OptionSpec {
    pub fn is_changed(&self) -> bool {
        self.value != self.default
    }

    /// Whether records and pickled views include this option.
    pub fn is_stored(&self) -> bool {
        !self.later || self.is_changed()
    }

    pub fn rule(&self) -> (String, OptionValue) {
        (self.name.into(), self.value.clone())
    }
}

/// The options that someone gave, from which a game reads its own.
///
/// A record leaves out a later option that has its default, so adding one changes no record:
///
/// ```
/// use zipai_core::Options;
///
/// let given = [("deals".to_owned(), 8.into())];
/// let mut options = Options::new(&given);
/// assert_eq!(options.original("target", "Points that win").number(18, 1..=99)?, 18);
/// assert_eq!(options.later("wild", "Add the wild card").flag(false)?, false);
/// assert_eq!(options.later("deals", "Deals in a game").number(1, 1..=99)?, 8);
///
/// let specs = options.finish("example")?;
/// let stored = specs.iter().filter(|spec| spec.is_stored()).map(|spec| spec.name);
/// assert_eq!(stored.collect::<Vec<_>>(), ["target", "deals"]);
/// # Ok::<(), zipai_core::Error>(())
/// ```
pub struct Options<'a> {
    given: &'a [(String, OptionValue)],
    specs: Vec<OptionSpec>,
}

impl<'a> Options<'a> {
    pub fn new(given: &'a [(String, OptionValue)]) -> Self {
        Options { given, specs: Vec::new() }
    }

    /// Declares an option that the game had in its first release. Records always include it.
    pub fn original(&mut self, name: &'static str, meaning: &'static str) -> OptionReader<'_, 'a> {
        OptionReader { options: self, name, meaning, follows: None, later: false }
    }

    /// Declares an option that was added after the game's first release. Records leave it out
    /// while it has its default. So the default must play as before, and can never change.
    pub fn later(&mut self, name: &'static str, meaning: &'static str) -> OptionReader<'_, 'a> {
        OptionReader { later: true, ..self.original(name, meaning) }
    }

    /// Returns the declared options, or an error if an unknown one was given.
    pub fn finish(self, game: &str) -> Result<Vec<OptionSpec>> {
        let names: Vec<_> = self.specs.iter().map(|spec| spec.name).collect();
        match self.given.iter().find(|(name, _)| !names.contains(&name.as_str())) {
            Some((unknown, _)) => Err(Error::Rules(format!(
                "{game} has no option {}; {}",
                quote(unknown),
                suggest(unknown, &names)
            ))),
            None => Ok(self.specs),
        }
    }
}

/// An option that has a name and a meaning. One of these methods gives it a type and reads it.
#[must_use]
pub struct OptionReader<'o, 'a> {
    options: &'o mut Options<'a>,
    name: &'static str,
    meaning: &'static str,
    follows: Option<&'static str>,
    later: bool,
}

impl OptionReader<'_, '_> {
    /// Notes that the default depends on an earlier option, such as a preset.
    pub fn follows(self, earlier: &'static str) -> Self {
        OptionReader { follows: Some(earlier), ..self }
    }

    pub fn flag(self, default: bool) -> Result<bool> {
        self.read(Allowed::Flag, default.into(), "true or false", |value| match value {
            OptionValue::Flag(flag) => Some(*flag),
            _ => None,
        })
    }

    pub fn number(self, default: u16, range: RangeInclusive<u16>) -> Result<u16> {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        self.read(Allowed::Number(range.clone()), default.into(), &expected, |value| match value {
            OptionValue::Number(number) => {
                u16::try_from(*number).ok().filter(|number| range.contains(number))
            }
            _ => None,
        })
    }

    /// A seat. The default is seat 0.
    pub fn seat(self, players: usize) -> Result<Seat> {
        Ok(Seat::new(self.number(0, 0..=players as u16 - 1)?.into()))
    }

    /// A seat, or `None` for `word`, which is the default.
    pub fn seat_or(self, word: &str, players: usize) -> Result<Option<Seat>> {
        let seats = Seat::all(players).map(|seat| ((seat.index() as u16).into(), Some(seat)));
        let choices: Vec<_> = [(word.into(), None)].into_iter().chain(seats).collect();
        self.read_choice(
            word.into(),
            &choices,
            &format!("'{word}' or a seat from 0 to {}", players - 1),
        )
    }

    /// One of the listed values. Each is paired with what it means to the game.
    pub fn choice<T: Copy>(
        self,
        default: impl Into<OptionValue>,
        choices: &[(OptionValue, T)],
    ) -> Result<T> {
        let expected = join(choices.iter().map(|(value, _)| value), " or ");
        self.read_choice(default.into(), choices, &expected)
    }

    /// Text for the game to `parse`. It is kept as `T` displays it, so that two spellings of one
    /// value make equal games.
    pub fn text<T: fmt::Display>(
        self,
        default: &T,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T> {
        let default = OptionValue::Text(default.to_string());
        let parsed = match self.given().unwrap_or(&default) {
            OptionValue::Text(text) => {
                parse(text).map_err(|reason| Error::Rules(format!("{}: {reason}", self.name)))?
            }
            other => return Err(self.wrong("text", other)),
        };
        self.declare(Allowed::Text, default, OptionValue::Text(parsed.to_string()));
        Ok(parsed)
    }

    fn read_choice<T: Copy>(
        self,
        default: OptionValue,
        choices: &[(OptionValue, T)],
        expected: &str,
    ) -> Result<T> {
        let allowed = Allowed::Choice(choices.iter().map(|(value, _)| value.clone()).collect());
        self.read(allowed, default, expected, |value| {
            choices.iter().find(|(own, _)| own == value).map(|(_, choice)| *choice)
        })
    }

    fn read<T>(
        self,
        allowed: Allowed,
        default: OptionValue,
        expected: &str,
        accept: impl FnOnce(&OptionValue) -> Option<T>,
    ) -> Result<T> {
        let value = self.given().unwrap_or(&default);
        let tidied = match value {
            OptionValue::Text(text) => OptionValue::Text(text.trim().to_lowercase()),
            other => other.clone(),
        };
        let accepted = accept(&tidied).ok_or_else(|| self.wrong(expected, value))?;
        self.declare(allowed, default, tidied);
        Ok(accepted)
    }

    fn given(&self) -> Option<&OptionValue> {
        self.options.given.iter().find(|(name, _)| name == self.name).map(|(_, value)| value)
    }

    fn wrong(&self, expected: &str, value: &OptionValue) -> Error {
        Error::Rules(format!("{} must be {expected}, not {value}", self.name))
    }

    fn declare(self, allowed: Allowed, default: OptionValue, value: OptionValue) {
        let OptionReader { options, name, meaning, follows, later } = self;
        options.specs.push(OptionSpec { name, meaning, allowed, default, follows, later, value });
    }
}
