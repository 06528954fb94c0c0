//! What a card game is, for every game in zipai.
//!
//! A game implements [`Game`] over a small `Copy` position. The rest is generic: [`State`] adds
//! the seed, history and events, and [`View`] is what one seat may know.

mod action;
mod card;
pub mod cpu;
mod deck;
mod description;
mod error;
mod event;
mod game;
mod meld;
mod moves;
mod options;
mod picture;
mod pile;
mod record;
mod refusal;
mod rng;
mod seat;
mod setup;
mod split;
mod state;
mod tensor;
pub mod text;
mod view;
pub mod words;
mod written;

pub use action::{Action, ActionSpec, ActionTable, Verb};
pub use card::Card;
pub use deck::{Stock, check_cards};
pub use description::{Description, DescriptionReader, ViewParts, impossible};
pub use error::{Error, Result};
pub use event::{Audience, Event, EventKind, EventLog, SeenEvent};
pub use game::{About, Driver, Game, Progress, Seeded};
pub use meld::{Group, Meld, MeldKind, Set};
pub use moves::{ActionSet, Moves, bits};
pub use options::{Allowed, OptionReader, OptionSpec, OptionValue, Options, Rules};
pub use pile::Pile;
pub use record::{MAX_DECKS, Record, damaged, read_rules};
pub use refusal::{Attempt, Detail, Reason, Refusal};
pub use rng::{Rng, Stream};
pub use seat::{MAX_SEATS, PAYOFF_UNIT, PerSeat, Seat, Seats};
pub use setup::{COMMON_ATTRIBUTES, Setup};
pub use split::{Out, Reckoning, Split};
pub use state::State;
pub use tensor::{Layout, TENSOR_MAX, Tensor, add_bits};
pub use view::{Field, TableField, View};
pub use written::WrittenMeld;
