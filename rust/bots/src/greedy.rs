//! `greedy` looks one move ahead and counts no cards. It is deterministic: ties go to the
//! lowest id.

use zipai_core::{Action, Card, Game, Moves, View};
use zipai_games::zi_pai::{Kinds, twin};
use zipai_games::{
    ChineseTen, Paohuzi, TwoSevenTen, ZhenPai, chinese_ten, paohuzi, two_seven_ten, zhen_pai,
};

pub trait Greedy: Game {
    /// How much `greedy` likes a legal move. Only the order matters.
    fn appeal(&self, view: &View<Self>, action: Action) -> i32;
}

#[inline(always)]
pub(crate) fn choose<G: Greedy>(game: &G, legal: &G::Moves, view: &View<G>) -> Action {
    let mut best = (i32::MIN, Action(0));
    for action in legal.iter() {
        let appeal = game.appeal(view, action);
        best = std::hint::select_unpredictable(appeal > best.0, (appeal, action), best);
    }
    best.1
}

/// Makes the capture worth most. If there is none, plays the card worth least.
impl Greedy for ChineseTen {
    #[inline(always)]
    fn appeal(&self, view: &View<Self>, action: Action) -> i32 {
        match action.into() {
            chinese_ten::Move::Take(card) => self.points([card; 2]),
            chinese_ten::Move::Play(card) => {
                let matching = view.table.cards.matching(card);
                if self.sweeps(card, matching) {
                    return self.points(matching.iter().chain([card]));
                }
                let best = matching.iter().map(|taken| self.points([card, taken])).max();
                best.unwrap_or(-1 - self.points([card; 2]))
            }
        }
    }
}

/// Makes the set worth most, and discards the card that is furthest from a scoring set.
impl Greedy for TwoSevenTen {
    #[inline(always)]
    fn appeal(&self, view: &View<Self>, action: Action) -> i32 {
        match action.into() {
            two_seven_ten::Move::Discard(Card::WILD) => -100,
            two_seven_ten::Move::Discard(card) => {
                let paired = view.hand.at_least(2).contains(card);
                -1 - 2 * i32::from(paired) - i32::from(matches!(card.rank(), 2 | 7 | 10))
            }
            // A draw is worth 0 and has the lowest id, so only a claim that scores beats it.
            _ => self.action_points(action),
        }
    }
}

/// Lays every pair that it can, and discards a card that is in no pair.
impl Greedy for ZhenPai {
    #[inline(always)]
    fn appeal(&self, view: &View<Self>, action: Action) -> i32 {
        match action.into() {
            zhen_pai::Move::Take { claim } => 2 * i32::from(claim),
            zhen_pai::Move::ClaimStarred(_) | zhen_pai::Move::Lay(_) => 1,
            zhen_pai::Move::Discard(Card::WILD) => -2,
            zhen_pai::Move::Discard(card) => -i32::from(view.hand.contains(twin(card))),
        }
    }
}

/// Wins when it can, makes any group that scores, and discards the card that combines with the
/// fewest others.
impl Greedy for Paohuzi {
    #[inline(always)]
    fn appeal(&self, view: &View<Self>, action: Action) -> i32 {
        match action.into() {
            paohuzi::Move::Pass => 0,
            paohuzi::Move::Win | paohuzi::Move::Peng(_) => 1,
            paohuzi::Move::Chi(chi) => chi.points() as i32,
            paohuzi::Move::Discard(card) => {
                let others = view.hand.without(Kinds::only(card));
                let fellows = others.at_least(1) - view.hand.at_least(3);
                let in_chi = paohuzi::Chi::among(&view.hand) & paohuzi::Chi::using(card) != 0;
                -4 * i32::from(fellows.contains(card))
                    - 4 * i32::from(in_chi)
                    - (fellows & paohuzi::neighbours(card)).count() as i32
            }
        }
    }
}
