//! What a report shows beyond the standings, gathered in one pass and in bounded memory.

use zipai_core::{Result, Seat};

use crate::board::Board;
use crate::{Measure, Moments, Reader, Schedule};

/// If a game has more possible scores than this, neighbouring scores share a histogram bin.
const MOST_BINS: i64 = 1 << 14;
/// From one checkpoint to the next, the number of boards grows by 1 / this.
const CHECKPOINT_GROWTH: u64 = 6;

/// Summarises one total per board: the number of boards, the totals' sum, and the sum of their
/// squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    pub boards: u64,
    pub moments: Moments,
}

impl Sample {
    fn add(&mut self, total: i64) {
        self.boards += 1;
        self.moments.add(total, total);
    }
}

pub struct Analysis {
    pub boards: u64,
    /// By bot, then by rival: its lead on the boards that they shared.
    pub leads: Vec<Vec<Sample>>,
    /// The first game with the widest gap between two scores.
    pub widest_game: u64,
    widest_gap: i64,
    measure: Measure,
    bots: Vec<Sample>,
    checkpoints: Vec<(u64, Vec<Sample>)>,
    scores: Histograms,
}

impl Analysis {
    pub fn new(schedule: &Schedule, measure: Measure, score_range: (i32, i32)) -> Analysis {
        let bots = vec![Sample::default(); schedule.bots];
        Analysis {
            boards: 0,
            leads: vec![bots.clone(); schedule.bots],
            widest_game: 0,
            widest_gap: 0,
            measure,
            bots,
            checkpoints: Vec::new(),
            scores: Histograms::new(schedule.bots, score_range),
        }
    }

    /// Adds the next boards, given their outcomes.
    pub fn add(&mut self, schedule: &Schedule, boards: u64, outcomes: &[u8]) -> Result<()> {
        let (mut reader, mut board) = (Reader(outcomes), Board::new(schedule));
        let mut game = self.boards * schedule.games_per_board() as u64;
        for number in self.boards..self.boards + boards {
            board.read(schedule, number, &mut reader, |outcome, bot_in| {
                for seat in Seat::all(schedule.players) {
                    self.scores.add(bot_in(seat), outcome.scores[seat]);
                }
                self.note_gap(game, &outcome.scores.0[..schedule.players]);
                game += 1;
            })?;
            self.add_board(&board);
        }
        Ok(())
    }

    /// The number of boards and every bot's totals, at each checkpoint and at the end.
    pub fn history(&self) -> impl Iterator<Item = (u64, &[Sample])> {
        let earlier = self.checkpoints.iter().filter(|(boards, _)| *boards < self.boards);
        earlier.map(|(boards, bots)| (*boards, &bots[..])).chain([(self.boards, &self.bots[..])])
    }

    /// The scores that a bot got, from the lowest, and how often.
    pub fn scores(&self, bot: usize) -> impl Iterator<Item = (i64, u64)> {
        let Histograms { lowest, shift, counts } = &self.scores;
        let score = move |(bin, &count): (usize, &u64)| (lowest + ((bin as i64) << shift), count);
        counts[bot].iter().enumerate().map(score).filter(|&(_, count)| count > 0)
    }

    fn note_gap(&mut self, game: u64, scores: &[i32]) {
        let scores = scores.iter().map(|&score| i64::from(score));
        let gap = scores.clone().fold(i64::MIN, i64::max) - scores.fold(i64::MAX, i64::min);
        if gap > self.widest_gap {
            (self.widest_gap, self.widest_game) = (gap, game);
        }
    }

    fn add_board(&mut self, board: &Board) {
        self.boards += 1;
        let totals = board.totals(self.measure);
        for (place, bot) in board.bots() {
            self.bots[bot].add(totals[place]);
            for (other_place, other) in board.bots().filter(|&(_, other)| other != bot) {
                self.leads[bot][other].add(totals[place] - totals[other_place]);
            }
        }
        let last = self.checkpoints.last().map_or(0, |&(boards, _)| boards);
        if self.boards > last + last / CHECKPOINT_GROWTH {
            self.checkpoints.push((self.boards, self.bots.clone()));
        }
    }
}

struct Histograms {
    lowest: i64,
    /// A bin holds `1 << shift` scores.
    shift: u32,
    counts: Vec<Vec<u64>>,
}

impl Histograms {
    fn new(bots: usize, (lowest, highest): (i32, i32)) -> Histograms {
        let span = i64::from(highest) - i64::from(lowest);
        let shift = (span / MOST_BINS).checked_ilog2().map_or(0, |bits| bits + 1);
        let counts = (0..bots).map(|_| vec![0; (span >> shift) as usize + 1]).collect();
        Histograms { lowest: lowest.into(), shift, counts }
    }

    #[inline(always)]
    fn add(&mut self, bot: usize, score: i32) {
        let counts = &mut self.counts[bot];
        // Only a damaged file has a score out of range.
        let bin =
            ((i64::from(score) - self.lowest) >> self.shift).clamp(0, counts.len() as i64 - 1);
        counts[bin as usize] += 1;
    }
}
