//! The totals of one played board. A board is the independent unit of all statistics.

use zipai_core::{MAX_SEATS, PAYOFF_UNIT, Result, Seat, Seats};

use crate::schedule::LineUp;
use crate::{Outcome, Reader, Schedule};

/// What bots are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Wins,
    Score,
}

impl Measure {
    /// Divide a bot's total for a board by this to get its mean per seat occupied.
    pub fn unit(self, schedule: &Schedule) -> u32 {
        schedule.seats_per_board() as u32 * if self == Measure::Wins { PAYOFF_UNIT } else { 1 }
    }
}

/// Payoffs are in [`PAYOFF_UNIT`]s, and the bots' totals are indexed by their places in the
/// line-up.
pub(crate) struct Board {
    pub line_up: LineUp,
    pub payoffs: Vec<i64>,
    pub scores: Vec<i64>,
    pub seat_payoffs: [i64; MAX_SEATS],
    /// The games that were played to the end and had no winner.
    pub draws: u64,
}

impl Board {
    /// An empty board, to read one board after another into.
    pub fn new(schedule: &Schedule) -> Board {
        Board {
            line_up: LineUp::default(),
            payoffs: vec![0; schedule.places()],
            scores: vec![0; schedule.places()],
            seat_payoffs: [0; MAX_SEATS],
            draws: 0,
        }
    }

    /// Reads a board's games. Calls `see` with each outcome and a function from seat to bot.
    #[inline(always)]
    pub fn read(
        &mut self,
        schedule: &Schedule,
        number: u64,
        reader: &mut Reader,
        mut see: impl FnMut(&Outcome, &dyn Fn(Seat) -> usize),
    ) -> Result<()> {
        let players = schedule.players;
        (self.line_up, self.seat_payoffs, self.draws) =
            (schedule.line_up(number), [0; MAX_SEATS], 0);
        self.payoffs.fill(0);
        self.scores.fill(0);
        for places in &schedule.arrangements {
            let outcome = reader.outcome(players)?;
            let payoffs = outcome.payoffs(players);
            for seat in Seat::all(players) {
                let place = usize::from(places[seat]);
                self.payoffs[place] += i64::from(payoffs[seat]);
                self.scores[place] += i64::from(outcome.scores[seat]);
                self.seat_payoffs[seat.index()] += i64::from(payoffs[seat]);
            }
            self.draws += u64::from(outcome.winners == Seats::NONE && outcome.fault.is_none());
            see(&outcome, &|seat| self.line_up[usize::from(places[seat])].into());
        }
        Ok(())
    }

    pub fn totals(&self, measure: Measure) -> &[i64] {
        if measure == Measure::Wins { &self.payoffs } else { &self.scores }
    }

    /// Each place in the line-up, and the bot in it.
    #[inline(always)]
    pub fn bots(&self) -> impl Iterator<Item = (usize, usize)> {
        self.line_up.iter().map(|&bot| usize::from(bot)).enumerate()
    }
}
