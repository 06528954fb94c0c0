//! The moves' ids, which of them are legal, and why the others are not.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use zipai_core::{Action, ActionSet, ActionTable, Card, Group, Reason, Verb, View};

use super::pairs::{Pair, mixed};
use super::{Position, ZhenPai};
use crate::zi_pai::{KINDS, Kinds, Phase, kinds};

const DRAW: u16 = 0;
const CLAIM: u16 = DRAW + 1;
const CLAIM_STARRED: u16 = CLAIM + KINDS as u16;
const DISCARD: u16 = CLAIM_STARRED + KINDS as u16;
const LAY: u16 = DISCARD + KINDS as u16 + 1;

pub(super) static ACTIONS: LazyLock<ActionTable> = LazyLock::new(|| {
    let claims = kinds().map(Pair::Pure).chain(kinds().map(Pair::Starred));
    let discards = kinds().chain([Card::WILD]).map(|card| (Verb::Discard, Group::new([card])));
    [(Verb::Draw, Group::default())]
        .into_iter()
        .chain(claims.map(|pair| (Verb::Claim, pair.set().group)))
        .chain(discards)
        .chain(Kinds::SMALL.iter().map(|card| (Verb::Lay, Pair::Mixed(card).set().group)))
        .collect()
});

#[derive(Clone, Copy)]
pub enum Move {
    /// Draw, or claim the offer to pair it with the same card from the hand.
    Take {
        claim: bool,
    },
    /// Claim the offer to pair this card with the wild card. The offer is one of the two.
    ClaimStarred(Card),
    Discard(Card),
    /// Lay this small card with its twin.
    Lay(Card),
}

impl From<Action> for Move {
    #[inline(always)]
    fn from(Action(id): Action) -> Move {
        let card = |first: u16| Card::zi_pai((id - first).into());
        match id {
            ..CLAIM_STARRED => Move::Take { claim: id != DRAW },
            CLAIM_STARRED..DISCARD => Move::ClaimStarred(card(CLAIM_STARRED)),
            DISCARD..LAY => Move::Discard(card(DISCARD)),
            LAY.. => Move::Lay(card(LAY)),
        }
    }
}

#[inline(always)]
pub(super) fn legal(wild: bool, position: &Position) -> ActionSet<1> {
    let player = position.progress.player;
    let hand = position.hands[player];
    let from = |first: u16, cards: Kinds| u128::from(u64::from(cards.0) << first);
    if position.turn.phase == Phase::Take {
        let offer = position.turn.offer.map_or(Kinds::NONE, Kinds::only);
        let plain = 1 | from(CLAIM, hand & offer);
        if !wild {
            return ActionSet::new(DRAW, plain);
        }
        let starred = match (offer == Kinds::WILD, hand.contains(Card::WILD)) {
            (true, _) => hand,
            (_, true) => offer,
            _ => Kinds::NONE,
        };
        ActionSet::new(DRAW, plain | from(CLAIM_STARRED, starred))
    } else {
        let may_lay = position.pairs[player].mixed_left > 0;
        let lays = mixed(hand) & select_unpredictable(may_lay, Kinds::SMALL, Kinds::NONE);
        ActionSet::new(DISCARD, from(0, hand) | from(LAY - DISCARD, lays))
    }
}

impl ZhenPai {
    pub(super) fn why_illegal(&self, view: &View<Self>, action: Action) -> Reason {
        let (turn, spec) = (&view.table.turn, &ACTIONS[action]);
        if let Some(reason) = turn.out_of_order(spec.verb) {
            return reason;
        }
        let mut needed = spec.group.cards().to_vec();
        if let Some(offer) = turn.offer {
            let Some(place) = needed.iter().position(|&card| card == offer) else {
                return Reason::MustUseOffer { offer };
            };
            needed.remove(place);
        }
        match needed.into_iter().find(|&card| !view.hand.contains(card)) {
            Some(card) => Reason::NotHeld { card },
            None => Reason::TooManyMixedPairs { limit: self.mixed_pairs.into() },
        }
    }
}
