//! The play loop for games with a guest: a plugin, which is any bot that is not built in. The host
//! is the code that calls the guests. This loop keeps events, which a guest's views need. Built-ins
//! play here exactly as they do in the native loop.

use std::ops::Range;
use std::time::Instant;

use zipai_bots::{Builtin, Playable, Stop};
use zipai_core::cpu::Portable;
use zipai_core::{Action, Error, Game, Moves, PerSeat, Rng, Seat, State, Stream};

use crate::{Seating, Shard, Tournament};

#[derive(Clone, Copy, Debug)]
pub enum Player {
    Builtin(Builtin),
    /// The guest with this number.
    Guest(usize),
}

/// The seat of a guest that failed, and its error.
pub type Fault<E> = (Seat, E);

/// The host's interface to the guests. It must show each guest only its own view.
pub trait Guests<G: Game> {
    type Error;

    fn start(&mut self, guest: usize, seat: Seat, seed: u64) -> Result<(), Self::Error>;
    fn choose(&mut self, guest: usize, state: &State<G>) -> Result<Action, Self::Error>;
    fn finish(&mut self, guest: usize, seat: Seat, state: &State<G>) -> Result<(), Self::Error>;
    /// Runs a built-in's search, which the host may interrupt with an error.
    fn search(
        &mut self,
        search: impl FnOnce(Stop) -> Action + Send,
    ) -> Result<Action, Self::Error> {
        Ok(search(&|| false))
    }
    /// The error for a guest's move that the rules refuse.
    fn refused(&mut self, error: Error) -> Self::Error;

    /// Called before each game of a tournament. If the game is already known to be forfeited, this
    /// returns the seat at fault and the moves before the fault, and no bot is called.
    fn begin(&mut self, number: u64) -> Option<(Seat, Vec<Action>)>;
    /// Called for a fault in a tournament's game. Returning an error ends the shard.
    fn fault(&mut self, fault: Fault<Self::Error>, state: &State<G>) -> Result<(), Self::Error>;
}

/// Returns a built-in's move. Fails only if the host interrupts a search.
#[inline]
pub(crate) fn builtin_move<G: Playable, H: Guests<G>>(
    bot: Builtin,
    state: &State<G>,
    rng: &mut Rng,
    guests: &mut H,
) -> Result<Action, H::Error> {
    let (view, legal) = (|| state.view(state.progress().player), state.legal());
    let mut choose = |stop: Stop| bot.choose(state.game(), legal, view, rng, stop, Portable);
    if bot.searches() && legal.count() > 1 { guests.search(choose) } else { Ok(choose(&|| false)) }
}

/// Plays a new game to its end or its first fault. The `seating` index selects the bots' seeds.
pub fn play_game<G: Playable, H: Guests<G>>(
    state: &mut State<G>,
    seating: usize,
    players: &PerSeat<Player>,
    guests: &mut H,
) -> Result<(), Fault<H::Error>> {
    let (game, seed) = (*state.game(), state.seed());
    let stream = |seat| Stream::Bot { seating, seat };
    let guest_seats = Seat::all(game.players()).filter_map(|seat| match players[seat] {
        Player::Guest(guest) => Some((guest, seat)),
        Player::Builtin(_) => None,
    });
    for (guest, seat) in guest_seats.clone() {
        guests.start(guest, seat, stream(seat).secret_seed(seed)).map_err(|error| (seat, error))?;
    }
    let mut rngs = PerSeat::from_fn(|seat| Rng::new(seed, stream(seat)));
    while !state.progress().over {
        let (seat, legal) = (state.progress().player, *state.legal());
        match players[seat] {
            Player::Builtin(bot) => {
                let action = builtin_move(bot, state, &mut rngs[seat], guests)
                    .map_err(|error| (seat, error))?;
                state.apply(action).expect("a built-in's move is legal");
            }
            Player::Guest(guest) => {
                let action = match legal.count() {
                    1 => legal.nth(0, Portable),
                    _ => guests.choose(guest, state).map_err(|error| (seat, error))?,
                };
                state.apply(action).map_err(|error| (seat, guests.refused(error)))?;
            }
        }
    }
    for (guest, seat) in guest_seats {
        guests.finish(guest, seat, state).map_err(|error| (seat, error))?;
    }
    Ok(())
}

impl Tournament {
    /// Adds boards to the shard: at least one, and then more until the deadline has passed.
    pub fn play_hosted<G: Playable, H: Guests<G>>(
        &self,
        game: G,
        (players, guests): (&[Player], &mut H),
        boards: Range<u64>,
        deadline: Instant,
        shard: &mut Shard,
    ) -> Result<(), H::Error> {
        for board in boards {
            let first = board * self.schedule.games_per_board() as u64;
            for (index, seating) in self.schedule.seatings(board).enumerate() {
                let mut state = State::new(game, self.board_seed(board));
                let at_fault = match guests.begin(first + index as u64) {
                    Some((seat, moves)) => {
                        let replayed = moves.into_iter().try_for_each(|action| state.apply(action));
                        replayed.map_err(|error| guests.refused(error))?;
                        Some(seat)
                    }
                    None => match play_game(&mut state, index, &seat(players, &seating), guests) {
                        Ok(()) => None,
                        Err((seat, error)) => {
                            guests.fault((seat, error), &state).map(|()| Some(seat))?
                        }
                    },
                };
                shard.push_game(&state, &seating, at_fault);
            }
            shard.boards += 1;
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }
}

fn seat(players: &[Player], seating: &Seating) -> PerSeat<Player> {
    PerSeat::from_fn(|seat| players[usize::from(seating[seat])])
}
