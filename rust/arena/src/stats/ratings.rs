//! Fits ratings with Luce's model: a seat's chance to win is its bot's strength, divided by the
//! total strength of all seats.

use std::collections::BTreeMap;

use zipai_core::{MAX_SEATS, PAYOFF_UNIT, Pile};

use super::matrix::{Matrix, dot};
use crate::tally::LineUpTally;
use crate::{Schedule, Tally};

/// Each bot gets this many extra drawn games, shared among its rivals, to keep its rating finite.
const PRIOR_DRAWS: f64 = 1.0;
/// A few boards can agree by luck, so a bot's variance also includes this many boards of
/// independent games.
const PRIOR_BOARDS: f64 = 0.25;
/// The fit ends once a step would gain less log-likelihood than this.
const TOLERANCE: f64 = 1e-12;
/// Far more than a bot that wins none of 10⁹ games needs.
const MOST_STEPS: usize = 200;

type ByPlace = [f64; MAX_SEATS];
type Members = Pile<usize, MAX_SEATS>;

/// Natural logarithms of the bots' strengths, with a mean of 0.
///
/// ```
/// use zipai_arena::{Ratings, Schedule, Tally};
///
/// // Two boards of two games, in a shard's format. Bot 0 wins three of the four games.
/// let boards = [0b01, 0b10, 0b01, 0b01].map(|winner| [winner, 0, 0, 0]).concat();
/// let schedule = Schedule::new(2, 2);
/// let mut tally = Tally::new(&schedule);
/// tally.add(&schedule, 2000, &boards.repeat(1000), None)?;
///
/// let ratings = Ratings::fit(&schedule, &tally).values;
/// let odds = (ratings[0] - ratings[1]).exp();
/// assert!((odds - 3.0).abs() < 0.01);
/// # Ok::<(), zipai_core::Error>(())
/// ```
pub struct Ratings {
    pub values: Vec<f64>,
    /// Estimated from the variance between boards, so it is valid even if the model is not.
    pub covariance: Vec<Vec<f64>>,
}

impl Ratings {
    /// # Panics
    ///
    /// If the schedule has a champion. Each rating then follows from one win rate, with no fit.
    pub fn fit(schedule: &Schedule, tally: &Tally) -> Ratings {
        assert!(!schedule.has_champion);
        let mut values = vec![0.0; schedule.bots];
        if schedule.bots == 1 {
            return Ratings { values, covariance: Matrix::zero(1).0 };
        }
        let (mut model, mut steps) = (Model::new(schedule, tally), 0);
        loop {
            let (gradient, curvature) = model.slopes();
            let inverse = curvature.inverse();
            let step = inverse.times(&gradient);
            if dot(&step, &gradient) < TOLERANCE || steps == MOST_STEPS {
                let covariance = inverse.sandwich(&model.noise(&curvature)).0;
                return Ratings { values, covariance };
            }
            // A full step of Newton's method can overshoot; a step damped like this always improves
            // the fit.
            let reach = 2.0 * step.iter().fold(0.0, |most, change| change.abs().max(most));
            let share = reach.ln_1p() / reach;
            values.iter_mut().zip(&step).for_each(|(value, change)| *value += share * change);
            model.strengths = values.iter().map(|value| value.exp()).collect();
            steps += 1;
        }
    }
}

struct Model<'a> {
    tally: &'a Tally,
    /// The kinds of game on a board: how many seats each place fills, and the number of such games.
    game_kinds: Vec<(ByPlace, f64)>,
    boards_a_bot: f64,
    strengths: Vec<f64>,
}

impl<'a> Model<'a> {
    fn new(schedule: &Schedule, tally: &'a Tally) -> Model<'a> {
        let mut game_kinds = BTreeMap::<[u8; MAX_SEATS], f64>::new();
        for places in &schedule.arrangements {
            let mut seats = [0; MAX_SEATS];
            places.0[..schedule.players].iter().for_each(|&place| seats[usize::from(place)] += 1);
            *game_kinds.entry(seats).or_default() += 1.0;
        }
        let seated = schedule.bots.min(schedule.players) as f64 / schedule.bots as f64;
        Model {
            tally,
            game_kinds: game_kinds
                .iter()
                .map(|(seats, &games)| (seats.map(f64::from), games))
                .collect(),
            boards_a_bot: (tally.boards as f64 * seated).max(1.0),
            strengths: vec![1.0; schedule.bots],
        }
    }

    /// The gradient of the log-likelihood, and its Hessian with the sign changed.
    fn slopes(&self) -> (Vec<f64>, Matrix) {
        let size = self.strengths.len();
        let (mut gradient, mut curvature) = (vec![0.0; size], Matrix::zero(size));
        let draws = PRIOR_DRAWS / (size - 1) as f64;
        for (a, b) in pairs(size) {
            let chance = self.strengths[a] / (self.strengths[a] + self.strengths[b]);
            gradient[a] += draws * (0.5 - chance);
            gradient[b] -= draws * (0.5 - chance);
            curvature.link(a, b, draws * chance * (1.0 - chance));
        }
        for (bots, boards, mut surplus) in self.line_ups() {
            for (chances, games) in self.chances(&bots) {
                let games = games * boards;
                surplus.iter_mut().zip(chances).for_each(|(wins, chance)| *wins -= games * chance);
                for (a, b) in pairs(bots.len()) {
                    curvature.link(bots[a], bots[b], games * chances[a] * chances[b]);
                }
            }
            bots.iter().zip(surplus).for_each(|(&bot, wins)| gradient[bot] += wins);
        }
        (gradient, curvature)
    }

    /// The covariance of the gradient: the sum over boards of the products of residuals (wins minus
    /// expected wins). A board's residuals sum to zero, so the products for different bots also
    /// determine the squares.
    fn noise(&self, curvature: &Matrix) -> Matrix {
        let size = self.strengths.len();
        // The curvature is the covariance that independent games would have.
        let mut noise = curvature.map(|element| element * PRIOR_BOARDS / self.boards_a_bot);
        // The prior's games are as uncertain as coin tosses.
        let prior = 0.25 * PRIOR_DRAWS / (size - 1) as f64;
        for (a, b) in pairs(size) {
            let products = self.tally.meetings[a][b].payoff.products as f64;
            noise.link(a, b, prior - products / f64::from(PAYOFF_UNIT.pow(2)));
        }
        for (bots, boards, wins) in self.line_ups() {
            let mut due = ByPlace::default();
            for (chances, games) in self.chances(&bots) {
                due.iter_mut().zip(chances).for_each(|(due, chance)| *due += games * chance);
            }
            for (a, b) in pairs(bots.len()) {
                let expected = wins[a] * due[b] + due[a] * wins[b] - boards * due[a] * due[b];
                noise.link(bots[a], bots[b], expected);
            }
        }
        noise
    }

    /// Each line-up's bots, its boards, and their wins.
    fn line_ups(&self) -> impl Iterator<Item = (Members, f64, ByPlace)> {
        self.tally.line_ups.iter().map(|(&members, &LineUpTally { boards, payoffs })| {
            let (mut bots, mut rest) = (Members::default(), members);
            while rest != 0 {
                bots.push(rest.trailing_zeros() as usize);
                rest &= rest - 1;
            }
            (bots, boards as f64, payoffs.map(|units| units as f64 / f64::from(PAYOFF_UNIT)))
        })
    }

    /// For each kind of game on a board: each bot's chance to win it, and how many there are.
    fn chances(&self, bots: &Members) -> impl Iterator<Item = (ByPlace, f64)> {
        self.game_kinds.iter().map(move |&(mut weights, games)| {
            weights.iter_mut().zip(bots.iter()).for_each(|(own, &bot)| *own *= self.strengths[bot]);
            let total: f64 = weights.iter().sum();
            (weights.map(|weight| weight / total), games)
        })
    }
}

fn pairs(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(|a| (0..a).map(move |b| (a, b)))
}
