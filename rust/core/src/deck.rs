use crate::words::number;
use crate::{Card, Error, Result, Rng};

/// The largest deck plus one, so that `draw_if(false)` can read past the end of an empty stock.
const CAPACITY: usize = 82;

/// A deck, top card first, and the number of cards drawn from it.
#[derive(Clone, Copy, Debug)]
pub struct Stock {
    cards: [Card; CAPACITY],
    drawn: u8,
    len: u8,
    /// How many cards after `len` were taken away unseen.
    removed: u8,
}

impl Stock {
    pub const EMPTY: Stock = Stock { cards: [Card::WILD; CAPACITY], drawn: 0, len: 0, removed: 0 };

    /// These cards, top first.
    #[inline(always)]
    pub fn of(cards: &[Card]) -> Stock {
        let mut stock = Stock::EMPTY;
        stock.stack(cards);
        stock
    }

    /// The cards that are left, top first.
    #[inline(always)]
    pub fn cards(&self) -> &[Card] {
        &self.cards[self.drawn.into()..self.len.into()]
    }

    #[inline(always)]
    pub fn stack(&mut self, deck: &[Card]) {
        self.cards[..deck.len()].copy_from_slice(deck);
        (self.drawn, self.len, self.removed) = (0, deck.len() as u8, 0);
    }

    #[inline(always)]
    pub fn shuffle(&mut self, deck: &[Card], rng: Rng) {
        self.stack(deck);
        rng.shuffle_deck(&mut self.cards[..deck.len()]);
    }

    /// Takes cards out of play, unseen.
    #[inline(always)]
    pub fn remove_from_bottom(&mut self, count: u8) {
        (self.len, self.removed) = (self.len - count, self.removed + count);
    }

    /// Shuffles the cards that are left together with the removed ones, which nobody has seen either.
    #[inline]
    pub fn reshuffle(&mut self, rng: &mut Rng) {
        rng.shuffle(&mut self.cards[self.drawn.into()..(self.len + self.removed).into()]);
    }

    #[inline(always)]
    pub fn size(&self) -> u8 {
        self.len - self.drawn
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.drawn == self.len
    }

    #[inline(always)]
    pub fn draw(&mut self) -> Card {
        self.draw_if(true)
    }

    /// Returns the top card, and removes it only if `wanted` is true. This avoids a branch.
    #[inline(always)]
    pub fn draw_if(&mut self, wanted: bool) -> Card {
        let card = self.cards[usize::from(self.drawn)];
        self.drawn += u8::from(wanted);
        card
    }

    #[inline(always)]
    pub fn draw_many(&mut self, count: usize) -> &[Card] {
        let top = usize::from(self.drawn);
        self.drawn += count as u8;
        &self.cards[top..top + count]
    }
}

pub(crate) fn copies(cards: &[Card], card: Card) -> usize {
    cards.iter().filter(|&&other| other == card).count()
}

/// Refuses cards that could not all come from one `deck`.
pub fn check_cards(cards: &[Card], deck: &[Card]) -> Result<()> {
    for card in Card::all() {
        let reason = match (copies(cards, card), copies(deck, card)) {
            (given, there) if given <= there => continue,
            (_, 0) if card == Card::WILD && !deck[0].is_french() => {
                "the deck has no w unless the option wild is on".to_owned()
            }
            (_, 0) => format!("this game's deck has no {card}"),
            (2, 1) => format!("{card} is there twice, but the deck has one"),
            (given, there) => {
                format!("{} {card}, but the deck has {}", number(given), number(there))
            }
        };
        return Err(Error::Rules(reason));
    }
    Ok(())
}

/// Refuses cards that are not exactly `deck` in some order.
pub(crate) fn check_whole_deck(cards: &[Card], deck: &[Card]) -> Result<()> {
    check_cards(cards, deck)?;
    match deck.iter().find(|&&card| copies(cards, card) < copies(deck, card)) {
        Some(missing) => Err(Error::Rules(format!(
            "it has {} of the deck's {} cards, and is short of {missing}",
            cards.len(),
            deck.len()
        ))),
        None => Ok(()),
    }
}
