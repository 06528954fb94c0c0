//! Paohuzi: claim turned and discarded cards until a hand is seven groups with enough points.

mod arranged;
mod asked;
mod bonuses;
mod ceiling;
mod clues;
mod groups;
mod hidden;
mod history;
mod holding;
mod moves;
mod options;
mod payment;
mod play;
mod reckoning;
mod released;
mod results;
mod setup;
mod split;
mod stakes;
mod swaps;
mod table;
mod tensor;
mod value;
mod win;
mod written;

use std::ops::RangeInclusive;

use zipai_core::{
    About, Action, ActionTable, Card, Counts, DealResult, Description, Driver, Game, Meld, Options,
    Out, PerSeat, Progress, Reason, Reckoning, Result, Seat, Seats, SeenEvent, Set, Split,
    TableField, Tensor, Translation, View, Worth,
};

use crate::zi_pai::{self, Hand, PLAYERS};
pub use bonuses::{Bonuses, Effect, Fact, Facts, Row, Rows};
pub use clues::Clues;
pub use groups::{Chi, GROUPS, Laid, Made, RED, neighbours};
pub use holding::{Complete, Holding};
pub use moves::{Move, cards_to_place};
pub use options::{DiscardWins, Paohuzi};
pub use payment::Won;
pub use play::Position;
pub use split::{best_points, best_split, loners};
pub use table::{Offer, Passed, Phase, Table};
pub use value::{MAX_VALUE, Terms};
pub use win::{Occasion, Win};

impl Game for Paohuzi {
    const ABOUT: &'static About = &About {
        name: "paohuzi",
        title: "Paohuzi",
        aliases: &["跑胡子", "跑鬍子", "跑和子"],
        players: 2..=PLAYERS,
        summary: "Hunan's full game: build seven groups worth 15 points",
        rules_page: include_str!("../../../../docs/rules/paohuzi.md"),
        chinese: Translation {
            title: "跑胡子",
            summary: "湖南字牌的完整打法：凑成七方门子，15 胡息起胡",
            rules_page: include_str!("../../../../docs/rules/zh/paohuzi.md"),
        },
    };

    const FIELDS: &'static [TableField<Self>] = table::FIELDS;

    const HAS_OUTS: bool = true;

    type Position = Position;
    type Moves = moves::Legal;
    type Hand = Hand;
    type Table = Table;

    accessors!();

    fn from_options(options: &mut Options) -> Result<Self> {
        Paohuzi::read(options)
    }

    #[inline(always)]
    fn players(&self) -> usize {
        PLAYERS - usize::from(self.two_players)
    }

    fn deck(&self) -> &'static [Card] {
        zi_pai::deck(false)
    }

    fn score_range(&self) -> RangeInclusive<i32> {
        self.final_range()
    }

    fn forfeit_scores(&self, progress: &Progress, at_fault: Seats) -> PerSeat<i32> {
        self.fined_scores(progress, at_fault)
    }

    fn max_moves(&self) -> usize {
        // The cards that a deal can offer are the shown card, the stock and the discards. The
        // discards are the dealer's first, and for each seat one after each of seven groups and one
        // after its first quad. An offer leads to at most nine moves: three answers about a win,
        // one about a peng, two about a chi, two bi (比) and a discard.
        (1 + usize::from(self.first_stock()) + 1 + self.players() * 8) * 9 * usize::from(self.deals)
    }

    fn sets(&self, cards: &[Card]) -> Vec<Set> {
        Made::among(cards.iter().copied().collect()).map(Made::set).collect()
    }

    fn best_hand(
        &self,
        free: &[Card],
        groups: &[String],
        facts: &Description,
    ) -> Result<Option<(Split, Option<Worth>)>> {
        written::best_hand(self, free, groups, facts)
    }

    fn actions() -> &'static ActionTable {
        &moves::ACTIONS
    }

    #[inline(always)]
    fn start(&self, driver: &mut impl Driver) -> Position {
        self.begin(driver)
    }

    #[inline(always)]
    fn legal(&self, position: &Position) -> Self::Moves {
        if position.phase == Phase::Win && self.must_win(position.offer) {
            return moves::only_win();
        }
        moves::legal(&position.holdings[position.progress.player], position.phase, position.card)
    }

    #[inline(always)]
    fn apply(&self, position: &mut Position, action: Action, driver: &mut impl Driver) {
        self.make(position, action.into(), driver);
    }

    fn explain(&self, view: &View<Self>, action: Action) -> Reason {
        moves::why_illegal(self, view, action)
    }

    #[inline(always)]
    fn hand(position: &Position, seat: Seat) -> Hand {
        position.holdings[seat].hand()
    }

    #[inline(always)]
    fn hand_size(hand: &Hand) -> u8 {
        hand.size() as u8
    }

    #[inline(always)]
    fn table(&self, position: &Position, viewer: Seat) -> Table {
        Table::of(position, viewer)
    }

    #[inline(always)]
    fn observe(&self, view: &View<Self>, tensor: &mut Tensor) {
        tensor::observe(view, tensor);
        if self.is_match() {
            tensor::observe_match(self, view, tensor);
        }
    }

    fn unseen_counts(&self, view: &View<Self>) -> Counts {
        view.table.unseen(&view.hand).counts()
    }

    fn table_cards(&self, table: &Table) -> Vec<Card> {
        table.cards()
    }

    fn outs(&self, view: &View<Self>, after: Option<Action>) -> Option<Vec<Out>> {
        reckoning::outs(self, view, after)
    }

    fn hand_groups(&self, view: &View<Self>) -> Option<Vec<Meld>> {
        let groups = arranged::hand_groups(&view.table.holding(view.seat, &view.hand));
        Some(groups.into_iter().map(Made::meld).collect())
    }

    fn results(&self, events: &[SeenEvent]) -> Option<Vec<DealResult>> {
        let deals = events.chunk_by(|one, next| one.deal == next.deal);
        Some(deals.filter_map(|deal| self.result(deal)).collect())
    }

    fn reckoning(&self, table: &Table) -> Option<Reckoning> {
        table.won.map(|won| self.reckon(&won))
    }

    fn is_pictured(&self, field: &str) -> bool {
        match field {
            "dealer" | "draws" => self.is_match(),
            _ => !matches!(field, "shown" | "discarded" | "ruled_out"),
        }
    }

    #[inline(always)]
    fn mover_is_secret(position: &Position) -> bool {
        position.phase.may_pass()
    }
}
