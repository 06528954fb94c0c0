//! What a win is worth, from its facts and the bonuses. Only `worth` allocates.

use zipai_core::{Bonus, Worth};

use super::{Effect, Fact, Facts, Paohuzi, Row};

pub const MAX_VALUE: u32 = 100_000;

/// The effects of the rows that fit, combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub worth: u32,
    pub plus: u32,
    pub fan: u32,
    pub times: u32,
    pub after: u32,
    pub cap: u32,
    /// Whether any row fits.
    pub special: bool,
}

impl Terms {
    pub const NONE: Terms =
        Terms { worth: 0, plus: 0, fan: 0, times: 1, after: 0, cap: MAX_VALUE, special: false };

    /// Adds those of the rows that fit the facts.
    #[inline(always)]
    pub fn with<'a>(mut self, rows: impl IntoIterator<Item = &'a Row>, facts: &Facts) -> Terms {
        for row in rows {
            let Some(number) = row.number_at(facts[row.fact]) else { continue };
            self.special = true;
            match row.effect {
                Effect::Worth => self.worth += number,
                Effect::Plus => self.plus += number,
                Effect::Fan => self.fan += number,
                // A larger product could not raise the value, and would overflow.
                Effect::Times => self.times = (self.times * number).min(MAX_VALUE),
                Effect::After => self.after += number,
                Effect::Cap => self.cap = self.cap.min(number),
            }
        }
        self
    }

    /// The sum of `worth` if there is one, and otherwise `by_points`.
    #[inline(always)]
    pub fn base(&self, by_points: u32) -> u32 {
        if self.worth > 0 { self.worth } else { by_points }
    }

    #[inline(always)]
    pub(super) fn uncapped(&self, base: u32) -> u64 {
        u64::from(base + self.plus) * u64::from(self.fan.max(1)) * u64::from(self.times)
            + u64::from(self.after)
    }

    #[inline(always)]
    pub fn value(&self, base: u32) -> u32 {
        self.uncapped(base).min(self.cap.into()) as u32
    }
}

impl Paohuzi {
    /// The base of a win that fits no `worth` row.
    #[inline(always)]
    pub fn base_by_points(&self, points: u32) -> u32 {
        if self.target > 0 { points } else { 1 + points.saturating_sub(self.min_points) / 3 }
    }

    /// The points that a complete hand needs. It is `special` if it fits a row of the bonuses.
    #[inline(always)]
    pub fn points_needed(&self, special: bool) -> u32 {
        if special { self.min_points } else { self.min_points.max(self.plain_points) }
    }

    #[inline(always)]
    pub(super) fn terms(&self, facts: &Facts) -> Terms {
        Terms::NONE.with(self.bonuses.rows(), facts)
    }

    /// The value of a win with these facts.
    ///
    /// ```
    /// use zipai_core::Options;
    /// use zipai_games::paohuzi::{Fact, Facts, Paohuzi};
    ///
    /// let (game, _) = Options::resolve::<Paohuzi>(&[])?;
    /// let mut facts = Facts::default();
    /// (facts[Fact::Points], facts[Fact::Red], facts[Fact::SelfTurned]) = (21, 1, 1);
    /// assert_eq!(game.value(&facts), (1 + 2 + 1) * 3);
    /// # Ok::<(), zipai_core::Error>(())
    /// ```
    #[inline]
    pub fn value(&self, facts: &Facts) -> u32 {
        self.value_of(&self.terms(facts), facts[Fact::Points].into())
    }

    #[inline(always)]
    pub(super) fn value_of(&self, terms: &Terms, points: u32) -> u32 {
        terms.value(terms.base(self.base_by_points(points)))
    }

    /// The value of a complete hand, or `None` if it has too few points to win.
    #[inline]
    pub(super) fn value_if_enough(&self, facts: &Facts) -> Option<u32> {
        let (terms, points) = (self.terms(facts), facts[Fact::Points].into());
        (points >= self.points_needed(terms.special)).then(|| self.value_of(&terms, points))
    }

    /// The value of a win, with the rows that made it.
    pub(super) fn worth(&self, facts: &Facts) -> Worth {
        let bonus = |row: &Row| {
            Some(Bonus {
                number: row.number_at(facts[row.fact])?,
                fact: row.fact.name().into(),
                count: facts[row.fact],
                effect: row.effect.name().into(),
                row: row.to_string(),
            })
        };
        Worth {
            base: self.terms(facts).base(self.base_by_points(facts[Fact::Points].into())),
            bonuses: self.bonuses.rows().iter().filter_map(bonus).collect(),
            value: self.value(facts),
        }
    }
}
