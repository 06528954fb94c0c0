//! The loop for games with a bot from outside Rust, which needs events for its views. Built-ins
//! play here exactly as they do in the native loop.

use std::ops::Range;
use std::time::Instant;

use zipai_bots::{Builtin, Playable};
use zipai_core::cpu::Portable;
use zipai_core::{Action, Error, Game, Moves, PerSeat, Rng, Seat, State, Stream};

use crate::tally::Outcome;
use crate::{REPORT_EVERY, Tally, Tournament};

#[derive(Clone, Copy, Debug)]
pub enum Player {
    Builtin(Builtin),
    /// The guest with this number.
    Guest(usize),
}

/// The host's side of the bots that are not built in. It must show each only its own view.
pub trait Guests<G: Game> {
    type Error;

    fn start(&mut self, guest: usize, seat: Seat, seed: u64) -> Result<(), Self::Error>;
    fn choose(&mut self, guest: usize, state: &State<G>) -> Result<Action, Self::Error>;
    fn finish(&mut self, guest: usize, seat: Seat, state: &State<G>) -> Result<(), Self::Error>;
    /// The error for a guest's move that the rules refuse.
    fn refused(&mut self, guest: usize, seat: Seat, error: Error) -> Self::Error;
}

/// Plays one game: this seating of the board with this seed.
pub fn play_game<G: Playable, H: Guests<G>>(
    game: G,
    seed: u64,
    seating: usize,
    players: &PerSeat<Player>,
    guests: &mut H,
) -> Result<State<G>, H::Error> {
    let stream = |seat| Stream::Bot { seating, seat };
    let guest_seats = Seat::all(game.players()).filter_map(|seat| match players[seat] {
        Player::Guest(guest) => Some((guest, seat)),
        Player::Builtin(_) => None,
    });
    for (guest, seat) in guest_seats.clone() {
        guests.start(guest, seat, stream(seat).secret_seed(seed))?;
    }
    let mut rngs = PerSeat::from_fn(|seat| Rng::new(seed, stream(seat)));
    let mut state = State::new(game, seed);
    while !state.progress().over {
        let (seat, legal) = (state.progress().player, *state.legal());
        match players[seat] {
            Player::Builtin(bot) => {
                let view = || state.view(seat);
                let action = bot.choose(&game, &legal, view, &mut rngs[seat], Portable);
                state.apply(action).expect("a built-in's move is legal");
            }
            Player::Guest(guest) => {
                let action = match legal.count() {
                    1 => legal.nth(0, Portable),
                    _ => guests.choose(guest, &state)?,
                };
                state.apply(action).map_err(|error| guests.refused(guest, seat, error))?;
            }
        }
    }
    for (guest, seat) in guest_seats {
        guests.finish(guest, seat, &state)?;
    }
    Ok(state)
}

impl<G: Playable> Tournament<G> {
    /// Plays boards on this thread. Now and then it tells `report` how many are done, and an
    /// error from that stops the run.
    pub fn play_hosted<H: Guests<G>>(
        &self,
        players: &[Player],
        guests: &mut H,
        boards: Range<u64>,
        mut report: impl FnMut(u64) -> Result<(), H::Error>,
    ) -> Result<Tally, H::Error> {
        let mut tally = Tally::new(&self.schedule);
        let mut reported = Instant::now();
        for board in boards {
            for (index, seating) in self.schedule.seatings(board).enumerate() {
                let seated = PerSeat::from_fn(|seat| players[usize::from(seating[seat])]);
                let state = play_game(self.game, self.board_seed(board), index, &seated, guests)?;
                tally.add_game(&seating, &Outcome::new(state.progress(), state.history().len()));
            }
            tally.end_board(&self.schedule.line_up(board));
            if reported.elapsed() >= REPORT_EVERY {
                report(tally.boards)?;
                reported = Instant::now();
            }
        }
        Ok(tally)
    }
}
