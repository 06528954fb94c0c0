//! The built-in bots. They decide from a [`View`] alone, so they cannot see a hidden card.

mod greedy;

use zipai_core::cpu::Cpu;
use zipai_core::{Action, Moves, Rng, Setup, View};

pub use greedy::Greedy;

/// A game that every built-in bot can play.
pub trait Playable: Setup + Greedy {}

impl<G: Setup + Greedy> Playable for G {}

/// An enum, not a trait object, so that the play loop inlines each bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Random,
    Greedy,
}

impl Builtin {
    pub const ALL: [Builtin; 2] = [Builtin::Random, Builtin::Greedy];

    pub fn name(self) -> &'static str {
        match self {
            Builtin::Random => "random",
            Builtin::Greedy => "greedy",
        }
    }

    /// Raised whenever a bot's play changes, so that a stored run is not continued by another.
    pub fn version(self) -> u32 {
        match self {
            Builtin::Random | Builtin::Greedy => 1,
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Builtin::Random => "Picks uniformly among the legal moves",
            Builtin::Greedy => "Takes the most points on offer now, and keeps its useful cards",
        }
    }

    /// Picks one of the `legal` moves, of which there must be some. The view is made on demand.
    #[inline(always)]
    pub fn choose<G: Playable>(
        self,
        game: &G,
        legal: &G::Moves,
        view: impl FnOnce() -> View<G>,
        rng: &mut Rng,
        cpu: impl Cpu,
    ) -> Action {
        match self {
            Builtin::Random => legal.nth(rng.below(legal.count()), cpu),
            Builtin::Greedy if legal.count() == 1 => legal.nth(0, cpu),
            Builtin::Greedy => greedy::choose(game, legal, &view()),
        }
    }
}
