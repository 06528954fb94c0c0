//! Seeds and the shuffle. A seed must always give the same game, so the output of this module must
//! never change. `tests/shuffle.rs` checks that.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use siphasher::sip::SipHasher24;

use crate::{Card, Seat};

/// What a seed is used for. Each use gets its own independent random numbers.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    /// The deck of this deal.
    Deck(u16),
    /// The shuffle that picks the first dealer.
    Dealer,
    /// The bot in this seat, in this seating of a board.
    Bot { seating: usize, seat: Seat },
    /// This game in this row of a vector environment.
    Episode { row: u16, episode: u64 },
    /// This board of a tournament.
    Board(u64),
    /// The order of the bots in this period of a tournament's schedule.
    LineUps(u64),
    /// The hidden cards of a position that is sampled from a view.
    Sample,
    /// The search that judges this move of a game.
    Review(u64),
    /// The playouts that measure luck: 0 for a board's baseline, and then one for each move.
    Luck(u64),
}

impl Stream {
    #[inline(always)]
    fn number(self) -> u64 {
        let (tag, index) = match self {
            Stream::Deck(deal) => (1, u64::from(deal)),
            Stream::Dealer => (2, 0),
            Stream::Bot { seating, seat } => (3, (seating as u64) << 8 | seat.index() as u64),
            Stream::Episode { row, episode } => (16, episode << 16 | u64::from(row)),
            Stream::Board(board) => (4, board),
            Stream::LineUps(period) => (5, period),
            Stream::Sample => (6, 0),
            Stream::Review(number) => (7, number),
            Stream::Luck(number) => (17, number),
        };
        tag << 56 | index
    }

    #[inline(always)]
    fn key(self, seed: u64) -> u64 {
        mix(mix(seed).wrapping_add(self.number()))
    }

    /// A new seed for this stream. It is below 2⁵³, so that JavaScript reads it exactly.
    #[inline(always)]
    pub fn seed(self, seed: u64) -> u64 {
        self.key(seed) >> 11
    }

    /// Like [`Stream::seed`], but made by a one-way hash, so a plugin cannot compute the decks from
    /// it.
    pub fn secret_seed(self, seed: u64) -> u64 {
        SipHasher24::new_with_keys(seed, 0).hash(&self.number().to_le_bytes()) >> 11
    }
}

/// SplitMix64's step and finaliser.
#[inline(always)]
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}

/// How many of a shuffle's indices are taken from one random 64-bit word.
const INDICES_PER_WORD: usize = 6;

/// xoshiro256++.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    #[inline(always)]
    pub fn new(seed: u64, stream: Stream) -> Rng {
        Rng::from_seed(stream.key(seed))
    }

    #[inline(always)]
    pub fn from_seed(seed: u64) -> Rng {
        Rng(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number below `bound`. The probabilities of any two values differ by at most 2⁻⁶⁴.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        split(self.0.next_u64(), bound as usize).0 as u32
    }

    /// A number from 0 up to, but not including, 1.
    #[inline(always)]
    pub fn fraction(&mut self) -> f32 {
        const STEPS: u32 = 1 << f32::MANTISSA_DIGITS;
        self.below(STEPS) as f32 / STEPS as f32
    }

    /// An exactly uniform Fisher–Yates shuffle of up to 255 items, from the back.
    #[inline(always)]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        assert!(items.len() < 256);
        let mut left = items.len();
        while left > INDICES_PER_WORD {
            self.place_last(&mut items[..left], INDICES_PER_WORD);
            left -= INDICES_PER_WORD;
        }
        self.place_last(&mut items[..left], left);
    }

    /// The same shuffle, unrolled for the sizes of the real decks so that every radix is a constant.
    #[inline(always)]
    pub fn shuffle_deck(mut self, cards: &mut [Card]) {
        match cards.len() {
            52 => self.unrolled::<52>(cards),
            80 => self.unrolled::<80>(cards),
            _ => self.shuffle(cards),
        }
    }

    #[inline(never)]
    fn unrolled<const LEN: usize>(mut self, cards: &mut [Card]) {
        let cards = &mut cards[..LEN];
        macro_rules! place {
            ($($word:literal)*) => {$(
                if let left @ 1.. = LEN.saturating_sub($word * INDICES_PER_WORD) {
                    self.place_last(&mut cards[..left], left.min(INDICES_PER_WORD));
                }
            )*};
        }
        const { assert!(LEN <= 14 * INDICES_PER_WORD) };
        place!(0 1 2 3 4 5 6 7 8 9 10 11 12 13);
    }

    /// Does `count` steps of the shuffle with one random word. The word is read as digits in the
    /// bases `len`, `len - 1` and so on, and each digit is one index.
    #[inline(always)]
    fn place_last<T>(&mut self, items: &mut [T], count: usize) {
        let len = items.len();
        let outcomes = (0..count).map(|placed| (len - placed) as u64).product();
        let mut word = self.unbiased_word(outcomes);
        for placed in 0..count {
            let (index, rest) = split(word, len - placed);
            items.swap(index, len - placed - 1);
            word = rest;
        }
    }

    /// Lemire's rejection method: skips the few words that would make some `outcomes` more likely.
    #[inline(always)]
    fn unbiased_word(&mut self, outcomes: u64) -> u64 {
        loop {
            let word = self.0.next_u64();
            let rest = word.wrapping_mul(outcomes);
            if rest >= outcomes || rest >= outcomes.wrapping_neg() % outcomes {
                return word;
            }
        }
    }
}

/// Treats `word` as a fraction of 2⁶⁴ and multiplies it by `radix`. Returns the integer part and
/// the remaining fraction.
#[inline(always)]
fn split(word: u64, radix: usize) -> (usize, u64) {
    let scaled = u128::from(word) * radix as u128;
    ((scaled >> 64) as usize, scaled as u64)
}
