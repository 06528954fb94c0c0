//! `expert`'s plans, made in several styles and with the guessed supply of each card. The network
//! decides what each style is worth.

use zipai_core::{Card, Pile, bits};
use zipai_games::paohuzi::{GROUPS, Holding, Passed, RED};
use zipai_games::zi_pai::{Kinds, kinds};

use super::features::Situation;
use super::guess::Topic;
use crate::expert::paohuzi::layings::{Laying, Layings, Plan};
use crate::expert::paohuzi::odds::{ONLY_TO_WIN, READY, chance};
use crate::expert::paohuzi::plans::{BEYOND_OUTS, FOURTH_CARD, OTHER_PLANS};
use crate::expert::paohuzi::shapes::{Cards, FIRSTS, Shapes, pack};
use crate::expert::paohuzi::starts::{MAX_STARTS, Ranking, Start, Supply};
use crate::expert::paohuzi::waits::Waits;
use crate::master::CARDS;

/// The place, after the cards', of the plans of a hand that discards nothing.
const NO_DISCARD: usize = CARDS;
/// A hand that cannot reach about this many red cards makes no red plans.
const MANY_REDS: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Quick,
    Points,
    NoRed,
    OneRed,
    Red,
}

pub const STYLES: usize = 5;

/// One style's plans for a hand.
#[derive(Clone, Copy, Default)]
pub struct Styled {
    pub best: Plan,
    /// The value of the best plan, and the sum for all of them. It is 0 if there is none.
    pub value: f32,
    pub sum: f32,
}

/// The cards that win for a hand.
#[derive(Clone, Copy, Default)]
pub struct Outs {
    /// Their expected copies in the stock, and the sum of what those would gain.
    pub in_stock: f32,
    pub gain: f32,
    /// How many of them the others are expected to discard.
    pub discarded: f32,
    pub kinds: usize,
    /// The copies in the stock that complete the hand with too few points.
    pub short: f32,
}

pub struct Outlook {
    pub styles: [Styled; STYLES],
    pub outs: Option<Outs>,
}

impl Outlook {
    /// The value of all styles and outs together, and about their chance. `discount` is the chance
    /// that a card of the stock is turned in time.
    #[inline(always)]
    pub fn totals(&self, discount: f32) -> (f32, f32) {
        let (mut value, mut best_chance) = (0.0, 0.0f32);
        for (Styled { best, value: own, sum }, weight) in
            self.styles.iter().zip([0.6, 0.4, 0.8, 0.8, 0.3])
        {
            // The outs count for a plan at distance one.
            let share = if best.distance == 1 { BEYOND_OUTS } else { 1.0 };
            value += weight * share * (own + OTHER_PLANS * (sum - own));
            best_chance = best_chance.max(share * best.chance);
        }
        let Some(outs) = self.outs.filter(|outs| outs.in_stock > 0.0) else {
            return (value, best_chance);
        };
        let wins = READY * chance(discount * outs.in_stock);
        (value + wins * outs.gain / outs.in_stock, best_chance + wins)
    }
}

pub struct Plans {
    layings: Layings,
    by_discard: [[Styled; STYLES]; CARDS + 1],
    /// The discards that leave the hand one card from complete, and a bit for [`NO_DISCARD`].
    ready: Cards,
}

/// How many copies of each card are expected, by the guess.
#[derive(Clone, Copy)]
struct Coming {
    turned: [f32; CARDS],
    for_a_peng: [f32; CARDS],
    for_a_chi: [f32; CARDS],
}

impl Supply for Coming {
    #[inline(always)]
    fn turned(&self, card: Card) -> f32 {
        self.turned[card.index() as usize]
    }

    #[inline(always)]
    fn for_a_peng(&self, card: Card) -> f32 {
        self.for_a_peng[card.index() as usize]
    }

    #[inline(always)]
    fn for_a_chi(&self, card: Card) -> f32 {
        self.for_a_chi[card.index() as usize]
    }
}

impl Coming {
    /// The factors keep the totals near those of `expert`, whose other constants fit them.
    #[inline(always)]
    fn new(situation: &Situation, passed: Passed) -> Coming {
        let (Situation { guess, discount, .. }, mine) = (situation, 1.0 / situation.players as f32);
        let mut coming =
            Coming { turned: [0.0; CARDS], for_a_peng: [0.0; CARDS], for_a_chi: [0.0; CARDS] };
        for (index, card) in kinds().enumerate() {
            let turned = discount * guess.at(Topic::InStock, card);
            let from_previous = guess.at(Topic::PreviousDiscards, card);
            let discarded = from_previous + guess.at(Topic::NextDiscards, card);
            let untaken = 1.0 - 0.7 * guess.at(Topic::Alike, card).min(1.0);
            coming.turned[index] = turned;
            coming.for_a_peng[index] = 0.8 * (turned + discarded);
            coming.for_a_chi[index] = 1.2 * mine * turned * untaken + 0.3 * from_previous;
        }
        for card in passed.peng.iter() {
            coming.for_a_peng[card.index() as usize] = ONLY_TO_WIN * coming.turned(card);
        }
        for card in passed.chi.iter() {
            coming.for_a_chi[card.index() as usize] = 0.5 * ONLY_TO_WIN * coming.turned(card);
        }
        coming
    }

    /// The same if no red card is taken.
    #[inline(always)]
    fn black(mut self) -> Coming {
        for index in RED.iter().map(|card| card.index() as usize) {
            (self.turned[index], self.for_a_peng[index], self.for_a_chi[index]) = (0.0, 0.0, 0.0);
        }
        self
    }
}

impl Plans {
    /// No plans. The value is large, so [`Plans::make`] fills it in place.
    #[inline(always)]
    pub fn new() -> Plans {
        let by_discard = [[Styled::default(); STYLES]; CARDS + 1];
        Plans { layings: Layings::default(), by_discard, ready: 0 }
    }

    /// Makes the plans for each discard if the hand `owes` one, and otherwise for the hand itself.
    #[inline(always)]
    pub fn make(&mut self, situation: &Situation, holding: &Holding, passed: Passed, owes: bool) {
        let (coming, free) = (Coming::new(situation, passed), pack(&holding.free));
        let black = coming.black();
        // Each start, and the same start if it takes only a black card.
        let mut starts = Pile::<(u32, Start, Start), MAX_STARTS>::default();
        Shapes::get().each_start(
            free,
            #[inline(always)]
            |index, shape| {
                let may_be_black = holding.reds <= 1 && shape.reds <= 1.0;
                let if_black =
                    if may_be_black { Start::new(shape, &black) } else { Start::default() };
                starts.push((index, Start::new(shape, &coming), if_black));
            },
        );
        let open = GROUPS.saturating_sub(holding.groups.into());
        let fourth_cards: f32 = holding.paos(true).iter().map(|card| coming.turned(card)).sum();
        let each = situation.stock * situation.discount / situation.unseen.size().max(1) as f32;
        let extras = (FOURTH_CARD * fourth_cards, || chance(2.0 * each));
        for style in [Style::Quick, Style::Points, Style::NoRed, Style::OneRed, Style::Red] {
            // The red cards that a plan may still add, in the styles that count them.
            let allowed = match style {
                Style::NoRed => 0u8.checked_sub(holding.reds),
                Style::OneRed => 1u8.checked_sub(holding.reds),
                Style::Red if holding.reds_owned() + open.min(4) < MANY_REDS => None,
                _ => Some(u8::MAX),
            };
            let Some(allowed) = allowed else { continue };
            let mut ranking = Ranking::new();
            rank(&mut ranking, &starts, style, allowed);
            if style == Style::Quick {
                self.layings.list(holding, &ranking, ranking.without(0));
            }
            let is_red = |place: &usize| allowed <= 1 && ranking.at(*place).reds > 0.0;
            let red_starts =
                (0..ranking.count()).filter(is_red).fold(0, |all, place| all | 1 << place);
            let layings = self.layings.iter().filter(|laying| laying.reds <= allowed);
            let most = layings.clone().map(|laying| laying.chis).max().unwrap_or(0);
            for laying in layings.filter(|laying| laying.chis + 1 >= most) {
                let barred = if laying.reds == allowed { red_starts } else { 0 };
                let starts = match style {
                    Style::Quick => laying.starts,
                    _ => ranking.without(free ^ laying.left) & !barred,
                };
                let barred_by = |start: &Start| if start.reds > 0.0 { red_starts } else { 0 };
                let mut plan =
                    Laying { starts, ..*laying }.plan(holding, &ranking, extras, barred_by);
                if allowed <= 1 {
                    plan.reds = plan.reds.max(f32::from(holding.reds + allowed));
                }
                let prospect = || laying.prospect(holding, free ^ plan.spare);
                let value = plan.chance * situation.worth.plan(plan.points, plan.reds, prospect);
                let places = if owes { plan.spare & FIRSTS } else { 1 << NO_DISCARD };
                self.ready |= if plan.distance == 1 { places } else { 0 };
                for place in bits(if plan.distance > 0 { places } else { 0 }) {
                    let styled = &mut self.by_discard[place as usize][style as usize];
                    styled.sum += value;
                    if value > styled.value {
                        (styled.best, styled.value) = (plan, value);
                    }
                }
            }
        }
    }

    /// At most `count` of the free cards, which the best plans can spare.
    #[inline(always)]
    pub fn best_discards(&self, holding: &Holding, count: usize) -> Kinds {
        let mut keys = Pile::<u64, { CARDS + 1 }>::default();
        for card in holding.free.at_least(1).iter() {
            let styles = &self.by_discard[card.index() as usize];
            let value: f32 = styles.iter().map(|styled| styled.value + 0.1 * styled.sum).sum();
            keys.push(u64::from(!value.to_bits()) << 8 | u64::from(card.index()));
        }
        keys.sort_unstable();
        keys.iter().take(count).map(|&key| Card::zi_pai(key as u8 as u32)).collect()
    }

    /// The plans and outs of the hand that is `left` after this discard, or after none.
    #[inline(always)]
    pub fn outlook(&self, situation: &Situation, left: &Holding, discard: Option<Card>) -> Outlook {
        let place = discard.map_or(NO_DISCARD, |card| card.index() as usize);
        let gone = discard.map_or(0, |card| 1 << card.index());
        let outs = (self.ready >> place & 1 != 0)
            .then(|| outs(situation, left, &Waits::among(&self.layings, left, gone)));
        Outlook { styles: self.by_discard[place], outs }
    }
}

/// Puts the starts in the order of a style that allows this many more red cards.
#[inline(always)]
fn rank(ranking: &mut Ranking, starts: &[(u32, Start, Start)], style: Style, allowed: u8) {
    for &(shape, start, if_black) in starts {
        let (start, appeal) = match style {
            Style::Quick => (start, start.appeal(0.1)),
            Style::Points => (start, start.appeal(0.6)),
            Style::Red => (start, start.appeal(0.1) * (0.5 + start.reds) * (0.5 + start.reds)),
            // Two black cards that only a red card completes.
            _ if allowed == 1 && if_black.chance == 0.0 && start.reds == 1.0 => {
                (start, start.appeal(0.25))
            }
            _ => (if_black, if_black.appeal(0.25)),
        };
        ranking.add(shape, start, appeal);
    }
    ranking.sort();
}

#[inline(always)]
fn outs(situation: &Situation, holding: &Holding, waits: &Waits) -> Outs {
    let Situation { guess, worth, players, unseen, .. } = situation;
    let (mut outs, mine) = (Outs::default(), 1.0 / *players as f32);
    for card in (waits.candidates() & unseen.at_least(1)).iter() {
        let Some(from_another) = waits.completed_by(card) else { continue };
        let ways = [
            (Some(from_another), false, 1.0 - mine),
            (waits.completed_by_turning(card), true, mine),
        ];
        for (hand, own, share) in ways {
            let copies = share * guess.at(Topic::InStock, card);
            let Some(gain) = hand.and_then(|hand| worth.win(holding, card, hand, own)) else {
                outs.short += copies;
                continue;
            };
            (outs.in_stock, outs.gain) = (outs.in_stock + copies, outs.gain + copies * gain);
            if !own {
                outs.discarded +=
                    guess.at(Topic::NextDiscards, card) + guess.at(Topic::PreviousDiscards, card);
                outs.kinds += 1;
            }
        }
    }
    outs
}
