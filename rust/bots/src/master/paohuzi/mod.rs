//! Paohuzi. Each move is rated by the hand that it leaves between turns, so a claim is rated with
//! its best discard. One pair of networks serves all table rules, since it is told what wins pay.

mod features;
mod guess;
mod plans;
mod stakes;

use zipai_core::{Action, Card, Game, Moves, Progress, View};
use zipai_games::Paohuzi;
use zipai_games::paohuzi::{Chi, Holding, Made, Move, Offer, Passed, Phase, cards_to_place};
use zipai_games::zi_pai::Kinds;

use super::network::Shared;
use super::{BLOCK, Forecast, GUESSES, Inputs, Network, Networks, Rating, Shape, Trained, exp};
use crate::{Ending, Expert};
use features::{Moment, Situation};
pub use guess::{Topic, clues};
use plans::{Outlook, Plans};
pub use stakes::unit;

/// A claim is rated with only this many discards, which the plans choose.
const DISCARDS_AFTER_A_CLAIM: usize = 4;

impl Trained for Paohuzi {
    const VALUE: Shape = Shape { rows: features::ROWS, layers: &[BLOCK, BLOCK] };
    const GUESS: Shape = Shape { rows: guess::ROWS, layers: &[GUESSES] };
    const DOUBT: f32 = 0.035;
    const LAST_CARDS: u8 = 3;

    #[inline(always)]
    fn rate_inlined(&self, view: &View<Self>, networks: &Networks, rated: &mut dyn FnMut(Rating)) {
        let situation = Situation::new(self, view, &networks.guess);
        let mut inputs = Inputs::default();
        situation.describe(&mut inputs);
        let context = networks.value.share(&Shared::NOTHING, &inputs);
        let mut rater =
            Rater { situation: &situation, network: &networks.value, inputs, context, rated };
        let holding = view.table.holding(view.seat, &view.hand);
        let mut choices = Choices::default();
        choices.list(self, view, &holding);
        for choice in &choices.0 {
            rater.rate(choice);
        }
        if view.table.phase == Some(Phase::Win) {
            let win =
                self.win(&holding, &self.seen_occasion(&view.table, view.seat, view.stock_size));
            let gain = win.map_or(0.0, |win| stakes::gain(self, view.table.offer, win.value));
            let forecast = [1.0, 0.0, gain / situation.unit, 0.0];
            (rater.rated)(Rating::certain(Move::Win.into(), forecast));
        }
    }

    fn worth(&self, view: &View<Self>, [_, _, gain, loss]: &Forecast) -> f32 {
        (gain - loss) * unit(self, view.table.draws)
    }

    fn scale(&self) -> f32 {
        self.usual_value() as f32
    }

    /// Training had few tables with a target, and none at which most deals are drawn.
    fn is_forecast(&self, _view: &View<Self>) -> bool {
        self.target == 0 && !self.is_hard_to_win()
    }

    fn ending(&self, view: &View<Self>, forecast: &Forecast) -> Ending {
        let standing = self.standing(&Progress::of(view), view.seat) as f32;
        Ending {
            win: stakes::chance_to_win(self, view, forecast),
            score: standing + self.worth(view, forecast),
        }
    }
}

/// The chances to gain and to lose points in this deal, and the expected gain and loss in
/// [`unit`]s. The network gives the odds against a draw and the sizes, which is easier to learn.
#[inline(always)]
pub fn forecast(outputs: [f32; 4]) -> Forecast {
    let [gains, loses, gain, loss] = outputs.map(exp);
    let (gains, loses) = (gains / (1.0 + gains + loses), loses / (1.0 + gains + loses));
    [gains, loses, gains * gain, loses * loss]
}

/// A hand that a move can lead to. It may still owe a discard.
struct Choice {
    /// `None` if the move is that discard.
    action: Option<Action>,
    holding: Holding,
    passed: Passed,
    moment: Moment,
}

#[derive(Default)]
struct Choices(Vec<Choice>);

impl Choices {
    /// Lists the hands after every legal move except a win.
    fn list(&mut self, game: &Paohuzi, view: &View<Paohuzi>, holding: &Holding) {
        let (offer, passed) = (view.table.offer, view.table.passed);
        let claimed = match view.table.phase {
            Some(Phase::Bi) => cards_to_place(view).next(),
            Some(Phase::Discard) => {
                let moment = Moment::Acted;
                return self.0.push(Choice { action: None, holding: *holding, passed, moment });
            }
            _ => offer.map(|offer| offer.card),
        };
        for action in view.legal.iter() {
            let made = match action.into() {
                Move::Peng(card) => Made::Peng(card),
                Move::Chi(chi) => Made::Chi(chi),
                Move::Pass => {
                    self.after_pass(game, view, holding);
                    continue;
                }
                Move::Win | Move::Discard(_) => continue,
            };
            let holding = holding.making(made, offer.map(|offer| offer.card));
            self.after_claim(
                Choice { action: Some(action), holding, passed, moment: Moment::Acted },
                claimed,
            );
        }
    }

    /// Lists each way to place the other copies of the `claimed` card.
    fn after_claim(&mut self, choice: Choice, claimed: Option<Card>) {
        let Some(card) = claimed.filter(|&card| choice.holding.free.contains(card)) else {
            return self.0.push(choice);
        };
        for chi in Chi::each(choice.holding.bis(card)) {
            let holding = choice.holding.making(Made::Chi(chi), None);
            self.after_claim(Choice { holding, ..choice }, claimed);
        }
    }

    /// Lists the hand as it is, and after each claim that the seat may still be asked about.
    fn after_pass(&mut self, game: &Paohuzi, view: &View<Paohuzi>, holding: &Holding) {
        let (action, mut passed) = (Some(Move::Pass.into()), view.table.passed);
        let (players, phase) = (game.players(), view.table.phase);
        let offer = view.table.offer.filter(|offer| !offer.opening);
        let Some(Offer { card, from, turned, .. }) = offer else {
            let moment = if holding.excess() > 0 {
                Moment::Acted
            } else {
                Moment::Waiting(view.table.dealer)
            };
            return self.0.push(Choice { action, holding: *holding, passed, moment });
        };
        let later = |made, passed, moment| Choice {
            action,
            holding: holding.making(made, Some(card)),
            passed,
            moment,
        };
        if phase == Some(Phase::Win) && holding.paos(turned).contains(card) {
            let holding = holding.growing(Made::Pao(card), card);
            return self.0.push(Choice { action, holding, passed, moment: Moment::Deferred(0) });
        }
        if holding.can_peng(card) && !passed.peng.contains(card) {
            if phase == Some(Phase::Win) {
                self.0.push(later(Made::Peng(card), passed, Moment::Deferred(0)));
            }
            passed.peng = passed.peng | Kinds::only(card);
        }
        let in_reach = from == view.seat || from.left(players) == view.seat;
        if in_reach && !passed.chi.contains(card) && holding.chis(card) != 0 {
            // The seat that turned the card is asked about a chi first.
            let rivals = usize::from(turned && from != view.seat);
            let moment = Moment::Deferred(1 + rivals + 2 * usize::from(phase == Some(Phase::Win)));
            for chi in Chi::each(holding.chis(card)).filter(|_| phase != Some(Phase::Chi)) {
                self.after_claim(later(Made::Chi(chi), passed, moment), Some(card));
            }
            passed.chi = passed.chi | Kinds::only(card);
        }
        let moment = Moment::Waiting(from.left(players));
        self.0.push(Choice { action, holding: *holding, passed, moment });
    }
}

struct Rater<'a, 'b> {
    situation: &'a Situation<'a>,
    network: &'a Network,
    inputs: Inputs,
    context: Shared,
    rated: &'b mut dyn FnMut(Rating),
}

impl Rater<'_, '_> {
    #[inline(always)]
    fn rate(&mut self, &Choice { action, ref holding, passed, moment }: &Choice) {
        let situation = self.situation;
        let owes = action.is_none() || holding.excess() > 0 && !holding.free.is_empty();
        let mut plans = Plans::new();
        plans.make(situation, holding, passed, owes);
        self.inputs.truncate(self.context.len);
        situation.describe_hand(&mut self.inputs, holding, passed, moment);
        let hand = self.network.share(&self.context, &self.inputs);
        let discards = match action {
            None => holding.free.at_least(1),
            Some(_) => plans.best_discards(holding, DISCARDS_AFTER_A_CLAIM),
        };
        for discard in discards.iter().map(Some).filter(|_| owes).chain((!owes).then_some(None)) {
            self.inputs.truncate(hand.len);
            let left = discard.map_or(*holding, |card| holding.discarding(card));
            let outlook: Outlook = plans.outlook(situation, &left, discard);
            situation.describe_rest(&mut self.inputs, (holding, &left), passed, discard, &outlook);
            let forecast = forecast(self.network.outputs(&hand, &self.inputs));
            let comes_next = action.is_some() && owes && moment == Moment::Acted;
            let inputs = if comes_next { &[] } else { self.inputs.all() };
            let action = action.or(discard.map(|card| Move::Discard(card).into()));
            (self.rated)(Rating {
                inputs,
                ..Rating::certain(action.expect("a move or a discard"), forecast)
            });
        }
    }
}
