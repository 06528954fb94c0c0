//! Parses the sets in a description.

use serde_json::Value;

use crate::json::{cards, number, text_of, wrong};
use crate::meld::LARGEST_SET;
use crate::text::{read_written, tidy};
use crate::words::quote;
use crate::{Card, Group, MeldKind, Result, impossible};

const SEPARATORS: [char; 5] = [',', ';', '，', '；', '、'];

/// A set as someone described it. The game checks later that it is a valid set.
#[derive(Clone, Debug)]
pub struct WrittenMeld {
    /// As in `kan s4`, in lower case.
    pub kind: Option<String>,
    /// `None` if its cards are hidden.
    pub group: Option<Group>,
    pub size: usize,
    pub face_down: bool,
}

impl WrittenMeld {
    /// The physical cards, as far as they are known.
    pub fn cards(&self) -> Vec<Card> {
        self.group.map_or(Vec::new(), |group| group.cards().to_vec())
    }

    /// One seat's sets: a list, or one text in which brackets or commas separate them.
    pub(crate) fn read_all(value: &Value) -> Result<Vec<WrittenMeld>> {
        match value {
            Value::Array(items) => items.iter().map(WrittenMeld::read).collect(),
            Value::String(text) => {
                let bracketed = text.contains([']', ')', '）']);
                let ends: &[char] = if bracketed { &[']', ')', '）'] } else { &SEPARATORS };
                let mut sets = Vec::new();
                for part in text.split_inclusive(ends) {
                    // Sets without brackets may come before one that has them.
                    let (plain, last) =
                        part.split_at(part.find(['[', '(', '（']).unwrap_or(part.len()));
                    let (before, kind) = plain.rsplit_once(SEPARATORS).unwrap_or(("", plain));
                    let last = format!("{kind}{last}");
                    let texts = before.split(SEPARATORS).chain([last.as_str()]);
                    for text in texts.filter(|text| !text.trim().is_empty()) {
                        sets.push(WrittenMeld::from_text(text)?);
                    }
                }
                Ok(sets)
            }
            _ => Err(wrong("a seat's sets", "a list or one text", value)),
        }
    }

    fn read(value: &Value) -> Result<WrittenMeld> {
        let Value::Object(fields) = value else {
            let text = text_of(value).ok_or_else(|| wrong("a set", "its cards", value))?;
            return WrittenMeld::from_text(&text);
        };
        let get = |name| fields.get(name).filter(|value| !value.is_null());
        let kind = get("kind").and_then(Value::as_str).map(str::to_lowercase);
        let face_down = match get("face_down") {
            Some(flag) => {
                flag.as_bool().ok_or_else(|| wrong("face_down", "true or false", flag))?
            }
            None => false,
        };
        let Some(physical) = get("cards") else {
            let size =
                number("size", get("size").unwrap_or(&Value::Null), &(2..=LARGEST_SET as i32))?;
            return Ok(WrittenMeld { kind, group: None, size: size as usize, face_down: true });
        };
        let physical = cards("cards", physical)?;
        let faces = get("faces").map_or(Ok(physical.clone()), |faces| cards("faces", faces))?;
        let star = physical.iter().zip(&faces).find(|(card, _)| **card == Card::WILD);
        let group = group(&faces, star.map(|(_, &face)| face))?;
        if faces.len() != physical.len()
            || physical.iter().any(|card| !group.cards().contains(card))
        {
            return impossible("a set's faces must be its cards, except for the wild");
        }
        Ok(WrittenMeld { kind, group: Some(group), size: faces.len(), face_down })
    }

    /// Parses `s2 s7 s10` or `[s2 s7 s10]` as face up, `(s2 s7 s10)` as face down, and `? ? ?` as
    /// hidden. The set's kind may come first, as in `kan s4` or `坎四`.
    pub fn from_text(text: &str) -> Result<WrittenMeld> {
        let tidied = tidy(text)?.to_lowercase();
        let face_down = tidied.contains('(');
        let bare = tidied.replace(['[', ']', '(', ')'], " ");
        let (first, after) = bare.trim().split_once(' ').unwrap_or_default();
        let is_word = first.chars().all(|letter| letter.is_ascii_alphabetic());
        let named = (is_word && read_written(first).is_err()) || first == "2-7-10";
        let (kind, rest) = match split_chinese_kind(&bare) {
            Some((kind, rest)) => (Some(kind.name().to_owned()), rest),
            None if named => (Some(first.to_owned()), after),
            None => (None, bare.as_str()),
        };
        if rest.contains('?') {
            let size = rest.matches('?').count();
            if size > LARGEST_SET
                || rest.contains(|letter: char| letter != '?' && !letter.is_whitespace())
            {
                return impossible(format!(
                    "cannot read {}: write a hidden set as a ? for each card, with commas between sets",
                    quote(text.trim())
                ));
            }
            return Ok(WrittenMeld { kind, group: None, size, face_down: true });
        }
        let written = read_written(rest)?;
        let faces: Vec<_> = written.iter().map(|written| written.card).collect();
        let mut stars =
            written.iter().filter(|written| written.starred).map(|written| written.card);
        let group = group(&faces, stars.next())?;
        if stars.next().is_some() {
            return impossible("there is only one wild card");
        }
        Ok(WrittenMeld { kind, group: Some(group), size: faces.len(), face_down })
    }
}

fn split_chinese_kind(text: &str) -> Option<(MeldKind, &str)> {
    use MeldKind::{Chi, Kan, Pao, Peng, Ti, Wei};
    [('碰', Peng), ('坎', Kan), ('偎', Wei), ('跑', Pao), ('提', Ti), ('吃', Chi)]
        .into_iter()
        .find_map(|(word, kind)| Some((kind, text.trim_start().strip_prefix(word)?)))
}

fn group(faces: &[Card], star: Option<Card>) -> Result<Group> {
    if !(1..=LARGEST_SET).contains(&faces.len()) {
        return impossible(format!(
            "{} cards are not one set; put commas between sets",
            faces.len()
        ));
    }
    if faces.contains(&Card::WILD) {
        return impossible("write the wild card in a set as a star and what it stands for: *s4");
    }
    let group = Group::new(faces.iter().copied());
    Ok(star.map_or(group, |face| group.starring(face)))
}
