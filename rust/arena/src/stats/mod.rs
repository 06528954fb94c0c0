//! The statistics that would be slow in Python. `docs/statistics.md` gives the methods.

mod matrix;
mod ratings;
mod sequential;
mod survey;

pub use ratings::Ratings;
pub use sequential::{Duel, Verdict};
pub use survey::{Sample, Survey};
