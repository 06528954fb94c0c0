//! For games that are won with a whole hand of sets.

use serde::{Deserialize, Serialize};

use crate::{Card, Description, Meld, Seat};

/// A hand divided into sets.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Split {
    pub melds: Vec<Meld>,
    pub points: i32,
}

impl Split {
    pub fn of(melds: impl IntoIterator<Item = Meld>) -> Split {
        let melds: Vec<_> = melds.into_iter().collect();
        Split { points: melds.iter().filter_map(Meld::set).map(|set| set.points).sum(), melds }
    }
}

/// A row of a game's bonuses that fits a win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bonus {
    pub fact: String,
    pub count: u16,
    pub effect: String,
    /// The effect's number at this count.
    pub number: u32,
    pub row: String,
}

/// The value of a winning hand, and what made it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Worth {
    pub base: u32,
    pub bonuses: Vec<Bonus>,
    pub value: u32,
}

/// A won deal as data. `zipai.Payment` describes the fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Payment {
    pub deal: u16,
    pub winner: Seat,
    pub discarder: Option<Seat>,
    pub points: u16,
    #[serde(flatten)]
    pub worth: Worth,
    pub transfers: Vec<i32>,
    pub facts: Description,
    pub by_kans: bool,
    pub made: usize,
    #[serde(skip)]
    pub hand: Split,
}

impl Payment {
    /// Every field except `hand`, which views and records write in different ways.
    pub fn without_hand(&self) -> Description {
        let value = serde_json::to_value(self).expect("plain data");
        value.as_object().cloned().unwrap_or_default()
    }
}

/// One line of a match's score sheet. `zipai.DealResult` describes the fields.
#[derive(Clone, Debug)]
pub struct DealResult {
    pub deal: u16,
    pub dealer: Seat,
    pub winner: Option<Seat>,
    pub discarder: Option<Seat>,
    pub card: Option<Card>,
    pub transfers: Vec<i32>,
}

/// The winning hand, and a sentence that explains how its payment was calculated.
#[derive(Clone, Debug)]
pub struct Reckoning {
    pub hand: Split,
    pub account: String,
}

/// A card that would complete a hand.
#[derive(Clone, Copy, Debug)]
pub struct Out {
    pub card: Card,
    /// The hand's points if another seat turns the card.
    pub points: i32,
    /// The hand's points if its owner turns the card. `None` if the hand is then not complete.
    pub own_points: Option<i32>,
    pub unseen: usize,
    /// Whether the hand has enough points to win, if another seat turns the card.
    pub wins: bool,
    /// The same if its owner turns the card.
    pub own_wins: bool,
}
