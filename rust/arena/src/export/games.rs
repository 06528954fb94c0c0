//! Reads chosen games from a shard, in order.

use std::collections::HashMap;
use std::ops::Range;

use zipai_core::{Action, Result, Seat};

use crate::{Outcome, Reader, Seating, Tournament};

/// Game, board, seat, bot, score, payoff in `PAYOFF_UNIT`s, and the code of a fault or else 0.
pub type GameRow = [i64; 7];

/// The numbers of the games to read.
pub type Wanted = std::iter::StepBy<Range<u64>>;

pub struct StoredGame {
    pub number: u64,
    pub board: u64,
    pub seed: u64,
    pub seating: Seating,
    pub outcome: Outcome,
    /// Empty if the shard was given without its moves.
    pub moves: Vec<Action>,
}

pub struct StoredGames {
    outcomes: Unread,
    moves: Option<Unread>,
    /// The number of the first unread game.
    number: u64,
    wanted: Wanted,
    players: usize,
    /// How many action ids the game has.
    ids: usize,
}

impl StoredGames {
    /// The shard starts with game `first`, and no wanted game may be before that.
    pub fn new(
        first: u64,
        (outcomes, moves): (&[u8], Option<&[u8]>),
        wanted: Wanted,
        (players, ids): (usize, usize),
    ) -> StoredGames {
        let (outcomes, moves) = (Unread::new(outcomes), moves.map(Unread::new));
        StoredGames { outcomes, moves, number: first, wanted, players, ids }
    }

    /// The next wanted game, if there is one.
    pub fn read(&mut self, tournament: &Tournament) -> Result<Option<StoredGame>> {
        let Some(number) = self.wanted.next() else { return Ok(None) };
        while self.number < number {
            self.decode()?;
        }
        let (outcome, moves) = self.decode()?;
        let (seed, seating) = (tournament.locate(number).0, tournament.schedule.seating(number));
        let board = number / tournament.schedule.games_per_board() as u64;
        Ok(Some(StoredGame { number, board, seed, seating, outcome, moves }))
    }

    /// Writes a row for each seat of as many games as fit, and returns how many rows it wrote.
    /// `faults` has a code for each game and seat with a fault.
    pub fn fill(
        &mut self,
        tournament: &Tournament,
        faults: &HashMap<(u64, usize), i64>,
        rows: &mut [GameRow],
    ) -> Result<usize> {
        let (players, mut written) = (self.players, 0);
        for rows in rows.chunks_exact_mut(players) {
            let Some(game) = self.read(tournament)? else { break };
            let payoffs = game.outcome.payoffs(players);
            for (seat, row) in Seat::all(players).zip(rows) {
                *row = [
                    game.number as i64,
                    game.board as i64,
                    seat.index() as i64,
                    game.seating[seat].into(),
                    game.outcome.scores[seat].into(),
                    payoffs[seat].into(),
                    faults.get(&(game.number, seat.index())).copied().unwrap_or(0),
                ];
            }
            written += players;
        }
        Ok(written)
    }

    fn decode(&mut self) -> Result<(Outcome, Vec<Action>)> {
        let outcome = self.outcomes.read(|reader| reader.outcome(self.players))?;
        let moves = match &mut self.moves {
            Some(moves) => moves.read(|reader| reader.moves(&outcome, self.ids))?,
            None => Vec::new(),
        };
        self.number += 1;
        Ok((outcome, moves))
    }
}

/// Bytes that are read from the front over several calls.
struct Unread {
    bytes: Vec<u8>,
    start: usize,
}

impl Unread {
    fn new(bytes: &[u8]) -> Unread {
        Unread { bytes: bytes.to_vec(), start: 0 }
    }

    fn read<T>(&mut self, read: impl FnOnce(&mut Reader) -> T) -> T {
        let mut reader = Reader(&self.bytes[self.start..]);
        let value = read(&mut reader);
        self.start = self.bytes.len() - reader.0.len();
        value
    }
}
