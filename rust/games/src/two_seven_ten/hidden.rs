//! Guesses the other seats' face-down sets.

use zipai_core::{Card, MeldKind, Pile, Result, Rng, Seat, View, impossible};

use super::TwoSevenTen;
use super::laid::{LaidSet, MAX_SETS};
use super::shapes::{SHAPES, Search, Shape};
use crate::zi_pai::{Hand, Kinds, PLAYERS, sets};

/// The limit on backtracking. Positions from real play need a few hundred steps at most.
const MAX_SETBACKS: u32 = 50_000;

/// Another seat's face-down set, and the shape that is guessed for it.
#[derive(Clone, Copy, Default)]
struct Slot {
    seat: Seat,
    index: u8,
    size: u8,
    shape: u8,
}

impl TwoSevenTen {
    /// Replaces each hidden set in the view with a possible one that keeps its owner below the
    /// target. Returns that view, and the cards that are still unseen.
    #[inline]
    pub(super) fn turn_up(&self, view: &View<Self>, rng: &mut Rng) -> Result<(View<Self>, Hand)> {
        let mut slots = Pile::<Slot, { PLAYERS * MAX_SETS }>::default();
        // Guess the kais first, because they have the fewest possibilities.
        for size in [4, 3] {
            for seat in Seat::all(PLAYERS) {
                for (index, &set) in (0..).zip(view.table.laid[seat].0.iter()) {
                    slots.push_if(
                        set == LaidSet::Hidden { size },
                        Slot { seat, index, size, shape: 0 },
                    );
                }
            }
        }
        let (mut open, mut unseen) = (*view, self.unseen(view));
        let (mut guessed, mut setbacks) = (0, 0);
        while let Some(slot) = slots.get_mut(guessed) {
            let room = self.target - 1 - open.scores[slot.seat];
            if let Some(shape) = self.guess(unseen, slot.size, room, rng) {
                slot.shape = shape;
                let shape = &SHAPES.list[usize::from(shape)];
                unseen = unseen.without_all(&shape.cards);
                open.scores[slot.seat] += self.value(shape, true);
                guessed += 1;
                continue;
            }
            setbacks += 1;
            if guessed == 0 || setbacks > MAX_SETBACKS {
                return impossible(
                    "the unseen cards cannot make the others' face-down sets and leave them short of the target",
                );
            }
            let stuck = guessed;
            // Backtrack: undo one random guess, and sometimes more.
            loop {
                slots.swap(rng.below(guessed as u32) as usize, guessed - 1);
                guessed -= 1;
                let shape = &SHAPES.list[usize::from(slots[guessed].shape)];
                unseen = shape.cards.iter().fold(unseen, Hand::with);
                open.scores[slots[guessed].seat] -= self.value(shape, true);
                if guessed == 0 || rng.below(2) == 0 {
                    break;
                }
            }
            // The set that failed is guessed next.
            slots.swap(guessed, stuck);
        }
        for &Slot { seat, index, shape, .. } in slots.iter() {
            open.table.laid[seat].0[usize::from(index)] = LaidSet::Known { shape, face_down: true };
        }
        Ok((open, unseen))
    }

    /// A random set of this size from `cards` that is worth at most `room` points.
    #[inline]
    fn guess(&self, cards: Hand, size: u8, room: i32, rng: &mut Rng) -> Option<u8> {
        let among = if size == 4 { sets::KAIS } else { !sets::KAIS };
        let search = Search { cards, duis: Kinds::NONE, using: None, among };
        let (mut found, mut total) = (Pile::<(u8, u32), { super::shapes::COUNT }>::default(), 0);
        let mut add = |index: usize| {
            let shape = &SHAPES.list[index];
            if self.value(shape, true) <= room {
                total += self.likelihood(shape, &cards);
                found.push((index as u8, total));
            }
        };
        sets::indices(search.natural()).for_each(&mut add);
        if cards.contains(Card::WILD) {
            search.starred(add);
        }
        let chosen = rng.below(total);
        found.get(found.partition_point(|&(_, below)| below <= chosen)).map(|&(index, _)| index)
    }

    /// The set's weight: the number of ways to make it from `cards`, times how much players like to
    /// lay this kind of set.
    #[inline]
    fn likelihood(&self, shape: &Shape, cards: &Hand) -> u32 {
        const CHOOSE: [[u32; 5]; 5] =
            [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0], [1, 4, 6, 4, 1]];
        let kinds = shape.cards.at_least(1).iter();
        let ways: u32 =
            kinds.map(|card| CHOOSE[cards.copies(card)][shape.cards.copies(card)]).product();
        let liking = match shape.kind {
            MeldKind::Dui => 4,
            _ if self.value(shape, false) > 0 => 3,
            _ => 1,
        };
        ways * liking
    }
}
