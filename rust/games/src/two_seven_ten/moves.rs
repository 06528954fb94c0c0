//! The moves' ids, which of them are legal, and why the others are not.

use std::sync::LazyLock;

use zipai_core::{Action, ActionSet, ActionTable, Card, Group, Reason, Verb, View};

use super::shapes::{self, SHAPES, Search, Shape};
use super::{Position, TwoSevenTen};
use crate::zi_pai::{Hand, KINDS, Phase, kinds};

const DRAW: u16 = 0;
const CLAIM: u16 = DRAW + 1;
const DISCARD: u16 = CLAIM + shapes::COUNT as u16;
const LAY: u16 = DISCARD + KINDS as u16 + 1;

pub(super) type Legal = ActionSet<5>;

pub(super) static ACTIONS: LazyLock<ActionTable> = LazyLock::new(|| {
    let each_shape = |verb| SHAPES.list.iter().map(move |shape| (verb, shape.group));
    let discards = kinds().chain([Card::WILD]).map(|card| (Verb::Discard, Group::new([card])));
    let draw = [(Verb::Draw, Group::default())].into_iter();
    draw.chain(each_shape(Verb::Claim)).chain(discards).chain(each_shape(Verb::Lay)).collect()
});

/// A move, with the index of its shape.
#[derive(Clone, Copy)]
pub enum Move {
    Draw,
    Claim(usize),
    Discard(Card),
    Lay(usize),
}

impl From<Action> for Move {
    #[inline(always)]
    fn from(Action(id): Action) -> Move {
        match id {
            DRAW => Move::Draw,
            CLAIM..DISCARD => Move::Claim((id - CLAIM).into()),
            DISCARD..LAY => Move::Discard(Card::zi_pai((id - DISCARD).into())),
            LAY.. => Move::Lay((id - LAY).into()),
        }
    }
}

impl TwoSevenTen {
    #[inline(always)]
    pub(super) fn moves(&self, position: &Position) -> Legal {
        let player = position.progress.player;
        let (hand, duis) = (position.hands[player], position.duis[player]);
        let discards = u64::from(hand.at_least(1).0);
        match (position.turn.phase, position.turn.offer) {
            (Phase::Take, None) => Legal::new(DRAW, 1),
            (Phase::Take, Some(offer)) => {
                let (cards, using) = (hand.with(offer), Some(offer));
                let search = Search { cards, duis, using, among: self.claimable() };
                let natural = Legal::new(DRAW, 1 | search.natural() << (CLAIM - DRAW));
                if cards.contains(Card::WILD) {
                    add_starred(natural, CLAIM, search)
                } else {
                    natural
                }
            }
            (Phase::Lay, _) => {
                let using = position.turn.drawn.filter(|_| !self.any_set);
                let search = Search { cards: hand, duis, using, among: u128::MAX };
                let sets = search.natural() << (LAY - DISCARD);
                let mut legal = Legal::new(DISCARD, sets);
                if hand.contains(Card::WILD) {
                    legal = add_starred(legal, LAY, search);
                }
                legal.with_if(!self.forced_sets | legal.is_empty(), discards)
            }
            (Phase::Discard, _) => Legal::new(DISCARD, discards.into()),
        }
    }

    #[inline(always)]
    pub(super) fn move_value(&self, chosen: Move) -> i32 {
        match chosen {
            Move::Claim(shape) => self.value(&SHAPES.list[shape], false),
            Move::Lay(shape) => {
                self.value(&SHAPES.list[shape], !SHAPES.list[shape].is_fourth_card())
            }
            Move::Draw | Move::Discard(_) => 0,
        }
    }

    pub(super) fn why_illegal(&self, view: &View<Self>, action: Action) -> Reason {
        let turn = &view.table.turn;
        if let Some(reason) = turn.out_of_order(ACTIONS[action].verb) {
            return reason;
        }
        let unplayable = |shape: &Shape, cards: Hand| {
            let face = shape.group.faces()[0];
            let lacks_dui =
                shape.is_fourth_card() && view.table.laid[view.seat].dui_of(face).is_none();
            missing(&shape.cards, &cards, &view.hand)
                .or_else(|| lacks_dui.then_some(Reason::NoDui { card: face }))
        };
        match (Move::from(action), turn.offer, turn.drawn) {
            (Move::Discard(card), ..) if !view.hand.contains(card) => Reason::NotHeld { card },
            (Move::Discard(_), ..) => Reason::MustLay,
            (Move::Lay(_), ..) if turn.phase == Phase::Discard => Reason::AlreadyLaid,
            (Move::Lay(shape), _, Some(drawn)) => {
                unplayable(&SHAPES.list[shape], view.hand).unwrap_or(Reason::MustUseDrawn { drawn })
            }
            (Move::Claim(shape), Some(offer), _) if SHAPES.list[shape].cards.contains(offer) => {
                unplayable(&SHAPES.list[shape], view.hand.with(offer))
                    .unwrap_or(Reason::ScoresNothing)
            }
            (_, Some(offer), _) => Reason::MustUseOffer { offer },
            _ => Reason::MustTake,
        }
    }
}

/// Adds the shapes that need the wild card, as moves of the verb whose ids start at `verb`.
#[inline(always)]
fn add_starred(mut legal: Legal, verb: u16, search: Search) -> Legal {
    search.starred(|shape| legal.insert(Action(verb + shape as u16)));
    legal
}

/// Finds the first `needed` card that is not `available`. The reason says how many the `hand` has.
fn missing(needed: &Hand, available: &Hand, hand: &Hand) -> Option<Reason> {
    let card = needed.iter().find(|&card| available.copies(card) < needed.copies(card))?;
    Some(Reason::lacking(card, hand.copies(card)))
}
