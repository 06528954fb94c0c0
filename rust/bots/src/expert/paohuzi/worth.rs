//! What a win would gain under the rules in force: exactly for a complete hand, and roughly for a
//! plan.

use zipai_core::{Card, Game, View};
use zipai_games::Paohuzi;
use zipai_games::paohuzi::{Complete, Fact, Facts, Holding, Occasion, Offer, Rows, Terms};

/// How fast a plan's value falls for each point that it is below the points needed.
const SHORTFALL: f32 = 0.15;
/// The cards in a complete hand with at most one quad.
const HAND: u16 = 21;

/// What a plan is expected to end with, besides its points and red cards.
#[derive(Clone, Copy)]
pub struct Prospect {
    /// The share of its cards that are big.
    pub big_share: f32,
    /// Whether it has no chi, and no start that needs one.
    pub alike: bool,
}

pub struct Appraiser<'a> {
    game: &'a Paohuzi,
    occasion: Occasion,
    /// The seats that pay a winner.
    payers: f32,
    /// A win gains its payment, and also avoids this average loss.
    usual_loss: f32,
    /// `None` under the options of the first release, whose bonuses are built in so that the bot
    /// plays exactly as it did.
    bonuses: Option<PlanBonuses>,
}

/// The facts in which plans differ.
const PLAN_FACTS: [Fact; 5] = [Fact::Points, Fact::Red, Fact::Big, Fact::Small, Fact::Alike];

struct PlanBonuses {
    /// The rows that depend on the plan.
    rows: Rows,
    /// For each of [`PLAN_FACTS`], a bit for each count at which one of them may fit. The last bit
    /// stands for all higher counts too. Most plans fit no row, and this shows it at once.
    may_fit: [u64; PLAN_FACTS.len()],
    /// The effects of the other rows in an ordinary win.
    fixed: Terms,
}

/// The `fan` of the first release's bonuses.
#[inline(always)]
fn colour(reds: u32) -> u32 {
    match reds {
        0 => 5,
        1 => 3,
        2..=9 => 1,
        10..=12 => 2,
        13.. => 4,
    }
}

impl<'a> Appraiser<'a> {
    #[inline(always)]
    pub fn new(game: &'a Paohuzi, view: &View<Paohuzi>) -> Self {
        Appraiser {
            game,
            occasion: game.later_occasion(view),
            payers: (game.players() - 1) as f32,
            usual_loss: game.usual_value() as f32 / 2.0,
            bonuses: (!game.as_released).then(|| sort_rows(game, view.table.draws)),
        }
    }

    /// The gain from completing a plan, reduced if it may have too few points.
    #[inline(always)]
    pub fn plan(&self, points: f32, reds: f32, prospect: impl FnOnce() -> Prospect) -> f32 {
        let (paid, over) = match &self.bonuses {
            Some(bonuses) => self.estimate(bonuses, points, reds, prospect),
            None => {
                let over = points - self.game.min_points as f32;
                ((1.2 + over.max(0.0) / 3.0) * colour((reds + 0.5) as u32) as f32, over)
            }
        };
        let doubt = 1.0 - SHORTFALL * over.min(0.0);
        (self.usual_loss + self.payers * paid) / (doubt * doubt * doubt * doubt)
    }

    /// A plan's value, and its points above those that it needs.
    #[inline(always)]
    fn estimate(
        &self,
        bonuses: &PlanBonuses,
        expected: f32,
        reds: f32,
        prospect: impl FnOnce() -> Prospect,
    ) -> (f32, f32) {
        let game = self.game;
        let points = expected.max(game.min_points as f32);
        let mut counts = [(points + 0.5) as u16, (reds + 0.5) as u16, 0, 0, 0];
        let [_, _, big, small, alike] = bonuses.may_fit;
        if big | small | alike != 0 {
            let plan = prospect();
            let bigs = (plan.big_share * f32::from(HAND) + 0.5) as u16;
            counts[2..].copy_from_slice(&[bigs, HAND.saturating_sub(bigs), plan.alike.into()]);
        }
        let fits = |index: usize| bonuses.may_fit[index] >> counts[index].min(63);
        let mut terms = bonuses.fixed;
        if (0..PLAN_FACTS.len()).fold(0, |any, index| any | fits(index)) & 1 != 0 {
            let mut facts = Facts::default();
            PLAN_FACTS.into_iter().zip(counts).for_each(|(fact, count)| facts[fact] = count);
            terms = terms.with(bonuses.rows.iter(), &facts);
        }
        // The real formula rounds, which would hide a small gain in points.
        let base = match (terms.worth, game.target) {
            (0, 0) => 1.2 + (points - game.min_points as f32) / 3.0,
            (0, _) => points,
            (worth, _) => worth as f32,
        };
        let factor = terms.fan.max(1) as f32 * terms.times as f32;
        let paid = ((base + terms.plus as f32) * factor + terms.after as f32).min(terms.cap as f32);
        (paid, expected - game.points_needed(terms.special) as f32)
    }

    /// The gain from a win with `hand`, which the card completes. `None` if it has too few points.
    #[inline(always)]
    pub fn win(&self, holding: &Holding, card: Card, hand: Complete, own: bool) -> Option<f32> {
        let over = hand.points.checked_sub(self.game.min_points)?;
        let paid = match self.bonuses {
            Some(_) => self.value(holding, card, hand, own)?,
            None => (1 + u32::from(own) + over / 3) * colour(hand.reds),
        };
        Some(self.usual_loss + self.payers * paid as f32)
    }

    fn value(&self, holding: &Holding, card: Card, hand: Complete, own: bool) -> Option<u32> {
        let seat = self.occasion.seat;
        let from = if own { seat } else { seat.left(self.game.players()) };
        let (holding, offer) = match holding.after_turning(card).filter(|_| own) {
            Some(grown) => (grown, None),
            None => (*holding, Some(Offer { card, from, turned: true, opening: false })),
        };
        Some(self.game.best_way(&holding, hand, &Occasion { offer, ..self.occasion })?.value)
    }
}

#[inline(always)]
fn sort_rows(game: &Paohuzi, draws: u16) -> PlanBonuses {
    let mut sorted = PlanBonuses { rows: Rows::default(), may_fit: [0; 5], fixed: Terms::NONE };
    let mut facts = Facts::default();
    facts[Fact::Draws] = draws;
    for row in game.bonuses.rows() {
        match PLAN_FACTS.iter().position(|&fact| fact == row.fact) {
            Some(index) if !row.is_constant() => {
                let (low, high) = row.range().into_inner();
                sorted.may_fit[index] |= u64::MAX << low.min(63) & u64::MAX >> (63 - high.min(63));
                sorted.rows.push(*row);
            }
            _ => sorted.fixed = sorted.fixed.with([row], &facts),
        }
    }
    sorted
}
