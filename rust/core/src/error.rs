/// A refusal, worded for the person who caused it. Each variant is one Python exception.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Rules(String),
    #[error("{0}")]
    Card(String),
    #[error("{0}")]
    IllegalMove(String),
    #[error("{0}")]
    Record(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;
