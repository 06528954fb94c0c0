//! The table of bonuses (名堂): facts about a win, and the rows that say what each is worth.

use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};

use serde::{Deserialize, Serialize};
use zipai_core::Pile;
use zipai_core::words::{join, quote, suggest};

const MAX_ROWS: usize = 32;
/// The largest number in a row, in its range or in its effect.
const MAX_NUMBER: u16 = 1000;
/// Far longer than the longest table, however it is spaced.
const MAX_BYTES: usize = 10_000;

/// Something about a win that can be counted. A fact that is true counts 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fact {
    #[default]
    Points,
    Red,
    Big,
    Small,
    SelfTurned,
    Discard,
    Heaven,
    Earth,
    Last,
    Untouched,
    Guest,
    Alike,
    Lone,
    RedGroup,
    Draws,
}

impl Fact {
    pub const ALL: [Fact; 15] = {
        use Fact::*;
        [
            Points, Red, Big, Small, SelfTurned, Discard, Heaven, Earth, Last, Untouched, Guest,
            Alike, Lone, RedGroup, Draws,
        ]
    };

    pub fn name(self) -> &'static str {
        match self {
            Fact::Points => "points",
            Fact::Red => "red",
            Fact::Big => "big",
            Fact::Small => "small",
            Fact::SelfTurned => "self",
            Fact::Discard => "discard",
            Fact::Heaven => "heaven",
            Fact::Earth => "earth",
            Fact::Last => "last",
            Fact::Untouched => "untouched",
            Fact::Guest => "guest",
            Fact::Alike => "alike",
            Fact::Lone => "lone",
            Fact::RedGroup => "red_group",
            Fact::Draws => "draws",
        }
    }

    /// The highest count under any options.
    pub(super) fn most(self) -> u16 {
        match self {
            Fact::Points => 100,
            Fact::Red => 24,
            // Six quads and a pair.
            Fact::Big | Fact::Small => 26,
            Fact::Draws => 999,
            _ => 1,
        }
    }
}

/// The count of each fact in one win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Facts([u16; Fact::ALL.len()]);

impl Index<Fact> for Facts {
    type Output = u16;

    #[inline(always)]
    fn index(&self, fact: Fact) -> &u16 {
        &self.0[fact as usize]
    }
}

impl IndexMut<Fact> for Facts {
    #[inline(always)]
    fn index_mut(&mut self, fact: Fact) -> &mut u16 {
        &mut self.0[fact as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Effect {
    #[default]
    Worth,
    Plus,
    Fan,
    Times,
    After,
    Cap,
}

impl Effect {
    const ALL: [Effect; 6] =
        [Effect::Worth, Effect::Plus, Effect::Fan, Effect::Times, Effect::After, Effect::Cap];

    pub fn name(self) -> &'static str {
        match self {
            Effect::Worth => "worth",
            Effect::Plus => "plus",
            Effect::Fan => "fan",
            Effect::Times => "times",
            Effect::After => "after",
            Effect::Cap => "cap",
        }
    }
}

/// One row, such as `red 10+: fan 3+`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Row {
    pub fact: Fact,
    pub effect: Effect,
    low: u16,
    /// `u16::MAX` if the range has no end.
    high: u16,
    number: u16,
    /// Whether the number grows by one for each step above `low`.
    grows: bool,
}

impl Row {
    /// The effect's number when the fact has this count, or `None` if the row does not fit.
    #[inline(always)]
    pub fn number_at(&self, count: u16) -> Option<u32> {
        let number = || self.number + if self.grows { count - self.low } else { 0 };
        self.range().contains(&count).then(|| number().into())
    }

    /// The counts at which the row fits.
    #[inline(always)]
    pub fn range(&self) -> RangeInclusive<u16> {
        self.low..=self.high
    }

    /// Whether the row fits every win, with the same number.
    #[inline(always)]
    pub fn is_constant(&self) -> bool {
        (self.low, self.high, self.grows) == (0, u16::MAX, false)
    }

    fn parse(text: &str) -> Result<Row, String> {
        let Some((condition, result)) = text.split_once(':') else {
            return Err("write a row as 'fact range: effect number', like 'red 0: fan 5'".into());
        };
        let ((fact, range), (effect, number)) = (split_word(condition), split_word(result));
        let fact = find("fact", fact, &Fact::ALL, Fact::name)?;
        let effect = find("effect", effect, &Effect::ALL, Effect::name)?;
        let (low, high) = parse_range(range).ok_or_else(|| {
            format!(
                "a range is like 4, 10-12 or 13+, from low to high and at most {MAX_NUMBER}, not {}",
                quote(range)
            )
        })?;
        let digits = number.strip_suffix('+');
        let parsed = parse_number(digits.unwrap_or(number)).filter(|&number| number > 0);
        let number = parsed.ok_or_else(|| {
            let effect = effect.name();
            format!("{effect} needs a whole number from 1 to {MAX_NUMBER}, not {}", quote(number))
        })?;
        Ok(Row { fact, effect, low, high, number, grows: digits.is_some() })
    }
}

/// The word at the start of the text, and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let end = text.find(|letter: char| letter.is_ascii_digit()).unwrap_or(text.len());
    let word = text[..end].trim_end_matches(|letter: char| "+-.".contains(letter));
    (word.trim(), text[word.len()..].trim())
}

fn find<T: Copy>(
    what: &str,
    word: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    let joined = word.replace([' ', '-'], "_");
    all.iter().copied().find(|&each| name(each) == joined).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name).collect();
        format!("there is no {what} {}; {}", quote(word), suggest(word, &names))
    })
}

fn parse_number(text: &str) -> Option<u16> {
    let digits = Some(text.trim()).filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
    digits?.parse().ok().filter(|&number| number <= MAX_NUMBER)
}

fn parse_range(text: &str) -> Option<(u16, u16)> {
    if text.is_empty() {
        return Some((1, 1));
    }
    if let Some(low) = text.strip_suffix('+') {
        return Some((parse_number(low)?, u16::MAX));
    }
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    Some((parse_number(low)?, parse_number(high)?)).filter(|(low, high)| low <= high)
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.fact.name())?;
        match (self.low, self.high) {
            (1, 1) if self.fact.most() == 1 => {}
            (low, u16::MAX) => write!(f, " {low}+")?,
            (low, high) if low == high => write!(f, " {low}")?,
            (low, high) => write!(f, " {low}-{high}")?,
        }
        write!(f, ": {} {}{}", self.effect.name(), self.number, if self.grows { "+" } else { "" })
    }
}

/// The value of the option `bonuses`.
///
/// ```
/// use zipai_games::paohuzi::Bonuses;
///
/// let bonuses = Bonuses::parse("Red 10+ : fan 3+; alike:fan 8;")?;
/// assert_eq!(bonuses.to_string(), "red 10+: fan 3+; alike: fan 8");
/// assert_eq!(bonuses.rows()[0].number_at(12), Some(5));
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bonuses {
    rows: Rows,
    /// A bit for each fact that is in some row.
    facts: u16,
}

pub type Rows = Pile<Row, MAX_ROWS>;

impl Bonuses {
    /// Reads rows that are separated by semicolons or line breaks. An error names the row.
    pub fn parse(text: &str) -> Result<Bonuses, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("the text is limited to {MAX_ROWS} rows and {MAX_BYTES} bytes"));
        }
        let text: String = text.chars().map(plain_letter).collect();
        let mut rows = Rows::default();
        for row in text.split([';', '\n']).map(str::trim).filter(|row| !row.is_empty()) {
            if rows.len() == MAX_ROWS {
                return Err(format!("the table is limited to {MAX_ROWS} rows"));
            }
            let named = |reason| format!("row {}, {}: {reason}", rows.len() + 1, quote(row));
            let parsed = Row::parse(row).map_err(named)?;
            rows.push(parsed);
        }
        let facts = rows.iter().fold(0, |facts, row| facts | 1 << row.fact as u16);
        Ok(Bonuses { rows, facts })
    }

    #[inline(always)]
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    #[inline(always)]
    pub fn mention(&self, fact: Fact) -> bool {
        self.facts >> fact as u16 & 1 != 0
    }

    /// Whether two splits of the same cards, with equal points, can differ in value.
    #[inline(always)]
    pub(super) fn depend_on_split(&self) -> bool {
        self.mention(Fact::Alike) || self.mention(Fact::RedGroup)
    }
}

/// A letter in lower case, and in ASCII if a Chinese keyboard or a word processor changed it.
fn plain_letter(letter: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    let plain = match letter {
        '！'..='～' => char::from_u32(letter as u32 - FULL_WIDTH_OFFSET).unwrap_or(letter),
        '–' | '—' | '−' => '-',
        _ => letter,
    };
    plain.to_ascii_lowercase()
}

impl fmt::Display for Bonuses {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&join(self.rows(), "; "))
    }
}
