//! The guess at the hidden cards: who holds each card, and who is about to win.

use zipai_core::{Card, Seat, View};
use zipai_games::ZhenPai;
use zipai_games::zi_pai::{PLAYERS, kinds, twin};

use crate::master::inputs::features;
use crate::master::{CARDS, GUESSES, Guessed, Inputs};

/// What is guessed about each card. Side 0 is the next seat, and side 1 the previous one.
#[derive(Clone, Copy)]
pub enum Topic {
    /// Its copies in the stock.
    InStock,
    /// How often the previous seat will still discard it in this deal.
    Offered,
    /// Whether this side holds it without its twin.
    Single(usize),
    /// Whether this side holds it with its twin.
    Mixed(usize),
    /// Whether this side would win by claiming it.
    Wins(usize),
}

impl Guessed for Topic {
    #[inline(always)]
    fn of(self, card: Card) -> usize {
        let place = match self {
            Topic::InStock => 0,
            Topic::Offered => 1,
            Topic::Single(side) => 2 + side,
            Topic::Mixed(side) => 4 + side,
            Topic::Wins(side) => 6 + side,
        };
        place * CARDS + card.index() as usize
    }
}

#[inline(always)]
pub fn sides(seat: Seat) -> [Seat; 2] {
    [seat.left(PLAYERS), seat.right(PLAYERS)]
}

features! {
    STOCK[] by 13;
    UNSEEN[CARDS, 5];
    /// A card in front of each side or of this seat, and how many came after it.
    DISCARDED[PLAYERS, CARDS, 5];
    /// Each side's hand size, by how many mixed pairs it may lay and by its discards.
    ROOM[2, 6, 6];
    TURNS[2, 6, 7];
}

/// Describes the view to the guess network. Returns what each guess would be with no clues.
#[inline(always)]
pub fn clues(game: &ZhenPai, view: &View<ZhenPai>, inputs: &mut Inputs) -> [f32; GUESSES] {
    let (unseen, discards) = (game.unseen(view), &view.table.turn.discards);
    let (stock, [next, previous]) = (f32::from(view.stock_size), sides(view.seat));
    inputs.number(STOCK, [], stock / 3.0);
    for (place, seat) in [next, previous, view.seat].into_iter().enumerate() {
        let pile = discards[seat].iter().rev().enumerate();
        for (later, card) in pile.filter(|&(_, &card)| card != Card::WILD) {
            inputs.flag(DISCARDED, [place, card.index() as usize, later]);
        }
    }
    let each = 1.0 / unseen.size().max(1) as f32;
    let mut held = [0.0; 2];
    for (side, seat) in [next, previous].into_iter().enumerate() {
        let size = usize::from(view.hand_sizes[seat]);
        inputs.flag(ROOM, [side, size / 2, view.table.laid[seat].mixed_left.into()]);
        inputs.flag(TURNS, [side, size / 2, discards[seat].len()]);
        held[side] = each * size as f32;
    }
    let (mut copies, mut prior) = ([0.0; CARDS], [0.0; GUESSES]);
    for card in kinds() {
        inputs.flag(UNSEEN, [card.index() as usize, unseen.copies(card)]);
        copies[card.index() as usize] = unseen.copies(card) as f32;
    }
    for card in kinds() {
        let (own, twins) = (copies[card.index() as usize], copies[twin(card).index() as usize]);
        prior[Topic::InStock.of(card)] = own * each * stock;
        prior[Topic::Offered.of(card)] = own * 0.06;
        for (side, held) in held.into_iter().enumerate() {
            prior[Topic::Single(side).of(card)] = own * held * 0.5;
            prior[Topic::Mixed(side).of(card)] = own * twins * held * 0.25;
            prior[Topic::Wins(side).of(card)] = own * own * 0.005;
        }
    }
    prior
}
