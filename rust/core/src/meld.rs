use std::fmt;

use serde::{Deserialize, Serialize};

use crate::words::join;
use crate::{Card, Pile};

pub(crate) const LARGEST_SET: usize = 4;

/// The cards of a move or a set. A card's *face* is the card that it counts as: the wild card is
/// stored as the card that it stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Group {
    faces: Pile<Card, LARGEST_SET>,
    wild_at: Option<u8>,
}

impl Group {
    /// At most four cards, in any order.
    pub fn new(faces: impl IntoIterator<Item = Card>) -> Group {
        let mut faces: Pile<Card, LARGEST_SET> = faces.into_iter().collect();
        faces.sort_unstable();
        Group { faces, wild_at: None }
    }

    /// The same group, with the wild card in place of the last copy of `face`.
    pub fn starring(self, face: Card) -> Group {
        let wild_at = self.faces.iter().rposition(|&card| card == face);
        Group { wild_at: wild_at.map(|place| place as u8), ..self }
    }

    #[inline]
    pub fn faces(&self) -> &[Card] {
        &self.faces
    }

    /// What the wild card stands for, if it is in the group.
    #[inline]
    pub fn starred(&self) -> Option<Card> {
        self.wild_at.map(|place| self.faces[usize::from(place)])
    }

    /// The physical cards, in the order of their faces.
    #[inline]
    pub fn cards(&self) -> Pile<Card, LARGEST_SET> {
        let mut cards = self.faces;
        if let Some(place) = self.wild_at {
            cards[usize::from(place)] = Card::WILD;
        }
        cards
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let star = |place| if self.wild_at == Some(place) { "*" } else { "" };
        let cards = (0..).zip(self.faces()).map(|(place, face)| format!("{}{face}", star(place)));
        f.write_str(&join(cards, " "))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum MeldKind {
    Capture,
    Dui,
    Kai,
    TwoSevenTen,
    Chi,
    Pure,
    Mixed,
    Peng,
    Kan,
    Wei,
    Pao,
    Ti,
    Pair,
}

impl MeldKind {
    pub fn name(self) -> &'static str {
        match self {
            MeldKind::Capture => "capture",
            MeldKind::Dui => "dui",
            MeldKind::Kai => "kai",
            MeldKind::TwoSevenTen => "2-7-10",
            MeldKind::Chi => "chi",
            MeldKind::Pure => "pure",
            MeldKind::Mixed => "mixed",
            MeldKind::Peng => "peng",
            MeldKind::Kan => "kan",
            MeldKind::Wei => "wei",
            MeldKind::Pao => "pao",
            MeldKind::Ti => "ti",
            MeldKind::Pair => "pair",
        }
    }
}

/// A capture, set or pair, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Set {
    pub kind: MeldKind,
    pub group: Group,
    pub points: i32,
}

/// A set on the table, as one seat sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Meld {
    FaceUp(Set),
    /// Face down, but known to the viewer.
    FaceDown(Set),
    Hidden {
        size: u8,
    },
}

impl Meld {
    pub fn set(&self) -> Option<&Set> {
        match self {
            Meld::FaceUp(set) | Meld::FaceDown(set) => Some(set),
            Meld::Hidden { .. } => None,
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Meld::FaceUp(set) | Meld::FaceDown(set) => set.group.faces().len(),
            Meld::Hidden { size } => usize::from(*size),
        }
    }

    pub fn face_down(&self) -> bool {
        !matches!(self, Meld::FaceUp(_))
    }
}

/// `[s2 s7 s10]` face up, `(s2 s7 s10)` face down, `(? ? ?)` hidden.
impl fmt::Display for Meld {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Meld::FaceUp(set) => write!(f, "[{}]", set.group),
            Meld::FaceDown(set) => write!(f, "({})", set.group),
            Meld::Hidden { .. } => write!(f, "({})", join(vec!["?"; self.size()], " ")),
        }
    }
}
