use crate::Card;

/// The most distinct cards in one deck, rounded up to the range of [`Card::index`].
const KINDS: usize = 64;

/// The number of copies of each card of one deck.
///
/// ```
/// use zipai_core::{Card, Counts};
///
/// let [one, two] = [0, 1].map(Card::zi_pai);
/// let counts: Counts = [two, two].into_iter().collect();
/// assert_eq!((counts.of(one), counts.of(two)), (0, 2));
/// assert_eq!(counts.cards(&[one, one, two, two, two]), [two, two]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts([u8; KINDS]);

impl Counts {
    /// Counts from bit sets over [`Card::index`]. A card has one copy for each set that holds it.
    #[inline]
    pub fn from_layers<const LAYERS: usize>(layers: [u64; LAYERS]) -> Counts {
        // Moves each of eight bits to the lowest bit of its own byte.
        let spread = |bits: u8| {
            let copied = u64::from(bits) * 0x0101_0101_0101_0101;
            ((copied & 0x8040_2010_0804_0201) + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
        };
        let mut counts = [0; KINDS];
        for (byte, eight) in counts.as_chunks_mut().0.iter_mut().enumerate() {
            let sum: u64 = layers.iter().map(|layer| spread(layer.to_le_bytes()[byte])).sum();
            *eight = sum.to_le_bytes();
        }
        Counts(counts)
    }

    #[inline]
    pub fn of(&self, card: Card) -> u8 {
        self.0[card.index() as usize]
    }

    /// The counted cards, sorted, one entry per copy. `deck` is the whole deck, sorted.
    pub fn cards(mut self, deck: &[Card]) -> Vec<Card> {
        let (mut cards, mut len) = (deck.to_vec(), 0);
        // Whether a copy is left is unpredictable, so avoid a branch.
        for &card in deck {
            let left = &mut self.0[card.index() as usize];
            cards[len] = card;
            len += usize::from(*left > 0);
            *left = left.saturating_sub(1);
        }
        cards.truncate(len);
        cards
    }
}

impl FromIterator<Card> for Counts {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        let mut counts = [0; KINDS];
        cards.into_iter().for_each(|card| counts[card.index() as usize] += 1);
        Counts(counts)
    }
}
