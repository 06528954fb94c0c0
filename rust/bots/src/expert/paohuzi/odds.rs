//! How likely a card is to come in time, and what a win would be worth.

use zipai_core::{Card, View};
use zipai_games::Paohuzi;
use zipai_games::paohuzi::{Holding, Passed, Payment, loners, neighbours};
use zipai_games::zi_pai::{Hand, KINDS};

/// Someone usually wins before the stock runs out, so its last cards count for less.
const LATE_CARD_DISCOUNT: f32 = 0.12;
/// Both relative to the chance that a card is turned: the chance that it is discarded, and the
/// chance that it is offered where I can take it for a chi.
const DISCARDED: f32 = 1.5;
const FOR_A_CHI: f32 = 0.45;
/// A passed card can still be the winning one.
const ONLY_TO_WIN: f32 = 0.35;
/// A win gains its payment, and also avoids this average loss.
const USUAL_LOSS: f32 = 2.0;
/// How fast a plan's value falls for each point that it is below `min_points`.
const SHORTFALL: f32 = 0.15;
/// A bonus factor for a hand that is one card from a win: its outs are more certain than a plan.
const READY: f32 = 1.4;

pub struct Odds<'a> {
    game: &'a Paohuzi,
    /// For each card, how many copies are expected to be turned while the game lasts.
    turned: [f32; KINDS as usize],
    /// The same for one unseen copy.
    pub each: f32,
    passed: Passed,
}

/// The approximate chance of at least one card, given the expected number.
#[inline(always)]
pub fn chance(expected: f32) -> f32 {
    expected / (1.0 + 0.6 * expected)
}

impl<'a> Odds<'a> {
    pub fn new(game: &'a Paohuzi, view: &View<Paohuzi>) -> Self {
        let unseen: Hand = view.table.unseen(&view.hand);
        // Even with the stock empty, a claim may give another chance.
        let stock = f32::from(view.stock_size).max(0.01);
        let each = stock / (1.0 + LATE_CARD_DISCOUNT * stock) / unseen.size().max(1) as f32;
        let turned =
            std::array::from_fn(|kind| each * unseen.copies(Card::zi_pai(kind as u32)) as f32);
        Odds { game, turned, each, passed: view.table.passed }
    }

    #[inline(always)]
    pub fn turned(&self, card: Card) -> f32 {
        self.turned[card.index() as usize]
    }

    /// How many copies are expected to come for a peng. One in three that are turned make a wei.
    #[inline(always)]
    pub fn for_a_peng(&self, card: Card) -> f32 {
        let share =
            if self.passed.peng.contains(card) { ONLY_TO_WIN } else { 2.0 / 3.0 + DISCARDED };
        share * self.turned(card)
    }

    #[inline(always)]
    pub fn for_a_chi(&self, card: Card) -> f32 {
        let share = if self.passed.chi.contains(card) { ONLY_TO_WIN } else { 1.0 };
        share * FOR_A_CHI * self.turned(card)
    }

    /// The worth of completing a hand that is expected to have these points and red cards.
    #[inline(always)]
    pub fn worth(&self, points: f32, reds: f32) -> f32 {
        let over = points - self.game.min_points as f32;
        let paid = Payment::new(1.2, over.max(0.0), (reds + 0.5) as u32).total();
        let doubt = 1.0 - SHORTFALL * over.min(0.0);
        (USUAL_LOSS + 2.0 * paid) / (doubt * doubt * doubt * doubt)
    }

    /// The value of waiting for the cards that win now.
    pub fn outs(&self, holding: &Holding) -> f32 {
        let free = &holding.free;
        let near =
            free.at_least(1).iter().fold(holding.paos(true), |all, card| all | neighbours(card));
        // A card that is in no chi or pair yet needs the winning card in its group.
        let useful = loners(free).iter().fold(near, |all, card| all & neighbours(card));
        let (mut expected, mut worth) = (0.0, 0.0);
        for card in useful.iter().filter(|&card| self.turned(card) > 0.0) {
            let Some(from_another) = holding.completed_by(card, true) else { continue };
            let own = holding.completed_by_turning(card);
            for (hand, self_turned, share) in [(Some(from_another), false, 2.0), (own, true, 1.0)] {
                if let Some(hand) = hand.filter(|hand| hand.points >= self.game.min_points) {
                    let copies = self.turned(card) * share / 3.0;
                    expected += copies;
                    worth +=
                        copies * (USUAL_LOSS + 2.0 * self.game.payment(&hand, self_turned) as f32);
                }
            }
        }
        if expected > 0.0 { READY * chance(expected) * worth / expected } else { 0.0 }
    }
}
