//! What the games of the Zi Pai deck share: the cards, a hand, the set finder and the turn.

mod hand;
pub mod sets;
mod setup;
mod table;
pub mod tensor;

use zipai_core::{Card, Driver, EventKind, PerSeat, Progress, Seat, Stock};

pub use hand::{Hand, Kinds};
pub use setup::Pool;
pub(crate) use setup::{Described, check_stock};
pub(crate) use table::fields;
pub use table::{Phase, Table, Turn};

pub const PLAYERS: usize = 3;

/// How many distinct cards there are, not counting the wild.
pub const KINDS: u32 = 20;

static DECK: [Card; 81] = {
    let mut deck = [Card::WILD; 81];
    let mut index = 0;
    while index < 80 {
        deck[index] = Card::zi_pai(index as u32 / 4);
        index += 1;
    }
    deck
};

#[inline(always)]
pub fn deck(wild: bool) -> &'static [Card] {
    &DECK[..80 + usize::from(wild)]
}

/// `s1 … b10`.
pub fn kinds() -> impl Iterator<Item = Card> + Clone {
    (0..KINDS).map(Card::zi_pai)
}

#[inline(always)]
pub fn is_big(card: Card) -> bool {
    (KINDS / 2..KINDS).contains(&card.index())
}

/// The card of the same number in the other suit.
#[inline(always)]
pub fn twin(card: Card) -> Card {
    Card::zi_pai((card.index() + 10) % KINDS)
}

/// Shuffles, deals `EACH` cards to each seat, and gives the move to this deal's first player.
#[inline(always)]
pub(crate) fn deal<const EACH: usize>(
    first: Seat,
    wild: bool,
    progress: &mut Progress,
    stock: &mut Stock,
    driver: &mut impl Driver,
) -> PerSeat<Hand> {
    driver.supply(progress.deal, deck(wild), stock);
    progress.player = first.plus(progress.deal.into(), PLAYERS);
    let hands = deal_hands::<EACH, PLAYERS>(progress.player, stock);
    for place in 0..PLAYERS {
        let seat = progress.player.plus(place, PLAYERS);
        driver
            .tell(|| progress.event(EventKind::Deal).by(seat).cards(hands[seat].iter()).private());
    }
    hands
}

/// Deals `EACH` cards to each seat, one at a time from `first` to the left.
#[inline(always)]
pub(crate) fn deal_hands<const EACH: usize, const SEATS: usize>(
    first: Seat,
    stock: &mut Stock,
) -> PerSeat<Hand> {
    let (rounds, _) = stock.draw_many(EACH * SEATS).as_chunks::<SEATS>();
    let mut hands = PerSeat::<Hand>::default();
    for place in 0..SEATS {
        hands[first.plus(place, SEATS)] = rounds.iter().map(|round| round[place]).collect();
    }
    hands
}
