//! The moves' ids, which of them are legal, and why the others are not.

use std::sync::LazyLock;

use zipai_core::{Action, ActionSet, ActionTable, Card, Group, Reason, Verb, View};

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

pub(super) fn why_illegal(view: &View<ChineseTen>, action: Action) -> Reason {
    let table = view.table.cards;
    match (Move::from(action), view.table.pending) {
        (Move::Play(card), None) => Reason::NotHeld { card },
        (Move::Play(_), Some(pending)) => {
            Reason::MustCapture { pending, matches: table.matching(pending).iter().collect() }
        }
        (Move::Take(_), None) => Reason::NothingPending,
        (Move::Take(card), Some(pending)) if table.contains(card) => {
            Reason::NoMatch { card, pending }
        }
        (Move::Take(card), Some(_)) => Reason::NotOnTable { card },
    }
}
