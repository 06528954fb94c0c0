//! The best split of free cards into groups.
//!
//! The search sweeps the numbers from 1 to 10, both suits at once. The remaining cards of the
//! lowest number must start sequences or make threes of that number, and a lookup table lists the
//! few ways to do so. Only 2-7-10 and the pair do not fit the sweep, so they are taken out first.

use zipai_core::Pile;

use super::groups::{CHI_POINTS, GROUPS, Made, PENG_POINTS};
use crate::zi_pai::{Hand, Kinds};

/// The highest score for splitting all of `free` into groups of three, plus one pair if two cards
/// are left over. `None` if there is no such split. Three identical cards count as a peng.
#[inline(always)]
pub fn best_points(free: &Hand) -> Option<u32> {
    if loners(free).is_empty() { search(free) } else { None }
}

/// The cards that are in no chi and no pair. Most hands have such a card, and then need no search.
#[inline(always)]
pub fn loners(free: &Hand) -> Kinds {
    // In each suit: the cards that can start a sequence, and the 2.
    const STARTS: u32 = 0xff * 0x401;
    const TWOS: u32 = 0b10 * 0x401;
    let (Kinds(held), pairs) = (free.at_least(1), free.at_least(2));
    let runs = held & held >> 1 & held >> 2 & STARTS;
    let reds = held & held >> 5 & held >> 8 & TWOS;
    let suited = runs | runs << 1 | runs << 2 | reds | reds << 5 | reds << 8;
    Kinds(held & !suited) - pairs - pairs.twins()
}

fn search(free: &Hand) -> Option<u32> {
    let counts = ByNumber::of(free);
    let (size, numbers) = counts.sums();
    if size % 3 == 1 {
        return None;
    }
    let mut best = None;
    let mut after_small = Some((counts, 0));
    while let Some((counts, small)) = after_small {
        let mut after_big = Some((counts, 0));
        while let Some((counts, big)) = after_big {
            // The numbers of any other group add up to a multiple of 3, and those of 2-7-10 to one
            // more. So the sum modulo 3 rules out two thirds of the splits, or two thirds of the
            // pairs.
            let over = (numbers + 2 * (small + big)) % 3;
            let rest = match (size % 3, over) {
                (0, 0) => counts.sweep(),
                (0, _) => None,
                _ => counts.sweep_around_pair(free.at_least(2) & PAIRS_ADDING_TO[over as usize]),
            };
            best = best.max(rest.map(|rest| rest + small * CHI_POINTS[0] + big * CHI_POINTS[1]));
            after_big = counts.without(TWO_SEVEN_TEN << BIG).map(|rest| (rest, big + 1));
        }
        after_small = counts.without(TWO_SEVEN_TEN).map(|rest| (rest, small + 1));
    }
    best
}

/// The groups of a split that scores [`best_points`], with the pair last.
pub fn best_split(free: &Hand) -> Option<Vec<Made>> {
    let (mut left, mut points, mut split) = (*free, best_points(free)?, Vec::new());
    while !left.is_empty() {
        let keeps_the_best = |made: &Made| {
            let rest = best_points(&left.without_all(&made.cards()));
            made.size() == left.size().min(3)
                && rest.map(|rest| rest + made.points()) == Some(points)
        };
        let made = Made::among(left).find(keeps_the_best)?;
        (left, points) = (left.without_all(&made.cards()), points - made.points());
        split.push(made);
    }
    Some(split)
}

/// Calls `found` with every split that scores [`best_points`], some of them more than once. `free`
/// must be at most seven groups.
pub(super) fn each_best_split(free: &Hand, found: &mut dyn FnMut(&[Made])) {
    type Groups = Pile<Made, { GROUPS as usize }>;

    fn extend(left: Hand, points: u32, split: Groups, found: &mut dyn FnMut(&[Made])) {
        let Some(lowest) = left.at_least(1).iter().next() else { return found(&split) };
        let fits = |made: &Made| made.size() == 3 || made.size() == left.size() % 3;
        for made in Made::among(left).filter(|made| made.cards().contains(lowest)).filter(fits) {
            let (rest, mut longer) = (left.without_all(&made.cards()), split);
            if best_points(&rest).map(|rest| rest + made.points()) == Some(points) {
                longer.push(made);
                extend(rest, points - made.points(), longer, found);
            }
        }
    }

    if let Some(points) = best_points(free) {
        extend(*free, points, Groups::default(), found);
    }
}

/// A byte for each number from 1 up: the small cards in its low half, the big in its high half.
#[derive(Clone, Copy)]
struct ByNumber(u128);

const BIG: u32 = 4;
const TWO_SEVEN_TEN: u128 = 1 << 8 | 1 << 48 | 1 << 72;
/// The top bit of each half byte. No count is large enough to set it, and a subtraction that goes
/// below zero clears it.
const GUARDS: u128 = u128::MAX / 15 * 8;

/// Entry `n` holds the cards whose pair has numbers that add up to `n` modulo 3.
const PAIRS_ADDING_TO: [Kinds; 3] =
    [Kinds(0b01_0010_0100 * 0x401), Kinds(0b00_1001_0010 * 0x401), Kinds(0b10_0100_1001 * 0x401)];

/// One way to use up all the cards of the lowest number.
#[derive(Clone, Copy)]
struct Way {
    /// How many sequences start here in each suit, as a byte of [`ByNumber`].
    starts: u8,
    /// The points of the cards that do not start a sequence.
    points: u8,
    /// The extra points if the sequences are 1-2-3.
    lowest_points: u8,
}

/// A lookup table from each byte of [`ByNumber`] to the number of ways, and the ways.
static WAYS: [(u8, [Way; 9]); 0x45] = {
    let mut lookup = [(0, [Way { starts: 0, points: 0, lowest_points: 0 }; 9]); 0x45];
    let mut case = 0;
    while case < 625 {
        let (small, big) = (case % 5, case / 5 % 5);
        let (small_starts, big_starts) = (case / 25 % 5, case / 125);
        case += 1;
        if small_starts > small || big_starts > big {
            continue;
        }
        let (small_left, big_left) = (small - small_starts, big - big_starts);
        if (small_left + big_left) % 3 == 0 {
            // Any multiple of three cards splits into pengs, plus one mixed group if cards are left
            // over.
            let points = small_left / 3 * PENG_POINTS[0] + big_left / 3 * PENG_POINTS[1];
            let (count, ways) = &mut lookup[(big << BIG | small) as usize];
            ways[*count as usize] = Way {
                starts: (big_starts << BIG | small_starts) as u8,
                points: points as u8,
                lowest_points: (small_starts * CHI_POINTS[0] + big_starts * CHI_POINTS[1]) as u8,
            };
            *count += 1;
        }
    }
    lookup
};

impl ByNumber {
    #[inline(always)]
    fn of(hand: &Hand) -> ByNumber {
        // Spreads five bits into five bytes, one bit in each.
        let spread = |five: u32| (u64::from(five & 31) * 0x1020_4081) & 0x01_0101_0101;
        let (mut low, mut high) = (0, 0);
        for copies in 1..=4 {
            let Kinds(layer) = hand.at_least(copies);
            low += spread(layer) | spread(layer >> 10) << BIG;
            high += spread(layer >> 5) | spread(layer >> 15) << BIG;
        }
        ByNumber(u128::from(low) | u128::from(high) << 40)
    }

    /// The number of cards, and a value equal to the sum of their numbers modulo 3.
    #[inline(always)]
    fn sums(self) -> (u32, u32) {
        const LOW_HALVES: u128 = u128::MAX / 255 * 15;
        let totals = (self.0 & LOW_HALVES) + (self.0 >> BIG & LOW_HALVES);
        let by_threes = (totals + (totals >> 24) + (totals >> 48) + (totals >> 72)) as u32;
        let [ones, twos, threes, _] = by_threes.to_le_bytes().map(u32::from);
        (ones + twos + threes, ones + 2 * twos)
    }

    #[inline(always)]
    fn without(self, cards: u128) -> Option<ByNumber> {
        (((self.0 | GUARDS) - cards) & GUARDS == GUARDS).then(|| ByNumber(self.0 - cards))
    }

    #[inline(always)]
    fn sweep_around_pair(self, pairs: Kinds) -> Option<u32> {
        let around = |card: zipai_core::Card| {
            let shift = card.index() % 10 * 8 + card.index() / 10 * BIG;
            self.without(2 << shift)?.sweep()
        };
        pairs.iter().map(around).max()?
    }

    #[inline(always)]
    fn sweep(self) -> Option<u32> {
        self.sweep_from(true)
    }

    /// The best split with no 2-7-10 and no pair. The lowest byte is the number 1 if `from_one`.
    fn sweep_from(self, from_one: bool) -> Option<u32> {
        if self.0 == 0 {
            return Some(0);
        }
        let absent = self.0.trailing_zeros() & !7;
        let counts = self.0 >> absent;
        let (count, ways) = &WAYS[usize::from(counts as u8)];
        let mut best = None;
        for way in &ways[..usize::from(*count)] {
            if let Some(rest) = ByNumber(counts >> 8).without(u128::from(way.starts) * 0x0101) {
                let points = way.points + u8::from(from_one && absent == 0) * way.lowest_points;
                best = best.max(rest.sweep_from(false).map(|rest| rest + u32::from(points)));
            }
        }
        best
    }
}
