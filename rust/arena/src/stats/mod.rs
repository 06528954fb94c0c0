//! The statistics that would be slow in Python. `docs/statistics.md` gives the methods.

mod analysis;
mod matrix;
mod ratings;
mod sequential;

pub use analysis::{Analysis, Sample};
pub use ratings::Ratings;
pub use sequential::{SequentialTest, Verdict};
