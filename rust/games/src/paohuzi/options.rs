//! The options, and the presets that set their defaults.

use zipai_core::{Error, OptionValue, Options, Result, Seat};

use super::Bonuses;
use super::holding::HAND_SIZE;
use super::stakes::Stakes;
use crate::zi_pai;

/// The rules of one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paohuzi {
    pub min_points: u32,
    pub plain_points: u32,
    pub discard_wins: DiscardWins,
    /// Whether the others may win on the dealer's opening discard, instead of the shown card.
    pub early_discard: bool,
    pub(super) two_players: bool,
    pub(super) removed: u8,
    /// 0 if the losers pay after each deal.
    pub target: u16,
    pub deals: u16,
    pub(super) first_dealer: Seat,
    /// Whether the first release could play these rules. The built-in bots then play as they did.
    pub as_released: bool,
    pub(super) stakes: Stakes,
    pub bonuses: Bonuses,
    /// Only so that games with different options are not equal.
    preset: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DiscardWins {
    Never,
    Allowed,
    Forced,
}

#[derive(Clone, Copy)]
struct Preset {
    name: &'static str,
    plain_points: u16,
    forced: bool,
    early_card: &'static str,
    bonuses: &'static str,
    target: u16,
    deals: u16,
}

const CHANGDE: Preset = Preset {
    name: "changde",
    plain_points: 0,
    forced: false,
    early_card: "shown",
    bonuses: "self: plus 1; red 0: fan 5; red 1: fan 3; red 10-12: fan 2; red 13+: fan 4",
    target: 0,
    deals: 1,
};

const PRESETS: [Preset; 4] = [
    CHANGDE,
    Preset {
        name: "changde-full",
        bonuses: "self: plus 1; red 0: fan 8; red 1: fan 6; red 10+: fan 3+; big 18+: fan 8+; \
                  small 16+: fan 10+; alike: fan 8; heaven: fan 6; earth: fan 6; last: fan 6; \
                  untouched: fan 6; lone: fan 8; draws 1+: times 2+",
        deals: 8,
        ..CHANGDE
    },
    Preset {
        name: "huaihua",
        plain_points: 18,
        bonuses: "self: plus 1; red 0: fan 5; red 1: fan 3; red 10+: fan 2+; big 18+: fan 4+; \
                  small 16+: fan 4+; alike: fan 4; heaven: fan 4; guest: fan 3; last: fan 2",
        deals: 8,
        ..CHANGDE
    },
    Preset {
        name: "loudi",
        forced: true,
        early_card: "discard",
        bonuses: "red 0: worth 100; red 13+: worth 100; points 30: worth 100; heaven: worth 100; \
                  earth: worth 100; self: times 2; red 1: times 2; red 10-12: times 2; \
                  red_group: times 2; points 20: times 2; last: times 2; points 0+: cap 200; \
                  discard: cap 100; heaven: cap 100",
        target: 100,
        deals: 100,
        ..CHANGDE
    },
];

/// The cards that are left after the deal.
#[inline(always)]
fn undealt(players: usize) -> u8 {
    (zi_pai::deck(false).len() - HAND_SIZE * players - 1) as u8
}

impl Paohuzi {
    pub(super) fn read(options: &mut Options) -> Result<Self> {
        let preset = options
            .later("preset", "A town's table rules, which set the defaults of the other options")
            .choice(CHANGDE.name, &PRESETS.map(|preset| (preset.name.into(), preset)))?;
        let players = options.later("players", "2 or 3").number(3, 2..=3)?.into();
        let removed = options
            .later(
                "removed",
                "Cards taken unseen from the bottom of the stock (抽牌): 0 by default and at most \
                 19, or with two players 20 and at most 39",
            )
            .follows("players")
            .number(if players == 2 { 20 } else { 0 }, 0..=undealt(players).into())?;
        let min_points = options
            .original("min_points", "The points that a winning hand needs, 0 to 100")
            .number(15, 0..=100)?;
        let plain_points = options
            .later("plain_points", "The points that a hand with no bonus needs as well, 0 to 100")
            .follows("preset")
            .number(preset.plain_points, 0..=100)?;
        let ways: [(OptionValue, _); 3] = [
            (false.into(), DiscardWins::Never),
            (true.into(), DiscardWins::Allowed),
            ("forced".into(), DiscardWins::Forced),
        ];
        let discard_wins = options
            .original(
                "discard_wins",
                "Whether a discard can be won on (放炮): `false`, `true`, or `forced` if the \
                 winner may not pass",
            )
            .follows("preset")
            .choice(ways[if preset.forced { 2 } else { 0 }].0.clone(), &ways)?;
        let early_discard = options
            .later(
                "early_card",
                "What the others may win on at the start: the dealer's `shown` card, or the \
                 dealer's opening `discard`",
            )
            .follows("preset")
            .choice(preset.early_card, &[("shown".into(), false), ("discard".into(), true)])?;
        let usual = Bonuses::parse(preset.bonuses).map_err(Error::Rules)?;
        let bonuses = options
            .later(
                "bonuses",
                "What a win is worth (名堂): up to 32 rows, like `self: plus 1; red 0: fan 5`",
            )
            .follows("preset")
            .text(&usual, Bonuses::parse)?;
        let target = options
            .later(
                "target",
                "0 if the losers pay after each deal; 1 to 1000 to keep tallies until one \
                 reaches this",
            )
            .follows("preset")
            .number(preset.target, 0..=1000)?;
        let deals = options
            .later("deals", "The most deals in a game, drawn ones included, 1 to 1000")
            .follows("preset")
            .number(preset.deals, 1..=1000)?;
        let first_dealer = options.original("dealer", "The first dealer's seat").seat(players)?;
        let as_released = (players, removed, plain_points, target, deals) == (3, 0, 0, 0, 1)
            && discard_wins != DiscardWins::Forced
            && !early_discard
            && bonuses.to_string() == CHANGDE.bonuses;
        let mut game = Paohuzi {
            min_points: min_points.into(),
            plain_points: plain_points.into(),
            discard_wins,
            early_discard,
            two_players: players == 2,
            removed: removed as u8,
            target,
            deals,
            first_dealer,
            as_released,
            stakes: Stakes::default(),
            bonuses,
            preset: preset.name,
        };
        game.stakes = Stakes::of(&game);
        Ok(game)
    }

    /// The size of the stock when a deal begins.
    #[inline(always)]
    pub fn first_stock(&self) -> u8 {
        undealt(zipai_core::Game::players(self)) - self.removed
    }

    /// Whether scores are carried from deal to deal, or kept as tallies.
    #[inline(always)]
    pub fn is_match(&self) -> bool {
        self.deals > 1 || self.target > 0
    }
}
