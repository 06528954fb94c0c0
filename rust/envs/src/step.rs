//! Steps a chunk of rows, and writes their observations, masks and rewards.

use zipai_bots::{Playable, Stop};
use zipai_core::cpu::{Cpu, Task};
use zipai_core::{Action, Moves, PAYOFF_UNIT, Seat};

use crate::row::{Row, Setting};

/// The output of one step, row by row. Each step allocates new arrays, so none is overwritten.
pub struct Step {
    pub observations: Vec<f32>,
    pub masks: Vec<bool>,
    pub players: Vec<i64>,
    pub rewards: Vec<f32>,
    pub dones: Vec<bool>,
    pub scores: Vec<i32>,
}

/// Some rows, with their slices of a zero-filled [`Step`].
pub(crate) struct Chunk<'a, G: Playable> {
    pub setting: &'a Setting<G>,
    pub rows: &'a mut [Row<G>],
    /// A legal move for each row, or `None` for rows that have just been dealt.
    pub actions: Option<&'a [Action]>,
    pub observations: &'a mut [f32],
    pub masks: &'a mut [bool],
    pub players: &'a mut [i64],
    pub rewards: &'a mut [f32],
    pub dones: &'a mut [bool],
    pub scores: &'a mut [i32],
}

/// A chunk, and the callback that cancels its opponents' searches.
pub(crate) struct Stepping<'a, G: Playable>(pub Chunk<'a, G>, pub Stop<'a>);

impl<G: Playable> Task for Stepping<'_, G> {
    type Output = ();

    #[inline(always)]
    fn run(self, cpu: impl Cpu) {
        let Stepping(chunk, stop) = self;
        let Chunk { setting, rows, actions, observations, masks, players, rewards, dones, scores } =
            chunk;
        let (game, seats) = (&setting.game, setting.players());
        let (width, ids) = (observations.len() / rows.len(), masks.len() / rows.len());
        for (index, row) in rows.iter_mut().enumerate() {
            if let Some(actions) = actions {
                row.apply(game, actions[index]);
            }
            let mut took_part = actions.is_some();
            while !row.reach_decision(setting, stop, cpu) {
                if std::mem::take(&mut took_part) {
                    let ending = G::progress(&row.position);
                    let payoffs = ending.winners.payoffs(seats);
                    for (seat, reward) in Seat::all(seats).zip(&mut rewards[index * seats..]) {
                        *reward = payoffs[seat] as f32 / PAYOFF_UNIT as f32;
                    }
                    scores[index * seats..][..seats].copy_from_slice(&ending.scores.0[..seats]);
                    dones[index] = true;
                }
                row.deal_next(setting);
            }
            let view = row.view(game);
            view.write_tensor(game, &mut observations[index * width..][..width]);
            let mask = &mut masks[index * ids..][..ids];
            for action in view.legal.iter() {
                mask[usize::from(action.0)] = true;
            }
            (players[index], row.legal) = (view.seat.index() as i64, view.legal);
        }
    }
}
