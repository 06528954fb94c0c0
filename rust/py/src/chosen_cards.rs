//! Reads the arguments `hands`, `table` and `stock` of `Game.start`.

use pyo3::prelude::*;
use pyo3::types::PyMapping;
use zipai_core::{ChosenCards, Seat};

use crate::card::cards_from;
use crate::convert::{Any, RulesError, number_in, short_repr};

/// `None` if none of the three is given.
pub fn chosen_cards_from(
    players: usize,
    hands: Option<&Any>,
    table: Option<&Any>,
    stock: Option<&Any>,
) -> PyResult<Option<ChosenCards>> {
    if hands.or(table).or(stock).is_none() {
        return Ok(None);
    }
    let cards = |given: Option<&Any>| given.map_or(Ok(Vec::new()), cards_from);
    let mut chosen =
        ChosenCards { table: cards(table)?, stock: cards(stock)?, ..ChosenCards::default() };
    if let Some(hands) = hands {
        let by_seat = hands.cast::<PyMapping>().map_err(|_| {
            RulesError::new_err(format!(
                "hands must be a dict from a seat to its cards, such as {{0: cards}}, not {}",
                short_repr(hands)
            ))
        })?;
        for item in by_seat.items()? {
            let (seat, hand): (Any, Any) = item.extract()?;
            let seat = number_in("a seat in hands", &seat, 0..=players as u64 - 1)?;
            chosen.hands[Seat::new(seat as usize)] = cards_from(&hand)?;
        }
    }
    Ok(Some(chosen))
}
