//! A confidence sequence for the difference between two bots, by betting.
//!
//! To test the claim that the mean of some values, none negative, is at most `m`, a gambler stakes
//! a fixed share of their wealth on each, and gets it back times `value / m`. If the claim is true
//! the game is not in their favour, so by Ville's inequality the chance that they are ever `k`
//! times richer is at most `1 / k`. The same holds for a team of gamblers with different stakes.

use std::array;
use std::collections::BTreeMap;

use zipai_bots::FINENESS;
use zipai_core::{PAYOFF_UNIT, Result};

use super::Blend;
use crate::board::Board;
use crate::{Measure, Reader, Schedule};

/// Each gambler stakes half as much as the last, and starts with 0.8 times the money.
const GAMBLERS: usize = 16;
const BOLDEST_STAKE: f64 = 0.9;
const MONEY_RATIO: f64 = 0.8;
/// Wealth is kept within these limits, to avoid slow subnormal numbers and overflow. This only ever
/// lowers it, so the test stays valid.
const RUINED: f64 = 1e-250;
const RICHEST: f64 = 1e306;

type Team = [f64; GAMBLERS];

fn stakes() -> Team {
    array::from_fn(|rank| BOLDEST_STAKE / f64::from(1 << rank))
}

/// Each gambler's starting wealth. The total is 1.
fn starting_money() -> Team {
    let money: Team = array::from_fn(|rank| MONEY_RATIO.powi(rank as i32));
    money.map(|own| own / money.iter().sum::<f64>())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Better,
    Worse,
    Equal,
}

/// The claim that one bot's mean lead over the other is at most `lead`.
#[derive(Clone, Copy)]
struct Claim {
    /// 1 for the first bot, and -1 for the second.
    side: f64,
    lead: f64,
    /// No board's real lead is further from zero. An adjusted lead can be, though very seldom. That
    /// ruins any gambler who cannot pay.
    bound: f64,
}

impl Claim {
    /// What a stake of 1 gains when the first bot leads by this much.
    #[inline(always)]
    fn gain(&self, lead: i64) -> f64 {
        (self.side * lead as f64 - self.lead) / (self.lead + self.bound)
    }
}

/// A team that bets against a claim as the boards come in.
struct Bet {
    claim: Claim,
    wealth: Team,
}

impl Bet {
    #[inline(always)]
    fn update(&mut self, lead: i64) -> f64 {
        if self.claim.lead <= -self.claim.bound {
            return f64::INFINITY;
        }
        let gain = self.claim.gain(lead);
        for (wealth, stake) in self.wealth.iter_mut().zip(stakes()) {
            let grown = *wealth * (1.0 + stake * gain);
            *wealth = if grown < RUINED { 0.0 } else { grown.min(RICHEST) };
        }
        self.wealth.iter().sum()
    }
}

/// Compares the first bot with the second, and checks for a verdict after every board.
///
/// ```
/// use zipai_arena::{Measure, Schedule, SequentialTest, Verdict};
///
/// // A board of two games, in a shard's format. Bot 0 wins in seat 0, and then in seat 1.
/// let board = [0b01, 0, 0, 0, 0b10, 0, 0, 0];
/// let schedule = Schedule::new(2, 2);
/// let (score_span, margin, alpha) = (0.0, 0.01, 0.05);
/// let mut test = SequentialTest::new(&schedule, Measure::Wins, score_span, margin, alpha);
/// test.add(&schedule, 100, &board.repeat(100), None)?;
///
/// assert_eq!((test.verdict, test.boards), (Some(Verdict::Better), 9));
/// # Ok::<(), zipai_core::Error>(())
/// ```
pub struct SequentialTest {
    pub boards: u64,
    /// The games of those boards that were played to the end and had no winner.
    pub draws: u64,
    pub verdict: Option<Verdict>,
    measure: Measure,
    /// A board's lead is a difference of totals, in parts of [`FINENESS`]. Divide it by this to get
    /// a difference of means.
    unit: f64,
    /// How many boards had each lead.
    leads: BTreeMap<i64, u64>,
    /// The wealth that refutes a claim.
    goal: f64,
    /// Winning these bets proves, in order: the first bot is ahead; the second is ahead; the first
    /// is behind by less than the margin; the second is behind by less than the margin.
    bets: [Bet; 4],
    blend: Blend,
}

impl SequentialTest {
    /// `score_span` is the highest score that the game allows, minus the lowest.
    pub fn new(
        schedule: &Schedule,
        measure: Measure,
        score_span: f64,
        margin: f64,
        alpha: f64,
    ) -> SequentialTest {
        let unit = f64::from(measure.unit(schedule) * FINENESS);
        let bound = match measure {
            Measure::Wins => schedule.games_per_bot() as f64 * f64::from(PAYOFF_UNIT * FINENESS),
            Measure::Score => score_span * unit,
        };
        let bets = [(1.0, 0.0), (-1.0, 0.0), (1.0, -margin * unit), (-1.0, -margin * unit)].map(
            |(side, lead)| Bet { claim: Claim { side, lead, bound }, wealth: starting_money() },
        );
        // Each side gets half of the error rate `alpha`.
        let goal = 2.0 / alpha;
        SequentialTest {
            boards: 0,
            draws: 0,
            verdict: None,
            measure,
            unit,
            leads: BTreeMap::new(),
            goal,
            bets,
            blend: Blend::new(schedule.bots),
        }
    }

    /// Adds the next boards, and stops at the first one that gives a verdict. It judges by the
    /// totals from [`crate::Tournament::adjust_luck`] if given.
    pub fn add(
        &mut self,
        schedule: &Schedule,
        boards: u64,
        outcomes: &[u8],
        mut adjusted: Option<&[u8]>,
    ) -> Result<()> {
        let (mut reader, end) = (Reader(outcomes), self.boards + boards);
        let mut board = Board::new(schedule);
        while self.verdict.is_none() && self.boards < end {
            board.read(schedule, self.boards, &mut reader, |_, _| {})?;
            let scale = match &mut adjusted {
                Some(adjusted) => self.blend.adjust(&mut board, adjusted).map(|()| 1)?,
                None => i64::from(FINENESS),
            };
            let lead = scale * (board.totals(self.measure)[0] - board.totals(self.measure)[1]);
            self.boards += 1;
            self.draws += board.draws;
            *self.leads.entry(lead).or_default() += 1;
            self.verdict = match self.bets.each_mut().map(|bet| bet.update(lead) >= self.goal) {
                [true, ..] => Some(Verdict::Better),
                [_, true, ..] => Some(Verdict::Worse),
                [.., true, true] => Some(Verdict::Equal),
                _ => None,
            };
        }
        Ok(())
    }

    /// The first bot's mean lead so far.
    pub fn difference(&self) -> f64 {
        let total: f64 = self.leads.iter().map(|(&lead, &times)| lead as f64 * times as f64).sum();
        let bound = self.bets[0].claim.bound;
        (total / self.boards.max(1) as f64).clamp(-bound, bound) / self.unit
    }

    /// The true differences that the boards so far do not refute.
    pub fn interval(&self) -> (f64, f64) {
        (self.least_lead(self.bets[0].claim), -self.least_lead(self.bets[1].claim))
    }

    /// Finds the highest refuted lead for this side by bisection: wealth falls as the lead rises.
    fn least_lead(&self, kind: Claim) -> f64 {
        let (mut refuted, mut possible) = (-kind.bound, kind.side * self.difference() * self.unit);
        for _ in 0..48 {
            let lead = f64::midpoint(refuted, possible);
            let is_refuted = self.wealth_against(Claim { lead, ..kind }) >= self.goal;
            *(if is_refuted { &mut refuted } else { &mut possible }) = lead;
        }
        refuted / self.unit
    }

    /// The wealth that a team would have now, if it had bet against this claim from the start.
    fn wealth_against(&self, claim: Claim) -> f64 {
        let growth = |stake: f64| {
            let log = |lead: i64| (stake * claim.gain(lead)).max(-1.0).ln_1p();
            self.leads.iter().map(|(&lead, &times)| times as f64 * log(lead)).sum::<f64>().exp()
        };
        starting_money().iter().zip(stakes()).map(|(money, stake)| money * growth(stake)).sum()
    }
}
