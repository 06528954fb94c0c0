//! Estimates a game's result with much of its luck removed. `docs/reference/statistics.md` gives
//! the method.
//!
//! On average, a result is what experts would get from the deal, plus what each departure from
//! their play gains. Playouts measure the gains, with the real hands and new orders of the cards
//! that nobody has seen. So the estimate is unbiased for all bots that cannot know those cards.

use zipai_core::cpu::{Cpu, Task, run_fastest};
use zipai_core::{
    Action, Moves, PAYOFF_UNIT, PerSeat, Progress, Result, Rng, Seeded, Stream, View, damaged,
};

use crate::{Playable, Stop, expert};

/// A [`Takings`] counts in this many parts of a point, and of a [`PAYOFF_UNIT`].
pub const FINENESS: u32 = 128;

/// The playouts for one game may take as long as this many whole games among experts, divided by
/// the game's playout cost.
const BUDGET: u32 = 180;
/// Slow playouts need at least this budget to be of use.
const LEAST_BUDGET: u32 = 48;
/// Each departure may use this share of the budget that is left.
const SHARE_OF_BUDGET: f64 = 0.45;
/// With fewer orders of the stock, measuring a departure would add more noise than it removes.
const FEWEST_ORDERS: u32 = 8;
/// How many playouts, divided by their cost, value a new deal or the position where measuring ends.
const VALUE_PLAYOUTS: u32 = 32;
/// Measuring ends once a seat has gained or lost half a win, which keeps the estimate bounded.
const LARGE_GAIN: i64 = (FINENESS * PAYOFF_UNIT / 2) as i64;

/// Each seat's payoff and score, in fixed point so that sums do not depend on their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Takings {
    pub payoffs: PerSeat<i64>,
    pub scores: PerSeat<i64>,
}

impl Takings {
    /// A real result. The payoffs are in [`PAYOFF_UNIT`]s.
    pub fn exactly(payoffs: PerSeat<u32>, scores: PerSeat<i32>) -> Takings {
        let fine = i64::from(FINENESS);
        Takings {
            payoffs: PerSeat(payoffs.0.map(|payoff| i64::from(payoff) * fine)),
            scores: PerSeat(scores.0.map(|score| i64::from(score) * fine)),
        }
    }

    pub fn plus(self, other: Takings) -> Takings {
        self.merged(other, |own, theirs| own + theirs)
    }

    fn minus(self, other: Takings) -> Takings {
        self.merged(other, |own, theirs| own - theirs)
    }

    /// Rounds to the nearest, and halves away from zero.
    fn divided(self, count: u32) -> Takings {
        let count = i64::from(count);
        self.merged(self, |sum, _| (2 * sum + sum.signum() * count) / (2 * count))
    }

    fn merged(self, other: Takings, merge: impl Fn(i64, i64) -> i64) -> Takings {
        Takings {
            payoffs: PerSeat::from_fn(|seat| merge(self.payoffs[seat], other.payoffs[seat])),
            scores: PerSeat::from_fn(|seat| merge(self.scores[seat], other.scores[seat])),
        }
    }
}

/// The estimator for one game's rules. A game's adjusted result is [`Luck::baseline`] plus
/// [`Luck::gains`]. Once `stop` returns true, the answers mean nothing.
pub struct Luck<'a, G: Playable> {
    game: G,
    stop: Stop<'a>,
    /// How many moves a game among experts usually has.
    usual_moves: f64,
}

impl<'a, G: Playable> Luck<'a, G> {
    /// A power of two, so that the baseline's payoffs add up to exactly one win.
    const VALUE_PLAYOUTS: u32 = (VALUE_PLAYOUTS / G::PLAYOUT_COST).next_power_of_two();

    pub fn new(game: G, stop: Stop<'a>) -> Self {
        const SAMPLES: u32 = 4;
        let moves = (0..SAMPLES).map(|seed| {
            let decks = Seeded(seed.into());
            finish(&game, game.start(&mut { decks }), decks).1
        });
        Luck { game, stop, usual_moves: f64::from(moves.sum::<u32>()) / f64::from(SAMPLES) }
    }

    /// What experts get in each seat, on new decks that have nothing to do with this seed's.
    pub fn baseline(&self, seed: u64) -> Takings {
        self.mean(Self::VALUE_PLAYOUTS, Rng::new(seed, Stream::Luck(0)), |rng| {
            let decks = new_decks(rng);
            finish(&self.game, self.game.start(&mut { decks }), decks).0
        })
    }

    /// What each seat gained, over experts in all seats, in the game with this seed and these moves.
    /// `forfeit` is the game's result if it ended by a forfeit.
    pub fn gains(&self, seed: u64, moves: &[Action], forfeit: Option<Takings>) -> Result<Takings> {
        let (game, mut gains) = (&self.game, Takings::default());
        let mut budget = f64::from((BUDGET / G::PLAYOUT_COST).max(LEAST_BUDGET));
        // Games of one board that have had the same moves get the same playouts, which then cancel.
        let rng = |number: usize| Rng::new(seed, Stream::Luck(1 + number as u64));
        let mut position = game.start(&mut Seeded(seed));
        // The value of the position where measuring ended, if it has.
        let mut unmeasured = None;
        for (number, &action) in moves.iter().enumerate() {
            if G::progress(&position).over || !game.legal(&position).contains(action) {
                return Err(damaged("it has an illegal move"));
            }
            if let Some(usual) = self.departure(&position, action, unmeasured.is_none()) {
                // Only the past may decide how to measure, or the estimate would be biased.
                let cost = 2.0 * (1.0 - number as f64 / self.usual_moves).max(0.2);
                let orders = (SHARE_OF_BUDGET * budget / cost) as u32;
                let is_large = gains.payoffs.0.iter().any(|gain| gain.abs() > LARGE_GAIN);
                if orders < FEWEST_ORDERS || is_large {
                    unmeasured = Some(self.value(&position, rng(number)));
                } else {
                    budget -= f64::from(orders) * cost;
                    gains = gains.plus(self.gain(&position, [action, usual], orders, rng(number)));
                }
            }
            game.apply(&mut position, action, &mut Seeded(seed));
        }
        let progress = G::progress(&position);
        let result = match forfeit {
            Some(result) => {
                unmeasured.get_or_insert_with(|| self.value(&position, rng(moves.len())));
                result
            }
            None if progress.over => ending(game, progress),
            None => return Err(damaged("it has an unfinished game")),
        };
        Ok(unmeasured.map_or(gains, |value| gains.plus(result).minus(value)))
    }

    /// `expert`'s move, if it is `wanted` and is not `action`.
    fn departure(&self, position: &G::Position, action: Action, wanted: bool) -> Option<Action> {
        let view = || View::new(&self.game, position, G::progress(position).player);
        let has_choice = wanted && self.game.legal(position).count() > 1;
        has_choice.then(|| expert::choose(&self.game, &view())).filter(|&usual| usual != action)
    }

    /// What the first move gains over the second, when experts finish the game.
    fn gain(&self, position: &G::Position, moves: [Action; 2], orders: u32, rng: Rng) -> Takings {
        self.mean(orders, rng, |rng| {
            let (world, decks) = reshuffled::<G>(position, rng);
            let [made, usual] = moves.map(|action| {
                let mut next = world;
                self.game.apply(&mut next, action, &mut { decks });
                finish(&self.game, next, decks).0
            });
            made.minus(usual)
        })
    }

    /// What experts get from this position.
    fn value(&self, position: &G::Position, rng: Rng) -> Takings {
        self.mean(Self::VALUE_PLAYOUTS.max(2 * FEWEST_ORDERS), rng, |rng| {
            let (world, decks) = reshuffled::<G>(position, rng);
            finish(&self.game, world, decks).0
        })
    }

    fn mean(&self, count: u32, mut rng: Rng, sample: impl Fn(&mut Rng) -> Takings) -> Takings {
        let samples = (0..count).take_while(|_| !(self.stop)()).map(|_| sample(&mut rng));
        samples.fold(Takings::default(), Takings::plus).divided(count)
    }
}

fn new_decks(rng: &mut Rng) -> Seeded {
    Seeded(u64::from(rng.below(u32::MAX)) << 32 | u64::from(rng.below(u32::MAX)))
}

/// The position with its unseen stock in a new order, and new decks for the later deals.
fn reshuffled<G: Playable>(position: &G::Position, rng: &mut Rng) -> (G::Position, Seeded) {
    let mut world = *position;
    G::stock_mut(&mut world).reshuffle(rng);
    (world, new_decks(rng))
}

fn ending<G: Playable>(game: &G, progress: &Progress) -> Takings {
    Takings::exactly(progress.winners.payoffs(game.players()), progress.scores)
}

/// Lets experts finish the game. Returns its result, and how many moves they made.
#[inline(never)]
fn finish<G: Playable>(game: &G, position: G::Position, decks: Seeded) -> (Takings, u32) {
    run_fastest(AmongExperts { game, position, decks })
}

struct AmongExperts<'a, G: Playable> {
    game: &'a G,
    position: G::Position,
    decks: Seeded,
}

impl<G: Playable> Task for AmongExperts<'_, G> {
    type Output = (Takings, u32);

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> (Takings, u32) {
        let AmongExperts { game, mut position, mut decks } = self;
        let mut moves = 0;
        while !G::progress(&position).over {
            let (legal, seat) = (game.legal(&position), G::progress(&position).player);
            let action = match legal.count() {
                1 => legal.nth(0, cpu),
                _ => expert::choose(game, &View::new(game, &position, seat)),
            };
            game.apply(&mut position, action, &mut decks);
            moves += 1;
        }
        (ending(game, G::progress(&position)), moves)
    }
}
