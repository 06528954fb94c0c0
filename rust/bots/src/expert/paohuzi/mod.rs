//! Paohuzi. A turned card never enters a hand, so a winning hand can only grow from the groups and
//! the starts (two cards of a group) that are in it now. A plan is one way to split the free cards
//! into groups and starts. A plan's distance is the number of starts that need a card, and its
//! value is the chance that they all get one, times the payment for the points that it would have.
//! At distance one it counts its outs exactly. It makes the move that leaves the best plans.

mod kept;
mod odds;
mod plans;

use zipai_core::{Action, Card, Moves, Result, Rng, View};
use zipai_games::Paohuzi;
use zipai_games::paohuzi::{Chi, Holding, Made, Move, Phase, Position, cards_to_place};

use super::Expert;
use odds::Odds;
use plans::Planner;

/// A claim must be this much better than waiting, since it rules out other plans.
const CLAIM_THRESHOLD: f32 = 1.1;

impl Expert for Paohuzi {
    const PLAYS_FOR_SCORE: bool = true;
    const PLAYOUT_COST: u32 = 10;

    #[inline(always)]
    fn weigh(&self, view: &View<Self>, weighed: impl FnMut(Action, f32)) {
        rate(self, view, weighed);
    }

    #[inline]
    fn guess(&self, view: &View<Self>, rng: &mut Rng) -> Result<Position> {
        kept::guess(self, view, rng)
    }
}

#[inline(always)]
fn rate(game: &Paohuzi, view: &View<Paohuzi>, mut rated: impl FnMut(Action, f32)) {
    if view.table.phase == Some(Phase::Win) {
        rated(Move::Pass.into(), 0.0);
        return rated(Move::Win.into(), 1.0);
    }
    let holding = Holding::new(&view.hand, &view.table.laid[view.seat]);
    let odds = Odds::new(game, view);
    let planner = Planner::new(&odds, &holding);
    let offer = view.table.offer.map(|offer| offer.card);
    let claimed = match view.table.phase {
        Some(Phase::Bi) => cards_to_place(view).next(),
        _ => offer,
    };
    let Some(claimed) = claimed else {
        return planner.discards(&holding, |card, value| rated(Move::Discard(card).into(), value));
    };
    for action in view.legal.iter() {
        let claim = |made| after_claim(&planner, &holding.making(made, offer), claimed);
        let value = match action.into() {
            Move::Peng(card) => claim(Made::Peng(card)),
            Move::Chi(chi) => claim(Made::Chi(chi)),
            _ => planner.waiting(&holding) * CLAIM_THRESHOLD,
        };
        rated(action, value);
    }
}

/// The best value after placing the other copies of the `claimed` card, and then discarding.
fn after_claim(planner: &Planner, holding: &Holding, claimed: Card) -> f32 {
    if holding.free.contains(claimed) {
        let placed = |chi| after_claim(planner, &holding.making(Made::Chi(chi), None), claimed);
        return Chi::each(holding.bis(claimed)).map(placed).fold(0.0, f32::max);
    }
    if holding.excess() <= 0 {
        return planner.waiting(holding);
    }
    let mut best = 0.0;
    planner.discards(holding, |_, value| best = value.max(best));
    best
}
