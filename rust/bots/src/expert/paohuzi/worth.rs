//! What a win would gain under the rules in force: exactly for a complete hand, and roughly for a
//! plan.

use zipai_core::{Card, Game, View};
use zipai_games::Paohuzi;
use zipai_games::paohuzi::{Complete, Fact, Facts, Holding, Occasion, Offer, Rows, Terms};

/// How fast a plan's value falls for each point that it is below the points needed.
const SHORTFALL: f32 = 0.15;
/// The cards in a complete hand with at most one quad.
const HAND: u16 = 21;

/// What a plan is expected to end with.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub points: f32,
    pub reds: f32,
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
    /// The rows that depend on the plan, and the effects of the others. `None` under the options of
    /// the first release, whose bonuses are built in so that the bot plays exactly as it did.
    bonuses: Option<(Rows, Terms)>,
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
            Some((rows, fixed)) => self.estimate(rows, *fixed, prospect()),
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
    fn estimate(&self, rows: &Rows, fixed: Terms, plan: Prospect) -> (f32, f32) {
        let (game, mut facts) = (self.game, Facts::default());
        let points = plan.points.max(game.min_points as f32);
        facts[Fact::Points] = (points + 0.5) as u16;
        facts[Fact::Red] = (plan.reds + 0.5) as u16;
        facts[Fact::Big] = (plan.big_share * f32::from(HAND) + 0.5) as u16;
        facts[Fact::Small] = HAND.saturating_sub(facts[Fact::Big]);
        facts[Fact::Alike] = plan.alike.into();
        let terms = fixed.with(rows.iter(), &facts);
        // The real formula rounds, which would hide a small gain in points.
        let base = match (terms.worth, game.target) {
            (0, 0) => 1.2 + (points - game.min_points as f32) / 3.0,
            (0, _) => points,
            (worth, _) => worth as f32,
        };
        let factor = terms.fan.max(1) as f32 * terms.times as f32;
        let paid = ((base + terms.plus as f32) * factor + terms.after as f32).min(terms.cap as f32);
        (paid, plan.points - game.points_needed(terms.special) as f32)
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

/// The rows about a plan's cards, and the effects of the other rows in an ordinary win.
fn sort_rows(game: &Paohuzi, draws: u16) -> (Rows, Terms) {
    let (mut rows, mut fixed, mut facts) = (Rows::default(), Terms::NONE, Facts::default());
    facts[Fact::Draws] = draws;
    for row in game.bonuses.rows() {
        match row.fact {
            Fact::Points | Fact::Red | Fact::Big | Fact::Small | Fact::Alike => rows.push(*row),
            _ => fixed = fixed.with([row], &facts),
        }
    }
    (rows, fixed)
}
