//! This game's parts of a view's tensor.

use zipai_core::{Tensor, View, add_bits};

use super::ZhenPai;
use super::pairs::PAIRS_TO_WIN;
use crate::zi_pai::tensor::{count, observe_cards};

#[inline(always)]
pub(super) fn observe(game: &ZhenPai, view: &View<ZhenPai>, tensor: &mut Tensor) {
    let (turn, pairs) = (&view.table.turn, &view.table.laid);
    tensor.number("deal", f32::from(view.deal) / f32::from(game.max_deals));
    tensor.number_by_seat("scores", |seat| view.scores[seat] as f32 / f32::from(PAIRS_TO_WIN));
    let melds = |seat, _, part: &mut [f32]| {
        for kinds in pairs[seat].dealt {
            add_bits(part, kinds.0.into());
        }
        part.iter_mut().for_each(|copies| *copies *= 2.0);
        for &pair in pairs[seat].later.iter() {
            let (one, other) = pair.cards();
            count(part, one);
            count(part, other);
        }
    };
    observe_cards(tensor, game.wild, view.hand.into(), melds, |seat| &turn.discards[seat]);
    turn.observe(tensor);
    tensor.number_by_seat("mixed_left", |seat| f32::from(pairs[seat].mixed_left) / 2.0);
}
