//! Pieces of error messages.

use std::fmt::Display;

/// A user's text in quotes, on one line, and shortened if it is long.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut shown = String::new();
    for letter in text.chars().take(LONGEST) {
        if letter.is_control() {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    let more = if text.chars().nth(LONGEST).is_some() { "..." } else { "" };
    format!("'{shown}{more}'")
}

pub fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A small count as a word.
pub fn number(count: usize) -> String {
    const WORDS: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    WORDS.get(count).map_or_else(|| count.to_string(), |word| word.to_string())
}

/// Advice for an unknown name: the most similar valid name, if any, and the list of valid names.
pub fn suggest(typed: &str, names: &[&str]) -> String {
    let typed: String = typed.chars().take(60).flat_map(char::to_lowercase).collect();
    let nearest = names
        .iter()
        .map(|name| (strsim::jaro_winkler(&typed, name), name))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name);
    // That measure misses two swapped letters in a short word.
    let one_slip = |name: &&&str| name.len() > 2 && strsim::osa_distance(&typed, name) == 1;
    let nearest = nearest.or_else(|| names.iter().find(one_slip));
    let choices = names.join(", ");
    match nearest {
        Some(name) => format!("did you mean '{name}'? (choices: {choices})"),
        None => format!("choose from {choices}"),
    }
}
