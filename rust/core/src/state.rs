use std::sync::Arc;

use crate::deck::check_whole_deck;
use crate::{
    Action, Card, Driver, Error, Event, EventLog, Game, Moves, Progress, Result, Rng, Seat, Seeded,
    Setup, Stock, Stream, View,
};

/// The most decks that can be stacked.
pub const MAX_DECKS: usize = 1000;

/// A game in progress, with nothing hidden: the position, and the moves and events that led to it.
#[derive(Clone)]
pub struct State<G: Game> {
    game: G,
    seed: u64,
    decks: Arc<[Vec<Card>]>,
    /// Where the history starts, if that is not the first deal.
    origin: Option<Arc<G::Position>>,
    position: G::Position,
    /// Cached, because the moves are first listed and then one is checked.
    legal: G::Moves,
    history: Vec<Action>,
    events: EventLog,
}

/// Deals stacked decks before seeded ones, and logs every event.
struct LoggingDriver<'a> {
    seeded: Seeded,
    decks: &'a [Vec<Card>],
    events: &'a mut Vec<Event>,
}

impl Driver for LoggingDriver<'_> {
    fn supply(&mut self, deal: u16, deck: &[Card], stock: &mut Stock) {
        match self.decks.get(usize::from(deal)) {
            Some(stacked) => stock.stack(stacked),
            None => self.seeded.supply(deal, deck, stock),
        }
    }

    fn dealer_rng(&self) -> Rng {
        self.seeded.dealer_rng()
    }

    #[inline]
    fn tell_each(&mut self, events: impl Iterator<Item = Event>) {
        self.events.extend(events);
    }
}

impl<G: Game> State<G> {
    pub fn new(game: G, seed: u64) -> Self {
        State::begin(game, seed, Arc::default(), None)
    }

    /// A game whose first deals use these decks, top card first.
    pub fn stacked(game: G, seed: u64, decks: Vec<Vec<Card>>) -> Result<Self> {
        if decks.len() > MAX_DECKS {
            return Err(Error::Rules(format!("at most {MAX_DECKS} decks can be stacked")));
        }
        for (index, deck) in decks.iter().enumerate() {
            check_whole_deck(deck, game.deck())
                .map_err(|reason| Error::Rules(format!("deck {index}: {reason}")))?;
        }
        Ok(State::begin(game, seed, decks.into(), None))
    }

    /// The same seed and decks, with a history that starts at this position.
    pub fn starting_at(self, origin: G::Position) -> Self {
        State::begin(self.game, self.seed, self.decks, Some(Arc::new(origin)))
    }

    /// A random game that looks exactly like `view` to the viewer, who must be to move.
    pub fn sample(game: G, view: &View<G>, seed: u64) -> Result<Self>
    where
        G: Setup,
    {
        if let Some(reason) = view.not_to_move() {
            return Err(Error::Rules(format!("only the seat to move can sample: {reason}")));
        }
        let origin = game.sample(view, &mut Rng::new(seed, Stream::Sample))?;
        Ok(State::begin(game, seed, Arc::default(), Some(Arc::new(origin))))
    }

    fn begin(
        game: G,
        seed: u64,
        decks: Arc<[Vec<Card>]>,
        origin: Option<Arc<G::Position>>,
    ) -> Self {
        const TYPICAL_GAME: usize = 128;
        let mut events = EventLog::default();
        let position = events.append(|events| match &origin {
            Some(origin) => **origin,
            None => game.start(&mut LoggingDriver { seeded: Seeded(seed), decks: &decks, events }),
        });
        let (legal, history) = (game.legal(&position), Vec::with_capacity(TYPICAL_GAME));
        State { game, seed, decks, origin, position, legal, history, events }
    }

    /// Makes a move. A refused move changes nothing.
    #[inline]
    pub fn apply(&mut self, action: Action) -> Result<()> {
        if !self.legal.contains(action) {
            return Err(self.view(self.progress().player).refusal(&self.game, action));
        }
        self.advance(action);
        Ok(())
    }

    fn advance(&mut self, action: Action) {
        self.events.append(|events| {
            let mut driver =
                LoggingDriver { seeded: Seeded(self.seed), decks: &self.decks, events };
            self.game.apply(&mut self.position, action, &mut driver);
        });
        self.history.push(action);
        self.legal =
            if self.progress().over { Default::default() } else { self.game.legal(&self.position) };
    }

    /// This game as it stood after its first `moves` moves.
    pub fn at(&self, moves: usize) -> Self {
        let mut state = State::begin(self.game, self.seed, self.decks.clone(), self.origin.clone());
        self.history.iter().take(moves).for_each(|&action| state.advance(action));
        state
    }

    #[inline]
    pub fn view(&self, seat: Seat) -> View<G> {
        View::new(&self.game, &self.position, seat)
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn decks(&self) -> &[Vec<Card>] {
        &self.decks
    }

    pub fn origin(&self) -> Option<&G::Position> {
        self.origin.as_deref()
    }

    pub fn position(&self) -> &G::Position {
        &self.position
    }

    pub fn progress(&self) -> &Progress {
        G::progress(&self.position)
    }

    pub fn legal(&self) -> &G::Moves {
        &self.legal
    }

    pub fn history(&self) -> &[Action] {
        &self.history
    }

    pub fn events(&self) -> &EventLog {
        &self.events
    }
}
