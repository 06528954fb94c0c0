//! What a report shows beyond the standings, gathered in one pass and in bounded memory.

use zipai_core::{Result, Seat};

use crate::board::Board;
use crate::{Measure, Moments, Reader, Schedule};

/// The most bins on each side of zero. Once a score is beyond them, neighbouring scores share a bin.
const MOST_BINS: u32 = 1 << 13;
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
        let Histograms { reach, shift, counts } = &self.scores;
        let score = move |(bin, &count): (usize, &u64)| ((bin as i64 - reach) << shift, count);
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

/// The bins widen with the scores that occur, which may be far smaller than those that the rules
/// allow.
struct Histograms {
    /// The number of bins on each side of zero.
    reach: i64,
    /// A bin holds `1 << shift` scores.
    shift: u32,
    counts: Vec<Vec<u64>>,
}

impl Histograms {
    fn new(bots: usize, (lowest, highest): (i32, i32)) -> Histograms {
        let reach = (lowest.unsigned_abs().max(highest.unsigned_abs()) + 1).min(MOST_BINS);
        let counts = vec![vec![0; 2 * reach as usize]; bots];
        Histograms { reach: reach.into(), shift: 0, counts }
    }

    #[inline(always)]
    fn add(&mut self, bot: usize, score: i32) {
        while !(-self.reach..self.reach).contains(&(i64::from(score) >> self.shift)) {
            self.widen();
        }
        self.counts[bot][((i64::from(score) >> self.shift) + self.reach) as usize] += 1;
    }

    #[cold]
    fn widen(&mut self) {
        self.shift += 1;
        for counts in &mut self.counts {
            let narrow = std::mem::replace(counts, vec![0; 2 * self.reach as usize]);
            for (bin, count) in (-self.reach..).zip(narrow) {
                counts[((bin >> 1) + self.reach) as usize] += count;
            }
        }
    }
}

#[test]
fn bins_are_as_narrow_as_the_scores_that_occur_allow() {
    let mut analysis = Analysis::new(&Schedule::new(2, 2), Measure::Score, (i32::MIN, i32::MAX));
    [-3, -4, 5].into_iter().for_each(|score| analysis.scores.add(0, score));
    assert_eq!(analysis.scores(0).collect::<Vec<_>>(), [(-4, 1), (-3, 1), (5, 1)]);
    analysis.scores.add(1, 20_001);
    assert_eq!(analysis.scores(0).collect::<Vec<_>>(), [(-4, 2), (4, 1)]);
    assert_eq!(analysis.scores(1).collect::<Vec<_>>(), [(20_000, 1)]);
}
