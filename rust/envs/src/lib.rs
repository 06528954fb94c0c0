//! Many games stepped at once, for reinforcement learning. Each row's games depend only on the
//! seed, the row's number and its own moves, so threads cannot change a result.

mod row;
mod step;
mod threads;
mod vector;

pub use step::Step;
pub use vector::{AnyVector, MAX_ROWS, Saved, Vector};
