//! Lists and values plans: the ways to split free cards into whole chis, starts and spare cards.

use once_cell::race::OnceBox;
use std::hint::select_unpredictable;

use zipai_core::{Card, Pile, bits};
use zipai_games::paohuzi::{Chi, GROUPS, Holding, Made, RED};
use zipai_games::zi_pai::{Hand, KINDS, kinds};

use super::odds::{Odds, chance};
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

/// Free cards, with three bits for each kind. Two hold the count. `holds` sets the third before it
/// subtracts, and a borrow clears it.
type Cards = u64;

const ONES: Cards = 0o1111_1111_1111_1111_1111;

#[inline(always)]
fn pack(hand: &Hand) -> Cards {
    hand.at_least(1).iter().chain(hand.at_least(2).iter()).map(|card| 1 << (3 * card.index())).sum()
}

#[inline(always)]
fn holds(cards: Cards, some: Cards) -> bool {
    ((cards | ONES << 2) - some) & ONES << 2 == ONES << 2
}

/// Two cards, and each third card that makes a chi of them, with its points.
struct Shape {
    cards: Cards,
    first: Card,
    reds: f32,
    thirds: Vec<(Card, f32)>,
}

struct Shapes {
    /// For each card, the starts in which it is the lower.
    starts: Vec<Vec<Shape>>,
    chis: Vec<Laying>,
}

/// Uses no lock, because a lock that is held during a `fork` stays locked in the child.
static SHAPES: OnceBox<Shapes> = OnceBox::new();

fn shapes() -> Box<Shapes> {
    let start = |first: Card, second: Card| {
        let two = Hand::default().with(first).with(second);
        let third = |chi: Chi| {
            let rest = chi.cards().without_all(&two);
            rest.iter().next().filter(|_| rest.size() == 1).map(|card| (card, chi.points() as f32))
        };
        let thirds: Vec<_> = Chi::all().filter_map(third).collect();
        let reds = two.size_among(RED) as f32;
        (!thirds.is_empty()).then(|| Shape { cards: pack(&two), first, reds, thirds })
    };
    let from = |first| {
        kinds().filter(|&card| card >= first).filter_map(|second| start(first, second)).collect()
    };
    let chi = |chi: Chi| Laying {
        cards: pack(chi.cards()),
        chis: 1,
        points: chi.points() as u8,
        reds: Made::Chi(chi).reds() as u8,
    };
    Shapes { starts: kinds().map(from).collect(), chis: Chi::all().map(chi).collect() }.into()
}

/// Two free cards, with the chance that they become a group, and its expected points and red cards.
#[derive(Clone, Copy, Default)]
struct Start {
    cards: Cards,
    chance: f32,
    points: f32,
    reds: f32,
    appeal: f32,
}

/// Some whole chis. For a single chi, `cards` are its cards. In a plan, they are the cards that are
/// left in the hand.
#[derive(Clone, Copy, Default)]
struct Laying {
    cards: Cards,
    chis: u8,
    points: u8,
    reds: u8,
}

/// More than a real hand needs; any more are left out.
type Layings = Pile<Laying, 128>;

const MAX_STARTS: usize = 72;

/// Values a hand, and any that its claims and discards can leave.
pub struct Planner<'a> {
    odds: &'a Odds<'a>,
    /// Best first.
    starts: Pile<Start, MAX_STARTS>,
    chis: Pile<Laying, { Chi::COUNT }>,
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
    pub fn new(odds: &'a Odds<'a>, holding: &Holding) -> Self {
        let (free, shapes) = (pack(&holding.free), SHAPES.get_or_init(shapes));
        let mut starts = Pile::<Start, MAX_STARTS>::default();
        for card in holding.free.at_least(1).iter() {
            for shape in
                shapes.starts[card.index() as usize].iter().filter(|shape| holds(free, shape.cards))
            {
                let start = Start::new(shape, odds);
                starts.push_if(start.chance > 0.0, start);
            }
        }
        starts.sort_unstable_by_key(|start| {
            (u128::from(!start.appeal.to_bits()) << 64) | u128::from(start.cards)
        });
        let chis = bits(Chi::among(&holding.free)).map(|chi| shapes.chis[chi as usize]).collect();
        Planner { odds, starts, chis }
    }

    /// The value of a hand between turns.
    pub fn waiting(&self, holding: &Holding) -> f32 {
        let (mut values, mut ready) = (PlanValues::default(), false);
        self.each_plan(holding, |_, distance, value| {
            values.add(value);
            ready |= distance == 1;
        });
        values.value() + if ready { self.odds.outs(holding) } else { 0.0 }
    }

    /// Calls `rated` with each discard and the value of the plans that do not need that card.
    pub fn discards(&self, holding: &Holding, mut rated: impl FnMut(Card, f32)) {
        let (mut by_discard, mut ready) = ([PlanValues::default(); KINDS as usize], 0);
        self.each_plan(holding, |spare, distance, value| {
            bits((spare | spare >> 1) & ONES)
                .for_each(|bit| by_discard[bit as usize / 3].add(value));
            ready |= if distance == 1 { spare } else { 0 };
        });
        for card in holding.free.at_least(1).iter() {
            let is_ready = ready >> (3 * card.index()) & 3 != 0;
            let outs = if is_ready { self.odds.outs(&holding.discarding(card)) } else { 0.0 };
            let risk = self.odds.risks.as_ref().map_or(0.0, |risks| risks[card.index() as usize]);
            rated(card, by_discard[card.index() as usize].value() + outs - risk);
        }
    }

    /// Calls `found` with each plan's spare cards, distance and value.
    #[inline(always)]
    fn each_plan(&self, holding: &Holding, mut found: impl FnMut(Cards, u32, f32)) {
        let mut layings = Layings::default();
        let free = pack(&holding.free);
        self.lay(&self.chis, Laying { cards: free, ..Laying::default() }, &mut layings);
        let most = layings.iter().map(|laying| laying.chis).max().unwrap_or(0);
        let fourth_cards: f32 = holding.paos(true).iter().map(|card| self.odds.turned(card)).sum();
        // Breaking up one chi can pay, for starts that score. Breaking up more seldom does.
        for laying in layings.iter().filter(|laying| laying.chis + 1 >= most) {
            let mut distance = GROUPS.saturating_sub(u32::from(holding.groups + laying.chis));
            let (mut spare, mut open, mut likelihood) = (laying.cards, distance, 1.0);
            let mut points = f32::from(holding.points + laying.points) + FOURTH_CARD * fourth_cards;
            let mut reds = f32::from(holding.reds + laying.reds);
            if holding.quads > 0 && open > 0 {
                open -= 1;
                match bits(spare & ONES << 1).next() {
                    // A small pair if there is one, since it would score least as a group of three.
                    Some(bit) => {
                        (spare, distance) = (spare - (1 << bit), distance - 1);
                        reds += 2.0 * f32::from(RED.contains(Card::zi_pai(bit / 3)));
                    }
                    None => likelihood = chance(2.0 * self.odds.each),
                }
            }
            for start in self.starts.iter() {
                if open == 0 {
                    break;
                }
                while open > 0 && holds(spare, start.cards) {
                    (spare, open) = (spare - start.cards, open - 1);
                    likelihood *= start.chance;
                    (points, reds) = (points + start.points, reds + start.reds);
                }
            }
            (0..open).for_each(|_| likelihood *= NO_START);
            let share = select_unpredictable(distance == 1, BEYOND_OUTS, 1.0);
            if distance > 0 {
                let prospect = || prospect(holding, free - spare, laying.chis, (points, reds));
                let worth = self.odds.worth.plan(points, reds, prospect);
                found(spare, distance, share * likelihood * worth);
            }
        }
    }

    /// Lists `so_far`, and each way to lay more of these `chis`.
    fn lay(&self, chis: &[Laying], so_far: Laying, layings: &mut Layings) {
        if layings.len() == 128 {
            return;
        }
        layings.push(so_far);
        for (index, chi) in
            chis.iter().enumerate().filter(|(_, chi)| holds(so_far.cards, chi.cards))
        {
            let more = Laying {
                cards: so_far.cards - chi.cards,
                chis: so_far.chis + 1,
                points: so_far.points + chi.points,
                reds: so_far.reds + chi.reds,
            };
            self.lay(&chis[index..], more, layings);
        }
    }
}

/// What a plan that keeps these free cards, with this many whole `chis`, is expected to end with.
#[inline(always)]
fn prospect(holding: &Holding, kept: Cards, chis: u8, (points, reds): (f32, f32)) -> Prospect {
    // The cards that are still to come are taken to be like the kept ones, but more evenly mixed.
    const EVEN: f32 = 1.0;
    let count = |cards: Cards| (cards & ONES).count_ones() + 2 * (cards & ONES << 1).count_ones();
    let bigs = u32::from(holding.bigs) + count(kept >> (3 * KINDS / 2));
    let size = 3 * u32::from(holding.groups) + u32::from(holding.quads) + count(kept);
    let big_share = (bigs as f32 + EVEN) / (size as f32 + 2.0 * EVEN);
    let alike = holding.chis + chis == 0 && kept & ONES == 0;
    Prospect { points, reds, big_share, alike }
}

impl Start {
    #[inline(always)]
    fn new(shape: &Shape, odds: &Odds) -> Start {
        let (mut expected, mut points, mut reds) = (0.0, 0.0, 0.0);
        let mut add = |card: Card, copies: f32, scored: f32| {
            expected += copies;
            points += copies * scored;
            reds += copies * f32::from(RED.contains(card));
        };
        if shape.cards.is_power_of_two() {
            let card = shape.first;
            add(card, odds.turned(card) / 3.0, Made::Wei(card).points() as f32);
            add(card, odds.for_a_peng(card), Made::Peng(card).points() as f32);
        }
        shape.thirds.iter().for_each(|&(card, scored)| add(card, odds.for_a_chi(card), scored));
        let (chance, points, reds) = (chance(expected), points / expected, reds / expected);
        let bonus = 1.0 + POINTS_WEIGHT * points;
        Start {
            cards: shape.cards,
            chance,
            points,
            reds: shape.reds + reds,
            appeal: chance * bonus * bonus,
        }
    }
}
