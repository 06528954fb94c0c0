//! This game's parts of a view's tensor.

use zipai_core::{Tensor, View, add_bits};

use super::{ChineseTen, DECK};

const RANKS: usize = 13;

/// The most points that can be scored in one deal, under either scoring.
const DEAL_POINTS: f32 = 360.0;

#[inline(always)]
pub(super) fn observe(game: &ChineseTen, view: &View<ChineseTen>, tensor: &mut Tensor) {
    let (table, rounds) = (&view.table, f32::from(game.rounds));
    tensor.number("deal", f32::from(view.deal) / rounds);
    tensor.number_by_seat("scores", |seat| view.scores[seat] as f32 / (DEAL_POINTS * rounds));
    tensor.number_by_seat("dealer", |seat| f32::from(seat == table.dealer));
    add_bits(tensor.part("hand", DECK.len()), view.hand.0);
    add_bits(tensor.part("table", DECK.len()), table.cards.0);
    tensor.card("pending", DECK.len(), table.pending);
    let mut seen = view.hand.0 | table.cards.0 | table.pending.map_or(0, |card| 1 << card.index());
    let captured = tensor.by_seat::<RANKS>("captured");
    for (place, seat) in tensor.seats() {
        for card in table.captured[seat].iter() {
            captured[place][card.index() as usize / 4] += 1.0;
            seen |= 1 << card.index();
        }
    }
    add_bits(tensor.part("unseen", DECK.len()), !seen);
}
