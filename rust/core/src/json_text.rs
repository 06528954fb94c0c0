//! Reads JSON one piece at a time.
//!
//! A tree of values can take a hundred times the memory of its text. So long lists are read item by
//! item, unknown members are skipped, and a tree is built only within an [`Allowance`].

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::words::quote;
use crate::{Error, Result};

/// How much more a tree of values may hold. A real position has a few hundred values.
pub struct Allowance {
    subject: &'static str,
    values: usize,
    text_bytes: usize,
}

impl Allowance {
    const MAX_VALUES: usize = 10_000;
    const MAX_TEXT_BYTES: usize = 100_000;
    /// The deepest real values are the cards of a payment's sets.
    const MAX_DEPTH: usize = 6;

    /// `subject` names the tree in an error, as in "a position".
    pub fn new(subject: &'static str) -> Allowance {
        Allowance { subject, values: Self::MAX_VALUES, text_bytes: Self::MAX_TEXT_BYTES }
    }

    /// Counts one value, which lies inside `depth` lists and mappings.
    pub fn spend_value(&mut self, depth: usize) -> Result<()> {
        let left = self.values.checked_sub(1).filter(|_| depth <= Self::MAX_DEPTH);
        self.values = left.ok_or_else(|| self.too_many_values())?;
        Ok(())
    }

    pub fn spend_text(&mut self, bytes: usize) -> Result<()> {
        let left = self.text_bytes.checked_sub(bytes);
        self.text_bytes =
            left.ok_or_else(|| self.exceeded(format!("{} bytes of text", Self::MAX_TEXT_BYTES)))?;
        Ok(())
    }

    /// The values so far. A long text counts as several.
    pub(crate) fn spent(&self) -> usize {
        const BYTES_PER_VALUE: usize = 32;
        Self::MAX_VALUES - self.values + (Self::MAX_TEXT_BYTES - self.text_bytes) / BYTES_PER_VALUE
    }

    fn too_many_values(&self) -> Error {
        self.exceeded(format!("{} values, nested {} deep", Self::MAX_VALUES, Self::MAX_DEPTH))
    }

    fn exceeded(&self, limit: String) -> Error {
        Error::Rules(format!("{} is limited to {limit}", self.subject))
    }
}

/// Adds the name of the member at which an [`Allowance`] ran out.
pub fn exceeded_at(name: &str, error: Error) -> Error {
    Error::Rules(format!("{error} (exceeded at {})", quote(name)))
}

/// The text of one valid JSON value, with no space around it.
///
/// ```
/// use zipai_core::JsonText;
///
/// let json = JsonText::check(r#" {"seed": 7, "notes": [[], {}], "game": "zhen-pai"} "#)?;
/// let [game, seed, rules] = json.members(["game", "seed", "rules"]);
/// assert_eq!(game.and_then(JsonText::text).as_deref(), Some("zhen-pai"));
/// assert_eq!(seed.and_then(JsonText::whole_number), Some(7));
/// assert!(rules.is_none());
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct JsonText<'a>(&'a str);

impl<'a> JsonText<'a> {
    /// Checks the syntax. The text may start with a byte order mark.
    pub fn check(text: &'a str) -> serde_json::Result<JsonText<'a>> {
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map(JsonText::of)
    }

    fn of(raw: &'a RawValue) -> JsonText<'a> {
        JsonText(raw.get())
    }

    pub fn as_written(self) -> &'a str {
        self.0
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn whole_number(self) -> Option<u64> {
        self.0.parse().ok()
    }

    /// A string's text. One with a lone surrogate stays as it is written, which no reader accepts.
    pub fn text(self) -> Option<Cow<'a, str>> {
        let inside = self.0.strip_prefix('"')?.strip_suffix('"')?;
        let unescaped = inside.contains('\\').then(|| serde_json::from_str(self.0).ok());
        Some(unescaped.flatten().map_or(Cow::Borrowed(inside), Cow::Owned))
    }

    /// These members of an object. If a name is repeated, its last value counts.
    pub fn members<const N: usize>(self, names: [&str; N]) -> [Option<JsonText<'a>>; N] {
        let mut found = [None; N];
        let note = |name: &str, value| {
            if let Some(index) = names.iter().position(|&wanted| wanted == name) {
                found[index] = Some(value);
            }
            Ok(())
        };
        self.each_member(note).expect("`note` cannot fail");
        found
    }

    /// Visits an object's members in order. Any other value has none.
    pub fn each_member(self, visit: impl FnMut(&str, JsonText<'a>) -> Result<()>) -> Result<()> {
        if self.is_object() { self.walk(visit) } else { Ok(()) }
    }

    /// Visits a list's items in order, with their indices. Any other value has none.
    pub fn each_item(self, mut visit: impl FnMut(usize, JsonText<'a>) -> Result<()>) -> Result<()> {
        let mut count = 0;
        let numbered = |_: &str, item| {
            count += 1;
            visit(count - 1, item)
        };
        if self.is_list() { self.walk(numbered) } else { Ok(()) }
    }

    fn walk(self, visit: impl FnMut(&str, JsonText<'a>) -> Result<()>) -> Result<()> {
        let mut walk = Walk { visit, outcome: Ok(()) };
        let parsed = serde_json::Deserializer::from_str(self.0).deserialize_any(&mut walk);
        walk.outcome.and(parsed.map_err(|reason| Error::Record(reason.to_string())))
    }

    /// The value as a tree, which lies inside `depth` lists and mappings.
    pub(crate) fn tree(self, allowance: &mut Allowance, depth: usize) -> Result<Value> {
        allowance.spend_value(depth)?;
        // Each level of a walk keeps a byte for every open bracket below it, so count those first.
        if self.0.len() > Allowance::MAX_TEXT_BYTES && self.count_values() / 2 > allowance.values {
            return Err(allowance.too_many_values());
        }
        if self.is_object() {
            let mut members = Map::new();
            self.each_member(|name, value| {
                allowance.spend_text(name.len())?;
                members.insert(name.into(), value.tree(allowance, depth + 1)?);
                Ok(())
            })?;
            return Ok(members.into());
        }
        if self.is_list() {
            let mut items = Vec::new();
            self.each_item(|_, item| item.tree(allowance, depth + 1).map(|item| items.push(item)))?;
            return Ok(items.into());
        }
        allowance.spend_text(self.0.len())?;
        // A number such as 1e999 stays as it is written, too.
        let other = || serde_json::from_str(self.0).unwrap_or_else(|_| self.0.into());
        Ok(self.text().map_or_else(other, Value::from))
    }

    /// An object's members as trees, except those that `skip` takes.
    pub(crate) fn trees(
        self,
        subject: &'static str,
        mut skip: impl FnMut(&str, JsonText<'a>) -> bool,
    ) -> Result<Map<String, Value>> {
        let (mut allowance, mut members) = (Allowance::new(subject), Map::new());
        self.each_member(|name, value| {
            if !skip(name, value) {
                let tree =
                    allowance.spend_text(name.len()).and_then(|()| value.tree(&mut allowance, 1));
                let tree = tree.map_err(|error| exceeded_at(name, error))?;
                members.insert(name.into(), tree);
            }
            Ok(())
        })?;
        Ok(members)
    }

    /// At least the number of values inside it, at any depth. An empty list or object counts twice.
    pub fn count_values(self) -> usize {
        let (mut count, mut in_text, mut bytes) = (0, false, self.0.bytes());
        while let Some(byte) = bytes.next() {
            match byte {
                b'\\' => drop(bytes.next()),
                b'"' => in_text = !in_text,
                b',' | b'[' | b'{' if !in_text => count += 1,
                _ => {}
            }
        }
        count
    }
}

/// Hands each child of a list or an object to `visit`. A list's items have no name.
struct Walk<F> {
    visit: F,
    outcome: Result<()>,
}

impl<'a, F: FnMut(&str, JsonText<'a>) -> Result<()>> Walk<F> {
    fn child<E: de::Error>(&mut self, name: &str, value: &'a RawValue) -> Result<(), E> {
        self.outcome = (self.visit)(name, JsonText::of(value));
        if self.outcome.is_ok() { Ok(()) } else { Err(E::custom("stopped")) }
    }
}

impl<'a, F: FnMut(&str, JsonText<'a>) -> Result<()>> Visitor<'a> for &mut Walk<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.child("", item)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some((name, value)) = members.next_entry()? {
            self.child(&JsonText::of(name).text().unwrap_or_default(), value)?;
        }
        Ok(())
    }
}
