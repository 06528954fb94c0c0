//! The possible captures, and their points.

use zipai_core::{Card, Group, MeldKind, Set};

use super::{Cards, ChineseTen, DECK};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scoring {
    Standard,
    Red,
}

/// Twice the points of each captured card. Standard scoring counts pairs, but both cards of a pair
/// always have the same value, so one lookup table works for both scorings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Halves([u8; 64]);

impl Halves {
    pub fn new(scoring: Scoring, players: usize) -> Halves {
        let mut halves = [0; 64];
        for card in DECK {
            halves[card.index() as usize] = match scoring {
                Scoring::Standard => pair_points(card),
                Scoring::Red => 2 * red_points(card, players),
            };
        }
        Halves(halves)
    }
}

fn pair_points(card: Card) -> u8 {
    match card.rank() {
        10.. => 20,
        1 | 9 => 15,
        _ => 10,
    }
}

fn red_points(card: Card, players: usize) -> u8 {
    match (card.rank(), card.suit()) {
        (1, 'D' | 'H') => 20,
        (1, 'S') if players >= 3 => 30,
        (1, 'C') if players == 4 => 40,
        (rank @ 2..=8, 'D' | 'H') => rank as u8,
        (_, 'D' | 'H') => 10,
        _ => 0,
    }
}

impl ChineseTen {
    /// Whether all captures with the same ranks score the same, whatever their suits.
    #[inline(always)]
    pub fn scores_by_pairs(&self) -> bool {
        self.scoring == Scoring::Standard
    }

    /// The points for capturing these cards.
    #[inline(always)]
    pub fn points(&self, captured: impl IntoIterator<Item = Card>) -> i32 {
        let halves = |card: Card| u32::from(self.halves.0[card.index() as usize]);
        (captured.into_iter().map(halves).sum::<u32>() / 2) as i32
    }

    /// Whether `card` captures the other three of its rank at once. `matching` holds the cards on
    /// the table that it matches.
    #[inline(always)]
    pub fn sweeps(&self, card: Card, matching: Cards) -> bool {
        self.scoring == Scoring::Red
            && matching.count() == 3
            && Cards::from_iter([card]).matching(card).contains(card)
    }

    /// Whether `card` and the rest of its rank are all among these cards, and form one capture.
    pub(super) fn sweeps_among(&self, card: Card, mut cards: Cards) -> bool {
        cards.toggle(card);
        self.sweeps(card, cards.matching(card))
    }

    pub(super) fn captures_among(&self, cards: Cards) -> Vec<Set> {
        let mut groups = Vec::new();
        for card in cards.iter() {
            let partners = cards.matching(card).iter().filter(|&partner| partner > card);
            groups.extend(partners.clone().map(|partner| Group::new([card, partner])));
            if partners.count() == 3 && self.sweeps_among(card, cards) {
                groups.push(Group::new(cards.matching(card).iter()));
            }
        }
        let points = |group: &Group| self.points(group.faces().iter().copied());
        let capture = |group| Set { kind: MeldKind::Capture, points: points(&group), group };
        groups.into_iter().map(capture).collect()
    }
}
