//! Decides how much of the luck adjustment to apply to each bot.
//!
//! The adjustment removes the luck that an expert would have had. A bot that plays far worse makes
//! less of its luck, so the whole adjustment would add noise. Any share of it is unbiased, as long
//! as the share depends only on earlier boards.

use zipai_bots::FINENESS;
use zipai_core::{Result, damaged};

use crate::board::Board;

/// The share starts at 1, with the weight of this many boards.
const PRIOR_BOARDS: f64 = 10.0;

/// A running regression of one bot's real totals on their adjustments, by Welford's method.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Regression {
    boards: f64,
    mean_real: f64,
    mean_change: f64,
    squares: f64,
    products: f64,
}

impl Regression {
    /// The real total, plus the share of its change that would have given the least variance so far.
    fn blend(&mut self, real: i64, adjusted: i64) -> i64 {
        let best = if self.squares > 0.0 { -self.products / self.squares } else { 1.0 };
        let share = 1.0 - (1.0 - best.clamp(0.0, 1.0)) * self.boards / (self.boards + PRIOR_BOARDS);
        let change = (adjusted - real) as f64;
        self.add(real as f64, change);
        real + (share * change).round() as i64
    }

    fn add(&mut self, real: f64, change: f64) {
        self.boards += 1.0;
        let surprise = change - self.mean_change;
        self.mean_change += surprise / self.boards;
        self.mean_real += (real - self.mean_real) / self.boards;
        self.squares += surprise * (change - self.mean_change);
        self.products += surprise * (real - self.mean_real);
    }
}

/// It must see a run's boards in order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Blend {
    /// By bot: for its payoffs, and for its scores.
    bots: Vec<[Regression; 2]>,
}

impl Blend {
    pub fn new(bots: usize) -> Blend {
        Blend { bots: vec![Default::default(); bots] }
    }

    /// Adjusts a board's totals, which then count in parts of [`FINENESS`]. Takes the board's bytes
    /// from the start of `adjusted`, which comes from [`crate::Tournament::adjust_luck`].
    pub fn adjust(&mut self, board: &mut Board, adjusted: &mut &[u8]) -> Result<()> {
        for (place, &bot) in board.line_up.iter().enumerate() {
            let totals = [&mut board.payoffs[place], &mut board.scores[place]];
            for (total, regression) in totals.into_iter().zip(&mut self.bots[usize::from(bot)]) {
                let next = adjusted.split_first_chunk();
                let (bytes, rest) = next.ok_or_else(|| damaged("its adjusted totals end early"))?;
                *total = regression.blend(*total * i64::from(FINENESS), i64::from_le_bytes(*bytes));
                *adjusted = rest;
            }
        }
        Ok(())
    }
}
