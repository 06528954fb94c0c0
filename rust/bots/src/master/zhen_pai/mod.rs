//! Zhen Pai. A discard is rated by the hand that it leaves, and a claim by its best discard. Laying
//! a mixed pair gains nothing, and neither does discarding the wild card, so those are not rated.

mod features;
mod guess;

use zipai_core::{Card, Moves, View};
use zipai_games::ZhenPai;
use zipai_games::zhen_pai::{Move, pairs_up};
use zipai_games::zi_pai::{Kinds, PLAYERS};

use super::network::Shared;
use super::{BLOCK, Forecast, GUESSES, Inputs, Networks, Rating, Shape, Trained, exp};
use crate::Ending;
use features::Situation;
pub use guess::{Topic, clues};

impl Trained for ZhenPai {
    const VALUE: Shape = Shape { rows: features::ROWS, layers: &[BLOCK, BLOCK] };
    const GUESS: Shape = Shape { rows: guess::ROWS, layers: &[GUESSES] };
    const DOUBT: f32 = 0.006;
    const LAST_CARDS: u8 = 3;

    #[inline(always)]
    fn rate_inlined(&self, view: &View<Self>, networks: &Networks, rated: &mut dyn FnMut(Rating)) {
        let situation = Situation::new(self, view, &networks.guess);
        let mut inputs = Inputs::default();
        situation.describe(&mut inputs);
        let context = networks.value.share(&Shared::NOTHING, &inputs);
        let offer = view.table.turn.offer.unwrap_or(Card::WILD);
        for action in view.legal.iter() {
            let claim = |own: Card| {
                (view.hand - Kinds::only(own), view.hand - Kinds::WILD - Kinds::only(own))
            };
            let (hand, discards) = match action.into() {
                Move::Take { claim: false } => (view.hand, Kinds::NONE),
                Move::Take { claim: true } => claim(offer),
                Move::ClaimStarred(card) => {
                    claim(if offer == Card::WILD { card } else { Card::WILD })
                }
                Move::Discard(Card::WILD) if view.hand != Kinds::WILD => continue,
                Move::Discard(card) => (view.hand, Kinds::only(card)),
                Move::Lay(_) => continue,
            };
            let is_claim = hand != view.hand;
            if is_claim && pairs_up(hand, view.table.laid[view.seat].mixed_left) {
                rated(Rating::certain(action, [1.0, 0.0, 0.0, 0.0]));
                continue;
            }
            for discard in discards.iter().map(Some).chain(discards.is_empty().then_some(None)) {
                inputs.truncate(context.len);
                situation.describe_hand(&mut inputs, hand, discard);
                let forecast = forecast(networks.value.outputs(&context, &inputs));
                let inputs = if is_claim { &[] } else { inputs.all() };
                rated(Rating { inputs, ..Rating::certain(action, forecast) });
            }
        }
    }

    fn worth(&self, view: &View<Self>, [wins, _, _, nobody]: &Forecast) -> f32 {
        wins + if view.deal + 1 < self.max_deals() { nobody / PLAYERS as f32 } else { 0.0 }
    }

    fn ending(&self, _view: &View<Self>, [wins, _, _, nobody]: &Forecast) -> Ending {
        Ending { win: wins + nobody / PLAYERS as f32, score: 0.0 }
    }
}

/// The chances that this seat wins the deal, that the next one does, the previous one, or nobody.
#[inline(always)]
pub fn forecast(outputs: [f32; 4]) -> Forecast {
    let odds = outputs.map(exp);
    let total = (odds[0] + odds[1]) + (odds[2] + odds[3]);
    odds.map(|odds| odds / total)
}
