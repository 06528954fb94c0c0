//! The sets in front of one seat, and what the others see of them.

use std::hint::select_unpredictable;

use serde::{Deserialize, Serialize};
use zipai_core::{Card, Meld, MeldKind, Pile};

use super::TwoSevenTen;
use super::shapes::SHAPES;
use crate::zi_pai::Kinds;

/// A turn that makes a set shrinks the hand by at least two cards, and a hand starts with twenty.
pub(super) const MAX_SETS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum LaidSet {
    Known { shape: u8, face_down: bool },
    Hidden { size: u8 },
}

impl Default for LaidSet {
    fn default() -> Self {
        LaidSet::Hidden { size: 0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Laid(pub(super) Pile<LaidSet, MAX_SETS>);

impl Laid {
    /// `(index, shape, face_down)` for each set that is not hidden.
    #[inline]
    pub(super) fn known(&self) -> impl Iterator<Item = (usize, usize, bool)> {
        self.0.iter().enumerate().filter_map(|(index, set)| match *set {
            LaidSet::Known { shape, face_down } => Some((index, shape.into(), face_down)),
            LaidSet::Hidden { .. } => None,
        })
    }

    /// The kinds of the duis that are not hidden.
    #[inline(always)]
    pub fn duis(&self) -> Kinds {
        let shapes = self.known().map(|(_, shape, _)| &SHAPES.list[shape]);
        shapes.filter(|shape| shape.kind == MeldKind::Dui).map(|dui| dui.group.faces()[0]).collect()
    }

    /// The dui of this card, in the same form as [`Laid::known`].
    pub(super) fn dui_of(&self, card: Card) -> Option<(usize, usize, bool)> {
        self.known().find(|&(_, shape, _)| {
            let shape = &SHAPES.list[shape];
            shape.kind == MeldKind::Dui && shape.group.faces()[0] == card
        })
    }

    /// These sets as the other seats see them.
    #[inline(always)]
    pub(super) fn concealed(&self) -> Laid {
        let mut laid = *self;
        for set in laid.0.iter_mut() {
            if let LaidSet::Known { shape, face_down } = *set {
                let size = SHAPES.list[usize::from(shape)].group.faces().len() as u8;
                *set = select_unpredictable(face_down, LaidSet::Hidden { size }, *set);
            }
        }
        laid
    }
}

impl TwoSevenTen {
    pub fn melds(&self, laid: &Laid) -> Vec<Meld> {
        let meld = |set: &LaidSet| match *set {
            LaidSet::Known { shape, face_down } => {
                let set = self.set(&SHAPES.list[usize::from(shape)], face_down);
                if face_down { Meld::FaceDown(set) } else { Meld::FaceUp(set) }
            }
            LaidSet::Hidden { size } => Meld::Hidden { size },
        };
        laid.0.iter().map(meld).collect()
    }
}
