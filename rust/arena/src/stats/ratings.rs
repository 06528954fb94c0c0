//! Luce's model of the winner: a seat's chance is its bot's share of the strength at the table.

use std::collections::BTreeMap;

use zipai_core::{MAX_SEATS, PAYOFF_UNIT, Pile};

use super::matrix::{Matrix, dot};
use crate::tally::LineUpTally;
use crate::{Schedule, Tally};

/// Each bot is credited with this many drawn games, shared among its rivals, to keep it finite.
const PRIOR_DRAWS: f64 = 1.0;
/// A few boards can agree by luck, so a bot's noise also counts this many of independent games.
const PRIOR_BOARDS: f64 = 0.25;
/// The fit ends once a step would gain less log-likelihood than this.
const TOLERANCE: f64 = 1e-12;
/// Far more than a bot that wins none of 10⁹ games needs.
const MOST_STEPS: usize = 200;

type ByPlace = [f64; MAX_SEATS];
type Members = Pile<usize, MAX_SEATS>;

/// Natural logarithms of the bots' strengths, with a mean of 0.
pub struct Ratings {
    pub values: Vec<f64>,
    /// From the scatter between boards, so it holds even where the model does not.
    pub covariance: Vec<Vec<f64>>,
}

impl Ratings {
    pub fn fit(schedule: &Schedule, tally: &Tally) -> Ratings {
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
            // A full step of Newton's method can overshoot; one shortened like this always gains.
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
    /// The kinds of game on a board: the seats that each place has, and how many games are so.
    tables: Vec<(ByPlace, f64)>,
    boards_a_bot: f64,
    strengths: Vec<f64>,
}

impl<'a> Model<'a> {
    fn new(schedule: &Schedule, tally: &'a Tally) -> Model<'a> {
        let mut tables = BTreeMap::<[u8; MAX_SEATS], f64>::new();
        for places in &schedule.arrangements {
            let mut seats = [0; MAX_SEATS];
            places.0[..schedule.players].iter().for_each(|&place| seats[usize::from(place)] += 1);
            *tables.entry(seats).or_default() += 1.0;
        }
        let seated = schedule.bots.min(schedule.players) as f64 / schedule.bots as f64;
        Model {
            tally,
            tables: tables.iter().map(|(seats, &games)| (seats.map(f64::from), games)).collect(),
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

    /// The covariance of the gradient: the products of each board's wins beyond those expected.
    /// These sum to zero on a board, so the products of different bots give the squares too.
    fn noise(&self, curvature: &Matrix) -> Matrix {
        let size = self.strengths.len();
        // The curvature is the covariance that independent games would have.
        let mut noise = curvature.map(|entry| entry * PRIOR_BOARDS / self.boards_a_bot);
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
        self.tables.iter().map(move |&(mut weights, games)| {
            weights.iter_mut().zip(bots.iter()).for_each(|(own, &bot)| *own *= self.strengths[bot]);
            let total: f64 = weights.iter().sum();
            (weights.map(|weight| weight / total), games)
        })
    }
}

fn pairs(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(|a| (0..a).map(move |b| (a, b)))
}
