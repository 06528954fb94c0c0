//! An upper bound on the value of a win.
//!
//! Facts that exclude each other are varied together, and each effect takes its largest total over
//! those cases. The bound is then the value of the largest totals of all such families of facts.

use super::{DiscardWins, Fact, Facts, MAX_VALUE, Paohuzi, Terms};

/// The points of the best hand: six big tis and a pair.
const MOST_POINTS: u32 = 72;
/// The fewest cards in a winning hand: those of a seat that wins by its dealt kans.
const FEWEST_CARDS: u16 = 20;

/// The facts that depend on where the winning card came from.
const SOURCES: [Fact; 5] = [Fact::SelfTurned, Fact::Discard, Fact::Heaven, Fact::Earth, Fact::Last];
/// The sets of them that can be true together.
const CASES: [&[Fact]; 9] = [
    &[],
    &[Fact::Last],
    &[Fact::SelfTurned],
    &[Fact::SelfTurned, Fact::Last],
    &[Fact::SelfTurned, Fact::Heaven],
    &[Fact::Heaven],
    &[Fact::Earth],
    &[Fact::Discard],
    &[Fact::Discard, Fact::Earth],
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Ceiling {
    /// No win is worth more.
    pub value: u32,
    /// The same for each deal of a game. It is less if a win needs drawn deals before it.
    pub per_deal: u32,
}

/// The largest effects over some cases.
#[derive(Clone, Copy)]
struct Largest {
    terms: Terms,
    /// Whether a `worth` row fits in every case, so that the points never make the base.
    always_worth: bool,
}

impl Largest {
    const NONE: Largest = Largest { terms: Terms::NONE, always_worth: false };

    /// Over the rows about this `family` of facts, in each of these cases.
    fn of(game: &Paohuzi, family: &[Fact], cases: impl IntoIterator<Item = Facts>) -> Largest {
        if !family.iter().any(|&fact| game.bonuses.mention(fact)) {
            return Largest::NONE;
        }
        let rows = game.bonuses.rows().iter().filter(|row| family.contains(&row.fact));
        let mut largest = Largest { terms: Terms { cap: 0, ..Terms::NONE }, always_worth: true };
        for facts in cases {
            let terms = Terms::NONE.with(rows.clone(), &facts);
            largest.terms = largest.terms.larger(terms);
            largest.always_worth &= terms.worth > 0;
        }
        largest
    }

    /// Together with another family.
    fn and(self, other: Largest) -> Largest {
        let (one, two) = (self.terms, other.terms);
        let terms = Terms {
            worth: one.worth + two.worth,
            plus: one.plus + two.plus,
            fan: one.fan + two.fan,
            times: one.times.saturating_mul(two.times).min(MAX_VALUE),
            after: one.after + two.after,
            cap: one.cap.min(two.cap),
            special: false,
        };
        Largest { terms, always_worth: self.always_worth || other.always_worth }
    }

    fn value(&self, by_points: u32) -> u32 {
        self.terms.value(self.terms.worth.max(if self.always_worth { 0 } else { by_points }))
    }
}

impl Terms {
    /// The larger of each effect.
    fn larger(self, other: Terms) -> Terms {
        Terms {
            worth: self.worth.max(other.worth),
            plus: self.plus.max(other.plus),
            fan: self.fan.max(other.fan),
            times: self.times.max(other.times),
            after: self.after.max(other.after),
            cap: self.cap.max(other.cap),
            special: false,
        }
    }
}

fn facts(counts: impl IntoIterator<Item = (Fact, u16)>) -> Facts {
    let mut facts = Facts::default();
    counts.into_iter().for_each(|(fact, count)| facts[fact] = count);
    facts
}

impl Ceiling {
    pub fn of(game: &Paohuzi) -> Ceiling {
        let most_points = MOST_POINTS.max(game.min_points);
        let alone = |fact: Fact, counts: std::ops::RangeInclusive<u16>| {
            Largest::of(game, &[fact], counts.map(|count| facts([(fact, count)])))
        };
        let most_cards = Fact::Big.most();
        let suits = (FEWEST_CARDS..=most_cards).flat_map(|size| {
            (0..=size).map(move |bigs| facts([(Fact::Big, bigs), (Fact::Small, size - bigs)]))
        });
        let hand =
            [Fact::Red, Fact::Untouched, Fact::Guest, Fact::Alike, Fact::Lone, Fact::RedGroup]
                .map(|fact| alone(fact, 0..=fact.most()))
                .into_iter()
                .fold(Largest::of(game, &[Fact::Big, Fact::Small], suits), Largest::and)
                .and(alone(Fact::Points, game.min_points as u16..=most_points as u16));
        let possible = |case: &&&[Fact]| {
            game.discard_wins != DiscardWins::Never || !case.contains(&Fact::Discard)
        };
        let with_source = |case: &&[Fact]| {
            hand.and(Largest::of(game, &SOURCES, [facts(case.iter().map(|&fact| (fact, 1)))]))
        };
        let wins: Vec<_> = CASES.iter().filter(possible).map(with_source).collect();
        let mut ceiling = Ceiling::default();
        for draws in 0..if game.bonuses.mention(Fact::Draws) { game.deals } else { 1 } {
            let streak = alone(Fact::Draws, draws..=draws);
            for win in &wins {
                let value = win.and(streak).value(game.base_by_points(most_points));
                ceiling.value = ceiling.value.max(value);
                ceiling.per_deal = ceiling.per_deal.max(value.div_ceil(u32::from(draws) + 1));
            }
        }
        ceiling
    }
}
