use crate::{Attempt, Reason, Refusal};

/// An error, worded for the person who caused it. Each variant is one Python exception.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Rules(String),
    #[error("{0}")]
    Card(String),
    /// Boxed to keep `Result` small, since every move returns one.
    #[error("{0}")]
    IllegalMove(Box<Refusal>),
    #[error("{0}")]
    Record(String),
}

impl Error {
    /// Adds the row of a vector environment to a refused move.
    pub fn in_row(mut self, row: usize) -> Error {
        if let Error::IllegalMove(refusal) = &mut self {
            refusal.row = Some(row);
        }
        self
    }
}

impl Reason {
    /// The error that refuses `attempt` for this reason.
    pub fn refuse(self, attempt: Attempt) -> Error {
        Error::IllegalMove(Box::new(Refusal { attempt, reason: self, row: None }))
    }
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The error for a position that the rules do not allow.
pub fn impossible<T>(reason: impl Into<String>) -> Result<T> {
    Err(Error::Rules(reason.into()))
}
