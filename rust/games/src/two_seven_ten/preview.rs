//! Computes the effect of a move from a view, for bots.

use zipai_core::{Action, Card, MeldKind, View};

use super::shapes::{SHAPES, kai_of};
use super::{Move, TwoSevenTen};
use crate::zi_pai::Hand;

/// What laying or claiming a set would do.
pub struct Preview {
    pub hand: Hand,
    /// The change in the score.
    pub points: i32,
    /// The card of the dui that it makes, if it makes one.
    pub dui: Option<Card>,
}

impl TwoSevenTen {
    /// The effect of a move, which must be legal.
    #[inline(always)]
    pub fn preview(&self, view: &View<Self>, action: Action) -> Preview {
        let (shape, hand, laying) = match (action.into(), view.table.turn.offer) {
            (Move::Claim(shape), Some(offer)) => {
                (&SHAPES.list[shape], view.hand.with(offer), false)
            }
            (Move::Lay(shape), _) => (&SHAPES.list[shape], view.hand, true),
            _ => return Preview { hand: view.hand, points: 0, dui: None },
        };
        let card = shape.group.faces()[0];
        let grown =
            shape.is_fourth_card().then(|| view.table.laid[view.seat].dui_of(card)).flatten();
        let points = grown.map_or(self.value(shape, laying), |(_, dui, was_down)| {
            let dui = &SHAPES.list[dui];
            self.value(&SHAPES.list[kai_of(dui, shape)], was_down && laying)
                - self.value(dui, was_down)
        });
        let dui = (shape.kind == MeldKind::Dui).then_some(card);
        Preview { hand: hand.without_all(&shape.cards), points, dui }
    }

    /// The sets of three different cards that score.
    #[inline(always)]
    pub fn scoring_runs(&self) -> &'static [[Card; 3]] {
        const fn run([low, middle, high]: [u32; 3]) -> [Card; 3] {
            [Card::zi_pai(low - 1), Card::zi_pai(middle - 1), Card::zi_pai(high - 1)]
        }
        const RUNS: [[Card; 3]; 4] =
            [run([2, 7, 10]), run([12, 17, 20]), run([1, 2, 3]), run([11, 12, 13])];
        if self.one_two_three { &RUNS } else { &RUNS[..2] }
    }

    pub fn target(&self) -> i32 {
        self.target
    }

    pub fn max_deals(&self) -> u16 {
        self.max_deals
    }

    #[inline(always)]
    pub fn any_set(&self) -> bool {
        self.any_set
    }
}
