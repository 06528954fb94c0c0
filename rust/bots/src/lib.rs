//! The built-in bots. They decide from a [`View`] alone, so they cannot see a hidden card.

mod advice;
mod expert;
mod finish;
mod greedy;
mod luck;
pub mod master;
mod playout;
mod search;
mod values;
mod version;

use std::fmt;
use std::str::FromStr;

use zipai_core::cpu::{Cpu, Task, run_fastest};
use zipai_core::words::{quote, suggest};
use zipai_core::{Action, Moves, Rng, Setup, View};

pub use advice::{Rated, SCORE_UNIT, WIN_UNIT, rate_moves, second_opinion};
pub use expert::Expert;
pub use finish::finish;
pub use greedy::Greedy;
pub use luck::{FINENESS, Luck, Takings};
pub use master::Master;
use playout::Worlds;
pub use playout::{Ending, Playout, Stop, Sums};
pub use version::{Versioned, Versions};

pub const MAX_ITERATIONS: u32 = 1_000_000;
/// It is divided by the cost of a playout, so that a move takes some milliseconds.
pub const DEFAULT_ITERATIONS: u32 = 4000;

/// A game that every built-in bot can play.
pub trait Playable: Setup + Greedy + Master + Versioned {}

impl<G: Setup + Greedy + Master + Versioned> Playable for G {}

/// A built-in bot. It is an enum, not a trait object, so that the play loop inlines each bot.
///
/// ```
/// use zipai_bots::Builtin;
///
/// assert_eq!("ismcts:iterations=500".parse(), Ok(Builtin::search(500)));
/// assert!("expert:iterations=500".parse::<Builtin>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Random,
    Greedy,
    Expert,
    Master,
    Ismcts {
        /// `None` means the game's default.
        iterations: Option<u32>,
        /// Whether it builds on `expert` in every game, as version 1 did. Stored runs need that.
        first_version: bool,
    },
}

impl Builtin {
    pub const ISMCTS: Builtin = Builtin::Ismcts { iterations: None, first_version: false };
    pub const ALL: [Builtin; 5] =
        [Builtin::Random, Builtin::Greedy, Builtin::Expert, Builtin::Master, Builtin::ISMCTS];

    /// `ismcts` with this many iterations.
    pub const fn search(iterations: u32) -> Builtin {
        Builtin::Ismcts { iterations: Some(iterations), first_version: false }
    }

    pub fn name(self) -> &'static str {
        match self {
            Builtin::Random => "random",
            Builtin::Greedy => "greedy",
            Builtin::Expert => "expert",
            Builtin::Master => "master",
            Builtin::Ismcts { .. } => "ismcts",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Builtin::Random => "Picks uniformly among the legal moves",
            Builtin::Greedy => "Takes the most points on offer now, and keeps its useful cards",
            Builtin::Expert => "Counts cards, and weighs each move by what the unseen ones may do",
            Builtin::Master => "Rates each move with a small network that learned by playing",
            Builtin::Ismcts { .. } => "Tests master's moves in sampled worlds; takes iterations=N",
        }
    }

    /// Whether the bot searches. A search can be slow, so callers should let it be cancelled.
    pub fn searches(self) -> bool {
        matches!(self, Builtin::Ismcts { .. })
    }

    /// Picks one of the `legal` moves, which must not be empty. `view` is called only if needed.
    #[inline(always)]
    pub fn choose<G: Playable>(
        self,
        game: &G,
        legal: &G::Moves,
        view: impl FnOnce() -> View<G>,
        rng: &mut Rng,
        stop: Stop,
        cpu: impl Cpu,
    ) -> Action {
        match self {
            Builtin::Random => legal.nth(rng.below(legal.count()), cpu),
            _ if legal.count() == 1 => legal.nth(0, cpu),
            Builtin::Greedy => greedy::choose(game, legal, &view()),
            _ => self.think(game, &view(), rng, stop),
        }
    }

    /// Not inlined, so that the play loop stays small for the quick bots.
    #[inline(never)]
    fn think<G: Playable>(self, game: &G, view: &View<G>, rng: &mut Rng, stop: Stop) -> Action {
        match self {
            Builtin::Ismcts { iterations, first_version } => {
                let (playout, view) = match first_version {
                    true => (Playout::EXPERTS, &game.first_searched_view(*view)),
                    false => (Playout::strongest(game, G::PLAYS_FOR_SCORE), view),
                };
                let iterations = iterations.unwrap_or(DEFAULT_ITERATIONS / playout.cost());
                let mut worlds = Worlds { game, view, playout, rng, stop };
                return search::best_move(&mut worlds, iterations, G::PLAYS_FOR_SCORE);
            }
            Builtin::Master => {
                if let Some(judge) = game.judge() {
                    return judge.best(game, view).0;
                }
            }
            _ => {}
        }
        run_fastest(Weighing(game, view))
    }
}

struct Weighing<'a, G: Playable>(&'a G, &'a View<G>);

impl<G: Playable> Task for Weighing<'_, G> {
    type Output = Action;

    #[inline(always)]
    fn run(self, _cpu: impl Cpu) -> Action {
        expert::choose(self.0, self.1)
    }
}

/// The canonical spec of a bot: its name, and its arguments unless they are the defaults.
impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())?;
        if let Builtin::Ismcts { iterations, first_version } = *self {
            let given = [("iterations", iterations), ("version", first_version.then_some(1))];
            let given = given.into_iter().filter_map(|(name, value)| Some((name, value?)));
            for (separator, (name, value)) in [':', ','].into_iter().zip(given) {
                write!(f, "{separator}{name}={value}")?;
            }
        }
        Ok(())
    }
}

/// Reads `name` or `name:argument=value,...`, with the values in JSON.
impl FromStr for Builtin {
    type Err = String;

    fn from_str(text: &str) -> Result<Builtin, String> {
        let (name, arguments) = text.split_once(':').unwrap_or((text, ""));
        let found = Builtin::ALL.into_iter().find(|bot| bot.name() == name);
        let mut bot = found.ok_or_else(|| {
            let advice = suggest(name, &Builtin::ALL.map(Builtin::name));
            format!("there is no built-in bot {}; {advice}", quote(name))
        })?;
        for argument in arguments.split(',').filter(|argument| !argument.is_empty()) {
            let Builtin::Ismcts { iterations, first_version } = &mut bot else {
                return Err(format!("{name} takes no arguments, so {} is not a bot", quote(text)));
            };
            let (key, value) = argument.split_once('=').unwrap_or((argument, ""));
            if key == "version" {
                *first_version = value == "1";
                if *first_version {
                    continue;
                }
                return Err(format!("{name}: the only earlier version is 1, not {}", quote(value)));
            }
            if key != "iterations" {
                return Err(format!(
                    "{name} has no argument {}; {}",
                    quote(key),
                    suggest(key, &["iterations", "version"])
                ));
            }
            let number = value.parse().ok().filter(|number| (1..=MAX_ITERATIONS).contains(number));
            *iterations = Some(number.ok_or_else(|| {
                let value: String = value.chars().take(60).collect();
                format!("{name}: iterations must be a whole number from 1 to {MAX_ITERATIONS}, not {value}")
            })?);
        }
        Ok(bot)
    }
}
