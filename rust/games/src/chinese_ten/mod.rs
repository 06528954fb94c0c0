//! Chinese Ten: capture table cards in pairs that add to ten.

mod cards;
mod moves;
mod play;
mod scoring;
mod setup;
mod tensor;

use std::ops::RangeInclusive;

use zipai_core::{
    About, Action, ActionSet, ActionTable, Card, Counts, Driver, Field, Game, Options, PerSeat,
    Progress, Reason, Result, Seat, Seats, Set, TableField, Tensor, Translation, View,
};

pub use cards::Cards;
use cards::DECK;
pub use moves::Move;
pub use play::{Position, Table};
use scoring::{Halves, Scoring};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChineseTen {
    players: usize,
    rounds: u16,
    /// The first dealer. With `None`, whoever gets the first jack of a shuffled deck deals.
    dealer: Option<Seat>,
    scoring: Scoring,
    halves: Halves,
}

impl Game for ChineseTen {
    const ABOUT: &'static About = &About {
        name: "chinese-ten",
        title: "Chinese Ten",
        aliases: &["chinese-10", "pick-red", "jian-hong-dian", "捡红点", "撿紅點"],
        players: 2..=4,
        summary: "Capture table cards in pairs that add to ten",
        rules_page: include_str!("../../../../docs/rules/chinese-ten.md"),
        chinese: Translation {
            title: "捡红点",
            summary: "用手里的牌凑十，捡走桌面上的牌",
            rules_page: include_str!("../../../../docs/rules/zh/chinese-ten.md"),
        },
    };

    const FIELDS: &'static [TableField<Self>] = &[
        ("dealer", |_, table| Field::Seat(table.dealer)),
        ("table", |_, table| Field::Cards(table.cards.iter().collect())),
        ("captured", |game, table| {
            let piles = Seat::all(game.players).map(|seat| table.captured[seat].to_vec());
            Field::CardsBySeat(piles.collect())
        }),
        ("pending", |_, table| Field::Card(table.pending)),
    ];

    type Position = Position;
    type Moves = ActionSet<1>;
    type Hand = Cards;
    type Table = Table;

    accessors!();

    fn from_options(options: &mut Options) -> Result<Self> {
        let seats =
            options.original("players", "The number of players: 2, 3 or 4").number(4, 2..=4)?;
        let players = seats.into();
        let rounds = options
            .original("rounds", "Deals in the game, 1 to 100; by default everyone deals once")
            .follows("players")
            .number(seats, 1..=100)?;
        let dealer = options
            .original("dealer", "The first dealer: a seat from 0, or `jack`")
            .seat_or("jack", players)?;
        let scoring = options
            .original(
                "scoring",
                "`standard` scores each capture; `red` scores the red cards captured",
            )
            .choice(
                "standard",
                &[("standard".into(), Scoring::Standard), ("red".into(), Scoring::Red)],
            )?;
        Ok(ChineseTen { players, rounds, dealer, scoring, halves: Halves::new(scoring, players) })
    }

    #[inline(always)]
    fn players(&self) -> usize {
        self.players
    }

    fn deck(&self) -> &'static [Card] {
        &DECK
    }

    fn score_range(&self) -> RangeInclusive<i32> {
        0..=self.points(DECK) * i32::from(self.rounds)
    }

    fn forfeit_scores(&self, progress: &Progress, at_fault: Seats) -> PerSeat<i32> {
        let (scores, players) = (progress.scores, self.players as i32);
        let later_deals = i32::from(self.rounds) - 1 - i32::from(progress.deal);
        let even_share = self.points(DECK) * later_deals / players;
        let not_yet_won = self.score_range().end() - scores.0.iter().sum::<i32>();
        let lost = at_fault.iter().map(|seat| scores[seat] / 2).max().unwrap_or(0);
        PerSeat::from_fn(|seat| match at_fault.contains(seat) {
            true => (scores[seat] + even_share) / 2,
            false => scores[seat] + (not_yet_won + lost + players - 2) / (players - 1),
        })
    }

    fn max_moves(&self) -> usize {
        // A deal has 24 turns, and each turn has one play and at most two takes.
        72 * usize::from(self.rounds)
    }

    fn sets(&self, cards: &[Card]) -> Vec<Set> {
        self.captures_among(cards.iter().copied().collect())
    }

    fn actions() -> &'static ActionTable {
        &moves::ACTIONS
    }

    #[inline(always)]
    fn start(&self, driver: &mut impl Driver) -> Position {
        self.first_deal(driver)
    }

    #[inline(always)]
    fn legal(&self, position: &Position) -> Self::Moves {
        moves::legal(position)
    }

    #[inline(always)]
    fn apply(&self, position: &mut Position, action: Action, driver: &mut impl Driver) {
        self.make(position, action.into(), driver);
    }

    fn explain(&self, view: &View<Self>, action: Action) -> Reason {
        moves::why_illegal(view, action)
    }

    #[inline(always)]
    fn hand(position: &Position, seat: Seat) -> Cards {
        position.hands[seat]
    }

    #[inline(always)]
    fn hand_size(hand: &Cards) -> u8 {
        hand.count() as u8
    }

    #[inline(always)]
    fn table(&self, position: &Position, _viewer: Seat) -> Table {
        position.table
    }

    #[inline(always)]
    fn observe(&self, view: &View<Self>, tensor: &mut Tensor) {
        tensor::observe(self, view, tensor);
    }

    fn unseen_counts(&self, view: &View<Self>) -> Counts {
        Counts::from_layers([Self::unseen(view).0])
    }

    fn table_cards(&self, table: &Table) -> Vec<Card> {
        let captured = table.captured.0.iter().flat_map(|pile| pile.iter().copied());
        table.cards.iter().chain(table.pending).chain(captured).collect()
    }
}
