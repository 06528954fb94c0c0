//! The moves' ids, which of them are legal, and why the others are not.

use std::sync::LazyLock;

use zipai_core::words::number;
use zipai_core::{Action, ActionSet, ActionTable, Card, Group, Verb, View};

use super::{Chi, Holding, Paohuzi, Phase};
use crate::zi_pai::{Hand, KINDS, kinds};

// Every answer to an offer lies within one word of the first id.
const PASS: u16 = 0;
const WIN: u16 = PASS + 1;
const PENG: u16 = WIN + 1;
const CHI: u16 = PENG + KINDS as u16;
const DISCARD: u16 = CHI + Chi::COUNT as u16;

pub(super) type Legal = ActionSet<1>;

pub(super) static ACTIONS: LazyLock<ActionTable> = LazyLock::new(|| {
    let bare = [Verb::Pass, Verb::Win].into_iter().map(|verb| (verb, Group::default()));
    let each_kind = |verb| kinds().map(move |card| (verb, Group::new([card])));
    let chis = Chi::all().map(|chi| (Verb::Chi, chi.group()));
    bare.chain(each_kind(Verb::Peng)).chain(chis).chain(each_kind(Verb::Discard)).collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Pass,
    Win,
    Peng(Card),
    Chi(Chi),
    Discard(Card),
}

impl From<Action> for Move {
    #[inline(always)]
    fn from(Action(id): Action) -> Move {
        match id {
            PASS => Move::Pass,
            WIN => Move::Win,
            PENG..CHI => Move::Peng(Card::zi_pai((id - PENG).into())),
            CHI..DISCARD => Move::Chi(Chi((id - CHI) as u8)),
            DISCARD.. => Move::Discard(Card::zi_pai((id - DISCARD).into())),
        }
    }
}

impl From<Move> for Action {
    #[inline(always)]
    fn from(chosen: Move) -> Action {
        Action(match chosen {
            Move::Pass => PASS,
            Move::Win => WIN,
            Move::Peng(card) => PENG + card.index() as u16,
            Move::Chi(Chi(index)) => CHI + u16::from(index),
            Move::Discard(card) => DISCARD + card.index() as u16,
        })
    }
}

/// The moves of a player who is asked about `card`, which a win or a discard does not need.
#[inline(always)]
pub(super) fn legal(holding: &Holding, phase: Phase, card: Card) -> Legal {
    let (first, mask) = match phase {
        Phase::Win => (PASS, 1 | 1 << WIN),
        Phase::Peng => (PASS, 1 | 1 << PENG << card.index()),
        Phase::Chi => (PASS, 1 | holding.chis(card) << CHI),
        Phase::Bi => (CHI, holding.bis(card)),
        Phase::Discard => (DISCARD, holding.free.at_least(1).0.into()),
    };
    Legal::new(first, mask.into())
}

/// In the phase `bi`, each card that might be the one to place: a view does not name it, but
/// its moves and its latest chi leave little choice.
pub fn cards_to_place(view: &View<Paohuzi>) -> impl Iterator<Item = Card> {
    let laid = &view.table.laid[view.seat];
    let (holding, moves) = (Holding::new(&view.hand, laid), view.legal);
    let latest = laid.0.last().map(|made| made.cards()).unwrap_or_default();
    latest.at_least(1).iter().filter(move |&card| legal(&holding, Phase::Bi, card) == moves)
}

pub(super) fn why_not(view: &View<Paohuzi>, action: Action) -> String {
    let holding = Holding::new(&view.hand, &view.table.laid[view.seat]);
    let phase = view.table.phase.unwrap_or(Phase::Discard);
    let card = match phase {
        Phase::Bi => cards_to_place(view).next(),
        _ => view.table.offer.map(|offer| offer.card),
    };
    match (Move::from(action), phase, card) {
        (Move::Discard(card), Phase::Discard, _) if holding.kans.contains(card) => {
            format!("your three {card} are a kan, which can never be split")
        }
        (Move::Discard(card), Phase::Discard, _) => format!("you hold no {card}"),
        (_, Phase::Discard, _) => "no card is on offer, and you must discard".into(),
        (Move::Chi(chi), Phase::Chi, Some(card)) => {
            why_no_chi(&holding, &holding.free.with(card), chi, card)
        }
        (Move::Chi(chi), Phase::Bi, Some(card)) => why_no_chi(&holding, &holding.free, chi, card),
        (_, Phase::Bi, Some(card)) => format!("your other {card} must go down in a chi first"),
        (Move::Peng(_), Phase::Peng, Some(card)) => format!("the card on offer is {card}"),
        (_, Phase::Peng, Some(card)) => format!("you are asked whether to peng {card}, or pass"),
        (_, Phase::Chi, Some(card)) => format!("you are asked whether to chi {card}, or pass"),
        _ => "you are asked whether to win, or pass".into(),
    }
}

fn why_no_chi(holding: &Holding, available: &Hand, chi: Chi, card: Card) -> String {
    let needed = chi.cards();
    if !needed.contains(card) {
        return format!("the chi must use {card}");
    }
    match needed.iter().find(|&card| available.copies(card) < needed.copies(card)) {
        Some(card) if holding.kans.contains(card) => {
            format!("your three {card} are a kan, which can never be split")
        }
        Some(card) => {
            let only = if holding.free.contains(card) { "only " } else { "" };
            format!("you hold {only}{} {card}", number(holding.free.copies(card)))
        }
        None if available.without_all(needed).contains(card) => format!(
            "your other {card} must go down in a chi too, leaving a card to discard, and it cannot"
        ),
        None => "it would leave you no card to discard".into(),
    }
}
