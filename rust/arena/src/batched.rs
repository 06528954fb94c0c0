//! The play loop for a guest that chooses moves for many games in one call. The boards of a block
//! are played side by side. Each has a lane, which plays its seatings in order.
//!
//! An answer may depend on the rest of its batch. So blocks are fixed, and a block is always played
//! whole, even if only a few of its boards are needed. Then no batch depends on the workers or the
//! run's length.

use std::ops::Range;
use std::time::Instant;

use zipai_bots::Playable;
use zipai_core::cpu::Portable;
use zipai_core::{Action, Moves, PerSeat, Rng, Seat, Seats, State, Stream};

use crate::hosted::{builtin_move, report_asked, seat};
use crate::{Fault, Guests, Player, Seating, Shard, Tournament};

/// Blocks double from the first size to the last, so that a short run wastes little.
const FIRST_BLOCK: u64 = 16;
const LARGEST_BLOCK: u64 = 256;

/// The block that holds a board. Results depend on these bounds, so they may not change.
pub fn block_of(board: u64) -> Range<u64> {
    let size = 1 << board.clamp(FIRST_BLOCK, LARGEST_BLOCK).ilog2();
    let first = board - board % size;
    first..first + size
}

/// How a guest can be asked for moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// For many games at once.
    Batches,
    /// For one game at a time, with other games in between.
    Interleaves,
    /// For one whole game after another, because it keeps state about its game.
    Follows,
}

/// A guest's decision in one of the games in progress.
pub struct Question<'a, G: Playable> {
    /// The game's number.
    pub number: u64,
    /// The seed of the guest in that game and seat.
    pub seed: u64,
    pub state: &'a State<G>,
}

pub trait BatchGuests<G: Playable>: Guests<G> {
    fn manner(&self, guest: usize) -> Manner;
    /// Returns a move for each question. Only a guest with [`Manner::Batches`] gets several.
    fn ask(&mut self, guest: usize, questions: &[Question<G>]) -> Result<Vec<Action>, Self::Error>;
    /// Returns `Err` for a fatal error, and `Ok(error)` for a bot's fault.
    fn contain(&self, error: Self::Error) -> Result<Self::Error, Self::Error>;
    /// Called when a batch has failed, before it is tried again view by view.
    fn retrying(&mut self, first: &Question<G>, error: Self::Error) -> Result<(), Self::Error>;
}

/// One board in play.
struct Lane<'a, G: Playable, E> {
    tournament: &'a Tournament,
    board: u64,
    seatings: Vec<Seating>,
    /// The index of the current seating, or one past the last when the board is finished.
    index: usize,
    state: State<G>,
    rngs: PerSeat<Rng>,
    /// A bit for each seat in which a guest has had a choice in the current game.
    asked: u8,
    played: Shard,
    /// Kept until the end, so that they are reported in the order of their games.
    faults: Vec<(u64, Fault<E>, State<G>)>,
}

impl<'a, G: Playable, E> Lane<'a, G, E> {
    fn new(tournament: &'a Tournament, game: G, board: u64, keep_moves: bool) -> Self {
        let seed = tournament.game_seed(board, 0);
        Lane {
            tournament,
            asked: 0,
            board,
            seatings: tournament.schedule.seatings(board).collect(),
            index: 0,
            state: State::new(game, seed),
            rngs: Self::rngs(seed, 0),
            played: Shard::new(keep_moves),
            faults: Vec::new(),
        }
    }

    fn rngs(seed: u64, seating: usize) -> PerSeat<Rng> {
        PerSeat::from_fn(|seat| Rng::new(seed, Stream::Bot { seating, seat }))
    }

    fn seat(&self) -> Seat {
        self.state.progress().player
    }

    fn number(&self) -> u64 {
        self.board * self.seatings.len() as u64 + self.index as u64
    }

    fn question(&self) -> Question<'_, G> {
        let seating = self.tournament.schedule.variation(self.index);
        let stream = Stream::Bot { seating, seat: self.seat() };
        let seed = stream.secret_seed(self.state.seed());
        Question { number: self.number(), seed, state: &self.state }
    }

    /// Plays until a guest has a choice, and returns that guest. `None` if the board is finished.
    fn play_on(
        &mut self,
        players: &[Player],
        guests: &mut impl Guests<G, Error = E>,
    ) -> Result<Option<usize>, E> {
        while let Some(seating) = self.seatings.get(self.index) {
            if self.state.progress().over {
                report_asked(
                    guests,
                    &seat(players, seating),
                    Seats::from_bits(self.asked),
                    self.number(),
                );
                self.end_game(None);
                continue;
            }
            let (state, seat, legal) = (&self.state, self.seat(), self.state.legal());
            let action = match players[usize::from(seating[seat])] {
                Player::Builtin(bot) => builtin_move(bot, state, &mut self.rngs[seat], guests)?,
                Player::Guest(_) if legal.count() == 1 => legal.nth(0, Portable),
                Player::Guest(guest) => {
                    self.asked |= Seats::only(seat).bits();
                    return Ok(Some(guest));
                }
            };
            self.apply(action);
        }
        Ok(None)
    }

    fn apply(&mut self, legal: Action) {
        self.state.apply(legal).expect("a legal move");
    }

    /// Stores the game and starts the next seating. With an error, the player to move forfeits.
    fn end_game(&mut self, error: Option<E>) {
        let fault = error.map(|error| (self.seat(), error));
        let at_fault = fault.as_ref().map(|(seat, _)| *seat);
        self.tournament.store(&mut self.played, &self.state, &self.seatings[self.index], at_fault);
        if let Some(fault) = fault {
            self.faults.push((self.number(), fault, self.state.clone()));
        }
        (self.index, self.asked) = (self.index + 1, 0);
        let seed = self.tournament.game_seed(self.board, self.index);
        self.state = State::new(*self.state.game(), seed);
        self.rngs = Self::rngs(seed, self.tournament.schedule.variation(self.index));
    }
}

/// The guest's moves in these lanes, if they are all legal.
fn legal_answers<G: Playable, H: BatchGuests<G>>(
    guests: &mut H,
    guest: usize,
    lanes: &[&mut Lane<G, H::Error>],
) -> Result<Vec<Action>, H::Error> {
    let questions: Vec<_> = lanes.iter().map(|lane| lane.question()).collect();
    let actions = guests.ask(guest, &questions)?;
    for (lane, &action) in lanes.iter().zip(&actions) {
        if !lane.state.legal().contains(action) {
            let refusal = lane.state.view(lane.seat()).refusal(lane.state.game(), action);
            return Err(guests.refused(refusal));
        }
    }
    Ok(actions)
}

/// Makes the guest's move in each lane. A failed batch is retried one lane at a time, and a lane
/// that fails alone forfeits its game.
fn make_moves<G: Playable, H: BatchGuests<G>>(
    guests: &mut H,
    guest: usize,
    lanes: &mut [&mut Lane<G, H::Error>],
) -> Result<(), H::Error> {
    match (legal_answers(guests, guest, lanes), lanes) {
        (Ok(actions), lanes) => {
            lanes.iter_mut().zip(actions).for_each(|(lane, action)| lane.apply(action));
        }
        (Err(error), [lane]) => lane.end_game(Some(guests.contain(error)?)),
        (Err(error), lanes) => {
            let error = guests.contain(error)?;
            guests.retrying(&lanes[0].question(), error)?;
            lanes.chunks_mut(1).try_for_each(|lane| make_moves(guests, guest, lane))?;
        }
    }
    Ok(())
}

fn play_lanes<G: Playable, H: BatchGuests<G>>(
    lanes: &mut [Lane<G, H::Error>],
    (players, guests): (&[Player], &mut H),
) -> Result<(), H::Error> {
    loop {
        // Indexed by guest. There are never more guests than players.
        let mut waiting: Vec<Vec<_>> = players.iter().map(|_| Vec::new()).collect();
        for lane in lanes.iter_mut() {
            while let Some(guest) = lane.play_on(players, guests)? {
                if guests.manner(guest) == Manner::Batches {
                    waiting[guest].push(lane);
                    break;
                }
                make_moves(guests, guest, &mut [&mut *lane])?;
            }
        }
        if waiting.iter().all(Vec::is_empty) {
            return Ok(());
        }
        for (guest, batch) in waiting.iter_mut().enumerate().filter(|(_, own)| !own.is_empty()) {
            make_moves(guests, guest, batch)?;
        }
    }
}

impl Tournament {
    /// Plays the whole block that holds `boards.start`, and adds to the shard only the boards that
    /// are in `boards`. Faults are reported for all games of the block.
    pub fn play_block<G: Playable, H: BatchGuests<G>>(
        &self,
        game: G,
        (players, guests): (&[Player], &mut H),
        boards: Range<u64>,
        shard: &mut Shard,
    ) -> Result<(), H::Error> {
        let (block, keep_moves) = (block_of(boards.start), shard.moves.is_some());
        let has = |board, manner| {
            self.schedule.line_up(board).iter().any(|&bot| match players[usize::from(bot)] {
                Player::Guest(guest) => guests.manner(guest) == manner,
                Player::Builtin(_) => false,
            })
        };
        let mut lanes: Vec<_> = (block.clone())
            .filter(|&board| has(board, Manner::Batches) && !has(board, Manner::Follows))
            .map(|board| Lane::new(self, game, board, keep_moves))
            .collect();
        play_lanes(&mut lanes, (players, guests))?;
        let mut lanes = lanes.into_iter().peekable();
        for board in block {
            let mut played = Shard::new(keep_moves);
            if let Some(lane) = lanes.next_if(|lane| lane.board == board) {
                for (number, fault, state) in lane.faults {
                    guests.begin(number);
                    guests.fault(fault, &state)?;
                }
                played = lane.played;
            } else {
                let per_board = self.schedule.games_per_board() as u64;
                let alone = board * per_board..(board + 1) * per_board;
                self.play_hosted(game, (players, guests), alone, Instant::now(), &mut played)?;
            }
            if boards.contains(&board) {
                shard.append(played);
            }
        }
        Ok(())
    }
}
