//! Finds a game by name.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use zipai_bots::Playable;
use zipai_core::text::fold_name;
use zipai_core::words::{quote, suggest};
use zipai_core::{About, Error, OptionSpec, OptionValue, Options, Result};
use zipai_games::each_game;

use crate::convert::Tuple;
use crate::erased::AnyGame;

type Given = [(String, OptionValue)];
pub type Created = Result<(Box<dyn AnyGame>, Vec<OptionSpec>)>;

struct Entry {
    about: &'static About,
    create: fn(&Given) -> Created,
}

const fn entry<G: Playable>() -> Entry {
    Entry {
        about: G::ABOUT,
        create: |given| {
            Options::describe::<G>(given).map(|(game, specs)| (Box::new(game) as _, specs))
        },
    }
}

const GAMES: &[Entry] = &each_game!(entry);

fn names() -> Vec<&'static str> {
    GAMES.iter().map(|entry| entry.about.name).collect()
}

pub fn create(name: &str, given: &Given) -> Created {
    const LONGEST_NAME: usize = 100;
    let folded = fold_name(&name.chars().take(LONGEST_NAME).collect::<String>());
    let answers = |entry: &&Entry| {
        entry.about.aliases.iter().chain([&entry.about.name]).any(|own| fold_name(own) == folded)
    };
    let entry = GAMES.iter().find(answers).ok_or_else(|| {
        Error::Rules(format!("there is no game {}; {}", quote(name), suggest(name, &names())))
    })?;
    (entry.create)(given)
}

/// The names of the games.
///
///     >>> "paohuzi" in zipai.games()
///     True
#[pyfunction]
pub fn games(py: Python<'_>) -> PyResult<Tuple<'_>> {
    PyTuple::new(py, names())
}
