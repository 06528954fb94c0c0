//! The view as numbers.

use zipai_core::{Tensor, View, add_bits};

use super::{Made, Paohuzi, Phase};
use crate::zi_pai::tensor::{CARDS, count, observe_cards};

/// Seven big tis are worth 84.
const MANY_POINTS: f32 = 24.0;

#[inline(always)]
pub(super) fn observe(view: &View<Paohuzi>, tensor: &mut Tensor) {
    let table = &view.table;
    let (points, quads) = (tensor.by_seat::<1>("points"), tensor.by_seat::<1>("quads"));
    let (hidden, threes) = (tensor.by_seat::<1>("hidden"), tensor.by_seat::<CARDS>("threes"));
    for card in view.hand.at_least(3).iter() {
        points[0][0] += Made::Kan(card).points() as f32;
        threes[0][card.index() as usize] = 2.0;
    }
    observe_cards(
        tensor,
        false,
        view.hand,
        #[inline(always)]
        |seat, place, part| {
            for &made in table.laid[seat].0.iter() {
                points[place][0] += made.points() as f32;
                match (made, made.card()) {
                    (Made::Chi(chi), _) => {
                        chi.group().faces().iter().for_each(|&card| count(part, card))
                    }
                    (_, None) => hidden[place][0] += 0.5,
                    (_, Some(card)) => {
                        let (kind, quad) = (card.index() as usize, made.size() == 4);
                        part[kind] += made.size() as f32;
                        quads[place][0] += 0.5 * f32::from(quad);
                        threes[place][kind] =
                            f32::from(!quad) * (2.0 - f32::from(made == Made::Peng(card)));
                    }
                }
            }
            points[place][0] /= MANY_POINTS;
        },
        |seat| &table.discards[seat],
    );
    tensor.one_of("phase", Phase::ALL.len(), table.phase.map(|phase| phase as usize));
    tensor.card("offer", CARDS, table.offer.map(|offer| offer.card));
    let from = table.offer.map(|offer| offer.from);
    tensor.number_by_seat("offer_from", |seat| f32::from(from == Some(seat)));
    tensor.number("offer_turned", f32::from(table.offer.is_some_and(|offer| offer.turned)));
    add_bits(tensor.part("passed_peng", CARDS), table.passed.peng.0.into());
    add_bits(tensor.part("passed_chi", CARDS), table.passed.chi.0.into());
}
