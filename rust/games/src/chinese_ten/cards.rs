//! The French deck, and which of its cards match.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};
use zipai_core::{Card, bits};

pub const DECK: [Card; 52] = {
    let mut deck = [Card::WILD; 52];
    let mut index = 0;
    while index < deck.len() {
        deck[index] = Card::french(index as u32);
        index += 1;
    }
    deck
};

pub const JACK: u32 = 11;

/// A set of French cards, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cards(pub(super) u64);

impl Cards {
    pub const ALL: Cards = Cards((1 << DECK.len()) - 1);

    #[inline(always)]
    pub fn contains(self, card: Card) -> bool {
        self.0 >> card.index() & 1 != 0
    }

    /// Adds the card if it is absent, and removes it if it is there.
    #[inline(always)]
    pub fn toggle(&mut self, card: Card) {
        self.0 ^= 1 << card.index();
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        bits(self.0).map(Card::french)
    }

    /// The cards in this set that have the rank of `card`.
    #[inline(always)]
    pub fn alike(self, card: Card) -> Cards {
        Cards(self.0 & 0b1111 << (card.index() & !3))
    }

    /// The cards in this set that `card` can capture.
    #[inline(always)]
    pub fn matching(self, card: Card) -> Cards {
        Cards(self.0 & MATCHES[card.index() as usize])
    }
}

set_operator!(Cards, BitAnd, bitand, |left, right| left & right);
set_operator!(Cards, BitOr, bitor, |left, right| left | right);
set_operator!(Cards, Sub, sub, |left, right| left & !right);

impl FromIterator<Card> for Cards {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Cards(cards.into_iter().fold(0, |set, card| set | 1 << card.index()))
    }
}

/// Two cards match when they add to ten, or are two 10s, jacks, queens or kings.
static MATCHES: [u64; 64] = {
    let mut matches = [0; 64];
    let mut index = 0;
    while index < DECK.len() {
        let rank = DECK[index].rank();
        let partner = if rank < 10 { 10 - rank } else { rank };
        matches[index] = 0b1111 << (4 * (partner - 1));
        index += 1;
    }
    matches
};
