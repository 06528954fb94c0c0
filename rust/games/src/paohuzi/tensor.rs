//! This game's parts of a view's tensor.

use std::sync::LazyLock;

use zipai_core::{TENSOR_MAX, Tensor, View, add_bits};

use super::{Chi, Made, Paohuzi, Phase};
use crate::zi_pai::kinds;
use crate::zi_pai::tensor::{CARDS, observe_cards};

/// Points are divided by this. Seven big tis are worth 84, so the result stays below `TENSOR_MAX`.
const MANY_POINTS: f32 = 24.0;

/// What one group adds to its seat's parts of the tensor: first the copies of each card, then the
/// values at the offsets below.
type Share = [u8; WIDTH];
const THREES: usize = CARDS;
const POINTS: usize = THREES + CARDS;
const QUADS: usize = POINTS + 1;
const HIDDEN: usize = QUADS + 1;
const WIDTH: usize = (HIDDEN + 1).next_multiple_of(16);

/// A lookup table, because a branch on the kind of group is unpredictable.
static SHARES: LazyLock<Vec<Share>> = LazyLock::new(|| {
    let alike = [Made::Peng, Made::Kan, Made::Wei, Made::ShownWei, Made::Pao, Made::Ti, Made::Pair];
    let alike = kinds().flat_map(|card| alike.map(|made| made(card)));
    let mut shares = vec![[0; WIDTH]; row_of(Made::Hidden) + 1];
    for made in alike.chain(Chi::all().map(Made::Chi)).chain([Made::Hidden]) {
        let share = &mut shares[row_of(made)];
        made.cards().iter().for_each(|card| share[card.index() as usize] += 1);
        if let Some(card) = made.card().filter(|_| made.size() == 3) {
            share[THREES + card.index() as usize] = if made == Made::Peng(card) { 1 } else { 2 };
        }
        share[POINTS] = made.points() as u8;
        share[QUADS] = (made.size() == 4).into();
        share[HIDDEN] = (made == Made::Hidden).into();
    }
    shares
});

#[inline(always)]
fn row_of(made: Made) -> usize {
    let kind = match made {
        Made::Chi(_) => 0,
        Made::Peng(_) => 1,
        Made::Kan(_) => 2,
        Made::Wei(_) => 3,
        Made::ShownWei(_) => 4,
        Made::Pao(_) => 5,
        Made::Ti(_) => 6,
        Made::Pair(_) => 7,
        Made::Hidden => 8,
    };
    let card = made.card().map_or(0, |card| card.index() as usize);
    kind * Chi::COUNT + if let Made::Chi(Chi(chi)) = made { chi.into() } else { card }
}

#[inline(always)]
pub(super) fn observe(view: &View<Paohuzi>, tensor: &mut Tensor) {
    let table = &view.table;
    let (points, quads) = (tensor.by_seat::<1>("points"), tensor.by_seat::<1>("quads"));
    let (hidden, threes) = (tensor.by_seat::<1>("hidden"), tensor.by_seat::<CARDS>("threes"));
    let shares = &*SHARES;
    observe_cards(
        tensor,
        false,
        view.hand,
        #[inline(always)]
        |seat, place, part| {
            let mut sum = [0; WIDTH];
            for &made in table.laid[seat].0.iter() {
                sum.iter_mut().zip(&shares[row_of(made)]).for_each(|(sum, share)| *sum += share);
            }
            for card in 0..CARDS {
                part[card] = sum[card].into();
            }
            for card in 0..CARDS {
                threes[place][card] = sum[THREES + card].into();
            }
            points[place] = [sum[POINTS].into()];
            quads[place] = [f32::from(sum[QUADS]) / 2.0];
            hidden[place] = [f32::from(sum[HIDDEN]) / 2.0];
        },
        |seat| &table.discards[seat],
    );
    for card in view.hand.at_least(3).iter() {
        points[0][0] += Made::Kan(card).points() as f32;
        threes[0][card.index() as usize] = 2.0;
    }
    points.iter_mut().for_each(|[points]| *points /= MANY_POINTS);
    tensor.one_of("phase", Phase::ALL.len(), table.phase.map(|phase| phase as usize));
    tensor.card("offer", CARDS, table.offer.map(|offer| offer.card));
    let from = table.offer.map(|offer| offer.from);
    tensor.number_by_seat("offer_from", |seat| f32::from(from == Some(seat)));
    tensor.number("offer_turned", f32::from(table.offer.is_some_and(|offer| offer.turned)));
    add_bits(tensor.part("passed_peng", CARDS), table.passed.peng.0.into());
    add_bits(tensor.part("passed_chi", CARDS), table.passed.chi.0.into());
}

/// The parts that only a match has. They come last, so the others keep their places.
#[inline]
pub(super) fn observe_match(game: &Paohuzi, view: &View<Paohuzi>, tensor: &mut Tensor) {
    const MANY_CHIPS: u16 = 100;
    const MANY_DRAWS: f32 = 4.0;
    let table = &view.table;
    let scale = f32::from(if game.target > 0 { game.target } else { MANY_CHIPS });
    tensor.number("deal", f32::from(view.deal) / f32::from(game.deals));
    tensor.number_by_seat("scores", |seat| {
        let score = view.scores[seat] as f32;
        1.0 + score / (score.abs() + scale)
    });
    tensor.number_by_seat("dealer", |seat| f32::from(table.dealer == seat));
    tensor.number("draws", (f32::from(table.draws) / MANY_DRAWS).min(TENSOR_MAX));
    tensor.number_by_seat("untouched", |seat| f32::from(table.played[seat] == 0));
}
