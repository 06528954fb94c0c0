//! All the rows: checking their moves, stepping them, saving them.

use zipai_bots::{Builtin, Playable, Stop};
use zipai_core::cpu::{Portable, run_fastest};
use zipai_core::{Action, Attempt, Error, Moves, Reason, Result};

use crate::Step;
use crate::row::{Row, Setting};
use crate::step::{Chunk, Stepping};
use crate::threads::share;

pub const MAX_ROWS: usize = 1 << u16::BITS;

/// Small, so that even a small environment is split among threads when its opponents search.
const CHUNK_ROWS: usize = 8;

/// A row's current game: its episode number, its seed, and all its moves.
pub type Saved = (u64, u64, Vec<u16>);

/// A [`Vector`] of any game.
pub trait AnyVector: Send + Sync {
    /// Deals each row its first game of this seed. Without a seed, deals its next game.
    fn deal(&mut self, seed: Option<u64>);
    /// Converts one id for each row to a move. Fails if any is illegal.
    fn check(&self, ids: &[i64]) -> Result<Vec<Action>>;
    /// Applies the moves from `check` (`None` after a deal), and plays each row to its next
    /// decision. Returns `None` if `stop` cancelled the step; the rows must then be dealt again.
    fn step(&mut self, actions: Option<&[Action]>, threads: usize, stop: Stop) -> Option<Step>;
    fn save(&self, row: usize) -> Saved;
    /// Restores a row by replaying what `save` returned.
    fn restore(&mut self, row: usize, saved: &Saved) -> Result<()>;
}

pub struct Vector<G: Playable> {
    setting: Setting<G>,
    rows: Vec<Row<G>>,
    /// The length of a tensor.
    width: usize,
}

impl<G: Playable> Vector<G> {
    /// `opponents` has a bot for each seat except the learner's, or is empty.
    pub fn new(game: G, rows: usize, seed: u64, opponents: Vec<Builtin>) -> Self {
        assert!((1..=MAX_ROWS).contains(&rows));
        assert!(opponents.is_empty() || opponents.len() == game.players() - 1);
        let setting = Setting { game, seed, opponents };
        let rows = Self::first_games(&setting, rows);
        let width = rows[0].view(&game).tensor(&game).len();
        Vector { setting, rows, width }
    }

    fn first_games(setting: &Setting<G>, rows: usize) -> Vec<Row<G>> {
        (0..rows).map(|number| Row::new(setting, number as u16, 0)).collect()
    }

    #[cold]
    fn refusal(&self, row: usize, id: i64) -> Error {
        let (game, ids) = (&self.setting.game, G::actions().ids().len());
        let error = match u16::try_from(id) {
            Ok(id) if usize::from(id) < ids => self.rows[row].view(game).refusal(game, Action(id)),
            _ => Reason::UnknownId { id, last_id: ids - 1 }.refuse(Attempt::Other),
        };
        error.in_row(row)
    }
}

impl<G: Playable> AnyVector for Vector<G> {
    fn deal(&mut self, seed: Option<u64>) {
        match seed {
            Some(seed) => {
                self.setting.seed = seed;
                self.rows = Self::first_games(&self.setting, self.rows.len());
            }
            None => self.rows.iter_mut().for_each(|row| row.deal_next(&self.setting)),
        }
    }

    fn check(&self, ids: &[i64]) -> Result<Vec<Action>> {
        assert_eq!(ids.len(), self.rows.len());
        let legal =
            |row: &Row<G>, id| u16::try_from(id).is_ok_and(|id| row.legal.contains(Action(id)));
        match self.rows.iter().zip(ids).position(|(row, &id)| !legal(row, id)) {
            Some(row) => Err(self.refusal(row, ids[row])),
            None => Ok(ids.iter().map(|&id| Action(id as u16)).collect()),
        }
    }

    fn step(&mut self, actions: Option<&[Action]>, threads: usize, stop: Stop) -> Option<Step> {
        let (setting, count, width) = (&self.setting, self.rows.len(), self.width);
        let (ids, seats) = (G::actions().ids().len(), setting.players());
        let mut step = Step {
            observations: vec![0.0; count * width],
            masks: vec![false; count * ids],
            players: vec![0; count],
            rewards: vec![0.0; count * seats],
            dones: vec![false; count],
            scores: vec![0; count * seats],
        };
        let mut rows = self.rows.chunks_mut(CHUNK_ROWS);
        let mut actions = actions.map(|actions| actions.chunks(CHUNK_ROWS));
        let mut observations = step.observations.chunks_mut(CHUNK_ROWS * width);
        let mut masks = step.masks.chunks_mut(CHUNK_ROWS * ids);
        let mut players = step.players.chunks_mut(CHUNK_ROWS);
        let mut rewards = step.rewards.chunks_mut(CHUNK_ROWS * seats);
        let mut dones = step.dones.chunks_mut(CHUNK_ROWS);
        let mut scores = step.scores.chunks_mut(CHUNK_ROWS * seats);
        let chunks = std::iter::from_fn(|| {
            Some(Chunk {
                setting,
                rows: rows.next()?,
                actions: actions.as_mut().and_then(Iterator::next),
                observations: observations.next()?,
                masks: masks.next()?,
                players: players.next()?,
                rewards: rewards.next()?,
                dones: dones.next()?,
                scores: scores.next()?,
            })
        });
        let threads = threads.min(count.div_ceil(CHUNK_ROWS));
        share(chunks, threads, |chunk, stop| run_fastest(Stepping(chunk, stop)), stop)
            .then_some(step)
    }

    fn save(&self, row: usize) -> Saved {
        let Row { episode, seed, history, .. } = &self.rows[row];
        (*episode, *seed, history.iter().map(|action| action.0).collect())
    }

    fn restore(&mut self, number: usize, (episode, _, moves): &Saved) -> Result<()> {
        let (setting, game) = (&self.setting, &self.setting.game);
        let mut row = Row::new(setting, number as u16, *episode);
        while row.reach_decision(setting, &|| false, Portable) {
            row.legal = game.legal(&row.position);
            match moves.get(row.history.len()) {
                Some(&id) if row.legal.contains(Action(id)) => row.apply(game, Action(id)),
                None if row.history.iter().map(|action| &action.0).eq(moves) => {
                    self.rows[number] = row;
                    return Ok(());
                }
                _ => break,
            }
        }
        let reason = "this pickled VecEnv is damaged, or comes from another version of zipai";
        Err(Error::Record(reason.into()))
    }
}
