//! The view as numbers.

use zipai_core::{PerSeat, Tensor, View, add_bits};

use super::{Holding, Made, Paohuzi, Phase};
use crate::zi_pai::Hand;
use crate::zi_pai::tensor::{CARDS, observe_cards};

/// Seven big tis are worth 84.
const MANY_POINTS: f32 = 24.0;

#[inline(always)]
pub(super) fn observe(view: &View<Paohuzi>, tensor: &mut Tensor) {
    let table = &view.table;
    let known = PerSeat::from_fn(|seat| {
        let hand = if seat == view.seat { view.hand } else { Hand::default() };
        Holding::new(&hand, &table.laid[seat])
    });
    let hidden = |seat| table.laid[seat].0.iter().filter(|&&made| made == Made::Hidden).count();
    tensor.number_by_seat("points", |seat| f32::from(known[seat].points) / MANY_POINTS);
    tensor.number_by_seat("quads", |seat| f32::from(known[seat].quads) / 2.0);
    tensor.number_by_seat("hidden", |seat| hidden(seat) as f32 / 2.0);
    let threes = tensor.by_seat::<CARDS>("threes");
    let melds = |seat, place: usize, part: &mut [f32]| {
        let Holding { pengs, weis, kans, .. } = known[seat];
        add_bits(&mut threes[place], (pengs | weis | kans).0.into());
        add_bits(&mut threes[place], (weis | kans).0.into());
        let cards = table.laid[seat].cards();
        (1..5).for_each(|copies| add_bits(part, cards.at_least(copies).0.into()));
    };
    observe_cards(tensor, false, view.hand, melds, |seat| &table.discards[seat]);
    tensor.one_of("phase", Phase::ALL.len(), table.phase.map(|phase| phase as usize));
    tensor.card("offer", CARDS, table.offer.map(|offer| offer.card));
    let from = table.offer.map(|offer| offer.from);
    tensor.number_by_seat("offer_from", |seat| f32::from(from == Some(seat)));
    tensor.number("offer_turned", f32::from(table.offer.is_some_and(|offer| offer.turned)));
    add_bits(tensor.part("passed_peng", CARDS), table.passed.peng.0.into());
    add_bits(tensor.part("passed_chi", CARDS), table.passed.chi.0.into());
}
