//! The statistics that would be slow in Python. `docs/reference/statistics.md` gives the methods.

mod analysis;
mod blend;
mod matrix;
mod ratings;
mod sequential;

pub use analysis::{Analysis, Sample};
pub(crate) use blend::Blend;
pub use ratings::Ratings;
pub use sequential::{SequentialTest, Verdict};
