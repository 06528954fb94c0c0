//! Trains `master`'s networks by self-play, and measures the built-ins' strength. It is not part of
//! the Python package. `docs/development/built-ins.md` gives the method.

mod lessons;
mod model;
mod self_play;
mod trainer;
pub mod trial;

pub use lessons::{Lesson, Recipe, table};
pub use trainer::Trainer;
