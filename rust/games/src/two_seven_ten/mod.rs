//! 2-7-10: lay and claim sets until someone reaches the target.

mod hidden;
mod laid;
mod moves;
mod play;
mod preview;
mod setup;
mod shapes;
mod tensor;

use std::ops::RangeInclusive;

use zipai_core::{
    About, Action, ActionTable, Card, Counts, Driver, Game, Options, PerSeat, Progress, Reason,
    Result, Seat, Seats, Set, TableField, Tensor, Translation, View,
};

use crate::zi_pai::{self, Hand, PLAYERS, Table};
pub use laid::Laid;
pub use moves::Move;
pub use play::Position;
pub use preview::Preview;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TwoSevenTen {
    target: i32,
    one_two_three: bool,
    wild: bool,
    forced_sets: bool,
    any_set: bool,
    discard_after_set: bool,
    claim_any_set: bool,
    max_deals: u16,
    first: Seat,
}

impl Game for TwoSevenTen {
    const ABOUT: &'static About = &About {
        name: "2-7-10",
        title: "2-7-10",
        aliases: &["er-qi-shi", "two-seven-ten", "二七十", "贰柒拾", "貳柒拾"],
        players: PLAYERS..=PLAYERS,
        summary: "Lay and claim sets in a race to 18 points",
        rules_page: include_str!("../../../../docs/rules/2-7-10.md"),
        chinese: Translation {
            title: "二七十",
            summary: "摸牌、要牌凑成牌组，先得 18 分者胜",
            rules_page: include_str!("../../../../docs/rules/zh/2-7-10.md"),
        },
    };

    const FIELDS: &'static [TableField<Self>] = zi_pai::fields!();

    type Position = Position;
    type Moves = moves::Legal;
    type Hand = Hand;
    type Table = Table<Laid>;

    accessors!();

    fn from_options(options: &mut Options) -> Result<Self> {
        Ok(TwoSevenTen {
            target: options
                .original("target", "Points that win, 1 to 1000")
                .number(18, 1..=1000)?
                .into(),
            one_two_three: options
                .original("one_two_three", "1-2-3 in one suit scores as 2-7-10 does")
                .flag(false)?,
            wild: options.original("wild", "Add the wild card").flag(false)?,
            forced_sets: options
                .original("forced_sets", "If false, you may discard even when you could lay a set")
                .flag(true)?,
            any_set: options
                .original("any_set", "The set laid after a draw need not use the card drawn")
                .flag(false)?,
            discard_after_set: options
                .original(
                    "discard_after_set",
                    "With cards left, you discard after laying or claiming, as in rummy",
                )
                .flag(false)?,
            claim_any_set: options
                .original(
                    "claim_any_set",
                    "A discard may be claimed for a set that gains no points",
                )
                .flag(false)?,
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
        let best_move = Self::actions().ids().map(|action| self.action_points(action)).max();
        0..=self.target - 1 + best_move.unwrap_or(0)
    }

    fn forfeit_scores(&self, progress: &Progress, at_fault: Seats) -> PerSeat<i32> {
        // A good player gains less than this in a whole deal, and passes the target by less.
        const POINTS_A_DEAL: i32 = 25;
        const OVERSHOOT: i32 = 4;
        let reachable = POINTS_A_DEAL * (i32::from(self.max_deals) - i32::from(progress.deal));
        PerSeat::from_fn(|seat| match (at_fault.contains(seat), progress.scores[seat]) {
            (true, _) => 0,
            (false, score) => score.max(self.target.min(score + reachable) + OVERSHOOT),
        })
    }

    fn max_moves(&self) -> usize {
        // A deal has 21 draws and at most 60 claims, and a turn has at most three moves.
        243 * usize::from(self.max_deals)
    }

    fn sets(&self, cards: &[Card]) -> Vec<Set> {
        self.sets_among(cards.iter().copied().collect())
    }

    fn actions() -> &'static ActionTable {
        &moves::ACTIONS
    }

    #[inline(always)]
    fn action_points(&self, action: Action) -> i32 {
        self.move_value(action.into())
    }

    #[inline(always)]
    fn start(&self, driver: &mut impl Driver) -> Position {
        self.deal(Progress::default(), driver)
    }

    #[inline(always)]
    fn legal(&self, position: &Position) -> Self::Moves {
        self.moves(position)
    }

    #[inline(always)]
    fn apply(&self, position: &mut Position, action: Action, driver: &mut impl Driver) {
        self.make(position, action.into(), driver);
    }

    fn explain(&self, view: &View<Self>, action: Action) -> Reason {
        self.why_illegal(view, action)
    }

    #[inline(always)]
    fn hand(position: &Position, seat: Seat) -> Hand {
        position.hands[seat]
    }

    #[inline(always)]
    fn hand_size(hand: &Hand) -> u8 {
        hand.size() as u8
    }

    #[inline(always)]
    fn table(&self, position: &Position, viewer: Seat) -> Self::Table {
        let Position { progress, laid, turn, .. } = position;
        let shown = |seat| seat == viewer || progress.over;
        let laid =
            PerSeat::from_fn(|seat| if shown(seat) { laid[seat] } else { laid[seat].concealed() });
        Table { turn: turn.seen_by(viewer, progress.player), laid }
    }

    #[inline(always)]
    fn observe(&self, view: &View<Self>, tensor: &mut Tensor) {
        tensor::observe(self, view, tensor);
    }

    fn unseen_counts(&self, view: &View<Self>) -> Counts {
        self.unseen(view).counts()
    }

    fn table_cards(&self, table: &Self::Table) -> Vec<Card> {
        table.cards(|laid| self.melds(laid))
    }

    #[inline(always)]
    fn known_scores(position: &Position, viewer: Seat) -> PerSeat<i32> {
        let secret = |seat| if seat == viewer { 0 } else { position.secret_points[seat] };
        PerSeat::from_fn(|seat| position.progress.scores[seat] - secret(seat))
    }
}
