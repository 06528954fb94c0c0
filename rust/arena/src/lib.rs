//! Duplicate tournaments. A board is one seed, played by one line-up in every seating; what it
//! adds to a [`Tally`] depends only on the settings and the board's number.

mod hosted;
mod native;
mod schedule;
mod tally;
mod threads;

use std::time::Duration;

use zipai_bots::Playable;
use zipai_core::{Game, Stream};

pub use hosted::{Guests, Player, play_game};
pub use native::NativeShard;
pub use schedule::{MAX_BOTS, Schedule, Seating};
pub use tally::{BotTally, Moments, Tally};

/// How often a run reports its progress, which is also when it can be stopped.
const REPORT_EVERY: Duration = Duration::from_millis(50);

pub struct Tournament<G: Game> {
    game: G,
    seed: u64,
    schedule: Schedule,
}

impl<G: Playable> Tournament<G> {
    /// For 1 to [`MAX_BOTS`] bots.
    pub fn new(game: G, bots: usize, seed: u64) -> Self {
        Tournament { game, seed, schedule: Schedule::new(bots, game.players()) }
    }

    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn board_seed(&self, board: u64) -> u64 {
        Stream::Board(board).seed(self.seed)
    }
}
