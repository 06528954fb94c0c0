//! This game's parts of a view's tensor.

use zipai_core::{MeldKind, Tensor, View};

use super::TwoSevenTen;
use super::laid::LaidSet;
use super::shapes::{SHAPES, Shape};
use crate::zi_pai::tensor::{CARDS, count, observe_cards};

#[inline(always)]
pub(super) fn observe(game: &TwoSevenTen, view: &View<TwoSevenTen>, tensor: &mut Tensor) {
    let (turn, laid, shapes) = (&view.table.turn, &view.table.laid, &SHAPES.list);
    tensor.number("deal", f32::from(view.deal) / f32::from(game.max_deals));
    tensor.number_by_seat("scores", |seat| {
        view.scores[seat].min(game.target) as f32 / game.target as f32
    });
    let (face_down_sets, duis) =
        (tensor.by_seat::<2>("face_down"), tensor.by_seat::<CARDS>("duis"));
    let melds = |seat, place: usize, part: &mut [f32]| {
        for set in laid[seat].0.iter() {
            let (size, face_down) = match *set {
                LaidSet::Hidden { size } => (size.into(), true),
                LaidSet::Known { shape, face_down } => {
                    let Shape { kind, group, .. } = &shapes[usize::from(shape)];
                    group.cards().iter().for_each(|&card| count(part, card));
                    let dui = u8::from(*kind == MeldKind::Dui) << u8::from(face_down);
                    duis[place][group.faces()[0].index() as usize] += f32::from(dui);
                    (group.faces().len(), face_down)
                }
            };
            face_down_sets[place][usize::from(size == 4)] += 0.25 * f32::from(face_down);
        }
    };
    observe_cards(tensor, game.wild, view.hand, melds, |seat| &turn.discards[seat]);
    turn.observe(tensor);
}
