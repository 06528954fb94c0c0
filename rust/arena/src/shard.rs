//! The games of a range of boards as bytes. Run files store these, so the layout, which
//! `docs/runs.md` gives, may not change.

use std::ops::RangeInclusive;

use zipai_core::{Action, Game, PerSeat, Progress, Result, Seat, Seats, State};

use crate::Seating;

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winners: Seats,
    /// The seat whose bot forfeited.
    pub fault: Option<Seat>,
    pub moves: u32,
    pub scores: PerSeat<i32>,
}

impl Outcome {
    #[inline(always)]
    pub(crate) fn finished(progress: &Progress, moves: usize) -> Outcome {
        let Progress { winners, scores, .. } = *progress;
        Outcome { winners, fault: None, moves: moves as u32, scores }
    }

    /// The bot in `seat` loses in all its seats, and the scores stand as they were.
    pub(crate) fn forfeited(self, seat: Seat, seating: &Seating, players: usize) -> Outcome {
        let others = Seat::all(players).filter(|&other| seating[other] != seating[seat]);
        let winners = Seats::from_bits(others.map(|other| Seats::only(other).bits()).sum());
        Outcome { winners, fault: Some(seat), ..self }
    }

    #[inline(always)]
    pub fn payoffs(&self, players: usize) -> PerSeat<u32> {
        // A bot that forfeits against only itself leaves nobody to take the win.
        let void = self.fault.is_some() && self.winners == Seats::NONE;
        if void { PerSeat::default() } else { self.winners.payoffs(players) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shard {
    pub boards: u64,
    pub outcomes: Vec<u8>,
    /// Every game's moves, end to end, if they are kept.
    pub moves: Option<Vec<u8>>,
}

impl Shard {
    pub fn new(keep_moves: bool) -> Shard {
        Shard { moves: keep_moves.then(Vec::new), ..Shard::default() }
    }

    /// Adds a game that is over, or that the seat `at_fault` has forfeited.
    pub(crate) fn push_game<G: Game>(
        &mut self,
        state: &State<G>,
        seating: &Seating,
        at_fault: Option<Seat>,
    ) {
        let players = state.game().players();
        let mut outcome = Outcome::finished(state.progress(), state.history().len());
        if let Some(seat) = at_fault {
            outcome = outcome.forfeited(seat, seating, players);
        }
        state.history().iter().for_each(|&action| self.push_move(action));
        self.push_outcome(&outcome, players);
    }

    pub(crate) fn append(&mut self, next: Shard) {
        self.boards += next.boards;
        self.outcomes.extend(next.outcomes);
        if let Some(moves) = &mut self.moves {
            moves.extend(next.moves.unwrap_or_default());
        }
    }

    #[inline(always)]
    pub(crate) fn push_move(&mut self, action: Action) {
        if let Some(moves) = &mut self.moves {
            push_number(moves, action.0.into());
        }
    }

    #[inline(always)]
    pub(crate) fn push_outcome(&mut self, outcome: &Outcome, players: usize) {
        let fault = outcome.fault.map_or(0, |seat| seat.index() as u8 + 1);
        self.outcomes.push(fault << 4 | outcome.winners.bits());
        push_number(&mut self.outcomes, outcome.moves);
        for &score in &outcome.scores.0[..players] {
            push_number(&mut self.outcomes, (score << 1 ^ score >> 31) as u32);
        }
    }
}

/// LEB128: seven bits a byte, lowest first, the top bit set on all but the last.
#[inline(always)]
fn push_number(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Reads a shard's outcomes or its moves, which may come from a damaged file.
pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    #[inline(always)]
    pub fn outcome(&mut self, players: usize) -> Result<Outcome> {
        let ending = self.number()?;
        let fault = match (ending >> 4) as usize {
            0 => None,
            seat if seat <= players => Some(Seat::new(seat - 1)),
            _ => return Err(damaged()),
        };
        let (winners, moves) = (Seats::from_bits(ending as u8), self.number()?);
        let mut scores = PerSeat::default();
        for seat in Seat::all(players) {
            let zigzag = self.number()?;
            scores[seat] = (zigzag >> 1) as i32 ^ -((zigzag & 1) as i32);
        }
        Ok(Outcome { winners, fault, moves, scores })
    }

    /// Whether this is the outcomes of so many games and no more, each of them possible.
    pub fn check(mut self, games: u64, players: usize, scores: RangeInclusive<i32>) -> Result<()> {
        for _ in 0..games {
            let outcome = self.outcome(players)?;
            let in_range = outcome.scores.0[..players].iter().all(|score| scores.contains(score));
            if !in_range || outcome.winners.bits() >> players != 0 {
                return Err(damaged());
            }
        }
        if self.0.is_empty() { Ok(()) } else { Err(damaged()) }
    }

    /// The moves of a game that has this outcome, each an id below `ids`.
    pub fn moves(&mut self, outcome: &Outcome, ids: usize) -> Result<Vec<Action>> {
        let action = |_| match self.number()? {
            id if (id as usize) < ids => Ok(Action(id as u16)),
            _ => Err(damaged()),
        };
        (0..outcome.moves).map(action).collect()
    }

    #[inline(always)]
    fn number(&mut self) -> Result<u32> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let (byte, rest) = self.0.split_first().ok_or_else(damaged)?;
            self.0 = rest;
            number |= u32::from(byte & 0x7f) << shift;
            if byte & 0x80 == 0 {
                return Ok(number);
            }
        }
        Err(damaged())
    }
}

#[cold]
fn damaged() -> zipai_core::Error {
    zipai_core::Error::Record("the run's stored games are damaged".into())
}
