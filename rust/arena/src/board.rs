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
#[derive(Default)]
pub(crate) struct Board {
    pub line_up: LineUp,
    pub payoffs: [i64; MAX_SEATS],
    pub scores: [i64; MAX_SEATS],
    pub seat_payoffs: [i64; MAX_SEATS],
    /// The games that were played to the end and had no winner.
    pub draws: u64,
}

impl Board {
    /// Reads a board's games. Calls `see` with each outcome and a function from seat to bot.
    #[inline(always)]
    pub fn read(
        schedule: &Schedule,
        number: u64,
        reader: &mut Reader,
        mut see: impl FnMut(&Outcome, &dyn Fn(Seat) -> usize),
    ) -> Result<Board> {
        let (line_up, players) = (schedule.line_up(number), schedule.players);
        let mut board = Board { line_up, ..Board::default() };
        for places in &schedule.arrangements {
            let outcome = reader.outcome(players)?;
            let payoffs = outcome.payoffs(players);
            for seat in Seat::all(players) {
                let place = usize::from(places[seat]) % MAX_SEATS;
                board.payoffs[place] += i64::from(payoffs[seat]);
                board.scores[place] += i64::from(outcome.scores[seat]);
                board.seat_payoffs[seat.index()] += i64::from(payoffs[seat]);
            }
            board.draws += u64::from(outcome.winners == Seats::NONE && outcome.fault.is_none());
            see(&outcome, &|seat| line_up[usize::from(places[seat])].into());
        }
        Ok(board)
    }

    pub fn totals(&self, measure: Measure) -> &[i64; MAX_SEATS] {
        if measure == Measure::Wins { &self.payoffs } else { &self.scores }
    }

    /// Each place in the line-up, and the bot in it.
    #[inline(always)]
    pub fn bots(&self) -> impl Iterator<Item = (usize, usize)> {
        self.line_up.iter().map(|&bot| usize::from(bot)).enumerate()
    }
}
