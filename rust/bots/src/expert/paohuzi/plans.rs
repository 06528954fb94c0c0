//! Lists and values plans: the ways to split free cards into whole chis, starts and spare cards.

use std::hint::select_unpredictable;

use zipai_core::{Card, Pile, bits};
use zipai_games::paohuzi::{Chi, GROUPS, Holding, Made, RED};
use zipai_games::zi_pai::KINDS;

use super::odds::{Odds, chance};
use super::shapes::{Cards, FIRSTS, Shape, Shapes, count_by_suit, pack, without};
use super::waits::Waits;
use super::worth::Prospect;

/// How much a start's points count when plans pick among starts.
const POINTS_WEIGHT: f32 = 0.1;
/// The points that a kan, wei or peng may gain, for each fourth card expected to be turned.
const FOURTH_CARD: f32 = 1.5;
/// The chance for a group that has no start in a plan. Another plan may find it one.
const NO_START: f32 = 0.02;
/// The weight of all plans except the best one: an alternative has some value.
const OTHER_PLANS: f32 = 0.15;
/// The weight of a plan at distance one. Its outs are valued separately, so this covers only the
/// chance of more points.
const BEYOND_OUTS: f32 = 0.1;

/// Two free cards, with the chance that they become a group, and its expected points and red cards.
#[derive(Clone, Copy, Default)]
struct Start {
    cards: Cards,
    chance: f32,
    points: f32,
    reds: f32,
}

/// Some whole chis, and what they leave.
#[derive(Clone, Copy, Default)]
struct Laying {
    left: Cards,
    /// A bit for each of the planner's starts that is among the cards left, best first.
    starts: u64,
    chis: u8,
    points: u8,
    reds: u8,
}

/// Few hands have more; any more are left out.
const MAX_LAYINGS: usize = 128;
/// Twenty-one cards make at most 51 starts.
const MAX_STARTS: usize = 52;

/// Values a hand, and any that its claims and discards can leave.
pub struct Planner<'a> {
    odds: &'a Odds<'a>,
    shapes: &'static Shapes,
    /// The free cards before any claim.
    free: Cards,
    starts: Pile<Start, MAX_STARTS>,
    /// Sort keys, best first, whose low byte is an index into `starts`.
    order: Pile<u64, MAX_STARTS>,
    /// For each bit of [`Cards`], a bit for each start in `order` that needs it.
    starts_needing: [u64; 64],
    /// Those of the hand that was valued last.
    layings: Pile<Laying, MAX_LAYINGS>,
}

#[derive(Clone, Copy, Default)]
struct PlanValues {
    best: f32,
    sum: f32,
}

impl PlanValues {
    #[inline(always)]
    fn add(&mut self, value: f32) {
        (self.best, self.sum) = (self.best.max(value), self.sum + value);
    }

    #[inline(always)]
    fn value(self) -> f32 {
        self.best + OTHER_PLANS * (self.sum - self.best)
    }
}

impl<'a> Planner<'a> {
    /// A planner with no cards. It is large, so [`Planner::take`] fills it in place.
    #[inline(always)]
    pub fn new(odds: &'a Odds<'a>) -> Self {
        Planner {
            odds,
            shapes: Shapes::get(),
            free: 0,
            starts: Pile::default(),
            order: Pile::default(),
            starts_needing: [0; 64],
            layings: Pile::default(),
        }
    }

    /// Lists and ranks the starts of the hand, once.
    pub fn take(&mut self, holding: &Holding) {
        self.free = pack(&holding.free);
        for first in bits(self.free & FIRSTS) {
            for second in bits(self.free & self.shapes.partners[first as usize]) {
                let shape = Shapes::index(first, second);
                let start = Start::new(self.shapes.two(shape), self.odds);
                let rank = u64::from(!start.appeal().to_bits()) << 32 | u64::from(shape) << 8;
                self.order.push_if(start.chance > 0.0, rank | self.starts.len() as u64);
                self.starts.push_if(start.chance > 0.0, start);
            }
        }
        self.order.sort_unstable();
        for (place, &key) in self.order.iter().enumerate() {
            let cards = self.starts[usize::from(key as u8)].cards;
            for bit in lowest_bits::<2>(cards) {
                self.starts_needing[bit] |= 1 << place;
            }
        }
    }

    /// The value of a hand between turns.
    pub fn waiting(&mut self, holding: &Holding) -> f32 {
        let (mut values, mut ready) = (PlanValues::default(), false);
        self.each_plan(holding, |_, distance, value| {
            values.add(value);
            ready |= distance == 1;
        });
        values.value() + if ready { self.outs(holding, 0) } else { 0.0 }
    }

    /// Calls `rated` with each discard and the value of the plans that do not need that card.
    pub fn discards(&mut self, holding: &Holding, mut rated: impl FnMut(Card, f32)) {
        let (mut by_discard, mut ready) = ([PlanValues::default(); KINDS as usize], 0);
        self.each_plan(holding, |spare, distance, value| {
            bits(spare & FIRSTS).for_each(|kind| by_discard[kind as usize].add(value));
            ready |= if distance == 1 { spare } else { 0 };
        });
        for card in holding.free.at_least(1).iter() {
            let discard = 1 << card.index();
            let outs = match ready & discard {
                0 => 0.0,
                _ => self.outs(&holding.discarding(card), discard),
            };
            let risk = self.odds.risks.as_ref().map_or(0.0, |risks| risks[card.index() as usize]);
            rated(card, by_discard[card.index() as usize].value() + outs - risk);
        }
    }

    /// The value of the outs of the hand that was valued last, which has become `holding` by this
    /// `discard`, or by none.
    fn outs(&self, holding: &Holding, discard: Cards) -> f32 {
        if self.layings.len() == MAX_LAYINGS {
            return self.odds.outs(holding, &Waits::unknown(holding));
        }
        let mut waits = Waits::new(holding);
        if let Some(fewest) = waits.fewest_chis() {
            for laying in self.layings.iter() {
                if laying.chis >= fewest && laying.left & discard == discard {
                    waits.note(without(laying.left, discard), laying.points);
                }
            }
        }
        self.odds.outs(holding, &waits)
    }

    /// Calls `found` with each plan's spare cards, distance and value.
    #[inline(always)]
    fn each_plan(&mut self, holding: &Holding, mut found: impl FnMut(Cards, u32, f32)) {
        let free = pack(&holding.free);
        let gone =
            bits(self.free ^ free).fold(0, |all, bit| all | self.starts_needing[bit as usize]);
        let starts = ((1 << self.order.len()) - 1) & !gone;
        self.layings.clear();
        self.layings.push(Laying { left: free, starts, ..Laying::default() });
        self.lay(Chi::among(&holding.free), self.layings[0]);
        let layings = &self.layings;
        let most = layings.iter().map(|laying| laying.chis).max().unwrap_or(0);
        let fourth_cards: f32 = holding.paos(true).iter().map(|card| self.odds.turned(card)).sum();
        // Breaking up one chi can pay, for starts that score. Breaking up more seldom does.
        for laying in layings.iter().filter(|laying| laying.chis + 1 >= most) {
            let mut distance = GROUPS.saturating_sub(u32::from(holding.groups + laying.chis));
            let (mut spare, mut open, mut likelihood) = (laying.left, distance, 1.0);
            let mut starts = laying.starts;
            let mut points = f32::from(holding.points + laying.points) + FOURTH_CARD * fourth_cards;
            let mut reds = f32::from(holding.reds + laying.reds);
            if holding.quads > 0 && open > 0 {
                open -= 1;
                match bits(spare >> 32).next() {
                    // A small pair if there is one, since it would score least as a group of three.
                    Some(kind) => {
                        (spare, distance) = (spare & !((1 | 1 << 32) << kind), distance - 1);
                        starts &= !self.starts_needing[kind as usize];
                        reds += 2.0 * f32::from(RED.contains(Card::zi_pai(kind)));
                    }
                    None => likelihood = chance(2.0 * self.odds.each),
                }
            }
            while open > 0 && starts != 0 {
                let key = self.order[starts.trailing_zeros() as usize];
                let start = &self.starts[usize::from(key as u8)];
                let left = without(spare, start.cards);
                for bit in lowest_bits::<2>(spare ^ left) {
                    starts &= !self.starts_needing[bit];
                }
                (spare, open) = (left, open - 1);
                likelihood *= start.chance;
                (points, reds) = (points + start.points, reds + start.reds);
            }
            (0..open).for_each(|_| likelihood *= NO_START);
            let share = select_unpredictable(distance == 1, BEYOND_OUTS, 1.0);
            if distance > 0 {
                let prospect = || prospect(holding, free ^ spare, laying.chis);
                let worth = self.odds.worth.plan(points, reds, prospect);
                found(spare, distance, share * likelihood * worth);
            }
        }
    }

    /// Lists each way to add some of these `chis` to `so_far`. Each of them fits its cards.
    fn lay(&mut self, mut chis: u64, so_far: Laying) {
        while chis != 0 && self.layings.len() < MAX_LAYINGS {
            let chi = &self.shapes.chis[chis.trailing_zeros() as usize];
            let left = without(so_far.left, chi.cards);
            let (mut still_fit, mut starts) = (chis, so_far.starts);
            for bit in lowest_bits::<3>(so_far.left ^ left) {
                still_fit &= !self.shapes.chis_needing[bit];
                starts &= !self.starts_needing[bit];
            }
            let more = Laying {
                left,
                starts,
                chis: so_far.chis + 1,
                points: so_far.points + chi.points,
                reds: so_far.reds + chi.reds,
            };
            self.layings.push(more);
            if still_fit != 0 {
                self.lay(still_fit, more);
            }
            chis &= chis - 1;
        }
    }
}

/// The bits of exactly `N` cards. Their known number lets the compiler unroll the caller's loop.
#[inline(always)]
fn lowest_bits<const N: usize>(mut cards: Cards) -> [usize; N] {
    std::array::from_fn(|_| {
        let bit = (cards | 1 << 63).trailing_zeros();
        cards &= cards - 1;
        bit as usize
    })
}

/// What a plan that keeps these free cards, with this many whole `chis`, is expected to end with.
#[inline(always)]
fn prospect(holding: &Holding, kept: Cards, chis: u8) -> Prospect {
    // The cards that are still to come are taken to be like the kept ones, but more evenly mixed.
    const EVEN: f32 = 1.0;
    let (small, big) = count_by_suit(kept);
    let bigs = u32::from(holding.bigs) + big;
    let size = 3 * u32::from(holding.groups) + u32::from(holding.quads) + small + big;
    let big_share = (bigs as f32 + EVEN) / (size as f32 + 2.0 * EVEN);
    let alike = holding.chis + chis == 0 && kept & FIRSTS == kept >> 32;
    Prospect { big_share, alike }
}

impl Start {
    #[inline(always)]
    fn new(shape: &Shape, odds: &Odds) -> Start {
        let (mut expected, mut points, mut reds) = (0.0, 0.0, 0.0);
        let mut add = |copies: f32, scored: f32, red: f32| {
            expected += copies;
            points += copies * scored;
            reds += copies * red;
        };
        if shape.is_pair {
            let (card, red) = (shape.first, shape.reds / 2.0);
            add(odds.turned(card) / 3.0, Made::Wei(card).points() as f32, red);
            add(odds.for_a_peng(card), Made::Peng(card).points() as f32, red);
        }
        for third in shape.thirds.iter() {
            add(odds.for_a_chi(third.card), third.points, third.reds);
        }
        let (chance, points, reds) = (chance(expected), points / expected, reds / expected);
        Start { cards: shape.cards, chance, points, reds: shape.reds + reds }
    }

    /// Plans pick the starts with the most appeal first.
    #[inline(always)]
    fn appeal(&self) -> f32 {
        let bonus = 1.0 + POINTS_WEIGHT * self.points;
        self.chance * bonus * bonus
    }
}
