//! Duplicate tournaments. A board is one seed, played by one line-up of bots in every seating. Its
//! games, which are stored in a [`Shard`], depend only on the settings and the board's number.

mod batched;
mod board;
pub mod export;
mod hosted;
mod luck;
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
    /// Whether every game has decks of its own, instead of those of its board.
    pub fresh_deals: bool,
    /// Whether a forfeit leaves the scores as they stood, as it did in the first release.
    pub free_forfeits: bool,
}

impl Tournament {
    /// The seed of the game with this seating index on this board.
    #[inline(always)]
    pub fn game_seed(&self, board: u64, seating: usize) -> u64 {
        if !self.fresh_deals {
            return Stream::Board(board).seed(self.seed);
        }
        // One-way, so that knowing one game's seed tells nothing of another's.
        let number = board * self.schedule.games_per_board() as u64 + seating as u64;
        Stream::Board(number).secret_seed(self.seed)
    }

    /// The seed of a game, and the number that selects its bots' seeds.
    pub fn locate(&self, game: u64) -> (u64, usize) {
        let per_board = self.schedule.games_per_board() as u64;
        let seating = (game % per_board) as usize;
        (self.game_seed(game / per_board, seating), self.schedule.variation(seating))
    }
}
