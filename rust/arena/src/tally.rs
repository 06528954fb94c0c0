//! Results as integers, so that they merge in any order to the same total.

use zipai_core::{PerSeat, Progress, Seat, Seats};

use crate::schedule::{LineUp, Schedule, Seating};

/// How one game ended.
pub(crate) struct Outcome {
    winners: Seats,
    scores: PerSeat<i32>,
    moves: usize,
}

impl Outcome {
    #[inline(always)]
    pub fn new(progress: &Progress, moves: usize) -> Outcome {
        Outcome { winners: progress.winners, scores: progress.scores, moves }
    }
}

/// The sum and the sum of squares of one total per board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    pub sum: i128,
    pub squares: i128,
    /// The total so far of the board in hand.
    board: i64,
}

impl Moments {
    #[inline(always)]
    fn end_board(&mut self) {
        let total = i128::from(std::mem::take(&mut self.board));
        self.sum += total;
        self.squares += total * total;
    }

    fn merge(&mut self, other: &Moments) {
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BotTally {
    pub boards: u64,
    /// In [`zipai_core::PAYOFF_UNIT`]s.
    pub payoff: Moments,
    pub score: Moments,
}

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

    #[inline(always)]
    pub(crate) fn add_game(&mut self, seating: &Seating, outcome: &Outcome) {
        let players = self.seat_payoffs.len();
        let payoffs = outcome.winners.payoffs(players);
        self.moves += outcome.moves as u64;
        for (seat, total) in Seat::all(players).zip(&mut self.seat_payoffs) {
            let bot = &mut self.bots[usize::from(seating[seat])];
            *total += u64::from(payoffs[seat]);
            bot.payoff.board += i64::from(payoffs[seat]);
            bot.score.board += i64::from(outcome.scores[seat]);
        }
    }

    #[inline(always)]
    pub(crate) fn end_board(&mut self, line_up: &LineUp) {
        self.boards += 1;
        for &bot in line_up.iter() {
            let bot = &mut self.bots[usize::from(bot)];
            bot.boards += 1;
            bot.payoff.end_board();
            bot.score.end_board();
        }
    }

    pub fn merge(&mut self, other: &Tally) {
        self.boards += other.boards;
        self.moves += other.moves;
        for (own, other) in self.seat_payoffs.iter_mut().zip(&other.seat_payoffs) {
            *own += other;
        }
        for (own, other) in self.bots.iter_mut().zip(&other.bots) {
            own.boards += other.boards;
            own.payoff.merge(&other.payoff);
            own.score.merge(&other.score);
        }
    }
}
