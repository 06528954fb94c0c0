//! The play loop for games with a guest: a plugin, which is any bot that is not built in. The host
//! is the code that calls the guests. This loop keeps events, which a guest's views need. Built-ins
//! play here exactly as they do in the native loop.

use std::ops::Range;
use std::time::Instant;

use zipai_bots::{Builtin, Playable, Stop};
use zipai_core::cpu::Portable;
use zipai_core::{Action, Error, Game, Moves, PerSeat, Rng, Seat, Seats, State, Stream};

use crate::{Outcome, Seating, Shard, Tournament};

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

    /// Called before each game of a tournament.
    fn begin(&mut self, number: u64);
    /// Called when a tournament's game ends with no fault, for each guest that had a choice in it.
    fn played_through(&mut self, guest: usize, number: u64);
    /// Called when a game has been added to the shard. Returns whether to play on.
    fn stored(&mut self, shard: &Shard) -> bool;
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
/// Returns the seats in which a guest had a choice.
pub fn play_game<G: Playable, H: Guests<G>>(
    state: &mut State<G>,
    seating: usize,
    players: &PerSeat<Player>,
    guests: &mut H,
) -> Result<Seats, Fault<H::Error>> {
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
    let mut asked = 0;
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
                    _ => {
                        asked |= Seats::only(seat).bits();
                        guests.choose(guest, state).map_err(|error| (seat, error))?
                    }
                };
                state.apply(action).map_err(|error| (seat, guests.refused(error)))?;
            }
        }
    }
    for (guest, seat) in guest_seats {
        guests.finish(guest, seat, state).map_err(|error| (seat, error))?;
    }
    Ok(Seats::from_bits(asked))
}

/// Tells the host which guests were asked in a game that ended with no fault.
pub(crate) fn report_asked<G: Game>(
    guests: &mut impl Guests<G>,
    players: &PerSeat<Player>,
    asked: Seats,
    number: u64,
) {
    for seat in asked.iter() {
        if let Player::Guest(guest) = players[seat] {
            guests.played_through(guest, number);
        }
    }
}

impl Tournament {
    /// Adds these games to the shard. Once the deadline has passed, it stops at the end of a board.
    pub fn play_hosted<G: Playable, H: Guests<G>>(
        &self,
        game: G,
        (players, guests): (&[Player], &mut H),
        games: Range<u64>,
        deadline: Instant,
        shard: &mut Shard,
    ) -> Result<(), H::Error> {
        let per_board = self.schedule.games_per_board() as u64;
        for board in games.start / per_board..games.end.div_ceil(per_board) {
            for (index, seating) in self.schedule.seatings(board).enumerate() {
                let number = board * per_board + index as u64;
                if !games.contains(&number) {
                    continue;
                }
                let mut state = State::new(game, self.game_seed(board, index));
                let seated = seat(players, &seating);
                guests.begin(number);
                let variation = self.schedule.variation(index);
                let at_fault = match play_game(&mut state, variation, &seated, guests) {
                    Ok(asked) => {
                        report_asked(guests, &seated, asked, number);
                        None
                    }
                    Err((seat, error)) => {
                        guests.fault((seat, error), &state).map(|()| Some(seat))?
                    }
                };
                self.store(shard, &state, &seating, at_fault);
                if !guests.stored(shard) {
                    return Ok(());
                }
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    /// Adds a game that is over, or that the seat `at_fault` has forfeited. A bot that forfeits
    /// loses in all its seats.
    pub(crate) fn store<G: Game>(
        &self,
        shard: &mut Shard,
        state: &State<G>,
        seating: &Seating,
        at_fault: Option<Seat>,
    ) {
        let (game, players) = (state.game(), state.game().players());
        let mut outcome = Outcome::finished(state.progress(), state.history().len());
        if let Some(seat) = at_fault {
            let seats = |same_bot: bool| {
                let found =
                    Seat::all(players).filter(|&s| (seating[s] == seating[seat]) == same_bot);
                Seats::from_bits(found.map(|seat| Seats::only(seat).bits()).sum())
            };
            (outcome.winners, outcome.fault) = (seats(false), at_fault);
            if !self.free_forfeits {
                let (lowest, highest) = game.score_range().into_inner();
                let scores = game.forfeit_scores(state.progress(), seats(true));
                outcome.scores = PerSeat(scores.0.map(|score| score.clamp(lowest, highest)));
            }
        }
        state.history().iter().for_each(|&action| shard.push_move(action));
        shard.push_outcome(&outcome, players);
    }
}

pub(crate) fn seat(players: &[Player], seating: &Seating) -> PerSeat<Player> {
    PerSeat::from_fn(|seat| players[usize::from(seating[seat])])
}
