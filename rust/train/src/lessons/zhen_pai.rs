use zipai_bots::master::zhen_pai::{Topic, clues, forecast};
use zipai_bots::master::{Forecast, GUESSES, Guessed, Inputs};
use zipai_core::{Action, Card, Game, Seat, Seeded, View};
use zipai_games::ZhenPai;
use zipai_games::zhen_pai::{Move, Position, pairs_up};
use zipai_games::zi_pai::{Hand, Kinds, PLAYERS, twin};

use super::{Lesson, Recipe, table};

const TABLES: [(&str, usize); 10] = [
    ("", 28),
    ("wild=true", 4),
    ("pure_pairs=8", 1),
    ("pure_pairs=7", 1),
    ("pure_pairs=6", 1),
    ("pure_pairs=4", 1),
    ("pure_pairs=3", 1),
    ("pure_pairs=0", 1),
    ("wild=true,pure_pairs=7", 1),
    ("wild=true,pure_pairs=2", 1),
];

impl Lesson for ZhenPai {
    const RECIPE: Recipe = Recipe {
        seed: 1,
        games: 5_000_000,
        sparring: 0.9,
        temperature: 0.003,
        trace: 0.5,
        reuse: 1.0,
        rate: 8e-4,
        decay: 0.2,
    };
    type Memo = ();

    fn tables() -> Vec<ZhenPai> {
        TABLES
            .into_iter()
            .flat_map(|(options, count)| std::iter::repeat_n(table(options), count))
            .collect()
    }

    fn gradient(outputs: [f32; 4], target: &Forecast) -> [f32; 4] {
        let forecast = forecast(outputs);
        std::array::from_fn(|n| forecast[n] - target[n])
    }

    fn outcome(&self, _start: &Position, end: &Position, seat: Seat) -> Forecast {
        ending(ZhenPai::progress(end).winners.iter().next(), seat)
    }

    fn play(
        &self,
        position: &mut Position,
        action: Action,
        mut driver: Seeded,
        _memo: &mut (),
        lucky: &mut dyn FnMut(Seat, f32, Forecast),
    ) {
        if let Move::Take { claim: false } = action.into() {
            let (player, stock) =
                (ZhenPai::progress(position).player, ZhenPai::stock(position).cards());
            let cards: Hand = stock.iter().copied().collect();
            let (hand, room) = (ZhenPai::hand(position, player), room(self, position, player));
            let wins = |&card: &Card| pairs_up(hand ^ Kinds::only(card), room);
            let outs: Kinds = cards.at_least(1).iter().filter(wins).collect();
            let weight = f32::from(outs.contains(stock[0]))
                - cards.size_among(outs) as f32 / stock.len() as f32;
            Seat::all(PLAYERS).for_each(|seat| lucky(seat, weight, ending(Some(player), seat)));
        }
        self.apply(position, action, &mut driver);
    }

    fn clues(&self, view: &View<ZhenPai>, inputs: &mut Inputs) -> Vec<f32> {
        clues(self, view, inputs).to_vec()
    }

    fn truth(&self, position: &Position, _memo: &mut ()) -> Vec<f32> {
        let (me, mut truth) = (ZhenPai::progress(position).player, vec![0.0; GUESSES]);
        for &card in ZhenPai::stock(position).cards().iter().filter(|&&card| card != Card::WILD) {
            truth[Topic::InStock.of(card)] += 1.0;
        }
        for (side, seat) in [me.left(PLAYERS), me.right(PLAYERS)].into_iter().enumerate() {
            let (hand, room) = (ZhenPai::hand(position, seat), room(self, position, seat));
            for card in (hand - Kinds::WILD).iter() {
                let held = if hand.contains(twin(card)) {
                    Topic::Mixed(side)
                } else {
                    Topic::Single(side)
                };
                truth[held.of(card)] = 1.0;
                truth[Topic::Wins(side).of(card)] = pairs_up(hand - Kinds::only(card), room).into();
            }
        }
        truth
    }

    fn note_move(&self, truth: &mut [f32], viewer: Seat, mover: Seat, action: Action) {
        if let Move::Discard(card) = action.into()
            && mover == viewer.right(PLAYERS)
            && card != Card::WILD
        {
            truth[Topic::Offered.of(card)] += 1.0;
        }
    }
}

/// How many more mixed pairs the seat may lay.
fn room(game: &ZhenPai, position: &Position, seat: Seat) -> u8 {
    game.table(position, seat).laid[seat].mixed_left
}

/// The forecast for `seat` that is exact for a deal with this winner.
fn ending(winner: Option<Seat>, seat: Seat) -> Forecast {
    let place =
        winner.map_or(PLAYERS, |winner| (winner.index() + PLAYERS - seat.index()) % PLAYERS);
    std::array::from_fn(|n| f32::from(n == place))
}
