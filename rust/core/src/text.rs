//! Reads cards, moves and names as people type them.

use unicode_normalization::UnicodeNormalization;

use crate::card::{FRENCH_RANKS, FRENCH_SUITS};
use crate::words::quote;
use crate::{Card, Error, Result};

/// Far longer than the text of a whole deck, in any spelling.
const MAX_TEXT_BYTES: usize = 10_000;

const SMALL_NUMERALS: [&str; 10] = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十"];
const BIG_NUMERALS: [&str; 10] =
    ["壹", "贰貳弍弐", "叁參叄参", "肆", "伍", "陆陸", "柒", "捌", "玖", "拾"];
const SUIT_SYMBOLS: [&str; 4] = ["♣♧", "♦♢", "♥♡", "♠♤"];

/// A card as written in a move, where a star means "the wild, standing for this".
#[derive(Clone, Copy)]
pub(crate) struct Written {
    pub card: Card,
    pub starred: bool,
}

/// A name without its case, width, spaces and punctuation: `Chinese Ten` is `chinese-ten`.
pub fn fold_name(name: &str) -> String {
    fold(name).filter(|letter| letter.is_alphanumeric()).collect()
}

pub fn read_card(text: &str) -> Result<Card> {
    match read_cards(text)?[..] {
        [card] => Ok(card),
        [] => Err(unreadable(text)),
        _ => Err(Error::Card(format!("{} is several cards, not one", quote(text)))),
    }
}

/// Reads cards in any spelling that people use.
///
/// ```
/// use zipai_core::text::read_cards;
/// use zipai_core::words::join;
///
/// assert_eq!(join(read_cards("as, T♥ ♣k")?, " "), "AS 10H KC");
/// assert_eq!(join(read_cards("S2s7 十 贰 wild")?, " "), "s2 s7 s10 b2 w");
/// assert!(read_cards("s11").is_err());
/// # Ok::<(), zipai_core::Error>(())
/// ```
pub fn read_cards(text: &str) -> Result<Vec<Card>> {
    let written = read_written(&tidy(text)?)?;
    match written.iter().find(|written| written.starred) {
        Some(Written { card, .. }) => Err(Error::Card(format!(
            "*{card} has a meaning only in a move; the wild card itself is w"
        ))),
        None => Ok(written.iter().map(|written| written.card).collect()),
    }
}

/// Splits a move into its first word and the rest.
pub(crate) fn split_move(text: &str) -> Result<(String, String)> {
    let text = tidy(text)?;
    let text = text.trim();
    let end = text.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(text.len());
    Ok((text[..end].to_ascii_lowercase(), text[end..].to_owned()))
}

pub(crate) fn read_written(tidy_text: &str) -> Result<Vec<Written>> {
    let mut cards = Vec::new();
    for word in tidy_text.split_whitespace() {
        let lower = word.to_ascii_lowercase();
        let mut rest = lower.as_str();
        while !rest.is_empty() {
            let unstarred = rest.strip_prefix('*');
            let (card, after) =
                take_card(unstarred.unwrap_or(rest)).ok_or_else(|| unreadable(word))?;
            cards.push(Written { card, starred: unstarred.is_some() });
            rest = after;
        }
    }
    Ok(cards)
}

fn fold(text: &str) -> impl Iterator<Item = char> {
    text.nfkc().flat_map(char::to_lowercase)
}

/// Turns full-width characters into ASCII, drops invisible ones, and turns separators into spaces.
pub(crate) fn tidy(text: &str) -> Result<String> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Error::Card(format!(
            "{} is too long: cards and moves are limited to {MAX_TEXT_BYTES} bytes",
            quote(text)
        )));
    }
    Ok(text
        .nfkc()
        .filter(|letter| !matches!(letter, '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}'))
        .map(|letter| if matches!(letter, ',' | ';' | '、') { ' ' } else { letter })
        .collect())
}

fn unreadable(text: &str) -> Error {
    Error::Card(format!(
        "cannot read {} as a card: write French cards like AS or 10H, \
         and Zi Pai cards s1 to s10, b1 to b10 or w",
        quote(text)
    ))
}

/// A value parsed from the start of a text, and the rest of the text.
type Taken<'a, T> = Option<(T, &'a str)>;

fn take_card(text: &str) -> Taken<'_, Card> {
    if let Some(rest) = text.strip_prefix("wild").or_else(|| text.strip_prefix('w')) {
        return Some((Card::WILD, rest));
    }
    take_zi_pai(text).or_else(|| take_french(text))
}

fn take_zi_pai(text: &str) -> Taken<'_, Card> {
    let number = |text| {
        take_digits(text)
            .filter(|(number, _)| (1..=10).contains(number))
            .map(|(number, rest)| (number - 1, rest))
            .or_else(|| take_one_of(text, &SMALL_NUMERALS))
    };
    let big = |(index, rest)| (index + 10, rest);
    let (index, rest) = if let Some(rest) = text.strip_prefix(['s', '小']) {
        number(rest)
    } else if let Some(rest) = text.strip_prefix(['b', '大']) {
        number(rest).or_else(|| take_one_of(rest, &BIG_NUMERALS)).map(big)
    } else {
        take_one_of(text, &SMALL_NUMERALS).or_else(|| take_one_of(text, &BIG_NUMERALS).map(big))
    }?;
    Some((Card::zi_pai(index), rest))
}

fn take_french(text: &str) -> Taken<'_, Card> {
    let card = |rank: u32, suit: u32| Card::french(rank * 4 + suit);
    // Only a symbol may come before the rank: `s7` is a Zi Pai card.
    if let Some((suit, rest)) = take_one_of(text, &SUIT_SYMBOLS) {
        return take_french_rank(rest).map(|(rank, rest)| (card(rank, suit), rest));
    }
    let (rank, rest) = take_french_rank(text)?;
    let (suit, rest) = take_one_of(rest, &SUIT_SYMBOLS).or_else(|| {
        (0..).zip(FRENCH_SUITS).find_map(|(suit, letter)| {
            Some((suit, rest.strip_prefix(letter.to_ascii_lowercase())?))
        })
    })?;
    Some((card(rank, suit), rest))
}

fn take_french_rank(text: &str) -> Taken<'_, u32> {
    (0..).zip(FRENCH_RANKS).chain([(9, "T")]).find_map(|(rank, name)| {
        let (front, rest) = text.split_at_checked(name.len())?;
        front.eq_ignore_ascii_case(name).then_some((rank, rest))
    })
}

fn take_digits(text: &str) -> Taken<'_, u32> {
    let end = text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len());
    Some((text[..end].parse().ok()?, &text[end..]))
}

/// Parses one character, and gives the index of the entry of `spellings` that contains it.
fn take_one_of<'a>(text: &'a str, spellings: &[&str]) -> Taken<'a, u32> {
    let first = text.chars().next()?;
    let index = spellings.iter().position(|spelling| spelling.contains(first))?;
    Some((index as u32, &text[first.len_utf8()..]))
}
