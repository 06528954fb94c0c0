//! For games that are won with a whole hand of sets.

use serde::{Deserialize, Serialize};

use crate::{Card, Meld};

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
}
