//! `ismcts`: Monte Carlo search of the viewer's information set. An iteration is one playout.
//!
//! `expert`'s move is the one to beat. The other moves, its rivals, are played out in the same
//! sampled worlds, in rounds of growing length, and the worse half drops out after each (sequential
//! halving).

use zipai_core::Action;

use crate::Playable;
use crate::playout::{Ending, Sums, Worlds};

/// Each round uses the remaining iterations divided by its number here.
const ROUNDS: [u32; 4] = [8, 7, 3, 1];
/// The search tries one rival for every this many iterations of its budget.
const ITERATIONS_A_RIVAL: u32 = 800;
/// At least this many rivals are tried and survive halving, with any budget.
const FEWEST_RIVALS: usize = 2;
/// No rival is dropped as hopeless before this many iterations have been used.
const LEAST_SPENT: u32 = 1000;
/// A rival that is behind by this many standard errors is dropped.
const HOPELESS: f64 = 1.5;
/// The standard errors by which `expert`'s second choice must lead, to be played instead.
const REQUIRED_LEAD: f64 = 0.7;

struct Rival {
    action: Action,
    /// Its rank in `expert`'s order, where the favourite is 0.
    place: usize,
    /// Its value minus the favourite's, in each world.
    lead: Sums,
}

impl Rival {
    /// Its lead, minus what luck could explain. `expert` is seldom far wrong, so a move that it
    /// ranks lower needs a larger lead.
    fn merit(&self) -> f64 {
        let required = REQUIRED_LEAD * (1.0 + (self.place as f64).sqrt()) / 2.0;
        self.lead.mean() - required * self.lead.error()
    }

    fn has_hope(&self) -> bool {
        self.lead.mean() + HOPELESS * self.lead.error() > 0.0
    }
}

/// The move whose endings have the best `value`, estimated with at most `iterations` playouts.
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
    let admitted = FEWEST_RIVALS.max((iterations / ITERATIONS_A_RIVAL) as usize);
    let rival = |(place, &action)| Rival { action, place, lead: Sums::default() };
    let mut rivals: Vec<_> =
        distinct.iter().enumerate().skip(1).take(admitted).map(rival).collect();
    let (favourite, mut spent) = (distinct[0], 0);
    for part in ROUNDS {
        if rivals.is_empty() {
            break;
        }
        let moves: Vec<_> =
            [favourite].into_iter().chain(rivals.iter().map(|rival| rival.action)).collect();
        let count = (iterations - spent) / part / moves.len() as u32;
        spent += count * moves.len() as u32;
        worlds.try_moves(&moves, count, &mut |endings| {
            for (rival, &ending) in rivals.iter_mut().zip(&endings[1..]) {
                rival.lead.add(value(ending) - value(endings[0]));
            }
        });
        rivals.sort_by(|one, other| other.merit().total_cmp(&one.merit()));
        rivals.truncate(FEWEST_RIVALS.max(rivals.len().div_ceil(2)));
        rivals.retain(|rival| spent < LEAST_SPENT || rival.has_hope());
    }
    rivals.first().filter(|best| best.merit() > 0.0).map_or(favourite, |best| best.action)
}
