use std::ops::{BitAnd, BitOr, BitXor, Sub};

use serde::{Deserialize, Serialize};
use zipai_core::{Card, Counts, bits};

/// A set of distinct Zi Pai cards, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Kinds(pub(crate) u32);

impl Kinds {
    pub const NONE: Kinds = Kinds(0);
    pub const SMALL: Kinds = Kinds(0x3ff);
    pub const BIG: Kinds = Kinds(0x3ff << 10);
    pub const WILD: Kinds = Kinds::only(Card::WILD);

    #[inline(always)]
    pub const fn only(card: Card) -> Kinds {
        Kinds(1 << card.index())
    }

    /// Bit `n` is set for the card with index `n`.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub fn contains(self, card: Card) -> bool {
        self.0 >> card.index() & 1 != 0
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        bits(self.0.into()).map(Card::zi_pai)
    }

    /// A small card and its twin, which is the big card of the same number.
    #[inline(always)]
    pub fn with_twin(small: Card) -> Kinds {
        Kinds((1 | 1 << 10) << small.index())
    }

    /// The numbers that this set has in only one suit, each given as its small card.
    #[inline(always)]
    pub fn lone_numbers(self) -> Kinds {
        Kinds(self.0 ^ self.0 >> 10) & Kinds::SMALL
    }

    /// Each card's twin in the other suit. The wild card has no twin.
    #[inline(always)]
    pub fn twins(self) -> Kinds {
        Kinds((self.0 & Kinds::SMALL.0) << 10 | self.0 >> 10 & Kinds::SMALL.0)
    }
}

impl FromIterator<Card> for Kinds {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Kinds::NONE, |kinds, card| kinds | Kinds::only(card))
    }
}

set_operator!(Kinds, BitAnd, bitand, |left, right| left & right);
set_operator!(Kinds, BitOr, bitor, |left, right| left | right);
set_operator!(Kinds, BitXor, bitxor, |left, right| left ^ right);
set_operator!(Kinds, Sub, sub, |left, right| left & !right);

/// A multiset of Zi Pai cards. Layer `n` holds the kinds that have more than `n` copies, so bit
/// operations can find the sets of all kinds at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hand([Kinds; 4]);

impl Hand {
    #[inline(always)]
    pub fn whole_deck(wild: bool) -> Hand {
        let real = Kinds::SMALL | Kinds::BIG;
        Hand([if wild { real | Kinds::WILD } else { real }, real, real, real])
    }

    /// A hand with `copies` copies (at most four) of each of these kinds.
    #[inline(always)]
    pub fn alike(kinds: Kinds, copies: u32) -> Hand {
        let layer = |below| if below < copies { kinds } else { Kinds::NONE };
        Hand([layer(0), layer(1), layer(2), layer(3)])
    }

    /// The kinds that have at least `copies` copies. `copies` is from 1 to 4.
    #[inline(always)]
    pub fn at_least(&self, copies: usize) -> Kinds {
        self.0[copies - 1]
    }

    /// The kinds that have exactly `copies` copies. `copies` is from 1 to 4.
    #[inline(always)]
    pub fn exactly(&self, copies: usize) -> Kinds {
        self.at_least(copies) - self.0.get(copies).copied().unwrap_or_default()
    }

    /// The kinds that have an odd number of copies.
    #[inline(always)]
    pub fn odd(&self) -> Kinds {
        self.0[0] ^ self.0[1] ^ self.0[2] ^ self.0[3]
    }

    #[inline(always)]
    pub fn contains(&self, card: Card) -> bool {
        self.0[0].contains(card)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0[0].is_empty()
    }

    #[inline(always)]
    pub fn size(&self) -> u32 {
        self.0.iter().map(|layer| layer.count()).sum()
    }

    /// How many of the cards are of these kinds.
    #[inline(always)]
    pub fn size_among(&self, kinds: Kinds) -> u32 {
        self.0.iter().map(|&layer| (layer & kinds).count()).sum()
    }

    #[inline(always)]
    pub fn copies(&self, card: Card) -> usize {
        self.0.iter().filter(|layer| layer.contains(card)).count()
    }

    /// Adds one copy of the card. A fifth copy is ignored.
    #[inline(always)]
    pub fn with(self, card: Card) -> Hand {
        let ([one, two, three, four], card) = (self.0, Kinds::only(card));
        Hand([one | card, two | one & card, three | two & card, four | three & card])
    }

    #[inline(always)]
    pub fn with_all(self, cards: &Hand) -> Hand {
        cards.0.iter().fold(self, |Hand([one, two, three, four]), &more| {
            Hand([one | more, two | one & more, three | two & more, four | three & more])
        })
    }

    /// Adds three copies of each of these kinds. The hand must not hold any of them yet.
    #[inline(always)]
    pub fn with_threes(self, kinds: Kinds) -> Hand {
        let [one, two, three, four] = self.0;
        Hand([one | kinds, two | kinds, three | kinds, four])
    }

    /// Removes one copy of each of these kinds.
    #[inline(always)]
    pub fn without(self, kinds: Kinds) -> Hand {
        let [one, two, three, four] = self.0;
        Hand([(one - kinds) | two, (two - kinds) | three, (three - kinds) | four, four - kinds])
    }

    #[inline(always)]
    pub fn without_all(self, cards: &Hand) -> Hand {
        cards.0.iter().fold(self, |hand, &layer| hand.without(layer))
    }

    #[inline]
    pub fn counts(self) -> Counts {
        Counts::from_layers(self.0.map(|layer| layer.0.into()))
    }

    /// The cards, sorted.
    pub fn iter(self) -> impl Iterator<Item = Card> {
        self.0[0].iter().flat_map(move |card| std::iter::repeat_n(card, self.copies(card)))
    }
}

impl From<Kinds> for Hand {
    #[inline(always)]
    fn from(kinds: Kinds) -> Hand {
        Hand([kinds, Kinds::NONE, Kinds::NONE, Kinds::NONE])
    }
}

impl FromIterator<Card> for Hand {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Hand::default(), Hand::with)
    }
}
