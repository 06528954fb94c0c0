//! Turns stored games into rows of tables and into training data, a piece at a time.

mod csv;
mod games;
mod json;
mod moves;

pub use csv::csv_lines;
pub use games::{GameRow, StoredGame, StoredGames, Wanted};
pub use json::JsonLines;
pub use moves::{AnyReplay, DecisionRows, MoveRow, Replay};
