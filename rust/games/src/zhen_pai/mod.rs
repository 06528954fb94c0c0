//! Zhen Pai: be the first to hold eight pairs.

mod moves;
mod pairs;
mod play;
mod setup;
mod tensor;

use std::ops::RangeInclusive;

use zipai_core::{
    About, Action, ActionSet, ActionTable, Card, Counts, Driver, Game, Options, PerSeat, Progress,
    Reason, Result, Seat, Seats, Set, TableField, Tensor, Translation, View,
};

use crate::zi_pai::{self, Kinds, PLAYERS, Table};
pub use moves::Move;
use pairs::PAIRS_TO_WIN;
pub use pairs::{Pairs, pairs_up};
pub use play::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ZhenPai {
    /// How many of a player's pairs may be mixed.
    mixed_pairs: u8,
    wild: bool,
    max_deals: u16,
    first: Seat,
}

impl Game for ZhenPai {
    const ABOUT: &'static About = &About {
        name: "zhen-pai",
        title: "Zhen Pai",
        aliases: &["真牌"],
        players: PLAYERS..=PLAYERS,
        summary: "Draw and claim until your hand is eight pairs",
        rules_page: include_str!("../../../../docs/rules/zhen-pai.md"),
        chinese: Translation {
            title: "真牌",
            summary: "摸牌、要牌，把手牌凑成八对",
            rules_page: include_str!("../../../../docs/rules/zh/zhen-pai.md"),
        },
    };

    const FIELDS: &'static [TableField<Self>] = zi_pai::fields!();

    type Position = Position;
    type Moves = ActionSet<1>;
    type Hand = Kinds;
    type Table = Table<Pairs>;

    accessors!();

    fn from_options(options: &mut Options) -> Result<Self> {
        let pure_pairs = options
            .original("pure_pairs", "How many of the eight pairs must be pure, 0 to 8")
            .number(5, 0..=PAIRS_TO_WIN.into())?;
        Ok(ZhenPai {
            mixed_pairs: PAIRS_TO_WIN - pure_pairs as u8,
            wild: options.original("wild", "Add the wild card").flag(false)?,
            max_deals: options
                .original("max_deals", "The most deals in a game, 1 to 1000")
                .number(20, 1..=1000)?,
            first: options
                .original("first", "The seat that starts the first deal")
                .seat(PLAYERS)?,
        })
    }

    #[inline(always)]
    fn players(&self) -> usize {
        PLAYERS
    }

    fn deck(&self) -> &'static [Card] {
        zi_pai::deck(self.wild)
    }

    fn score_range(&self) -> RangeInclusive<i32> {
        0..=PAIRS_TO_WIN.into()
    }

    fn forfeit_scores(&self, progress: &Progress, at_fault: Seats) -> PerSeat<i32> {
        const BAD_GAME: i32 = 3;
        PerSeat::from_fn(|seat| match at_fault.contains(seat) {
            true => (progress.scores[seat] - 1).min(BAD_GAME),
            false => PAIRS_TO_WIN.into(),
        })
    }

    fn max_moves(&self) -> usize {
        // A deal has 36 draws and at most 24 claims, each followed by a discard, and 24 pairs to
        // lay.
        144 * usize::from(self.max_deals)
    }

    fn sets(&self, cards: &[Card]) -> Vec<Set> {
        pairs::pairs_among(cards.iter().copied().collect())
    }

    fn actions() -> &'static ActionTable {
        &moves::ACTIONS
    }

    #[inline(always)]
    fn start(&self, driver: &mut impl Driver) -> Position {
        self.deal(0, driver)
    }

    #[inline(always)]
    fn legal(&self, position: &Position) -> Self::Moves {
        moves::legal(self.wild, position)
    }

    #[inline(always)]
    fn apply(&self, position: &mut Position, action: Action, driver: &mut impl Driver) {
        self.make(position, action.into(), driver);
    }

    fn explain(&self, view: &View<Self>, action: Action) -> Reason {
        self.why_illegal(view, action)
    }

    #[inline(always)]
    fn hand(position: &Position, seat: Seat) -> Kinds {
        position.hands[seat]
    }

    #[inline(always)]
    fn hand_size(hand: &Kinds) -> u8 {
        hand.count() as u8
    }

    #[inline(always)]
    fn table(&self, position: &Position, viewer: Seat) -> Self::Table {
        let turn = position.turn.seen_by(viewer, position.progress.player);
        Table { turn, laid: position.pairs }
    }

    #[inline(always)]
    fn observe(&self, view: &View<Self>, tensor: &mut Tensor) {
        tensor::observe(self, view, tensor);
    }

    fn unseen_counts(&self, view: &View<Self>) -> Counts {
        self.unseen(view).counts()
    }

    fn table_cards(&self, table: &Self::Table) -> Vec<Card> {
        table.cards(|pairs| self.melds(pairs))
    }
}
