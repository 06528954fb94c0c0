//! Plays stored games again, and writes a row for each move.

use zipai_core::cpu::{Cpu, Task, run_fastest};
use zipai_core::{Action, Error, Game, Moves, PAYOFF_UNIT, Result, Seat, Seeded, View};

use super::{StoredGame, StoredGames};
use crate::Tournament;

/// Game, the move's index in the game, seat, bot, action id, and 1 if it was the only legal move.
pub type MoveRow = [i64; 6];

/// Arrays with room for the same number of decisions.
pub struct DecisionRows<'a> {
    pub observations: &'a mut [f32],
    pub masks: &'a mut [bool],
    pub actions: &'a mut [i64],
    pub games: &'a mut [i64],
    pub seats: &'a mut [i64],
    pub bots: &'a mut [u8],
    pub payoffs: &'a mut [f32],
    pub scores: &'a mut [i32],
}

/// A [`Replay`] of any game. Each method goes on from where the last call stopped, and returns how
/// many rows it wrote. It writes fewer than there is room for only if it has no more.
pub trait AnyReplay: Send + Sync {
    fn fill_moves(&mut self, tournament: &Tournament, rows: &mut [MoveRow]) -> Result<usize>;
    /// Leaves out the moves that were forced.
    fn fill_decisions(&mut self, tournament: &Tournament, rows: DecisionRows) -> Result<usize>;
}

/// Clearing a block of rows just before they are written is quicker than writing to memory that was
/// cleared long ago, because the block is then in the cache.
const ROWS_CLEARED_AT_ONCE: usize = 16;

pub struct Replay<G: Game> {
    game: G,
    games: StoredGames,
    current: Option<Current<G>>,
}

/// The game being replayed, after `made` of its moves.
struct Current<G: Game> {
    stored: StoredGame,
    position: G::Position,
    made: usize,
}

impl<G: Game> Current<G> {
    #[inline(always)]
    fn seat(&self) -> Seat {
        G::progress(&self.position).player
    }

    #[inline(always)]
    fn action(&self) -> Action {
        self.stored.moves[self.made]
    }

    #[cold]
    fn illegal(&self) -> Error {
        Error::Record(format!("move {} of game {} is not legal", self.made, self.stored.number))
    }
}

impl<G: Game> Replay<G> {
    pub fn new(game: G, games: StoredGames) -> Self {
        Replay { game, games, current: None }
    }

    /// Calls `write` before each move, with a row's index and whether the move is forced. It
    /// returns whether it used the row. Stops after `room` rows.
    #[inline(always)]
    fn fill(
        &mut self,
        tournament: &Tournament,
        room: usize,
        mut write: impl FnMut(usize, &Current<G>, bool) -> bool,
    ) -> Result<usize> {
        let (game, mut written) = (self.game, 0);
        while written < room {
            let Some(current) = self.current.as_mut().filter(|it| it.made < it.stored.moves.len())
            else {
                let Some(stored) = self.games.read(tournament)? else { break };
                let position = game.start(&mut Seeded(stored.seed));
                self.current = Some(Current { stored, position, made: 0 });
                continue;
            };
            if G::progress(&current.position).over {
                return Err(current.illegal());
            }
            let (legal, action) = (game.legal(&current.position), current.action());
            if !legal.contains(action) {
                return Err(current.illegal());
            }
            written += usize::from(write(written, current, legal.count() == 1));
            game.apply(&mut current.position, action, &mut Seeded(current.stored.seed));
            current.made += 1;
        }
        Ok(written)
    }
}

impl<G: Game> AnyReplay for Replay<G> {
    fn fill_moves(&mut self, tournament: &Tournament, rows: &mut [MoveRow]) -> Result<usize> {
        self.fill(tournament, rows.len(), |row, current, forced| {
            rows[row] = [
                current.stored.number as i64,
                current.made as i64,
                current.seat().index() as i64,
                current.stored.seating[current.seat()].into(),
                current.action().0.into(),
                forced.into(),
            ];
            true
        })
    }

    fn fill_decisions(&mut self, tournament: &Tournament, rows: DecisionRows) -> Result<usize> {
        run_fastest(Deciding { replay: self, tournament, rows })
    }
}

struct Deciding<'a, 'b, G: Game> {
    replay: &'a mut Replay<G>,
    tournament: &'a Tournament,
    rows: DecisionRows<'b>,
}

impl<G: Game> Task for Deciding<'_, '_, G> {
    type Output = Result<usize>;

    #[inline(always)]
    fn run(self, _cpu: impl Cpu) -> Result<usize> {
        let Deciding { replay, tournament, rows } = self;
        let (game, room) = (replay.game, rows.actions.len());
        let (width, ids) = (rows.observations.len() / room.max(1), rows.masks.len() / room.max(1));
        replay.fill(
            tournament,
            room,
            #[inline(always)]
            |row, current, forced| {
                if forced {
                    return false;
                }
                if row % ROWS_CLEARED_AT_ONCE == 0 {
                    let end = room.min(row + ROWS_CLEARED_AT_ONCE);
                    rows.observations[row * width..end * width].fill(0.0);
                    rows.masks[row * ids..end * ids].fill(false);
                }
                let (seat, stored) = (current.seat(), &current.stored);
                let view = View::new(&game, &current.position, seat);
                view.write_tensor(&game, &mut rows.observations[row * width..][..width]);
                let mask = &mut rows.masks[row * ids..][..ids];
                for action in view.legal.iter() {
                    mask[usize::from(action.0)] = true;
                }
                let payoff = stored.outcome.payoffs(game.players())[seat];
                rows.actions[row] = current.action().0.into();
                rows.games[row] = stored.number as i64;
                rows.seats[row] = seat.index() as i64;
                rows.bots[row] = stored.seating[seat];
                rows.payoffs[row] = payoff as f32 / PAYOFF_UNIT as f32;
                rows.scores[row] = stored.outcome.scores[seat];
                true
            },
        )
    }
}
