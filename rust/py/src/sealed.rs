//! The bytes inside a pickled view, meld, split or event: postcard data, then a checksum.
//!
//! The checksum is keyed by the format, the kind of value and the game. So damaged bytes, and those
//! of a later format or another game, are refused before they are decoded.
//!
//! postcard stores fields and enum variants by position. A new variant at the end of an enum keeps
//! the format. Any other change to a stored type needs a new format:
//!
//! 1. Add a variant to `Format`, with a new key, and return it from `Format::written` for that kind.
//! 2. Keep the old layout as a struct that derives `Deserialize` and converts to the new type.
//! 3. Decode the old struct where the format is old, as `Sealed::decode_view` does.
//!
//! The samples in `tests/data/pickles` fail to load if a step is missing.

use serde::Serialize;
use serde::de::DeserializeOwned;
use siphasher::sip::SipHasher13;
use zipai_core::{SeenEvent, Setup, View};

/// The version of the bytes. It does not follow the version of the package.
#[derive(Clone, Copy)]
pub enum Format {
    V1,
    /// Views only. Paohuzi's table gained the dealer, the clues and the last payment.
    V2,
}

impl Format {
    /// The formats that can be read.
    const ALL: &[Format] = &[Format::V2, Format::V1];

    /// The format in which this kind of value is written.
    fn written(kind: &str) -> Format {
        if kind == "view" { Format::V2 } else { Format::V1 }
    }

    /// Part of the checksum's key, so it must never change.
    fn key(self) -> &'static str {
        match self {
            Format::V1 => "0.1.0",
            Format::V2 => "2",
        }
    }

    fn checksum(self, kind: &str, game: &str, data: &[u8]) -> [u8; 8] {
        let key = |text: &str| SipHasher13::new().hash(text.as_bytes());
        SipHasher13::new_with_keys(key(self.key()), key(kind) ^ key(game)).hash(data).to_le_bytes()
    }
}

/// Appends the data, with no checksum.
pub fn encode(value: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("plain data")
}

/// `game` is the game's `identity`, or empty for a value that does not depend on a game.
pub fn seal(kind: &str, game: &str, value: &impl Serialize) -> Vec<u8> {
    let mut bytes = encode(value, Vec::new());
    bytes.extend(Format::written(kind).checksum(kind, game, &bytes));
    bytes
}

/// Data whose checksum is right.
pub struct Sealed<'a> {
    format: Format,
    data: &'a [u8],
}

impl<'a> Sealed<'a> {
    /// Finds the format whose checksum matches.
    pub fn check(kind: &str, game: &str, bytes: &'a [u8]) -> Option<Self> {
        let (data, sum) = bytes.split_last_chunk()?;
        let format =
            *Format::ALL.iter().find(|format| format.checksum(kind, game, data) == *sum)?;
        Some(Sealed { format, data })
    }

    /// Data from `encode`, which another process of this same version has just written.
    pub fn unchecked(data: &'a [u8]) -> Self {
        Sealed { format: Format::written("view"), data }
    }

    pub fn decode<T: DeserializeOwned>(self) -> Option<T> {
        postcard::from_bytes(self.data).ok()
    }

    pub fn decode_view<G: Setup>(self, game: &G) -> Option<(View<G>, Vec<SeenEvent>)> {
        match self.format {
            Format::V1 => {
                game.decode_released(&mut postcard::Deserializer::from_bytes(self.data)).ok()
            }
            Format::V2 => self.decode(),
        }
    }
}
