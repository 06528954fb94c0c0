//! The numbered list of shapes, with their values. A shape is anything that can be laid or claimed.

use std::sync::LazyLock;

use zipai_core::{Card, Group, MeldKind, Set};

use super::TwoSevenTen;
use crate::zi_pai::{Hand, KINDS, Kinds, is_big, kinds, sets};

const FACE_DOWN_BONUS: i32 = 3;

/// The number of *natural* shapes, which have no wild card: the sets, then each kind's fourth card.
const NATURAL: usize = sets::COUNT + KINDS as usize;
/// The number of all shapes: the natural ones, then each of them with the wild card in place of
/// each of its distinct cards.
pub(super) const COUNT: usize = NATURAL + 154;

/// A set, or a single card that is added to a dui.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    /// For a single card, the kai that it makes.
    pub kind: MeldKind,
    pub group: Group,
    /// The physical cards.
    pub cards: Hand,
    /// Points face up, without and with the option `one_two_three`.
    face_up: [i32; 2],
}

impl Shape {
    fn new(kind: MeldKind, group: Group) -> Shape {
        let lowest = group.faces()[0];
        let points = |kind| TwoSevenTen::points(kind, lowest, false);
        let one_two_three = group.faces().iter().map(|card| card.rank()).eq([1, 2, 3]);
        let face_up =
            [points(kind), points(if one_two_three { MeldKind::TwoSevenTen } else { kind })];
        Shape { kind, group, cards: group.cards().iter().copied().collect(), face_up }
    }

    #[inline(always)]
    pub fn is_fourth_card(&self) -> bool {
        self.group.faces().len() == 1
    }
}

pub(super) struct Shapes {
    pub list: [Shape; COUNT],
    /// For each card, the natural shapes that hold it.
    using: [u128; 64],
    /// The natural shapes that are worth points, without and with `one_two_three`.
    scoring: [u128; 2],
    /// For each natural shape and each card in it, the shape where the wild stands for that card.
    starring: [[u8; KINDS as usize]; NATURAL],
}

pub(super) static SHAPES: LazyLock<Shapes> = LazyLock::new(|| {
    let fourth_cards = kinds().map(|card| (MeldKind::Kai, Group::new([card])));
    let mut list: Vec<_> =
        sets::all().chain(fourth_cards).map(|(kind, group)| Shape::new(kind, group)).collect();
    let mut using = [0; 64];
    let mut scoring = [0; 2];
    let mut starring = [[0; KINDS as usize]; NATURAL];
    for (index, starred) in starring.iter_mut().enumerate() {
        let Shape { kind, group, cards, face_up } = list[index];
        for (mask, points) in scoring.iter_mut().zip(face_up) {
            *mask |= u128::from(points > 0) << index;
        }
        for card in cards.at_least(1).iter() {
            using[card.index() as usize] |= 1 << index;
            starred[card.index() as usize] = list.len() as u8;
            list.push(Shape::new(kind, group.starring(card)));
        }
    }
    Shapes { list: list.try_into().expect("COUNT shapes"), using, scoring, starring }
});

/// A search for the shapes that some cards can make.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub cards: Hand,
    /// The kinds to which a fourth card can be added.
    pub duis: Kinds,
    /// A physical card that the shape must hold.
    pub using: Option<Card>,
    /// The natural shapes to consider.
    pub among: u128,
}

impl Search {
    /// A bit for each shape found without the wild card.
    #[inline(always)]
    pub fn natural(&self) -> u128 {
        let using = self.using.map_or(u128::MAX, |card| SHAPES.using[card.index() as usize]);
        self.find(&self.cards) & using
    }

    /// Calls `found` with the index of each shape that needs the wild card. `cards` must contain
    /// it.
    #[inline(never)]
    pub fn starred(&self, mut found: impl FnMut(usize)) {
        for face in kinds() {
            let natural = self.find(&self.cards.with(face)) & SHAPES.using[face.index() as usize];
            for index in sets::indices(natural) {
                let index = usize::from(SHAPES.starring[index][face.index() as usize]);
                if self.using.is_none_or(|card| SHAPES.list[index].cards.contains(card)) {
                    found(index);
                }
            }
        }
    }

    #[inline(always)]
    fn find(&self, cards: &Hand) -> u128 {
        let fourth_cards = cards.at_least(1) & self.duis;
        (sets::find(cards) | u128::from(fourth_cards.0) << sets::COUNT) & self.among
    }
}

/// The index of the kai made from a dui and a fourth card. Either may hold the wild card.
pub(super) fn kai_of(dui: &Shape, fourth: &Shape) -> usize {
    let card = dui.group.faces()[0].index() as usize;
    let kai = sets::KAI as usize + card;
    let wild = dui.cards.contains(Card::WILD) || fourth.cards.contains(Card::WILD);
    if wild { SHAPES.starring[kai][card].into() } else { kai }
}

impl TwoSevenTen {
    /// The value of a set of this kind, in this card's suit.
    #[inline(always)]
    pub fn points(kind: MeldKind, card: Card, face_down: bool) -> i32 {
        let (small, big) = match kind {
            MeldKind::Dui => (1, 3),
            MeldKind::Kai => (6, 9),
            MeldKind::TwoSevenTen => (3, 6),
            _ => return 0,
        };
        (if is_big(card) { big } else { small }) + FACE_DOWN_BONUS * i32::from(face_down)
    }

    #[inline(always)]
    pub(super) fn value(&self, shape: &Shape, face_down: bool) -> i32 {
        let face_up = shape.face_up[usize::from(self.one_two_three)];
        face_up + FACE_DOWN_BONUS * i32::from(face_down & (face_up > 0))
    }

    pub(super) fn set(&self, shape: &Shape, face_down: bool) -> Set {
        Set { kind: shape.kind, group: shape.group, points: self.value(shape, face_down) }
    }

    /// The natural shapes for which a discard may be claimed.
    #[inline(always)]
    pub(super) fn claimable(&self) -> u128 {
        if self.claim_any_set { u128::MAX } else { SHAPES.scoring[usize::from(self.one_two_three)] }
    }

    pub(super) fn sets_among(&self, cards: Hand) -> Vec<Set> {
        let search = Search { cards, duis: Kinds::NONE, using: None, among: u128::MAX };
        let mut found: Vec<_> = sets::indices(search.natural()).collect();
        if cards.contains(Card::WILD) {
            search.starred(|index| found.push(index));
            found.sort_unstable();
        }
        found.into_iter().map(|index| self.set(&SHAPES.list[index], false)).collect()
    }
}
