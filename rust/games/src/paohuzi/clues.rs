//! What the play of a deal has shown about the hands, beyond the cards that lie on the table.

use serde::{Deserialize, Serialize};
use zipai_core::{Card, PerSeat, Seat};

use super::Chi;
use crate::zi_pai::{Hand, Kinds};

/// All of this is public. A described position may leave any of it out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Clues {
    /// The dealer's 21st card.
    pub shown: Option<Card>,
    /// The cards that each seat has discarded, whether or not they were claimed.
    pub discarded: PerSeat<Kinds>,
    /// The cards of which each seat holds at most one.
    pub unpaired: PerSeat<Kinds>,
    /// The cards of which each seat holds none, once it has made any bi that it owes.
    pub lacking: PerSeat<Kinds>,
}

impl Clues {
    /// The seat turned this card, and it made no wei or ti.
    #[inline(always)]
    pub(super) fn note_turn(&mut self, seat: Seat, card: Card) {
        self.unpaired[seat] = self.unpaired[seat] | Kinds::only(card);
    }

    #[inline(always)]
    pub(super) fn note_discard(&mut self, seat: Seat, card: Card) {
        self.discarded[seat] = self.discarded[seat] | Kinds::only(card);
        self.note_use(seat, Kinds::only(card));
    }

    /// Every other copy of the `claimed` card has to go down too.
    #[inline(always)]
    pub(super) fn note_chi(&mut self, seat: Seat, chi: Chi, claimed: Card) {
        let cards = chi.cards();
        self.note_use(seat, cards.at_least(1));
        self.lacking[seat] = self.lacking[seat] | cards.at_least(2) | Kinds::only(claimed);
    }

    /// The seat gave up one free card of each kind. It never has more than two free copies.
    #[inline(always)]
    fn note_use(&mut self, seat: Seat, kinds: Kinds) {
        self.lacking[seat] = self.lacking[seat] | self.unpaired[seat] & kinds;
        self.unpaired[seat] = self.unpaired[seat] | kinds;
    }

    /// Lists a card once if the seat holds at most one copy, and twice if it holds none.
    pub(super) fn ruled_out(&self, seat: Seat) -> Vec<Card> {
        Hand::from(self.unpaired[seat]).with_all(&self.lacking[seat].into()).iter().collect()
    }

    /// Reads a list made by [`Clues::ruled_out`].
    pub(super) fn rule_out(&mut self, seat: Seat, cards: &[Card]) {
        let listed: Hand = cards.iter().copied().collect();
        (self.unpaired[seat], self.lacking[seat]) = (listed.at_least(1), listed.at_least(2));
    }
}
