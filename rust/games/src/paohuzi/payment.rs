//! Which hands win, and what they are paid.

use std::ops::{Add, Div, Mul};

use zipai_core::{Card, PerSeat, Seat};

use super::holding::{Complete, Holding};
use super::{Offer, Paohuzi};
use crate::zi_pai::PLAYERS;

/// The points of the best hand: six big tis and a pair.
const MOST_POINTS: u32 = 72;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub hand: Complete,
    /// The winning card, unless the winner already owned it.
    pub card: Option<Card>,
    pub self_turned: bool,
    /// Whether the hand wins by its dealt kans and tis, without being complete.
    pub by_kans: bool,
    /// The seat that discarded the winning card. It pays for both losers.
    pub discarder: Option<Seat>,
}

/// What each loser pays: `(base + extra) x colour`.
///
/// `N` is `u32` for a real win. A bot that estimates a future win uses `f32`, which does not round.
#[derive(Clone, Copy, Debug)]
pub struct Payment<N> {
    /// One for the win, and one more if it is self-turned.
    pub base: N,
    /// One for every three points above the minimum.
    pub extra: N,
    /// The multiplier for the number of red cards.
    pub colour: N,
}

impl<N: Copy + From<u8> + Add<Output = N> + Mul<Output = N> + Div<Output = N>> Payment<N> {
    #[inline(always)]
    pub fn new(base: N, points_above_minimum: N, reds: u32) -> Self {
        let colour = match reds {
            0 => 5,
            1 => 3,
            2..=9 => 1,
            10..=12 => 2,
            13.. => 4,
        };
        Payment { base, extra: points_above_minimum / N::from(3), colour: N::from(colour) }
    }

    #[inline(always)]
    pub fn total(&self) -> N {
        (self.base + self.extra) * self.colour
    }
}

impl Paohuzi {
    /// How `seat` would win on the `offer`, if it can. With no offer, it wins after its own wei or
    /// ti.
    #[inline(always)]
    pub fn win(&self, holding: &Holding, seat: Seat, offer: Option<Offer>) -> Option<Win> {
        let self_turned = offer.is_none_or(|offer| offer.turned && offer.from == seat);
        let opening = offer.is_some_and(|offer| offer.opening);
        // The dealer already owns the shown card.
        let joining = offer.filter(|_| !(opening && self_turned));
        let hand = match joining {
            Some(offer) => holding.completed_by(offer.card, offer.turned),
            None => holding.complete(),
        };
        match hand.filter(|hand| hand.points >= self.min_points) {
            Some(hand) => Some(Win {
                hand,
                card: joining.map(|offer| offer.card),
                self_turned,
                by_kans: false,
                discarder: offer.filter(|offer| !offer.turned).map(|offer| offer.from),
            }),
            None if opening => self.win_by_kans(holding),
            None => None,
        }
    }

    fn win_by_kans(&self, dealt: &Holding) -> Option<Win> {
        let points = self.min_points.max(dealt.points.into());
        let hand = Complete { points, reds: dealt.reds_owned(), by_pao: false };
        let win = Win { hand, card: None, self_turned: false, by_kans: true, discarder: None };
        (dealt.groups >= 5 || dealt.quads >= 3).then_some(win)
    }

    /// What each loser owes for a hand with enough points.
    #[inline(always)]
    pub fn payment(&self, hand: &Complete, self_turned: bool) -> u32 {
        self.payment_parts(hand, self_turned).total()
    }

    #[inline(always)]
    pub(super) fn payment_parts(&self, hand: &Complete, self_turned: bool) -> Payment<u32> {
        Payment::new(1 + u32::from(self_turned), hand.points - self.min_points, hand.reds)
    }

    pub(super) fn highest_payment(&self) -> i32 {
        let best = Complete { points: MOST_POINTS.max(self.min_points), reds: 0, by_pao: false };
        self.payment(&best, true) as i32
    }

    pub(super) fn scores(&self, winner: Seat, win: &Win) -> PerSeat<i32> {
        let (mut scores, each) = (PerSeat::default(), self.payment(&win.hand, win.self_turned));
        for loser in Seat::all(PLAYERS).filter(|&seat| seat != winner) {
            scores[win.discarder.unwrap_or(loser)] -= each as i32;
            scores[winner] += each as i32;
        }
        scores
    }
}
