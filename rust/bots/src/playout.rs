//! Playouts in sampled worlds. A world is a full position that gives the searching seat the same
//! view as the real one.

use zipai_core::cpu::{Cpu, Task, run_fastest};
use zipai_core::{Action, Moves, PAYOFF_UNIT, Rng, Seeded, View};

use crate::{Playable, expert};

/// Polled during a search. When it returns true, the search ends at once and returns a legal but
/// arbitrary move.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// How a playout ended for the seat that began it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ending {
    /// Its payoff, or its chance to win if there are deals to come.
    pub win: f32,
    pub score: f32,
}

impl Ending {
    /// The value that search maximises.
    #[inline(always)]
    pub fn value<G: Playable>(self) -> f32 {
        if G::PLAYS_FOR_SCORE { self.score } else { self.win }
    }
}

/// Makes the move, and lets `expert` play every seat to the end of the deal, each from its view.
#[inline(always)]
pub fn play_out<G: Playable>(
    game: &G,
    world: &G::Position,
    first: Action,
    cpu: impl Cpu,
) -> Ending {
    let (mut position, mut action) = (*world, first);
    let (seat, deal) = (G::progress(world).player, G::progress(world).deal);
    loop {
        // The next deal is never played, so any deck will do.
        game.apply(&mut position, action, &mut Seeded(0));
        let progress = G::progress(&position);
        if progress.over || progress.deal != deal {
            let payoff =
                || progress.winners.payoffs(game.players())[seat] as f32 / PAYOFF_UNIT as f32;
            let win = if progress.over { payoff() } else { game.chance(progress, seat) };
            return Ending { win, score: game.standing(progress, seat) as f32 };
        }
        let legal = game.legal(&position);
        action = match legal.count() {
            1 => legal.nth(0, cpu),
            _ => expert::choose(game, &View::new(game, &position, progress.player)),
        };
    }
}

/// A source of worlds for one decision.
pub(crate) struct Worlds<'a, G: Playable> {
    pub game: &'a G,
    pub view: &'a View<G>,
    pub rng: &'a mut Rng,
    pub stop: Stop<'a>,
}

impl<G: Playable> Worlds<'_, G> {
    /// Samples `worlds` new worlds, plays out every move in each, and calls `ended` with each
    /// world's endings. All moves get the same luck, so most of it cancels when they are compared.
    pub fn try_moves(&mut self, moves: &[Action], worlds: u32, ended: &mut dyn FnMut(&[Ending])) {
        run_fastest(Trial { source: self, moves, worlds, ended });
    }

    /// The legal moves, `expert`'s favourite first.
    pub fn ranked_moves(&self) -> Vec<Action> {
        let mut weighed = Vec::new();
        self.game.weigh(self.view, |action, worth| weighed.push((action, worth)));
        weighed
            .sort_by(|(_, one), (_, other)| other.partial_cmp(one).expect("a worth is a number"));
        weighed.into_iter().map(|(action, _)| action).collect()
    }
}

struct Trial<'a, 'b, G: Playable> {
    source: &'a mut Worlds<'b, G>,
    moves: &'a [Action],
    worlds: u32,
    ended: &'a mut dyn FnMut(&[Ending]),
}

impl<G: Playable> Task for Trial<'_, '_, G> {
    type Output = ();

    #[inline(always)]
    fn run(self, cpu: impl Cpu) {
        const WORLDS_BETWEEN_STOPS: u32 = 32;
        let Worlds { game, view, rng, stop } = self.source;
        let mut endings = vec![Ending::default(); self.moves.len()];
        for number in 0..self.worlds {
            if number % WORLDS_BETWEEN_STOPS == 0 && stop() {
                return;
            }
            // Sampling may give up on a described position that is only barely possible.
            let Ok(world) = game.guess(view, rng) else { return };
            for (ending, &action) in endings.iter_mut().zip(self.moves) {
                *ending = play_out(*game, &world, action, cpu);
            }
            (self.ended)(&endings);
        }
    }
}

/// The running sums of a series.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sums {
    pub count: u32,
    pub sum: f64,
    pub squares: f64,
}

impl Sums {
    #[inline]
    pub(crate) fn add(&mut self, value: f32) {
        self.count += 1;
        self.sum += f64::from(value);
        self.squares += f64::from(value) * f64::from(value);
    }

    pub fn mean(&self) -> f64 {
        self.sum / f64::from(self.count.max(1))
    }

    /// The standard error of the mean, with the variance measured around 0. The values are
    /// differences, and most of them are 0.
    pub fn error(&self) -> f64 {
        self.squares.sqrt() / f64::from(self.count.max(1))
    }
}
