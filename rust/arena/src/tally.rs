//! Results as integers, so that they are exact however the boards were split into shards.

use zipai_core::{Result, Seat};

use crate::{Outcome, Reader, Schedule, Seating};

/// The sum and the sum of squares of one total per board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    pub sum: i128,
    pub squares: i128,
    /// The total so far of the board in hand.
    board: i64,
}

impl Moments {
    fn end_board(&mut self) {
        let total = i128::from(std::mem::take(&mut self.board));
        self.sum += total;
        self.squares += total * total;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BotTally {
    pub boards: u64,
    pub faults: u64,
    /// In [`zipai_core::PAYOFF_UNIT`]s.
    pub payoff: Moments,
    pub score: Moments,
}

/// The results of a tournament's first boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub boards: u64,
    pub moves: u64,
    /// In [`zipai_core::PAYOFF_UNIT`]s.
    pub seat_payoffs: Vec<u64>,
    pub bots: Vec<BotTally>,
}

impl Tally {
    pub fn new(schedule: &Schedule) -> Tally {
        Tally {
            boards: 0,
            moves: 0,
            seat_payoffs: vec![0; schedule.players],
            bots: vec![BotTally::default(); schedule.bots],
        }
    }

    /// Adds the next boards, given their outcomes.
    pub fn add(&mut self, schedule: &Schedule, boards: u64, outcomes: &[u8]) -> Result<()> {
        let mut reader = Reader(outcomes);
        for board in self.boards..self.boards + boards {
            for seating in schedule.seatings(board) {
                let outcome = reader.outcome(schedule.players)?;
                self.add_game(&seating, &outcome);
                if let Some(seat) = outcome.fault {
                    self.bots[usize::from(seating[seat])].faults += 1;
                }
            }
            for &bot in schedule.line_up(board).iter() {
                let bot = &mut self.bots[usize::from(bot)];
                bot.boards += 1;
                bot.payoff.end_board();
                bot.score.end_board();
            }
            self.boards += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn add_game(&mut self, seating: &Seating, outcome: &Outcome) {
        let players = self.seat_payoffs.len();
        let payoffs = outcome.payoffs(players);
        self.moves += u64::from(outcome.moves);
        for (seat, total) in Seat::all(players).zip(&mut self.seat_payoffs) {
            let bot = &mut self.bots[usize::from(seating[seat])];
            *total += u64::from(payoffs[seat]);
            bot.payoff.board += i64::from(payoffs[seat]);
            bot.score.board += i64::from(outcome.scores[seat]);
        }
    }
}
