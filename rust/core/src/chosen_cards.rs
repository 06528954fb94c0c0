//! Builds a deck that deals chosen cards to chosen places.

use crate::{
    Card, Driver, Error, Event, EventKind, Game, PerSeat, Result, Rng, Seat, Seeded, Stock, Stream,
    check_cards,
};

/// Some cards of a first deal. Each list may be shorter than its place, or empty.
#[derive(Clone, Debug, Default)]
pub struct ChosenCards {
    pub hands: PerSeat<Vec<Card>>,
    /// The cards that are dealt face up.
    pub table: Vec<Card>,
    /// Top card first.
    pub stock: Vec<Card>,
}

impl ChosenCards {
    /// A whole deck that deals these cards. The others are shuffled from the seed, which also picks
    /// the dealer.
    pub fn deck<G: Game>(&self, game: &G, seed: u64) -> Result<Vec<Card>> {
        let places = places(game, seed);
        let hands = Seat::all(game.players()).map(|seat| (Place::Hand(seat), &self.hands[seat]));
        let mut deck = vec![None; game.deck().len()];
        for (place, cards) in
            hands.chain([(Place::Table, &self.table), (Place::Stock, &self.stock)])
        {
            let indices = (0..places.len()).filter(|&index| places[index] == place);
            place.check_room(cards.len(), indices.clone().count())?;
            indices.zip(cards).for_each(|(index, &card)| deck[index] = Some(card));
        }

        let chosen: Vec<Card> = deck.iter().flatten().copied().collect();
        check_cards(&chosen, game.deck())
            .map_err(|reason| Error::Rules(format!("these cards cannot be dealt: {reason}")))?;
        let mut rest = game.deck().to_vec();
        for card in &chosen {
            rest.remove(rest.iter().position(|other| other == card).expect("a checked card"));
        }
        Rng::new(seed, Stream::Deck(0)).shuffle_deck(&mut rest);
        let mut rest = rest.into_iter();
        Ok(deck.into_iter().filter_map(|card| card.or_else(|| rest.next())).collect())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Hand(Seat),
    Table,
    Stock,
}

impl Place {
    fn check_room(self, given: usize, room: usize) -> Result<()> {
        if given <= room {
            return Ok(());
        }
        Err(Error::Rules(match self {
            Place::Hand(seat) => {
                format!("seat {} is dealt {room} cards, not {given}", seat.index())
            }
            Place::Table if room == 0 => "this game deals no cards to the table".into(),
            Place::Table => format!("the table is dealt {room} cards, not {given}"),
            Place::Stock => format!("the stock has {room} cards, not {given}"),
        }))
    }
}

/// Where the first deal sends each card of a deck, top card first.
///
/// It follows a marked card through one trial deal for each index. So a game's way of dealing is
/// written only in that game, and this is right under any options.
fn places<G: Game>(game: &G, seed: u64) -> Vec<Place> {
    let marked = game.deck()[0];
    // The marked card's other copies go to the bottom, which is never dealt.
    let mut deck = game.deck().to_vec();
    deck[1..].sort_by_key(|&card| card == marked);
    let mut places = Vec::new();
    loop {
        let mut trial = Trial { seeded: Seeded(seed), deck: &deck, marked, found: None };
        let position = game.start(&mut trial);
        let Some(place) = trial.found else {
            places.extend(std::iter::repeat_n(Place::Stock, G::stock(&position).size().into()));
            return places;
        };
        deck.swap(places.len(), places.len() + 1);
        places.push(place);
    }
}

/// Deals `deck`, and notes where the marked card goes if it leaves the stock.
struct Trial<'a> {
    seeded: Seeded,
    deck: &'a [Card],
    marked: Card,
    found: Option<Place>,
}

impl Driver for Trial<'_> {
    fn supply(&mut self, _deal: u16, _deck: &[Card], stock: &mut Stock) {
        stock.stack(self.deck);
    }

    fn dealer_rng(&self) -> Rng {
        self.seeded.dealer_rng()
    }

    fn tell_each(&mut self, events: impl Iterator<Item = Event>) {
        for event in events.filter(|event| event.deal == 0 && event.cards.contains(&self.marked)) {
            match (event.kind, event.seat) {
                (EventKind::Deal, Some(seat)) => self.found = Some(Place::Hand(seat)),
                (EventKind::Show, None) => self.found = Some(Place::Table),
                _ => {}
            }
        }
    }
}
