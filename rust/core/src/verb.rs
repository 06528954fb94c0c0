use serde::{Deserialize, Serialize};

/// The first word of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Verb {
    Play,
    Take,
    Draw,
    Claim,
    Lay,
    Discard,
    Pass,
    Win,
    Peng,
    Chi,
}

impl Verb {
    pub fn name(self) -> &'static str {
        match self {
            Verb::Play => "play",
            Verb::Take => "take",
            Verb::Draw => "draw",
            Verb::Claim => "claim",
            Verb::Lay => "lay",
            Verb::Discard => "discard",
            Verb::Pass => "pass",
            Verb::Win => "win",
            Verb::Peng => "peng",
            Verb::Chi => "chi",
        }
    }
}
