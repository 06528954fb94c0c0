//! Cards named in English words, as `describe` writes them: `small 2-7-10`, `queen of hearts`.

use std::borrow::Cow;

use crate::card::{FRENCH_RANKS, FRENCH_SUITS};

const SUITS: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];
const COURTS: [(&str, &str); 4] = [("ace", "A"), ("jack", "J"), ("queen", "Q"), ("king", "K")];
/// A text has one of these if it has anything to shorten.
const KEYWORDS: [&str; 5] = ["small", "big", "of", "and", "wild"];

/// The text with each name replaced by its short form, such as `s2` or `QH`.
pub(crate) fn shorten(text: &str) -> Cow<'_, str> {
    let is_keyword = |word: &str| KEYWORDS.iter().any(|key| key.eq_ignore_ascii_case(word));
    if !text.split_whitespace().any(is_keyword) {
        return text.into();
    }
    let words: Vec<_> = text.split_whitespace().collect();
    let lowered = text.to_ascii_lowercase();
    let lower: Vec<_> = lowered.split_whitespace().collect();
    let (mut short, mut at, mut star) = (Vec::<String>::new(), 0, "");
    while at < words.len() {
        let (cards, taken) = match lower[at..] {
            ["the", "wild", "as", _, ..] if short.last().is_some_and(|last| last == "wild") => {
                short.pop();
                (at, star) = (at + 3, "*");
                continue;
            }
            ["and", _, ..] if at > 0 => (vec![], 1),
            ["wild", ..] => (vec!["wild".into()], 1),
            _ => named(&lower[at..]).unwrap_or_else(|| (vec![words[at].into()], 1)),
        };
        short.extend(cards.iter().map(|card| format!("{}{card}", std::mem::take(&mut star))));
        at += taken;
    }
    short.join(" ").into()
}

/// The cards that the first words name, and how many words that takes.
fn named(words: &[&str]) -> Option<(Vec<String>, usize)> {
    match *words {
        [suit @ ("small" | "big"), ranks, ..] => {
            let card = |rank: &str| Some(format!("{}{}", &suit[..1], rank.parse::<u8>().ok()?));
            Some((ranks.split('-').map(card).collect::<Option<_>>()?, 2))
        }
        [rank, "of", suit, ..] => {
            let rank = COURTS.iter().find(|court| court.0 == rank).map_or(rank, |court| court.1);
            let rank = FRENCH_RANKS.iter().find(|known| known.eq_ignore_ascii_case(rank))?;
            let suit = FRENCH_SUITS[SUITS.iter().position(|&name| name == suit)?];
            Some((vec![format!("{rank}{suit}")], 3))
        }
        _ => None,
    }
}
