//! The moves' ids, which of them are legal, and why the others are not.

use std::sync::LazyLock;

use zipai_core::words::join;
use zipai_core::{Action, ActionSet, ActionTable, Card, Group, Verb, View};

use super::{ChineseTen, DECK, Position};

const PLAY: u16 = 0;
const TAKE: u16 = DECK.len() as u16;

pub(super) static ACTIONS: LazyLock<ActionTable> = LazyLock::new(|| {
    let each_card = |verb| DECK.map(|card| (verb, Group::new([card])));
    [Verb::Play, Verb::Take].into_iter().flat_map(each_card).collect()
});

#[derive(Clone, Copy)]
pub enum Move {
    Play(Card),
    Take(Card),
}

impl From<Action> for Move {
    #[inline(always)]
    fn from(Action(id): Action) -> Move {
        match id {
            ..TAKE => Move::Play(Card::french((id - PLAY).into())),
            TAKE.. => Move::Take(Card::french((id - TAKE).into())),
        }
    }
}

#[inline(always)]
pub(super) fn legal(position: &Position) -> ActionSet<1> {
    match position.table.pending {
        Some(card) => ActionSet::new(TAKE, position.table.cards.matching(card).0.into()),
        None => ActionSet::new(PLAY, position.hands[position.progress.player].0.into()),
    }
}

pub(super) fn explain(view: &View<ChineseTen>, action: Action) -> String {
    let table = view.table.cards;
    match (Move::from(action), view.table.pending) {
        (Move::Play(card), None) => format!("you hold no {card}"),
        (Move::Play(_), Some(pending)) => {
            let choices = join(table.matching(pending).iter(), " or ");
            format!("first choose what {pending} captures: take {choices}")
        }
        (Move::Take(_), None) => "no card is waiting to capture; play one from your hand".into(),
        (Move::Take(card), Some(pending)) if table.contains(card) => {
            format!("{card} does not match {pending}")
        }
        (Move::Take(card), Some(_)) => format!("{card} is not on the table"),
    }
}
