use std::fmt;

use serde::{Deserialize, Serialize};

/// A card of either deck. Cards sort by rank then `C D H S`, or `s1 … b10 w`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Card(u8);

/// The first number of the Zi Pai cards. With it, the low six bits are the index in both decks.
const ZI_PAI: u8 = 64;

pub(crate) const FRENCH_SUITS: [char; 4] = ['C', 'D', 'H', 'S'];
pub(crate) const FRENCH_RANKS: [&str; 13] =
    ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

impl Card {
    pub const WILD: Card = Card::zi_pai(20);

    /// The French card with this index. Each rank has four, and the ace of clubs is 0.
    #[inline(always)]
    pub const fn french(index: u32) -> Card {
        debug_assert!(index < 52);
        Card(index as u8)
    }

    /// The Zi Pai card with this index: ten small, ten big, then the wild.
    #[inline(always)]
    pub const fn zi_pai(index: u32) -> Card {
        debug_assert!(index <= 20);
        Card(ZI_PAI + index as u8)
    }

    /// Every distinct card, in order.
    pub fn all() -> impl Iterator<Item = Card> {
        (0..52).map(Card::french).chain((0..=20).map(Card::zi_pai))
    }

    /// The card's index in [`Card::all`].
    pub const fn ordinal(self) -> usize {
        self.index() as usize + if self.is_french() { 0 } else { 52 }
    }

    /// The card's index among the distinct cards of its own deck.
    #[inline(always)]
    pub const fn index(self) -> u32 {
        (self.0 % ZI_PAI) as u32
    }

    pub const fn is_french(self) -> bool {
        self.0 < ZI_PAI
    }

    /// 1 to 13, or 0 for the wild.
    pub const fn rank(self) -> u32 {
        match self {
            Card::WILD => 0,
            _ if self.is_french() => self.index() / 4 + 1,
            _ => self.index() % 10 + 1,
        }
    }

    pub const fn suit(self) -> char {
        if self.is_french() {
            FRENCH_SUITS[self.index() as usize % 4]
        } else {
            ['s', 'b', 'w'][self.index() as usize / 10]
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Card::WILD => write!(f, "w"),
            card if card.is_french() => {
                write!(f, "{}{}", FRENCH_RANKS[card.rank() as usize - 1], card.suit())
            }
            card => write!(f, "{}{}", card.suit(), card.rank()),
        }
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
