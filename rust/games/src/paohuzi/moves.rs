//! The moves' ids, which of them are legal, and why the others are not.

use std::sync::LazyLock;

use zipai_core::{Action, ActionSet, ActionTable, Card, Group, Reason, Verb, View};

use super::{Chi, Holding, Paohuzi, Phase};
use crate::zi_pai::{Hand, KINDS, kinds};

// All answers to an offer have ids below 64, so they fit in one word of an `ActionSet`.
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

/// The legal moves of a player who is asked about `card`. The phases `win` and `discard` ignore it.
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

#[inline(always)]
pub(super) fn only_win() -> Legal {
    Legal::new(PASS, 1 << WIN)
}

/// The cards that might be the one to place in the phase `bi`. A view does not name that card, but
/// its legal moves and its latest chi leave few possibilities.
pub fn cards_to_place(view: &View<Paohuzi>) -> impl Iterator<Item = Card> {
    let laid = &view.table.laid[view.seat];
    let (holding, moves) = (Holding::new(&view.hand, laid), view.legal);
    let latest = laid.0.last().map(|made| made.cards()).unwrap_or_default();
    latest.at_least(1).iter().filter(move |&card| legal(&holding, Phase::Bi, card) == moves)
}

pub(super) fn why_illegal(game: &Paohuzi, view: &View<Paohuzi>, action: Action) -> Reason {
    let holding = Holding::new(&view.hand, &view.table.laid[view.seat]);
    let phase = view.table.phase.unwrap_or(Phase::Discard);
    let card = match phase {
        Phase::Bi => cards_to_place(view).next(),
        _ => view.table.offer.map(|offer| offer.card),
    };
    match (Move::from(action), phase, card) {
        (Move::Discard(card), Phase::Discard, _) if holding.kans.contains(card) => {
            Reason::SplitsKan { card }
        }
        (Move::Discard(card), Phase::Discard, _) => Reason::NotHeld { card },
        (_, Phase::Discard, _) => Reason::MustDiscard,
        (Move::Chi(chi), Phase::Chi, Some(card)) => {
            why_no_chi(&holding, &holding.free.with(card), chi, card)
        }
        (Move::Chi(chi), Phase::Bi, Some(card)) => why_no_chi(&holding, &holding.free, chi, card),
        (_, Phase::Bi, Some(card)) => Reason::MustBi { card },
        (Move::Peng(_), Phase::Peng, Some(offer)) => Reason::NotTheOffer { offer },
        (_, Phase::Peng, Some(offer)) => Reason::AskedToPeng { offer },
        (_, Phase::Chi, Some(offer)) => Reason::AskedToChi { offer },
        _ if game.must_win(view.table.offer) => Reason::MustWin,
        _ => Reason::AskedToWin,
    }
}

fn why_no_chi(holding: &Holding, available: &Hand, chi: Chi, card: Card) -> Reason {
    let needed = chi.cards();
    if !needed.contains(card) {
        return Reason::ChiMustUse { card };
    }
    match needed.iter().find(|&card| available.copies(card) < needed.copies(card)) {
        Some(card) if holding.kans.contains(card) => Reason::SplitsKan { card },
        Some(card) => Reason::lacking(card, holding.free.copies(card)),
        None if available.without_all(needed).contains(card) => Reason::CannotBi { card },
        None => Reason::NoDiscardLeft,
    }
}
