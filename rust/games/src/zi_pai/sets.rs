//! The sets of three or four Zi Pai cards, and the finder that lists those in a hand.

use zipai_core::{Card, Group, MeldKind};

use super::{Hand, Kinds, kinds, twin};

/// How many sets there are.
pub const COUNT: usize = 78;

// The index of the first set of each family, in the list of all sets.
const DUI: u32 = 0;
pub const KAI: u32 = 20;
/// This family and all later ones are the chis.
pub const MIXED: u32 = 40;
const RUN: u32 = 60;
const TWO_SEVEN_TEN: u32 = 76;

/// The bits of the kais in a result of [`find`].
pub const KAIS: u128 = (1 << MIXED) - (1 << KAI);

/// Every set, in the order of the bits that [`find`] returns.
pub fn all() -> impl Iterator<Item = (MeldKind, Group)> {
    let above = |card: Card, steps: [u32; 3]| steps.map(|step| Card::zi_pai(card.index() + step));
    let starting = |last_rank| kinds().filter(move |card| card.rank() <= last_rank);
    let duis = kinds().map(|card| (MeldKind::Dui, Group::new([card; 3])));
    let kais = kinds().map(|card| (MeldKind::Kai, Group::new([card; 4])));
    let mixed = kinds().map(|card| (MeldKind::Chi, Group::new([card, card, twin(card)])));
    let runs = starting(8).map(move |card| (MeldKind::Chi, Group::new(above(card, [0, 1, 2]))));
    let reds =
        starting(1).map(move |one| (MeldKind::TwoSevenTen, Group::new(above(one, [1, 6, 9]))));
    duis.chain(kais).chain(mixed).chain(runs).chain(reds)
}

/// A bit for each set of [`all`] that the hand can make without the wild card.
#[inline(always)]
pub fn find(hand: &Hand) -> u128 {
    let held = hand.at_least(1);
    let mixed = hand.at_least(2) & held.twins();
    let Kinds(held) = held;
    let runs = held & held >> 1 & held >> 2;
    let reds = held >> 1 & held >> 6 & held >> 9;
    let at = |family: u32, found: u32| u128::from(found) << family;
    at(DUI, hand.at_least(3).0)
        | at(KAI, hand.at_least(4).0)
        | at(MIXED, mixed.0)
        | at(RUN, runs & 0xff | (runs >> 10 & 0xff) << 8)
        | at(TWO_SEVEN_TEN, reds & 1 | (reds >> 10 & 1) << 1)
}

/// The cards that would make a run, or three of one number, with two cards of the hand. The wild
/// card is not used.
#[inline(always)]
pub fn completing(hand: &Hand) -> Kinds {
    /// The cards that can start a run. A run must stay within one suit.
    const LOWEST: u32 = 0xff | 0xff << 10;
    let (held, pairs) = (hand.at_least(1), hand.at_least(2));
    let [low, middle, high] = [held.0, held.0 >> 1, held.0 >> 2].map(|cards| cards & LOWEST);
    Kinds(middle & high | (low & high) << 1 | (low & middle) << 2)
        | pairs
        | pairs.twins()
        | held & held.twins()
}

/// The positions of the set bits in a result of [`find`].
pub fn indices(found: u128) -> impl Iterator<Item = usize> {
    let half = |offset: u32| {
        zipai_core::bits((found >> offset) as u64).map(move |bit| (offset + bit) as usize)
    };
    half(0).chain(half(64))
}
