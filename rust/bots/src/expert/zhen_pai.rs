//! Keeps mixed pairs in the hand, where they can still become pure, claims whatever brings the win
//! nearer, and discards the single card with the fewest outs. That is also the card that the next
//! player is least likely to claim.

use zipai_core::{Action, Card, Moves, Result, Rng, Setup, View};
use zipai_games::ZhenPai;
use zipai_games::zhen_pai::{Move, Position};
use zipai_games::zi_pai::twin;

use super::{Expert, tells};

// These weights are in outs. An out is an unseen copy of a held card, to be drawn or claimed.

/// An unseen twin can only be drawn, and uses up room for a mixed pair.
const TWIN_WANTED: f32 = 0.3;
/// Others keep a card if they hold its twin, so one with many unseen twins is discarded less often.
const TWIN_UNWANTED: f32 = -0.2;
/// More than any single card has, so that a mixed pair is broken last.
const MIXED_PAIR: f32 = 20.0;
const ALWAYS: f32 = 1000.0;

impl Expert for ZhenPai {
    #[inline(always)]
    fn weigh(&self, view: &View<Self>, mut weighed: impl FnMut(Action, f32)) {
        let (mixed, offer) = (view.hand & view.hand.twins(), view.table.turn.offer);
        let mixed_left = u32::from(view.table.laid[view.seat].mixed_left);
        let wants_mixed = mixed.count() / 2 < mixed_left;
        let unseen = self.unseen(view);
        let outs = |card: Card| {
            let (alike, twins) = (unseen.copies(card) as f32, unseen.copies(twin(card)) as f32);
            match (mixed.contains(card) && mixed_left > 0, wants_mixed) {
                (false, true) => alike + TWIN_WANTED * twins,
                (false, false) => alike + TWIN_UNWANTED * twins,
                (true, _) => alike + TWIN_UNWANTED * twins + MIXED_PAIR,
            }
        };
        for action in view.legal.iter() {
            let worth = match action.into() {
                Move::Take { claim: false } => 0.0,
                // Turning a mixed pair pure costs the draw, and only makes room for another.
                Move::Take { .. }
                    if wants_mixed && offer.is_some_and(|card| mixed.contains(card)) =>
                {
                    -1.0
                }
                Move::Take { .. } => 1.0,
                // A wild on offer is a free pair, best made with the least useful card.
                Move::ClaimStarred(card) if offer == Some(Card::WILD) => ALWAYS - outs(card),
                // A wild in the hand will pair the last card, whatever that is.
                Move::ClaimStarred(_) | Move::Discard(Card::WILD) | Move::Lay(_) => -ALWAYS,
                Move::Discard(card) => -outs(card),
            };
            weighed(action, worth);
        }
    }

    #[inline(always)]
    fn guess(&self, view: &View<Self>, rng: &mut Rng) -> Result<Position> {
        tells::guess(self, view, rng).map_or_else(|| self.sample(view, rng), Ok)
    }
}
