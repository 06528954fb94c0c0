//! A shard is the games of a range of boards, encoded as bytes. Run files store shards, so the
//! layout must not change. `docs/reference/formats.md` describes it.

use std::ops::RangeInclusive;

use zipai_core::{Action, PAYOFF_UNIT, PerSeat, Progress, Result, Seat, Seats};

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

    #[inline(always)]
    pub fn payoffs(&self, players: usize) -> PerSeat<u32> {
        // If the bot that forfeits fills every seat, nobody is paid.
        let void = self.fault.is_some() && self.winners == Seats::NONE;
        if void { PerSeat::default() } else { self.winners.payoffs(players) }
    }

    /// The payoffs as fractions of a win.
    pub fn shares(&self, players: usize) -> impl ExactSizeIterator<Item = f64> + use<> {
        let units = self.payoffs(players);
        Seat::all(players).map(move |seat| f64::from(units[seat]) / f64::from(PAYOFF_UNIT))
    }
}

/// The encoded games of a range of boards. [`Reader`] decodes them.
///
/// ```
/// use zipai_arena::{Outcome, Reader, Shard};
/// use zipai_core::{PerSeat, Seat, Seats};
///
/// let (winners, scores) = (Seats::only(Seat::new(1)), PerSeat([-3, 3, 0, 0]));
/// let outcome = Outcome { winners, fault: None, moves: 48, scores };
/// let mut shard = Shard::new(false);
/// shard.push_outcome(&outcome, 2);
///
/// assert_eq!(shard.outcomes, [0b10, 48, 5, 6]);
/// assert_eq!(Reader(&shard.outcomes).outcome(2)?, outcome);
/// assert!(Reader(&shard.outcomes[..3]).outcome(2).is_err());
/// # Ok::<(), zipai_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shard {
    pub games: u64,
    pub outcomes: Vec<u8>,
    /// Every game's moves, end to end, if they are kept.
    pub moves: Option<Vec<u8>>,
}

impl Shard {
    pub fn new(keep_moves: bool) -> Shard {
        Shard { moves: keep_moves.then(Vec::new), ..Shard::default() }
    }

    pub(crate) fn append(&mut self, next: Shard) {
        self.games += next.games;
        self.outcomes.extend(next.outcomes);
        if let Some(moves) = &mut self.moves {
            moves.extend(next.moves.unwrap_or_default());
        }
    }

    /// Adds one move, if this shard keeps moves.
    #[inline(always)]
    pub fn push_move(&mut self, action: Action) {
        if let Some(moves) = &mut self.moves {
            push_number(moves, action.0.into());
        }
    }

    /// Adds the outcome of one game.
    #[inline(always)]
    pub fn push_outcome(&mut self, outcome: &Outcome, players: usize) {
        self.games += 1;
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

    /// Checks that the bytes hold exactly `games` outcomes, and that each one is possible.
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

    /// Reads the moves of the game with this outcome. Each id must be below `ids`.
    pub fn moves(&mut self, outcome: &Outcome, ids: usize) -> Result<Vec<Action>> {
        // A damaged count must not decide how much memory is taken.
        let mut moves = Vec::with_capacity(self.0.len().min(outcome.moves as usize));
        for _ in 0..outcome.moves {
            match self.number()? {
                id if (id as usize) < ids => moves.push(Action(id as u16)),
                _ => return Err(damaged()),
            }
        }
        Ok(moves)
    }

    #[inline(always)]
    fn number(&mut self) -> Result<u32> {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let (byte, rest) = self.0.split_first().ok_or_else(damaged)?;
            self.0 = rest;
            number |= u32::from(byte & 0x7f) << shift;
            if byte & 0x80 == 0 {
                // A fifth byte has room for only four bits.
                return if shift == 28 && *byte > 0x0f { Err(damaged()) } else { Ok(number) };
            }
        }
        Err(damaged())
    }
}

#[cold]
fn damaged() -> zipai_core::Error {
    zipai_core::Error::Record("the run's stored games are damaged".into())
}
