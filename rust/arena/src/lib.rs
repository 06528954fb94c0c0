//! Duplicate tournaments. A board is one seed, played by one line-up of bots in every seating. Its
//! games, which are stored in a [`Shard`], depend only on the settings and the board's number.

mod batched;
mod board;
mod hosted;
mod native;
mod schedule;
mod shard;
mod stats;
mod tally;

use zipai_core::Stream;

pub use batched::{BatchGuests, Manner, Question, block_of};
pub use board::Measure;
pub use hosted::{Fault, Guests, Player, play_game};
pub use native::NativeShard;
pub use schedule::{MAX_BOTS, Schedule, Seating};
pub use shard::{Outcome, Reader, Shard};
pub use stats::{Analysis, Ratings, Sample, SequentialTest, Verdict};
pub use tally::{Meetings, Moments, Tally};

pub struct Tournament {
    pub seed: u64,
    pub schedule: Schedule,
}

impl Tournament {
    #[inline(always)]
    pub fn board_seed(&self, board: u64) -> u64 {
        Stream::Board(board).seed(self.seed)
    }

    /// The seed of the board that a game belongs to, and the index of its seating on that board.
    pub fn locate(&self, game: u64) -> (u64, usize) {
        let per_board = self.schedule.games_per_board() as u64;
        (self.board_seed(game / per_board), (game % per_board) as usize)
    }
}
