//! One seat's cards and groups, and what it can do with an offered card.

use zipai_core::Card;

use super::groups::{Chi, GROUPS, Laid, Made, RED};
use super::split::{best_points, loners};
use crate::zi_pai::{Hand, Kinds, is_big};

pub(super) const HAND_SIZE: usize = 20;

/// A seat's free cards, and the totals of its groups, kans included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holding {
    pub free: Hand,
    pub kans: Kinds,
    pub weis: Kinds,
    pub pengs: Kinds,
    pub groups: u8,
    pub quads: u8,
    pub points: u8,
    pub reds: u8,
    pub bigs: u8,
    pub chis: u8,
    /// How many groups have a red card.
    pub with_red: u8,
    /// How many times the seat has made a group in play, or made a quad of one.
    pub played: u8,
}

/// A complete hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Complete {
    pub points: u32,
    pub reds: u32,
    /// Whether the winning card makes a pao, rather than joining the free cards.
    pub by_pao: bool,
}

impl Holding {
    /// Three identical cards in `hand` count as a kan. `hand` must not have four identical cards.
    #[inline(always)]
    pub fn new(hand: &Hand, laid: &Laid) -> Holding {
        let kans = hand.at_least(3);
        let free = hand.without_all(&Hand::alike(kans, 3));
        let mut holding = Holding { free, ..Holding::default() };
        for made in kans.iter().map(Made::Kan).chain(laid.0.iter().copied()) {
            holding.count(made);
        }
        holding
    }

    /// Free cards that may include three alike, and groups that may include kans.
    pub(super) fn of_groups(free: Hand, groups: &[Made]) -> Holding {
        let mut holding = Holding { free, ..Holding::default() };
        groups.iter().for_each(|&made| holding.count(made));
        holding
    }

    /// With one more free card.
    #[inline(always)]
    pub(super) fn with(&self, card: Card) -> Holding {
        Holding { free: self.free.with(card), ..*self }
    }

    /// The free cards and the kans.
    #[inline(always)]
    pub fn hand(&self) -> Hand {
        self.free.with_threes(self.kans)
    }

    /// Adds a group to the totals.
    #[inline(always)]
    fn count(&mut self, made: Made) {
        match made {
            Made::Kan(card) => self.kans = self.kans | Kinds::only(card),
            Made::Wei(card) | Made::ShownWei(card) => self.weis = self.weis | Kinds::only(card),
            Made::Peng(card) => self.pengs = self.pengs | Kinds::only(card),
            Made::Chi(_) => self.chis += 1,
            _ => {}
        }
        self.groups += 1;
        self.quads += u8::from(made.size() == 4);
        self.points += made.points() as u8;
        self.reds += made.reds() as u8;
        self.bigs += made.bigs() as u8;
        self.with_red += u8::from(made.reds() > 0);
    }

    /// Makes a group from free cards and the offered `card`, if there is one.
    #[inline(always)]
    pub fn making(mut self, made: Made, card: Option<Card>) -> Holding {
        self.free = card.map_or(self.free, |card| self.free.with(card)).without_all(&made.cards());
        self.count(made);
        self.played += 1;
        self
    }

    /// Turns the group of three `card`s into `quad`, which is a pao or a ti.
    #[inline(always)]
    pub fn growing(mut self, quad: Made, card: Card) -> Holding {
        let three = if self.pengs.contains(card) { Made::Peng(card) } else { Made::Kan(card) };
        let kind = Kinds::only(card);
        (self.kans, self.weis, self.pengs) =
            (self.kans - kind, self.weis - kind, self.pengs - kind);
        self.quads += 1;
        self.points += (quad.points() - three.points()) as u8;
        self.reds += u8::from(RED.contains(card));
        self.bigs += u8::from(is_big(card));
        self.played += 1;
        self
    }

    #[inline(always)]
    pub fn discarding(self, card: Card) -> Holding {
        Holding { free: self.free.without(Kinds::only(card)), ..self }
    }

    /// How many more cards the seat owns than it should own between turns.
    #[inline(always)]
    pub fn excess(&self) -> i32 {
        // Each quad after the first also allows the seat one more card, so only the first adds a
        // card here.
        let counted = self.free.size() + 3 * u32::from(self.groups) + u32::from(self.quads > 0);
        counted as i32 - HAND_SIZE as i32
    }

    /// The wei or ti that a card makes when this seat turns it.
    #[inline(always)]
    pub fn made_by_turning(&self, card: Card) -> Option<Made> {
        if (self.kans | self.weis).contains(card) {
            return Some(Made::Ti(card));
        }
        self.free.at_least(2).contains(card).then_some(Made::Wei(card))
    }

    /// The cards that make a pao.
    #[inline(always)]
    pub fn paos(&self, turned: bool) -> Kinds {
        self.kans | self.weis | if turned { self.pengs } else { Kinds::NONE }
    }

    #[inline(always)]
    pub fn can_peng(&self, card: Card) -> bool {
        self.free.at_least(2).contains(card) && (self.free.size() > 2 || self.excess() < 0)
    }

    /// A bit for each legal chi of an offered card.
    #[inline(always)]
    pub fn chis(&self, card: Card) -> u64 {
        let cards = self.free.with(card);
        // Most offers fit no chi at all.
        if Chi::among(&cards) & Chi::using(card) == 0 {
            return 0;
        }
        placings(&cards, card, self.excess() >= 0)
    }

    /// A bit for each legal bi: a chi that uses another copy of the card that was just claimed.
    #[inline(always)]
    pub fn bis(&self, card: Card) -> u64 {
        placings(&self.free, card, self.excess() > 0)
    }

    #[inline(always)]
    pub fn reds_owned(&self) -> u32 {
        u32::from(self.reds) + self.free.size_among(RED)
    }

    /// The current hand, if it is complete.
    #[inline(always)]
    pub fn complete(&self) -> Option<Complete> {
        if !loners(&self.free).is_empty() {
            return None;
        }
        let size = self.free.size() + 3 * u32::from(self.groups);
        if size != 3 * GROUPS - u32::from(self.quads > 0) {
            return None;
        }
        let points = u32::from(self.points) + best_points(&self.free)?;
        Some(Complete { points, reds: self.reds_owned(), by_pao: false })
    }

    /// The holding after this seat turns a card, if that makes a wei or a ti.
    #[inline(always)]
    pub fn after_turning(&self, card: Card) -> Option<Holding> {
        self.made_by_turning(card).map(|made| match made {
            Made::Ti(_) => self.growing(made, card),
            _ => self.making(made, Some(card)),
        })
    }

    /// The best hand that a card completes when this seat turns it.
    #[inline(always)]
    pub fn completed_by_turning(&self, card: Card) -> Option<Complete> {
        match self.after_turning(card) {
            Some(holding) => holding.complete(),
            None => self.completed_by(card, true),
        }
    }

    /// The best hand that an offered card completes.
    #[inline(always)]
    pub fn completed_by(&self, card: Card, turned: bool) -> Option<Complete> {
        let among_free = self.with(card).complete();
        if !self.paos(turned).contains(card) {
            return among_free;
        }
        let by_pao = self.growing(Made::Pao(card), card).complete();
        let by_pao = by_pao.map(|complete| Complete { by_pao: true, ..complete });
        among_free.into_iter().chain(by_pao).max_by_key(|complete| complete.points)
    }
}

/// A bit for each chi of `card` after which all its other copies can go into chis too. If
/// `must_remain` is true, a free card must be left to discard.
#[inline(always)]
fn placings(cards: &Hand, card: Card, must_remain: bool) -> u64 {
    let mut legal = 0;
    for chi in Chi::each(Chi::among(cards) & Chi::using(card)) {
        let rest = cards.without_all(chi.cards());
        let can_finish = match rest.contains(card) {
            true => can_place(&rest, card, must_remain),
            false => !(must_remain && rest.is_empty()),
        };
        legal |= u64::from(can_finish) * chi.bit();
    }
    legal
}

#[inline(never)]
fn can_place(cards: &Hand, card: Card, must_remain: bool) -> bool {
    placings(cards, card, must_remain) != 0
}
