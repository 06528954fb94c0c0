//! Pairs, and the test of whether a whole hand can be paired.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};
use zipai_core::{Card, Group, Meld, MeldKind, Pile, Set};

use super::ZhenPai;
use crate::zi_pai::{Hand, Kinds, twin};

pub(super) const PAIRS_TO_WIN: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pair {
    Pure(Card),
    /// A pure pair of this card and the wild.
    Starred(Card),
    /// This small card and its big twin.
    Mixed(Card),
}

impl Default for Pair {
    fn default() -> Self {
        Pair::Pure(Card::WILD)
    }
}

impl Pair {
    /// The physical cards.
    #[inline(always)]
    pub(super) fn cards(self) -> (Card, Card) {
        match self {
            Pair::Pure(card) => (card, card),
            Pair::Starred(card) => (card, Card::WILD),
            Pair::Mixed(card) => (card, twin(card)),
        }
    }

    pub(super) fn set(self) -> Set {
        let (kind, group) = match self {
            Pair::Pure(card) => (MeldKind::Pure, Group::new([card; 2])),
            Pair::Starred(card) => (MeldKind::Pure, Group::new([card; 2]).starring(card)),
            Pair::Mixed(card) => (MeldKind::Mixed, Group::new([card, twin(card)])),
        };
        Set { kind, group, points: 1 }
    }
}

/// The pairs in front of one seat.
#[derive(Clone, Copy, Debug, Default, Eq, Serialize, Deserialize)]
pub struct Pairs {
    /// The kinds that were dealt as at least one pair, and those dealt as two pairs. Bit sets are
    /// fast to build, and do not reveal the order in which the cards were dealt.
    pub(super) dealt: [Kinds; 2],
    pub(super) later: Pile<Pair, { PAIRS_TO_WIN as usize + 1 }>,
    /// How many more mixed pairs the seat may lay.
    pub mixed_left: u8,
}

// A description does not say which pairs were dealt, so equality and hashing ignore that.

impl PartialEq for Pairs {
    fn eq(&self, other: &Pairs) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Hash for Pairs {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.count().hash(hasher);
        self.iter().for_each(|pair| pair.hash(hasher));
    }
}

impl Pairs {
    #[inline(always)]
    pub(super) fn from_deal(hand: &Hand, mixed_left: u8) -> Pairs {
        Pairs { dealt: [hand.at_least(2), hand.at_least(4)], later: Pile::default(), mixed_left }
    }

    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        (self.dealt[0].count() + self.dealt[1].count()) as usize + self.later.len()
    }

    /// Removes the cards of these pairs from `cards`.
    #[inline(always)]
    pub(super) fn taken_from(&self, cards: Hand) -> Hand {
        let left = self.dealt.iter().fold(cards, |left, &kinds| left.without(kinds).without(kinds));
        self.later.iter().fold(left, |left, &pair| {
            let (one, other) = pair.cards();
            left.without(Kinds::only(one)).without(Kinds::only(other))
        })
    }

    /// Oldest first.
    pub(super) fn iter(&self) -> impl Iterator<Item = Pair> {
        let [once, twice] = self.dealt;
        let copies = move |card| 1 + usize::from(twice.contains(card));
        let dealt = once.iter().flat_map(move |card| std::iter::repeat_n(card, copies(card)));
        dealt.map(Pair::Pure).chain(self.later.iter().copied())
    }
}

/// The small card of each mixed pair among these.
#[inline(always)]
pub(super) fn mixed(cards: Kinds) -> Kinds {
    cards & cards.twins() & Kinds::SMALL
}

/// The cards, except the wild card, that are in no mixed pair.
#[inline(always)]
pub(super) fn singles(hand: Kinds) -> Kinds {
    hand - hand.twins() - Kinds::WILD
}

/// Whether every card of the hand can be paired. The hand has no two identical cards, and the wild
/// card pairs with the one card that has no twin.
#[inline(always)]
pub fn pairs_up(hand: Kinds, mixed_left: u8) -> bool {
    hand.lone_numbers().count() == u32::from(hand.contains(Card::WILD))
        && mixed(hand).count() <= mixed_left.into()
}

pub(super) fn pairs_among(cards: Hand) -> Vec<Set> {
    let held = cards.at_least(1);
    let starred = if held.contains(Card::WILD) { held - Kinds::WILD } else { Kinds::NONE };
    let pure = cards.at_least(2).iter().map(Pair::Pure).chain(starred.iter().map(Pair::Starred));
    pure.chain(mixed(held).iter().map(Pair::Mixed)).map(Pair::set).collect()
}

impl ZhenPai {
    pub fn melds(&self, pairs: &Pairs) -> Vec<Meld> {
        pairs.iter().map(|pair| Meld::FaceUp(pair.set())).collect()
    }
}
