//! Paohuzi: claim turned and discarded cards until a hand is seven groups with enough points.

mod asked;
mod groups;
mod hidden;
mod holding;
mod moves;
mod payment;
mod play;
mod reckoning;
mod setup;
mod split;
mod swaps;
mod table;
mod tensor;
mod written;

use std::ops::RangeInclusive;

use zipai_core::{
    About, Action, ActionTable, Card, Counts, Driver, Game, Options, Out, PerSeat, Progress,
    Reason, Reckoning, Result, Seat, Seats, Set, Split, Stock, TableField, Tensor, View,
};

use crate::zi_pai::{self, Hand, PLAYERS};
pub use groups::{Chi, GROUPS, Laid, Made, RED, neighbours};
pub use holding::{Complete, Holding};
pub use moves::{Move, cards_to_place};
pub use payment::{Payment, Win};
pub use play::Position;
pub use split::{best_points, best_split, loners};
pub use table::{Offer, Passed, Phase, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paohuzi {
    pub min_points: u32,
    pub discard_wins: bool,
    dealer: Seat,
}

impl Game for Paohuzi {
    const ABOUT: &'static About = &About {
        name: "paohuzi",
        title: "Paohuzi",
        aliases: &["跑胡子", "跑鬍子", "跑和子"],
        players: PLAYERS..=PLAYERS,
        summary: "Hunan's full game: build seven groups worth 15 points",
        rules_page: include_str!("../../../../docs/rules/paohuzi.md"),
    };

    const FIELDS: &'static [TableField<Self>] = table::FIELDS;

    const HAS_OUTS: bool = true;

    type Position = Position;
    type Moves = moves::Legal;
    type Hand = Hand;
    type Table = Table;

    fn from_options(options: &mut Options) -> Result<Self> {
        Ok(Paohuzi {
            min_points: options
                .original("min_points", "The points that a winning hand needs, 0 to 100")
                .number(15, 0..=100)?
                .into(),
            discard_wins: options
                .original(
                    "discard_wins",
                    "A discard can be won on (放炮), and the discarder pays for both losers",
                )
                .flag(false)?,
            dealer: options.original("dealer", "The dealer's seat").seat(PLAYERS)?,
        })
    }

    #[inline(always)]
    fn players(&self) -> usize {
        PLAYERS
    }

    fn deck(&self) -> &'static [Card] {
        zi_pai::deck(false)
    }

    fn score_range(&self) -> RangeInclusive<i32> {
        let each = self.highest_payment();
        -each * (1 + i32::from(self.discard_wins))..=2 * each
    }

    fn forfeit_scores(&self, progress: &Progress, at_fault: Seats) -> PerSeat<i32> {
        // A heavy but ordinary loss. No position that a seat can recognise is worse on average.
        const FINE: i32 = 12;
        let fined = at_fault.iter().count() as i32;
        let paid = (PLAYERS as i32 - fined).max(1);
        PerSeat::from_fn(|seat| match at_fault.contains(seat) {
            true => progress.scores[seat] - FINE,
            false => progress.scores[seat] + FINE * fined / paid,
        })
    }

    fn max_moves(&self) -> usize {
        // The cards that can be offered are the shown card, 19 turned cards and the discards. The
        // discards are the dealer's first, and for each seat one after each of seven groups and one
        // after its first quad. An offer leads to at most nine moves: three answers about a win,
        // one about a peng, two about a chi, two bi (比) and a discard.
        (1 + 19 + 1 + PLAYERS * 8) * 9
    }

    fn sets(&self, cards: &[Card]) -> Vec<Set> {
        Made::among(cards.iter().copied().collect()).map(Made::set).collect()
    }

    fn best_hand(&self, free: &[Card], groups: &[String]) -> Result<Option<Split>> {
        written::best_hand(free, groups)
    }

    fn actions() -> &'static ActionTable {
        &moves::ACTIONS
    }

    #[inline(always)]
    fn start(&self, driver: &mut impl Driver) -> Position {
        self.deal(driver)
    }

    #[inline(always)]
    fn progress(position: &Position) -> &Progress {
        &position.progress
    }

    #[inline(always)]
    fn legal(&self, position: &Position) -> Self::Moves {
        moves::legal(&position.holdings[position.progress.player], position.phase, position.card)
    }

    #[inline(always)]
    fn apply(&self, position: &mut Position, action: Action, driver: &mut impl Driver) {
        self.make(position, action.into(), driver);
    }

    fn explain(&self, view: &View<Self>, action: Action) -> Reason {
        moves::why_illegal(view, action)
    }

    #[inline(always)]
    fn hand(position: &Position, seat: Seat) -> Hand {
        position.holdings[seat].hand()
    }

    #[inline(always)]
    fn hand_size(hand: &Hand) -> u8 {
        hand.size() as u8
    }

    fn hand_cards(hand: &Hand) -> Vec<Card> {
        hand.iter().collect()
    }

    #[inline(always)]
    fn stock(position: &Position) -> &Stock {
        &position.stock
    }

    #[inline(always)]
    fn table(&self, position: &Position, viewer: Seat) -> Table {
        Table::of(position, viewer)
    }

    #[inline(always)]
    fn observe(&self, view: &View<Self>, tensor: &mut Tensor) {
        tensor::observe(view, tensor);
    }

    fn unseen_counts(&self, view: &View<Self>) -> Counts {
        view.table.unseen(&view.hand).counts()
    }

    fn table_cards(&self, table: &Table) -> Vec<Card> {
        table.cards()
    }

    fn outs(&self, view: &View<Self>, after: Option<Action>) -> Option<Vec<Out>> {
        reckoning::outs(view, after)
    }

    fn reckoning(&self, position: &Position) -> Option<Reckoning> {
        self.reckon(position)
    }

    #[inline(always)]
    fn mover_is_secret(position: &Position) -> bool {
        position.phase.may_pass()
    }
}
