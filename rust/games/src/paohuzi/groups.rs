//! The kinds of group, their points, and the list of groups in front of a seat.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use zipai_core::{Card, Group, Meld, MeldKind, Pile, Set, bits};

use crate::zi_pai::{Hand, KINDS, Kinds, is_big, sets};

/// The groups in a complete hand, its pair included.
pub const GROUPS: u32 = 7;

/// 2, 7 and 10 in both suits.
pub const RED: Kinds = Kinds(0b10_0100_0010 * (1 + (1 << 10)));

/// What a group that scores is worth: `[small, big]`.
pub(super) const PENG_POINTS: [u32; 2] = [1, 3];
pub(super) const CHI_POINTS: [u32; 2] = [3, 6];
const KAN_POINTS: [u32; 2] = [3, 6];
const PAO_POINTS: [u32; 2] = [6, 9];
const TI_POINTS: [u32; 2] = [9, 12];

/// One of the 38 chis, by its index among the chis in the list of Zi Pai sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Chi(pub(super) u8);

struct Shape {
    group: Group,
    cards: Hand,
    points: u32,
    reds: u32,
    bigs: u32,
}

struct Shapes {
    list: Vec<Shape>,
    /// For each card, the chis that hold it.
    using: [u64; KINDS as usize],
    neighbours: [Kinds; KINDS as usize],
    scoring: u64,
}

static SHAPES: LazyLock<Shapes> = LazyLock::new(|| {
    let shape = |(kind, group): (MeldKind, Group)| {
        let faces = group.faces();
        let scores =
            kind == MeldKind::TwoSevenTen || faces.iter().map(|card| card.rank()).eq(1..=3);
        let points = u32::from(scores) * CHI_POINTS[usize::from(is_big(faces[0]))];
        let cards: Hand = faces.iter().copied().collect();
        Shape {
            group,
            cards,
            points,
            reds: cards.size_among(RED),
            bigs: cards.size_among(Kinds::BIG),
        }
    };
    let list: Vec<_> = sets::all().skip(sets::MIXED as usize).map(shape).collect();
    let using = std::array::from_fn(|kind| {
        let holds = |shape: &Shape| u64::from(shape.cards.contains(Card::zi_pai(kind as u32)));
        list.iter().enumerate().map(|(index, shape)| holds(shape) << index).sum()
    });
    let neighbours = using.map(|chis| {
        bits(chis).fold(Kinds::NONE, |kinds, chi| kinds | list[chi as usize].cards.at_least(1))
    });
    let scoring =
        list.iter().enumerate().map(|(index, shape)| u64::from(shape.points > 0) << index).sum();
    Shapes { list, using, neighbours, scoring }
});

/// The cards that are in some chi with this one, itself included.
#[inline(always)]
pub fn neighbours(card: Card) -> Kinds {
    SHAPES.neighbours[card.index() as usize]
}

impl Chi {
    pub const COUNT: usize = sets::COUNT - sets::MIXED as usize;

    pub fn all() -> impl Iterator<Item = Chi> {
        (0..Chi::COUNT as u8).map(Chi)
    }

    /// A bit for each chi that can be made of these cards.
    #[inline(always)]
    pub fn among(cards: &Hand) -> u64 {
        (sets::find(cards) >> sets::MIXED) as u64
    }

    /// A bit for each chi that holds this card.
    #[inline(always)]
    pub fn using(card: Card) -> u64 {
        SHAPES.using[card.index() as usize]
    }

    /// A bit for each chi that has points.
    #[inline(always)]
    pub fn scoring() -> u64 {
        SHAPES.scoring
    }

    #[inline(always)]
    pub fn each(found: u64) -> impl Iterator<Item = Chi> + Clone {
        bits(found).map(|bit| Chi(bit as u8))
    }

    #[inline(always)]
    pub fn bit(self) -> u64 {
        1 << self.0
    }

    #[inline(always)]
    pub fn cards(self) -> &'static Hand {
        &SHAPES.list[usize::from(self.0)].cards
    }

    #[inline(always)]
    pub fn points(self) -> u32 {
        SHAPES.list[usize::from(self.0)].points
    }

    #[inline(always)]
    pub(super) fn group(self) -> Group {
        SHAPES.list[usize::from(self.0)].group
    }
}

/// A finished group, or the pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Made {
    Chi(Chi),
    Peng(Card),
    Kan(Card),
    Wei(Card),
    /// A wei whose holder had passed a peng of the card.
    ShownWei(Card),
    Pao(Card),
    Ti(Card),
    Pair(Card),
    /// Another seat's wei.
    #[default]
    Hidden,
}

impl Made {
    /// The card of a group of identical cards.
    #[inline(always)]
    pub fn card(self) -> Option<Card> {
        use Made::*;
        match self {
            Peng(card) | Kan(card) | Wei(card) | ShownWei(card) | Pao(card) | Ti(card)
            | Pair(card) => Some(card),
            Chi(_) | Hidden => None,
        }
    }

    #[inline(always)]
    pub fn size(self) -> u32 {
        match self {
            Made::Pair(_) => 2,
            Made::Pao(_) | Made::Ti(_) => 4,
            _ => 3,
        }
    }

    /// The group's cards. Empty if the group is hidden.
    #[inline(always)]
    pub fn cards(self) -> Hand {
        match (self, self.card()) {
            (Made::Chi(chi), _) => *chi.cards(),
            (_, Some(card)) => Hand::alike(Kinds::only(card), self.size()),
            _ => Hand::default(),
        }
    }

    #[inline(always)]
    pub fn points(self) -> u32 {
        let (points, card) = match self {
            Made::Chi(chi) => return chi.points(),
            Made::Peng(card) => (PENG_POINTS, card),
            Made::Kan(card) | Made::Wei(card) | Made::ShownWei(card) => (KAN_POINTS, card),
            Made::Pao(card) => (PAO_POINTS, card),
            Made::Ti(card) => (TI_POINTS, card),
            Made::Pair(_) | Made::Hidden => return 0,
        };
        points[usize::from(card.index() >= KINDS / 2)]
    }

    #[inline(always)]
    pub fn reds(self) -> u32 {
        match (self, self.card()) {
            (Made::Chi(Chi(index)), _) => SHAPES.list[usize::from(index)].reds,
            (_, card) => self.size() * u32::from(card.is_some_and(|card| RED.contains(card))),
        }
    }

    #[inline(always)]
    pub fn bigs(self) -> u32 {
        match (self, self.card()) {
            (Made::Chi(Chi(index)), _) => SHAPES.list[usize::from(index)].bigs,
            (_, card) => self.size() * u32::from(card.is_some_and(is_big)),
        }
    }

    /// As [`Made::cards`], in order.
    #[inline]
    pub(super) fn group(self) -> Group {
        match self {
            Made::Chi(chi) => chi.group(),
            _ => Group::new(self.card().into_iter().cycle().take(self.size() as usize)),
        }
    }

    pub fn kind(self) -> MeldKind {
        match self {
            Made::Chi(_) => MeldKind::Chi,
            Made::Peng(_) => MeldKind::Peng,
            Made::Kan(_) => MeldKind::Kan,
            Made::Wei(_) | Made::ShownWei(_) | Made::Hidden => MeldKind::Wei,
            Made::Pao(_) => MeldKind::Pao,
            Made::Ti(_) => MeldKind::Ti,
            Made::Pair(_) => MeldKind::Pair,
        }
    }

    pub(super) fn set(self) -> Set {
        Set { kind: self.kind(), group: self.group(), points: self.points() as i32 }
    }

    pub fn meld(self) -> Meld {
        match self {
            Made::Hidden => Meld::Hidden { size: 3 },
            Made::Kan(_) | Made::Wei(_) => Meld::FaceDown(self.set()),
            _ => Meld::FaceUp(self.set()),
        }
    }

    /// Every group and pair that these cards can make. Three or four identical cards count as a
    /// peng or a pao.
    pub(super) fn among(cards: Hand) -> impl Iterator<Item = Made> {
        let alike = move |copies, made: fn(Card) -> Made| cards.at_least(copies).iter().map(made);
        let chis = Chi::each(Chi::among(&cards)).map(Made::Chi);
        alike(3, Made::Peng).chain(alike(4, Made::Pao)).chain(chis).chain(alike(2, Made::Pair))
    }
}

/// The groups on the table in front of one seat, oldest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Laid(pub Pile<Made, { GROUPS as usize }>);

impl Laid {
    /// Lays a group and returns its index. A quad replaces the group of three that it grew from.
    #[inline(always)]
    pub(super) fn put(&mut self, made: Made) -> usize {
        let grown = |old: &Made| made.size() == 4 && old.card() == made.card();
        if let Some(index) = self.0.iter().position(grown) {
            self.0[index] = made;
            return index;
        }
        self.0.push(made);
        self.0.len() - 1
    }

    /// How many of these groups cannot have been dealt, which is all but the tis.
    pub(super) fn surely_played(&self) -> u8 {
        self.0.iter().filter(|made| !matches!(made, Made::Ti(_))).count() as u8
    }

    /// These groups as the other seats see them.
    #[inline(always)]
    pub(super) fn concealed(&self) -> Laid {
        Laid(self.0.map(|made| if let Made::Wei(_) = made { Made::Hidden } else { made }))
    }

    /// The cards of the groups that are not hidden.
    #[inline(always)]
    pub(super) fn cards(&self) -> Hand {
        self.0.iter().fold(Hand::default(), |cards, made| cards.with_all(&made.cards()))
    }

    pub fn melds(&self) -> Vec<Meld> {
        self.0.iter().map(|made| made.meld()).collect()
    }
}
