use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{
    Action, ActionTable, Audience, Card, Error, Event, EventKind, Moves, Options, Out, PerSeat,
    Pile, Reason, Reckoning, Result, Rng, Seat, Seats, Set, Split, Stock, Stream, TableField,
    Tensor, View,
};

/// What people are told about a game.
#[derive(Debug)]
pub struct About {
    pub name: &'static str,
    pub title: &'static str,
    /// Other names that it answers to.
    pub aliases: &'static [&'static str],
    pub players: RangeInclusive<usize>,
    pub summary: &'static str,
    /// The rules for a player, in Markdown.
    pub rules_page: &'static str,
}

/// The rules of one game. A value of the type is one choice of its options.
pub trait Game: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    const ABOUT: &'static About;
    /// The attributes that this game adds to a view.
    const FIELDS: &'static [TableField<Self>];

    /// The whole truth at one moment, with no heap.
    type Position: Copy + Send + Sync;
    type Moves: Moves;
    type Hand: Copy + Debug + Eq + Hash + Send + Sync + Serialize + DeserializeOwned;
    /// What one seat sees besides its hand. It must have no room for a hidden card.
    type Table: Copy + Debug + Eq + Hash + Send + Sync + Serialize + DeserializeOwned;

    fn from_options(options: &mut Options) -> Result<Self>;
    fn players(&self) -> usize;
    /// The whole deck, sorted.
    fn deck(&self) -> &'static [Card];
    /// Bounds that no final score can pass.
    fn score_range(&self) -> RangeInclusive<i32>;
    /// A number of moves that no game can pass.
    fn max_moves(&self) -> usize;
    /// Every set among some cards of the deck, valued face up.
    fn sets(&self, cards: &[Card]) -> Vec<Set>;
    /// The best complete hand made of free cards and of groups as people write them, if any.
    fn best_hand(&self, _free: &[Card], _groups: &[String]) -> Result<Option<Split>> {
        Err(Error::Rules(format!("{} has no hands to split; see game.sets", Self::ABOUT.name)))
    }

    fn actions() -> &'static ActionTable;
    /// What a move is worth, where that does not depend on the position.
    fn action_points(&self, _action: Action) -> i32 {
        0
    }

    fn start(&self, driver: &mut impl Driver) -> Self::Position;
    fn progress(position: &Self::Position) -> &Progress;
    /// The moves of the player to move, in a game that is not over.
    fn legal(&self, position: &Self::Position) -> Self::Moves;
    /// Makes a legal move, and all that follows by itself.
    fn apply(&self, position: &mut Self::Position, action: Action, driver: &mut impl Driver);
    /// Why the viewer, who is to move, may not make this move.
    fn explain(&self, view: &View<Self>, action: Action) -> Reason;

    fn hand(position: &Self::Position, seat: Seat) -> Self::Hand;
    fn hand_size(hand: &Self::Hand) -> u8;
    /// The hand's cards, sorted.
    fn hand_cards(hand: &Self::Hand) -> Vec<Card>;
    fn stock(position: &Self::Position) -> &Stock;
    fn table(&self, position: &Self::Position, viewer: Seat) -> Self::Table;
    /// Each card outside the hands that the table shows, once.
    fn table_cards(&self, table: &Self::Table) -> Vec<Card>;
    /// Writes this game's parts of a view's tensor, after those that every game has.
    fn observe(&self, view: &View<Self>, tensor: &mut Tensor);
    /// The scores as far as the viewer knows them.
    #[inline(always)]
    fn known_scores(position: &Self::Position, _viewer: Seat) -> PerSeat<i32> {
        Self::progress(position).scores
    }
    /// The cards that would complete the viewer's hand after one of its moves, or as it stands.
    /// `None` where that cannot be told yet, or the game is not won that way.
    fn outs(&self, _view: &View<Self>, _after: Option<Action>) -> Option<Vec<Out>> {
        None
    }
    /// How the winner's score came about, where the table does not show it. It is for the referee,
    /// since it tells of a hand.
    fn reckoning(&self, _position: &Self::Position) -> Option<Reckoning> {
        None
    }
    /// Whether the others must not learn who is to move, since it would tell of that hand.
    #[inline(always)]
    fn mover_is_secret(_position: &Self::Position) -> bool {
        false
    }
}

/// The part of a position that every game has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// Who decides next. Turns need not go in order.
    pub player: Seat,
    pub over: bool,
    pub winners: Seats,
    pub deal: u16,
    pub scores: PerSeat<i32>,
}

impl Progress {
    /// As the seat to move sees it.
    #[inline(always)]
    pub fn of<G: Game>(view: &View<G>) -> Progress {
        Progress { player: view.seat, deal: view.deal, scores: view.scores, ..Progress::default() }
    }

    #[inline(always)]
    pub fn finish(&mut self, winners: Seats) {
        (self.over, self.winners) = (true, winners);
    }

    /// A public event of the player to move, with no cards or points yet.
    #[inline]
    pub fn event(&self, kind: EventKind) -> Event {
        Event {
            kind,
            deal: self.deal,
            seat: Some(self.player),
            cards: Pile::default(),
            points: 0,
            meld: None,
            audience: Audience::Public,
        }
    }
}

/// Whoever runs a position: it supplies the shuffles and hears what happens.
pub trait Driver {
    /// Fills the stock with this deal's order of the sorted `deck`.
    fn supply(&mut self, deal: u16, deck: &[Card], stock: &mut Stock);

    /// The generator for the shuffle that picks the first dealer.
    fn dealer_rng(&self) -> Rng;

    /// By default nobody listens, and the events are never even built.
    #[inline(always)]
    fn tell_each(&mut self, _events: impl Iterator<Item = Event>) {}

    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce() -> Event) {
        self.tell_each(std::iter::once_with(event));
    }
}

/// The driver that takes every shuffle from a seed.
#[derive(Clone, Copy, Debug)]
pub struct Seeded(pub u64);

impl Driver for Seeded {
    #[inline(always)]
    fn supply(&mut self, deal: u16, deck: &[Card], stock: &mut Stock) {
        stock.shuffle(deck, Rng::new(self.0, Stream::Deck(deal)));
    }

    #[inline(always)]
    fn dealer_rng(&self) -> Rng {
        Rng::new(self.0, Stream::Dealer)
    }
}
