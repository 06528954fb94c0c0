//! What a seat sees besides its hand.

use serde::{Deserialize, Serialize};
use zipai_core::{Card, Field, Game, PerSeat, Pile, Seat, TableField};

use super::{Clues, Holding, Laid, Paohuzi, Position, Won};
use crate::zi_pai::{Hand, Kinds, PLAYERS};

/// After each unclaimed card, a card is turned from the stock, which has at most 39 cards.
pub(super) const MAX_DISCARDS: usize = 40;

pub type Discards = Pile<Card, MAX_DISCARDS>;

/// What the player to move is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    Win,
    Peng,
    Chi,
    /// To place another copy of the card just claimed (比).
    Bi,
    Discard,
}

impl Phase {
    pub const ALL: [Phase; 5] = [Phase::Win, Phase::Peng, Phase::Chi, Phase::Bi, Phase::Discard];

    pub fn name(self) -> &'static str {
        match self {
            Phase::Win => "win",
            Phase::Peng => "peng",
            Phase::Chi => "chi",
            Phase::Bi => "bi",
            Phase::Discard => "discard",
        }
    }

    /// The phase that the other seats see. `bi` is shown as `discard`, because it would reveal a
    /// card in the hand.
    #[inline(always)]
    pub(super) fn outwardly(self) -> Phase {
        if self == Phase::Bi { Phase::Discard } else { self }
    }

    #[inline(always)]
    pub fn may_pass(self) -> bool {
        matches!(self, Phase::Win | Phase::Peng | Phase::Chi)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offer {
    pub card: Card,
    pub from: Seat,
    pub turned: bool,
    /// The dealer's shown card, which counts as turned but stays among the dealer's cards.
    pub opening: bool,
}

/// The cards that a seat is no longer offered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Passed {
    pub peng: Kinds,
    /// Includes the seat's own discards. They are not in `peng`, because a seat never has a pair
    /// left of a card that it discarded.
    pub chi: Kinds,
}

impl Passed {
    /// Lists a card once for a passed peng and once for a passed chi. A seat with a pair is always
    /// offered the peng before the chi, so the list and the hand show which one each entry is.
    pub(super) fn cards(&self) -> Vec<Card> {
        let mut cards: Vec<_> = self.peng.iter().chain(self.chi.iter()).collect();
        cards.sort_unstable();
        cards
    }

    /// Reads a list made by [`Passed::cards`], for a seat with these `free` cards.
    pub(super) fn read(cards: &[Card], free: &Hand) -> Passed {
        let listed: Hand = cards.iter().copied().collect();
        let peng = listed.at_least(1) & free.at_least(2);
        Passed { peng, chi: listed.without(peng).at_least(1) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Table {
    /// `None` whenever the view's `player` is `None`.
    pub phase: Option<Phase>,
    pub offer: Option<Offer>,
    pub laid: PerSeat<Laid>,
    pub discards: PerSeat<Discards>,
    /// The cards that the viewer has passed.
    pub passed: Passed,
    pub dealer: Seat,
    /// How many deals in a row were drawn just before this one.
    pub draws: u16,
    /// Each seat's [`Holding::played`].
    pub played: PerSeat<u8>,
    pub clues: Clues,
    /// The latest deal that was won.
    pub won: Option<Won>,
}

impl Table {
    #[inline(always)]
    pub(super) fn of(position: &Position, viewer: Seat) -> Table {
        let Position { progress, phase, offer, laid, discards, .. } = position;
        let shown = |seat| seat == viewer || progress.over;
        let secret = progress.over || phase.may_pass() && progress.player != viewer;
        let phase = if progress.player == viewer { *phase } else { phase.outwardly() };
        let mut passed = position.passed[viewer];
        // A seat never gains free cards, so a pair that was split can never be offered a peng
        // again.
        passed.peng = passed.peng & position.holdings[viewer].free.at_least(2);
        Table {
            phase: (!secret).then_some(phase),
            offer: offer.filter(|_| !progress.over),
            laid: PerSeat::from_fn(
                |seat| if shown(seat) { laid[seat] } else { laid[seat].concealed() },
            ),
            discards: *discards,
            passed,
            dealer: position.dealer,
            draws: progress.draws,
            played: PerSeat::from_fn(|seat| position.holdings[seat].played),
            clues: position.clues,
            won: position.won,
        }
    }

    /// The holding of a seat with this hand. None of its groups may be hidden.
    #[inline(always)]
    pub fn holding(&self, seat: Seat, hand: &Hand) -> Holding {
        Holding { played: self.played[seat], ..Holding::new(hand, &self.laid[seat]) }
    }

    /// The shown card, if it must still be in the dealer's hand or in a face-down wei.
    #[inline(always)]
    pub fn still_held(&self) -> Option<Card> {
        let laid = || self.laid[self.dealer].concealed().cards();
        let gone = |card| self.clues.discarded[self.dealer].contains(card) || laid().contains(card);
        self.clues.shown.filter(|&card| !gone(card))
    }

    /// The cards that are neither in the viewer's `hand` nor visible on the table.
    #[inline(always)]
    pub fn unseen(&self, hand: &Hand) -> Hand {
        let mut left = Hand::whole_deck(false).without_all(hand);
        for seat in Seat::all(PLAYERS) {
            left =
                self.laid[seat].0.iter().fold(left, |left, made| left.without_all(&made.cards()));
            left = self.discards[seat]
                .iter()
                .fold(left, |left, &card| left.without(Kinds::only(card)));
        }
        left
    }

    /// The discards, and the cards of the visible groups.
    pub(super) fn cards(&self) -> Vec<Card> {
        let laid = self.laid.0.iter().flat_map(|laid| laid.0.iter());
        let discards = self.discards.0.iter().flat_map(|pile| pile.iter().copied());
        laid.flat_map(|made| made.cards().iter()).chain(discards).collect()
    }

    /// The kinds in a seat's discards that nobody took, which is all of them except the current
    /// offer.
    #[inline(always)]
    pub fn dead(&self, seat: Seat) -> Kinds {
        let live = self.offer.is_some_and(|offer| offer.from == seat && !offer.opening);
        let pile = self.discards[seat].iter().rev().skip(live.into());
        pile.fold(Kinds::NONE, |kinds, &card| kinds | Kinds::only(card))
    }
}

pub(super) const FIELDS: &[TableField<Paohuzi>] = &[
    ("phase", |_, table| table.phase.map_or(Field::Nothing, |phase| Field::Word(phase.name()))),
    ("melds", |game, table| Field::MeldsBySeat(by_seat(game, |seat| table.laid[seat].melds()))),
    ("discards", |game, table| {
        Field::CardsBySeat(by_seat(game, |seat| table.discards[seat].to_vec()))
    }),
    ("offer", |_, table| Field::Card(table.offer.map(|offer| offer.card))),
    // Turned cards never enter a hand.
    ("drawn", |_, _| Field::Card(None)),
    ("offer_from", |_, table| table.offer.map_or(Field::Nothing, |offer| Field::Seat(offer.from))),
    ("offer_turned", |_, table| Field::Flag(table.offer.is_some_and(|offer| offer.turned))),
    ("passed", |_, table| Field::OwnCards(table.passed.cards())),
    ("dealer", |_, table| Field::Seat(table.dealer)),
    ("draws", |_, table| Field::Number(table.draws)),
    ("groups_made", |game, table| Field::NumbersBySeat(by_seat(game, |seat| table.played[seat]))),
    ("shown", |_, table| Field::Card(table.clues.shown)),
    ("discarded", |game, table| {
        Field::CardsBySeat(by_seat(game, |seat| table.clues.discarded[seat].iter().collect()))
    }),
    ("ruled_out", |game, table| {
        Field::CardsBySeat(by_seat(game, |seat| table.clues.ruled_out(seat)))
    }),
    ("payment", |game, table| {
        table.won.map_or(Field::Nothing, |won| Field::Payment(game.payment(&won).into()))
    }),
];

fn by_seat<T>(game: &Paohuzi, value: impl Fn(Seat) -> T) -> Vec<T> {
    Seat::all(game.players()).map(value).collect()
}
