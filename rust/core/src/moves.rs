use std::fmt::Debug;
use std::hash::Hash;
use std::hint::select_unpredictable;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Action;
use crate::cpu::Cpu;

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}

/// The legal moves of a position, in id order.
pub trait Moves:
    Copy + Debug + Default + Eq + Hash + Send + Sync + Serialize + DeserializeOwned
{
    fn count(&self) -> u32;
    fn contains(&self, action: Action) -> bool;
    fn iter(&self) -> impl Iterator<Item = Action>;
    /// The move at index `n`, counting from 0. `n` must be below the count.
    fn nth(&self, n: u32, cpu: impl Cpu) -> Action;
    /// The moves as a bit set: the id that bit 0 stands for, and the words, lowest bits first.
    fn words(&self) -> (u16, &[u64]);
}

/// A set of moves, stored as one bit for each id from `first` on. A game gives nearby ids to moves
/// that can be legal at the same time, so a few words are enough.
///
/// ```
/// use zipai_core::{Action, ActionSet, Moves};
///
/// let moves = ActionSet::<1>::new(100, 0b101);
/// assert_eq!(moves.iter().collect::<Vec<_>>(), [Action(100), Action(102)]);
/// assert!(!moves.contains(Action(101)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(bound(serialize = "[u64; WORDS]: Serialize"))]
#[serde(bound(deserialize = "[u64; WORDS]: Deserialize<'de>"))]
pub struct ActionSet<const WORDS: usize> {
    first: u16,
    words: [u64; WORDS],
}

impl<const WORDS: usize> ActionSet<WORDS> {
    /// Bit `n` of `mask` stands for the id `first + n`.
    #[inline(always)]
    pub fn new(first: u16, mask: u128) -> Self {
        let word = |index| mask.checked_shr(64 * index as u32).unwrap_or(0) as u64;
        ActionSet { first, words: std::array::from_fn(word) }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.words.iter().fold(0, |any, word| any | word) == 0
    }

    /// Adds the moves of `mask` if `wanted` is true, without a branch.
    #[inline(always)]
    pub fn with_if(mut self, wanted: bool, mask: u64) -> Self {
        self.words[0] |= select_unpredictable(wanted, mask, 0);
        self
    }

    /// # Panics
    ///
    /// If the id is below `first`, or too far above it to fit in `WORDS` words.
    pub fn insert(&mut self, action: Action) {
        let place = usize::from(action.0 - self.first);
        self.words[place / 64] |= 1 << (place % 64);
    }
}

impl<const WORDS: usize> Default for ActionSet<WORDS> {
    fn default() -> Self {
        ActionSet::new(0, 0)
    }
}

impl<const WORDS: usize> Moves for ActionSet<WORDS>
where
    [u64; WORDS]: Serialize + DeserializeOwned,
{
    #[inline]
    fn words(&self) -> (u16, &[u64]) {
        (self.first, &self.words)
    }

    #[inline(always)]
    fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn contains(&self, action: Action) -> bool {
        let place = usize::from(action.0.wrapping_sub(self.first));
        self.words.get(place / 64).is_some_and(|word| word >> (place % 64) & 1 != 0)
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = Action> {
        let (mut words, mut index, first) = (self.words, 0, self.first);
        std::iter::from_fn(move || {
            while *words.get(index)? == 0 {
                index += 1;
            }
            let bit = words[index].trailing_zeros();
            words[index] &= words[index] - 1;
            Some(Action(first + 64 * index as u16 + bit as u16))
        })
    }

    #[inline(always)]
    fn nth(&self, n: u32, cpu: impl Cpu) -> Action {
        let (mut word, mut offset, mut skipped, mut before) = (self.words[0], 0, 0, 0);
        for index in 1..WORDS {
            before += self.words[index - 1].count_ones();
            let reached = n >= before;
            word = select_unpredictable(reached, self.words[index], word);
            skipped = select_unpredictable(reached, before, skipped);
            offset += 64 * u16::from(reached);
        }
        Action(self.first + offset + cpu.nth_bit(word, n - skipped) as u16)
    }
}
