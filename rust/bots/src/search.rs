//! `ismcts`: Monte Carlo search of the viewer's information set. An iteration is one playout.
//!
//! `expert`'s move is the one to beat. Its rivals are played out in the same sampled worlds, in
//! rounds, after each of which the worse half of them drops out (sequential halving).

use zipai_core::Action;

use crate::Playable;
use crate::playout::{Ending, Sums, Worlds};

struct Rival {
    action: Action,
    /// How far down `expert` ranks it, from 1.
    place: usize,
    /// Over `expert`'s move, world by world.
    lead: Sums,
}

impl Rival {
    /// Its lead, less what luck could explain. `expert` is seldom far wrong, so a move that it
    /// likes less must prove more.
    fn merit(&self) -> f64 {
        let doubt = 0.3 + 0.3 * (self.place as f64).sqrt();
        self.lead.mean() - doubt * self.lead.error()
    }
}

/// The move whose endings have the best `value`, as far as so many iterations can tell.
pub(crate) fn best_move<G: Playable>(
    worlds: &mut Worlds<G>,
    iterations: u32,
    value: fn(Ending) -> f32,
) -> Action {
    let mut distinct: Vec<Action> = Vec::new();
    for action in worlds.ranked_moves() {
        if !distinct.iter().any(|&other| worlds.game.interchangeable(action, other)) {
            distinct.push(action);
        }
    }
    let favourite = distinct[0];
    let rival = |(place, &action)| Rival { action, place, lead: Sums::default() };
    let mut rivals: Vec<_> = distinct.iter().enumerate().skip(1).map(rival).collect();
    let mut left = iterations;
    while !rivals.is_empty() {
        let rounds = rivals.len().next_power_of_two().ilog2() + 1;
        let moves: Vec<_> =
            [favourite].into_iter().chain(rivals.iter().map(|rival| rival.action)).collect();
        let count = left / rounds / moves.len() as u32;
        left -= count * moves.len() as u32;
        worlds.scout(&moves, count, &mut |endings| {
            for (rival, &ending) in rivals.iter_mut().zip(&endings[1..]) {
                rival.lead.add(value(ending) - value(endings[0]));
            }
        });
        if let [last] = &rivals[..] {
            return if last.merit() > 0.0 { last.action } else { favourite };
        }
        rivals.sort_by(|one, other| other.merit().total_cmp(&one.merit()));
        rivals.truncate(rivals.len().div_ceil(2));
    }
    favourite
}
