//! Results as integers, so that they are exact however the boards were split into shards.

use std::collections::BTreeMap;

use zipai_core::{MAX_SEATS, Result};

use crate::board::Board;
use crate::stats::Blend;
use crate::{Reader, Schedule};

/// Sums over boards: of a total `x`, and of `x * y` for a second total `y`, which may be `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    pub sum: i128,
    pub products: i128,
}

impl Moments {
    #[inline(always)]
    pub(crate) fn add(&mut self, own: i64, other: i64) {
        self.sum += i128::from(own);
        self.products += i128::from(own) * i128::from(other);
    }
}

/// A bot's totals on the boards that it shared with another bot. Paired with itself, all its
/// boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Meetings {
    pub boards: u64,
    pub payoff: Moments,
    pub score: Moments,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LineUpTally {
    pub boards: u64,
    /// In the order of the bots' numbers.
    pub payoffs: [i64; MAX_SEATS],
}

/// The results of a tournament's first boards. Payoffs are in [`zipai_core::PAYOFF_UNIT`]s.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub boards: u64,
    pub moves: u64,
    /// The games that were played to the end and had no winner.
    pub draws: u64,
    pub seat_payoffs: Vec<Moments>,
    /// By bot.
    pub faults: Vec<u64>,
    /// By bot, then by the bot that it met.
    pub meetings: Vec<Vec<Meetings>>,
    /// The same for the boards that came with adjusted totals, in parts of [`zipai_bots::FINENESS`].
    pub adjusted: Vec<Vec<Meetings>>,
    /// For the ratings' fit. The key has a bit for each bot of the line-up.
    pub(crate) line_ups: BTreeMap<u64, LineUpTally>,
    blend: Blend,
}

impl Tally {
    pub fn new(schedule: &Schedule) -> Tally {
        Tally {
            boards: 0,
            moves: 0,
            draws: 0,
            seat_payoffs: vec![Moments::default(); schedule.players],
            faults: vec![0; schedule.bots],
            meetings: vec![vec![Meetings::default(); schedule.bots]; schedule.bots],
            adjusted: vec![vec![Meetings::default(); schedule.bots]; schedule.bots],
            line_ups: BTreeMap::new(),
            blend: Blend::new(schedule.bots),
        }
    }

    /// Adds the next boards, and their totals from [`crate::Tournament::adjust_luck`] if given.
    pub fn add(
        &mut self,
        schedule: &Schedule,
        boards: u64,
        outcomes: &[u8],
        mut adjusted: Option<&[u8]>,
    ) -> Result<()> {
        let (mut reader, mut board) = (Reader(outcomes), Board::new(schedule));
        for number in self.boards..self.boards + boards {
            board.read(schedule, number, &mut reader, |outcome, bot_in| {
                self.moves += u64::from(outcome.moves);
                if let Some(seat) = outcome.fault {
                    self.faults[bot_in(seat)] += 1;
                }
            })?;
            self.add_board(&board);
            if !schedule.has_champion {
                self.add_line_up(&board);
            }
            if let Some(adjusted) = &mut adjusted {
                self.blend.adjust(&mut board, adjusted)?;
                add_meetings(&mut self.adjusted, &board);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_board(&mut self, board: &Board) {
        self.boards += 1;
        self.draws += board.draws;
        for (moments, payoff) in self.seat_payoffs.iter_mut().zip(board.seat_payoffs) {
            moments.add(payoff, payoff);
        }
        add_meetings(&mut self.meetings, board);
    }

    #[inline(always)]
    fn add_line_up(&mut self, board: &Board) {
        let members: u64 = board.bots().map(|(_, bot)| 1 << bot).sum();
        let line_up = self.line_ups.entry(members).or_default();
        line_up.boards += 1;
        for (place, bot) in board.bots() {
            let lower_numbered = board.bots().filter(|&(_, other)| other < bot).count();
            line_up.payoffs[lower_numbered] += board.payoffs[place];
        }
    }
}

#[inline(always)]
fn add_meetings(all: &mut [Vec<Meetings>], board: &Board) {
    for (place, bot) in board.bots() {
        for (other_place, other) in board.bots() {
            let meetings = &mut all[bot][other];
            meetings.boards += 1;
            meetings.payoff.add(board.payoffs[place], board.payoffs[other_place]);
            meetings.score.add(board.scores[place], board.scores[other_place]);
        }
    }
}
