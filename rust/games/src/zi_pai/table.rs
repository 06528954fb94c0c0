//! The take-and-discard turn, and what a seat sees of it.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};
use zipai_core::{Card, Driver, EventKind, Meld, PerSeat, Pile, Progress, Reason, Seat, Verb};

use super::PLAYERS;

/// Each unclaimed discard is followed by a draw, and a stock has at most 36 cards.
const MAX_DISCARDS: usize = 37;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Take,
    Lay,
    Discard,
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Phase::Take => "take",
            Phase::Lay => "lay",
            Phase::Discard => "discard",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Turn {
    pub phase: Phase,
    /// The discard that can be claimed now.
    pub offer: Option<Card>,
    /// The card drawn this turn.
    pub drawn: Option<Card>,
    pub discards: PerSeat<Pile<Card, MAX_DISCARDS>>,
}

impl Turn {
    /// The player either claims the offer, or leaves it in the discards and draws `card`.
    #[inline(always)]
    pub(crate) fn take(&mut self, player: Seat, claimed: bool, card: Card) {
        self.discards[player.right(PLAYERS)].drop_last_if(claimed);
        self.offer = None;
        self.drawn = select_unpredictable(claimed, None, Some(card));
    }

    #[inline(always)]
    pub(crate) fn discard(&mut self, progress: &Progress, card: Card, driver: &mut impl Driver) {
        driver.tell(|| progress.event(EventKind::Move(Verb::Discard)).cards([card]));
        self.discards[progress.player].push(card);
        self.offer = Some(card);
    }

    /// Gives the turn to the seat on the left.
    #[inline(always)]
    pub(crate) fn pass(&mut self, progress: &mut Progress) {
        (self.phase, self.drawn) = (Phase::Take, None);
        progress.player = progress.player.left(PLAYERS);
    }

    /// Ends the deal. The discards stay visible.
    #[inline(always)]
    pub(crate) fn close(&mut self, progress: &Progress, driver: &mut impl Driver) {
        driver.tell(|| progress.event(EventKind::DealEnd).by(None));
        (self.phase, self.offer, self.drawn) = (Phase::Take, None, None);
    }

    #[inline(always)]
    pub(crate) fn seen_by(&self, viewer: Seat, player: Seat) -> Turn {
        Turn { drawn: self.drawn.filter(|_| viewer == player), ..*self }
    }

    /// Why `verb` does not fit this phase, if it does not.
    pub(crate) fn out_of_order(&self, verb: Verb) -> Option<Reason> {
        match (verb, self.phase) {
            (Verb::Claim, Phase::Take) if self.offer.is_none() => Some(Reason::NothingToClaim),
            (Verb::Draw | Verb::Claim, Phase::Take) => None,
            (Verb::Draw | Verb::Claim, _) => Some(Reason::AlreadyTaken),
            (_, Phase::Take) => Some(Reason::MustTake),
            _ => None,
        }
    }
}

/// What a seat sees besides its hand. `Laid` is the game's record of one seat's sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Table<Laid> {
    pub turn: Turn,
    pub laid: PerSeat<Laid>,
}

impl<Laid> Table<Laid> {
    /// The discards, and the visible cards of the `melds`.
    pub(crate) fn cards(&self, melds: impl Fn(&Laid) -> Vec<Meld>) -> Vec<Card> {
        let mut cards = Vec::new();
        for seat in Seat::all(PLAYERS) {
            cards.extend(self.turn.discards[seat].iter());
            for set in melds(&self.laid[seat]).iter().filter_map(Meld::set) {
                cards.extend(set.group.cards().iter());
            }
        }
        cards
    }
}

/// The view attributes of a game with a [`Table`] and a method `melds(&Laid)`.
macro_rules! fields {
    () => {{
        use $crate::zi_pai::PLAYERS;
        use zipai_core::{Field, Seat};
        &[
            ("phase", |_, table| Field::Word(table.turn.phase.name())),
            ("melds", |game, table| {
                let melds = Seat::all(PLAYERS).map(|seat| game.melds(&table.laid[seat]));
                Field::MeldsBySeat(melds.collect())
            }),
            ("discards", |_, table| {
                let piles = Seat::all(PLAYERS).map(|seat| table.turn.discards[seat].to_vec());
                Field::CardsBySeat(piles.collect())
            }),
            ("offer", |_, table| Field::Card(table.turn.offer)),
            ("drawn", |_, table| Field::Card(table.turn.drawn)),
        ]
    }};
}
pub(crate) use fields;
