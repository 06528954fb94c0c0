//! Duplicate tournaments. A board is one seed, played by one line-up in every seating; what it
//! adds to a [`Tally`] depends only on the settings and the board's number.

mod hosted;
mod native;
mod schedule;
mod tally;
mod threads;

use std::ops::Range;

use zipai_bots::Playable;
use zipai_core::{Game, PerSeat, Seat, Stream};

pub use hosted::{Guests, Player, play_game};
pub use native::NativeShard;
pub use schedule::{MAX_BOTS, Schedule, Seating};
pub use tally::{BotTally, Moments, Tally};

use tally::Outcome;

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

    /// Plays boards on this thread, asking `guests` for the moves of bots that are not built in.
    pub fn play_hosted<H: Guests<G>>(
        &self,
        players: &[Player],
        guests: &mut H,
        boards: Range<u64>,
    ) -> Result<Tally, H::Error> {
        let mut tally = Tally::new(&self.schedule);
        for board in boards {
            for (index, seating) in self.schedule.seatings(board).enumerate() {
                let seated = PerSeat::from_fn(|seat: Seat| players[usize::from(seating[seat])]);
                let state = play_game(self.game, self.board_seed(board), index, &seated, guests)?;
                tally.add_game(&seating, &Outcome::new(state.progress(), state.history().len()));
            }
            tally.end_board(&self.schedule.line_up(board));
        }
        Ok(tally)
    }
}
