//! Reads views that the first release stored. Its table lacked the fields that came later, but the
//! events give all of them, except for the payment.

use serde::{Deserialize, Deserializer};
use zipai_core::{Card, EventKind, MeldKind, PerSeat, Seat, Seats, SeenEvent, Verb, View};

use super::table::Discards;
use super::{Chi, Laid, Offer, Paohuzi, Passed, Phase, Table, moves};
use crate::zi_pai::Hand;

/// The fields of a view and then of its table, in the order in which they were stored.
#[derive(Deserialize)]
struct ReleasedView {
    seat: Seat,
    player: Option<Seat>,
    over: bool,
    winners: Seats,
    deal: u16,
    scores: PerSeat<i32>,
    legal: moves::Legal,
    hand: Hand,
    hand_sizes: PerSeat<u8>,
    stock_size: u8,
    phase: Option<Phase>,
    offer: Option<Offer>,
    laid: PerSeat<Laid>,
    discards: PerSeat<Discards>,
    passed: Passed,
}

pub(super) fn decode<'de, D: Deserializer<'de>>(
    game: &Paohuzi,
    data: D,
) -> Result<(View<Paohuzi>, Vec<SeenEvent>), D::Error> {
    let (old, events) = <(ReleasedView, Vec<SeenEvent>)>::deserialize(data)?;
    let ReleasedView { seat, player, over, winners, deal, scores, legal, hand, .. } = old;
    let ReleasedView { hand_sizes, stock_size, phase, offer, laid, discards, passed, .. } = old;
    let mut table = Table { phase, offer, laid, discards, passed, ..Table::default() };
    table.dealer = game.first_dealer;
    table.played = PerSeat::from_fn(|seat| laid[seat].surely_played());
    recall(&mut table, &events);
    let view = View {
        seat,
        player,
        over,
        winners,
        deal,
        scores,
        legal,
        hand,
        hand_sizes,
        stock_size,
        table,
    };
    Ok((view, events))
}

/// Fills in the clues and the groups made in play, if the events start at the deal.
fn recall(table: &mut Table, events: &[SeenEvent]) {
    let is_shown_card = |event: &SeenEvent| event.kind == EventKind::Show && event.meld.is_none();
    let Some(start) = events.iter().position(is_shown_card) else { return };
    let first_card = |event: &SeenEvent| event.cards?.first().copied();
    let (clues, mut offered) = (&mut table.clues, None::<Card>);
    clues.shown = first_card(&events[start]);
    table.played = PerSeat::default();
    for (index, event) in events.iter().enumerate().skip(start) {
        let Some(seat) = event.seat else { continue };
        let next = events.get(index + 1).map(|next| next.kind);
        let kept = matches!(next, Some(EventKind::Forced(MeldKind::Wei | MeldKind::Ti)));
        match (event.kind, first_card(event)) {
            (EventKind::Turn, card) => {
                // A hidden card is never claimed, so any card can stand for it.
                offered = card.or(clues.shown);
                card.filter(|_| !kept).into_iter().for_each(|card| clues.note_turn(seat, card));
            }
            (EventKind::Move(Verb::Discard), Some(card)) => {
                offered = Some(card);
                clues.note_discard(seat, card);
            }
            (EventKind::Move(Verb::Chi | Verb::Peng) | EventKind::Forced(_), _) => {
                // Dealt tis come before any offer.
                let Some(claimed) = offered else { continue };
                table.played[seat] += 1;
                let cards: Hand = event.cards.iter().flat_map(|cards| cards.to_vec()).collect();
                if let Some(chi) = Chi::all().find(|chi| *chi.cards() == cards) {
                    clues.note_chi(seat, chi, claimed);
                }
            }
            _ => {}
        }
    }
}
