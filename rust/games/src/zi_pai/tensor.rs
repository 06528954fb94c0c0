//! The parts of a tensor that the Zi Pai games share.

use zipai_core::{Card, Seat, Tensor, add_bits};

use super::{Hand, KINDS, PLAYERS, Turn};

/// The length of a part with a value for each card: `s1 … b10 w`.
pub const CARDS: usize = KINDS as usize + 1;

/// Adds one copy of a card to a part of length [`CARDS`].
#[inline(always)]
pub fn count(part: &mut [f32], card: Card) {
    part[card.index() as usize] += 1.0;
}

/// Writes `hand`, `melds`, `discards` and `unseen`. `count_melds` gets a seat and its index in the
/// tensor, and counts the physical cards that the viewer can see in that seat's sets.
#[inline(always)]
pub fn observe_cards<'a>(
    tensor: &mut Tensor,
    wild: bool,
    hand: Hand,
    mut count_melds: impl FnMut(Seat, usize, &mut [f32]),
    discards_of: impl Fn(Seat) -> &'a [Card],
) {
    let held = tensor.part("hand", CARDS);
    for copies in 1..5 {
        add_bits(held, hand.at_least(copies).0.into());
    }
    let (melds, discards) = (tensor.by_seat::<CARDS>("melds"), tensor.by_seat::<CARDS>("discards"));
    for (place, seat) in tensor.seats() {
        count_melds(seat, place, &mut melds[place]);
        for &card in discards_of(seat) {
            count(&mut discards[place], card);
        }
    }
    let mut unseen = [4.0; CARDS];
    unseen[Card::WILD.index() as usize] = f32::from(wild);
    for card in 0..CARDS {
        let shown = (0..PLAYERS).map(|place| melds[place][card] + discards[place][card]);
        unseen[card] -= held[card] + shown.sum::<f32>();
    }
    tensor.part("unseen", CARDS).copy_from_slice(&unseen);
}

impl Turn {
    /// Writes `phase`, `offer` and `drawn`.
    #[inline(always)]
    pub(crate) fn observe(&self, tensor: &mut Tensor) {
        tensor.one_of("phase", 3, Some(self.phase as usize));
        tensor.card("offer", CARDS, self.offer);
        tensor.card("drawn", CARDS, self.drawn);
    }
}
