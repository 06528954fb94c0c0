//! Reads cards, moves and names as people type them.

use unicode_normalization::UnicodeNormalization;

use crate::card_names::shorten;
use crate::card_spellings::{Unreadable, Written, read_word};
use crate::words::quote;
use crate::{Card, Error, Result};

/// Far longer than the text of a whole deck, in any spelling.
const MAX_TEXT_BYTES: usize = 10_000;

/// A name without its case, width, spaces and punctuation: `Chinese Ten` is `chinese-ten`.
pub fn fold_name(name: &str) -> String {
    fold(name).filter(|letter| letter.is_alphanumeric()).collect()
}

pub fn read_card(text: &str) -> Result<Card> {
    match read_cards(text)?[..] {
        [card] => Ok(card),
        [] => Err(unreadable(text, Unreadable::Unknown)),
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
/// assert_eq!(join(read_cards("大二七十 小五五大五 红桃K")?, " "), "b2 b7 b10 s5 s5 b5 KH");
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

pub(crate) fn read_written(tidy_text: &str) -> Result<Vec<Written>> {
    let mut cards = Vec::new();
    let short = shorten(tidy_text);
    let mut words = short.split_whitespace();
    while let Some(word) = words.next() {
        let mut read = |word: &str| read_word(&word.to_ascii_lowercase(), &mut cards);
        let outcome = match read(word) {
            // A space may follow a French suit, as in `红桃 K`.
            Err(Unreadable::LoneSuit) => words
                .next()
                .map_or(Err(Unreadable::LoneSuit), |rank| read(&format!("{word}{rank}"))),
            outcome => outcome,
        };
        outcome.map_err(|cause| unreadable(word, cause))?;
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
    // Variation selectors, zero-width marks, and the frame of a keycap emoji.
    let invisible = |letter: &char| matches!(letter, '\u{fe00}'..='\u{fe0f}' | '\u{200b}'..='\u{200f}' | '\u{feff}' | '\u{20e3}');
    Ok(text
        .nfkc()
        .filter(|letter| !invisible(letter))
        .map(|letter| if matches!(letter, ',' | ';' | '、' | '。') { ' ' } else { letter })
        .collect())
}

fn unreadable(text: &str, cause: Unreadable) -> Error {
    Error::Card(format!("cannot read {} as a card: {cause}", quote(text)))
}
