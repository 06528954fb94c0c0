use zipai_bots::Expert;
use zipai_bots::master::paohuzi::{Topic, clues, forecast, unit};
use zipai_bots::master::{Forecast, GUESSES, Guessed, Inputs, exp};
use zipai_core::{
    Action, Card, Driver, Event, EventKind, Game, PerSeat, Rng, Seat, Seeded, Stock, View,
};
use zipai_games::Paohuzi;
use zipai_games::paohuzi::{Holding, Move, Occasion, Offer, Position, Table};
use zipai_games::zi_pai::{Hand, KINDS, kinds};

use super::{Lesson, Recipe, table};

/// How many of 500 deals are under the default rules, under made-up house rules, and so on.
const DEFAULT_DEALS: usize = 300;
const HOUSE_RULES: usize = 80;
const PRESETS: [(&str, usize); 9] = [
    ("players=2", 15),
    ("discard_wins=true", 15),
    ("preset=changde-full", 22),
    ("preset=huaihua", 16),
    ("preset=loudi", 22),
    ("preset=changde-full,players=2", 8),
    ("preset=huaihua,players=2", 7),
    ("preset=loudi,players=2", 10),
    ("discard_wins=true,players=2", 5),
];

impl Lesson for Paohuzi {
    const RECIPE: Recipe = Recipe {
        seed: 1,
        games: 2_400_000,
        sparring: 0.0,
        temperature: 0.025,
        trace: 0.6,
        reuse: 2.0,
        rate: 6e-4,
        decay: 0.5,
    };
    type Memo = PerSeat<Winners>;

    fn tables() -> Vec<Paohuzi> {
        let mut rng = Rng::from_seed(0);
        let usual = [("", DEFAULT_DEALS)].into_iter().chain(PRESETS);
        let usual = usual.flat_map(|(options, count)| std::iter::repeat_n(table(options), count));
        usual.chain((0..HOUSE_RULES).map(|_| table(&house_rules(&mut rng)))).collect()
    }

    fn gradient(outputs: [f32; 4], target: &Forecast) -> [f32; 4] {
        /// The weight of the sizes against the chances.
        const SIZES: f32 = 0.5;
        let [gains, loses, ..] = forecast(outputs);
        // A size is a Poisson count in the deals that end that way.
        let size = |index: usize| SIZES * (target[index - 2] * exp(outputs[index]) - target[index]);
        [gains - target[0], loses - target[1], size(2), size(3)]
    }

    fn outcome(&self, start: &Position, end: &Position, seat: Seat) -> Forecast {
        let (start, end) = (Paohuzi::progress(start), Paohuzi::progress(end));
        ending(
            (self.standing(end, seat) - self.standing(start, seat)) as f32
                / unit(self, start.draws),
        )
    }

    fn play(
        &self,
        position: &mut Position,
        action: Action,
        driver: Seeded,
        memo: &mut PerSeat<Winners>,
        lucky: &mut dyn FnMut(Seat, f32, Forecast),
    ) {
        let (before, players) = (*position, self.players());
        let mut turns =
            Turns { driver, deal: Paohuzi::progress(position).deal, turned: Vec::new() };
        self.apply(position, action, &mut turns);
        if turns.turned.is_empty() {
            return;
        }
        // The hands are those from before the first card, so they do not depend on any card.
        update(self, &before, Some(action), memo);
        let mut stock = Paohuzi::stock(&before).cards();
        for (turner, turned) in turns.turned {
            let cards: Hand = stock.iter().copied().collect();
            for card in cards.at_least(1).iter() {
                let Some((winner, value)) = winner(memo, card, turner, players) else { continue };
                let weight =
                    f32::from(card == turned) - cards.copies(card) as f32 / stock.len() as f32;
                for seat in Seat::all(players) {
                    let share = if seat == winner { (players - 1) as f32 } else { -1.0 };
                    lucky(seat, weight, ending(share * value));
                }
            }
            debug_assert_eq!(stock[0], turned);
            stock = &stock[1..];
        }
    }

    fn clues(&self, view: &View<Paohuzi>, inputs: &mut Inputs) -> Vec<f32> {
        clues(self, view, inputs).to_vec()
    }

    fn truth(&self, position: &Position, memo: &mut PerSeat<Winners>) -> Vec<f32> {
        let (me, players) = (Paohuzi::progress(position).player, self.players());
        update(self, position, None, memo);
        let mut truth = vec![0.0; GUESSES];
        for &card in Paohuzi::stock(position).cards() {
            truth[Topic::InStock.of(card)] += 1.0;
        }
        for seat in Seat::all(players).filter(|&seat| seat != me) {
            let (Winners { holding, values }, passed) =
                (&memo[seat], self.table(position, seat).passed);
            let holds =
                if seat == me.right(players) { Topic::PreviousHolds } else { Topic::NextHolds };
            for card in kinds() {
                truth[holds.of(card)] = holding.hand().copies(card) as f32;
                let pengs = holding.can_peng(card) && !passed.peng.contains(card);
                truth[Topic::Alike.of(card)] +=
                    f32::from(pengs || holding.paos(false).contains(card));
                let chis = seat == me.left(players) && !passed.chi.contains(card);
                truth[Topic::Chi.of(card)] += f32::from(chis && holding.chis(card) != 0);
                let wins = &mut truth[Topic::Wins.of(card)];
                *wins = wins.max(values[card.index() as usize][0]);
            }
        }
        truth
    }

    fn note_move(&self, truth: &mut [f32], viewer: Seat, mover: Seat, action: Action) {
        if let Move::Discard(card) = action.into()
            && mover != viewer
        {
            let is_previous = mover == viewer.right(self.players());
            truth[if is_previous { Topic::PreviousDiscards } else { Topic::NextDiscards }
                .of(card)] += 1.0;
        }
    }
}

/// The forecast that is exact for a deal that gains this many units.
fn ending(gain: f32) -> Forecast {
    [f32::from(gain > 0.0), f32::from(gain < 0.0), gain.max(0.0), (-gain).max(0.0)]
}

/// For one hand and each card: the value in units of a win if another seat turns the card, and if
/// this seat does. It is 0 if the card does not win.
#[derive(Clone, Copy, Default)]
pub struct Winners {
    holding: Holding,
    values: [[f32; 2]; KINDS as usize],
}

/// Brings every seat's [`Winners`] up to date, for the hands after a move if it is a discard.
fn update(
    game: &Paohuzi,
    position: &Position,
    action: Option<Action>,
    memo: &mut PerSeat<Winners>,
) {
    let mover = Paohuzi::progress(position).player;
    for seat in Seat::all(game.players()) {
        let table: Table = game.table(position, seat);
        let mut holding = table.holding(seat, &Paohuzi::hand(position, seat));
        if let Some(Move::Discard(card)) = action.filter(|_| seat == mover).map(Move::from) {
            holding = holding.discarding(card);
        }
        if memo[seat].holding == holding {
            continue;
        }
        let (dealer, draws) = (table.dealer, table.draws);
        let value = |holding: &Holding, offer| {
            let occasion = Occasion {
                seat,
                offer,
                dealer,
                opening_discard: false,
                stock_is_empty: false,
                draws,
            };
            game.win(holding, &occasion).map_or(0.0, |win| win.value as f32 / unit(game, draws))
        };
        let both = |index| {
            let card = Card::zi_pai(index as u32);
            let turned_by = |from| Some(Offer { card, from, turned: true, opening: false });
            let theirs = value(&holding, turned_by(seat.left(game.players())));
            match holding.after_turning(card) {
                Some(grown) => [theirs, value(&grown, None)],
                None if theirs > 0.0 => [theirs, value(&holding, turned_by(seat))],
                None => [0.0; 2],
            }
        };
        memo[seat] = Winners { holding, values: std::array::from_fn(both) };
    }
}

/// Who can win first if `turner` turns this card, and with what value.
fn winner(
    memo: &PerSeat<Winners>,
    card: Card,
    turner: Seat,
    players: usize,
) -> Option<(Seat, f32)> {
    let asked = if memo[turner].holding.made_by_turning(card).is_some() { 1 } else { players };
    let seats = (0..asked).map(|place| turner.plus(place, players));
    let valued =
        |seat| (seat, memo[seat].values[card.index() as usize][usize::from(seat == turner)]);
    seats.map(valued).find(|&(_, value)| value > 0.0)
}

/// A driver that lists the cards turned in one deal, with their seats.
struct Turns {
    driver: Seeded,
    deal: u16,
    turned: Vec<(Seat, Card)>,
}

impl Driver for Turns {
    fn supply(&mut self, deal: u16, deck: &[Card], stock: &mut Stock) {
        self.driver.supply(deal, deck, stock);
    }

    fn dealer_rng(&self) -> Rng {
        self.driver.dealer_rng()
    }

    #[inline(always)]
    fn tell_each(&mut self, events: impl Iterator<Item = Event>) {
        for event in events.filter(|event| event.kind == EventKind::Turn && event.deal == self.deal)
        {
            self.turned.extend(event.seat.map(|seat| (seat, event.cards[0])));
        }
    }
}

/// Options such as a table of friends might agree on.
fn house_rules(rng: &mut Rng) -> String {
    let mut pick = |choices: &[&'static str]| choices[rng.below(choices.len() as u32) as usize];
    let rows = [
        pick(&["self: plus 1", "self: plus 1", "self: times 2", "self: plus 3", ""]),
        pick(&["red 0: fan 5", "red 0: fan 3", "red 0: fan 2", "red 0: fan 8", ""]),
        pick(&["red 1: fan 3", "red 1: fan 2", "red 1: fan 4", "", ""]),
        pick(&[
            "red 10-12: fan 2; red 13+: fan 4",
            "red 10+: fan 2",
            "red 10+: fan 3+",
            "red 13+: fan 5",
            "",
        ]),
        pick(&[
            "alike: fan 4",
            "big 18+: fan 6; small 16+: fan 6",
            "last: fan 2",
            "lone: fan 4",
            "",
            "",
        ]),
        pick(&["points 0+: worth 4", "points 0+: cap 10", "discard: times 2", "", "", "", "", ""]),
    ];
    let rows: Vec<_> = rows.into_iter().filter(|row| !row.is_empty()).collect();
    let options = [
        pick(&[
            "players=3",
            "players=3",
            "players=3",
            "players=3,removed=6",
            "players=2",
            "players=2,removed=10",
            "players=2,removed=0",
        ]),
        pick(&[
            "min_points=15",
            "min_points=15",
            "min_points=15",
            "min_points=9",
            "min_points=10",
            "min_points=6",
            "min_points=0",
            "min_points=18",
            "min_points=21",
        ]),
        pick(&[
            "discard_wins=false",
            "discard_wins=false",
            "discard_wins=true",
            "discard_wins=forced",
        ]),
        pick(&["target=0", "target=0", "target=0", "target=0", "target=1000,deals=2"]),
    ];
    format!("{},bonuses={}", options.join(","), rows.join("; "))
}
