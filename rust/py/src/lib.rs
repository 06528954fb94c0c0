//! `zipai._core`: one set of Python classes that serves every game.

mod action;
mod advice;
mod analysis;
mod boards;
mod bots;
mod call_marker;
mod card;
mod chosen_cards;
mod convert;
mod counts;
mod description;
mod erased;
mod errors;
mod event;
mod export;
mod game;
mod guests;
mod hosted;
mod interner;
mod interrupt;
mod journal;
mod json_text;
mod luck;
mod meld;
mod options;
mod pickle;
mod program_lines;
mod registry;
mod sealed;
mod sequential;
mod shard_reader;
mod shared_memory;
mod split;
mod state;
mod tally;
mod tuples;
mod updates;
mod vector;
mod view;
mod view_events;
mod view_json;
mod view_stream;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    #[pymodule_export]
    use crate::action::PyAction;
    #[pymodule_export]
    use crate::advice::{playout_cost, rate_moves, second_opinion};
    #[pymodule_export]
    use crate::analysis::PyAnalysis;
    #[pymodule_export]
    use crate::boards::PyBoards;
    #[pymodule_export]
    use crate::bots::{
        builtin_bots, builtin_choice, builtin_spec, builtin_values, builtin_version,
    };
    #[pymodule_export]
    use crate::call_marker::PyCallMarker;
    #[pymodule_export]
    use crate::card::PyCard;
    #[pymodule_export]
    use crate::convert::{check_number, cpu_limit, pick_seed, short_repr, suggest};
    #[pymodule_export]
    use crate::event::PyEvent;
    #[pymodule_export]
    use crate::export::{PyGameReader, PyMoveReader, csv_lines};
    #[pymodule_export]
    use crate::game::{PyGame, about, changed_rules, describe_options};
    #[pymodule_export]
    use crate::guests::batches::{answer_ids, only_answer};
    #[pymodule_export]
    use crate::hosted::play_game;
    #[pymodule_export]
    use crate::journal::PyJournal;
    #[pymodule_export]
    use crate::json_text::{count_json_values, json_members};
    #[pymodule_export]
    use crate::luck::PyLuck;
    #[pymodule_export]
    use crate::meld::PyMeld;
    #[pymodule_export]
    use crate::program_lines::{PyProgramLines, usual_answer};
    #[pymodule_export]
    use crate::registry::games;
    #[pymodule_export]
    use crate::sequential::PySequentialTest;
    #[pymodule_export]
    use crate::shard_reader::PyShardReader;
    #[pymodule_export]
    use crate::split::PySplit;
    #[pymodule_export]
    use crate::state::PyState;
    #[pymodule_export]
    use crate::tally::PyTally;
    #[pymodule_export]
    use crate::updates::PyUpdates;
    #[pymodule_export]
    use crate::vector::{PyVector, forfeit_score};
    #[pymodule_export]
    use crate::view::PyView;
    #[pymodule_export]
    use crate::view_stream::{PyViewReader, PyViewWriter};

    #[pymodule_export]
    const MAX_BOTS: usize = zipai_arena::MAX_BOTS;
    #[pymodule_export]
    const MAX_ROWS: usize = zipai_envs::MAX_ROWS;
    #[pymodule_export]
    const PAYOFF_UNIT: u32 = zipai_core::PAYOFF_UNIT;
    #[pymodule_export]
    const TENSOR_MAX: f32 = zipai_core::TENSOR_MAX;
    #[pymodule_export]
    const MAX_ITERATIONS: u32 = zipai_bots::MAX_ITERATIONS;
    #[pymodule_export]
    const WIN_UNIT: u32 = zipai_bots::WIN_UNIT;
    #[pymodule_export]
    const SCORE_UNIT: u32 = zipai_bots::SCORE_UNIT;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
