//! Makes the move with the most points scored plus points expected. A hand's expected points (its
//! prospect) are the sum of each scoring set's face-down value times the chance to draw what it
//! lacks before the stock runs out. So a claim must make up for the bonus and the draw that it
//! gives up, and a forced set or a discard is made of the cards that matter least.

use zipai_core::MeldKind::{self, Dui, Kai};
use zipai_core::{Action, Card, Game, Moves, Progress, Seat, View};
use zipai_games::TwoSevenTen;
use zipai_games::two_seven_ten::Move;
use zipai_games::zi_pai::{Hand, Kinds, PLAYERS, sets};

use super::{Expert, chance_of_lead};

const RUN: MeldKind = MeldKind::TwoSevenTen;
const SUITS: [(Kinds, Card); 2] = [(Kinds::SMALL, Card::zi_pai(0)), (Kinds::BIG, Card::zi_pai(10))];
const WINS_NOW: f32 = 1000.0;
/// With this many outs, one is almost sure to come.
const PLENTY: usize = 12;

// These weights were fitted by self-play.

/// The value of a draw: a constant for the sets it may start, and a share of its immediate points.
const DRAW: (f32, f32) = (1.1, 0.65);
/// The share of my draws that count, since the game may end or the hand be broken up first.
const DRAWS_THAT_COUNT: f32 = 0.67;
/// Only the first out is of use, so each further one adds less.
const SATURATION: f32 = 0.6;
/// A set that lacks two cards seldom survives until the second.
const TWO_AWAY: f32 = 0.22;
/// Three identical cards are hard to spoil: a forced chi still leaves a pair.
const THREE_ALIKE: f32 = 1.35;
/// The loss from a draw that forces a chi of useful cards, and the extra loss if they are big.
const SPOILED: (f32, f32) = (0.13, 0.17);
const WINNING_BONUS: f32 = 5.0;
/// What a point for the next player costs me.
const THEIR_POINT: f32 = 0.55;
/// What the next player gives up by claiming.
const THEIR_DRAW: f32 = 0.7;
/// The next player holds fewer 2s, 7s and 10s than average, because it has laid its complete sets.
const THEIR_RUNS: f32 = 0.6;

impl Expert for TwoSevenTen {
    #[inline(always)]
    fn weigh(&self, view: &View<Self>, mut weighed: impl FnMut(Action, f32)) {
        let count = Count::new(self, view);
        let (hand, needed) = (view.hand, self.target() - view.scores[view.seat]);
        for action in view.legal.iter() {
            let (hand, scored, extra) = match action.into() {
                Move::Draw => (hand, 0, DRAW.0 + DRAW.1 * count.next_draw(hand, needed)),
                Move::Discard(card) => {
                    (hand.without(Kinds::only(card)), 0, -THEIR_POINT * count.danger(card))
                }
                Move::Claim(_) | Move::Lay(_) => {
                    let set = self.preview(view, action);
                    (
                        set.hand,
                        set.points,
                        set.dui.map_or(0.0, |card| count.fourth_card(card, set.hand)),
                    )
                }
            };
            let to_come = if scored >= needed {
                WINS_NOW
            } else {
                extra + count.prospect(hand, needed - scored)
            };
            weighed(action, scored as f32 + to_come);
        }
    }

    /// Fitted to games among experts: leads count for less the further away the end is, and
    /// playing first is worth a point.
    fn chance(&self, progress: &Progress, seat: Seat) -> f32 {
        const POINTS_A_DEAL: i32 = 12;
        let leader = progress.scores.0.into_iter().max().unwrap_or(0);
        let in_deals_left = POINTS_A_DEAL * i32::from(self.max_deals() - progress.deal);
        let to_come = (self.target() - leader).min(in_deals_left) as f32;
        let mut scores = progress.scores;
        scores[progress.player] += 1;
        chance_of_lead(&scores, seat, self.players(), 1.6 * (to_come + 8.0).sqrt())
    }
}

/// A set's points face down. A set that wins gets a bonus, but nothing for points above the target.
#[inline(always)]
fn worth(kind: MeldKind, card: Card, needed: i32) -> f32 {
    let points = TwoSevenTen::points(kind, card, true);
    if points >= needed { needed as f32 + WINNING_BONUS } else { points as f32 }
}

/// The draws that would force a chi with one of the `useful` cards, because no other set is
/// possible.
#[inline(always)]
fn spoilers(hand: Hand, useful: Kinds) -> Kinds {
    let harmless = sets::completing(&hand.without(useful).without(useful));
    sets::completing(&hand) - harmless - useful
}

/// A 2-7-10, or a 1-2-3.
#[derive(Clone, Copy, Default)]
struct Run {
    cards: [Card; 3],
    /// The chance to draw each card.
    reach: [f32; 3],
    /// The chance to draw any of them: even a complete set can be laid only after such a draw.
    whole: f32,
}

impl Run {
    /// The chance to lay it, with these of its cards in hand.
    #[inline(always)]
    fn chance(&self, held: Kinds) -> f32 {
        let get =
            |place: usize| [self.reach[place], 1.0][usize::from(held.contains(self.cards[place]))];
        let rest = get(0) * get(1) * get(2);
        [0.0, TWO_AWAY * rest, rest, self.whole][held.count() as usize]
    }
}

/// The chances that follow from counting the unseen cards.
struct Count<'a> {
    game: &'a TwoSevenTen,
    unseen: Hand,
    /// The chance that the next card drawn is a given unseen one.
    next: f32,
    /// By number of outs: the chance to draw one in this deal, with the rest of the set still held.
    reach: [f32; PLENTY + 1],
    /// The runs that score under these rules come first.
    runs: [Run; 4],
    /// The chance that the next player holds a given unseen card.
    they_hold: f32,
    /// The duis that the next player shows.
    their_duis: Kinds,
}

impl<'a> Count<'a> {
    #[inline(always)]
    fn new(game: &'a TwoSevenTen, view: &View<TwoSevenTen>) -> Self {
        let (unseen, left) = (game.unseen(view), view.seat.left(PLAYERS));
        let next = 1.0 / unseen.size().max(1) as f32;
        let draws = DRAWS_THAT_COUNT * f32::from(view.stock_size / PLAYERS as u8);
        let mut reach = [0.0; PLENTY + 1];
        for (outs, chance) in reach.iter_mut().enumerate() {
            let expected = outs as f32 * draws * next;
            *chance = expected / (1.0 + SATURATION * expected);
        }
        let mut runs = [Run::default(); 4];
        for (run, &cards) in runs.iter_mut().zip(game.scoring_runs()) {
            let outs = [unseen.copies(cards[0]), unseen.copies(cards[1]), unseen.copies(cards[2])];
            let whole = reach[if game.any_set() { PLENTY } else { outs.iter().sum() }];
            *run = Run { cards, reach: outs.map(|outs| reach[outs]), whole };
        }
        let they_hold = f32::from(view.hand_sizes[left]) * next;
        Count {
            game,
            unseen,
            next,
            reach,
            runs,
            they_hold,
            their_duis: view.table.laid[left].duis(),
        }
    }

    #[inline(always)]
    fn outs(&self, card: Card) -> usize {
        self.unseen.copies(card)
    }

    /// How many of these kinds have exactly this many outs.
    #[inline(always)]
    fn with_outs(&self, kinds: Kinds, outs: usize) -> f32 {
        (kinds & self.unseen.exactly(outs)).count() as f32
    }

    /// The points that the hand is expected to make in this deal.
    #[inline(always)]
    fn prospect(&self, hand: Hand, needed: i32) -> f32 {
        let [_, one, two, three, .., surely] = self.reach;
        let mut points = 0.0;
        for (suit, card) in SUITS {
            let (dui, kai) = (worth(Dui, card, needed), worth(Kai, card, needed));
            let held = |copies| hand.exactly(copies) & suit;
            points += dui
                * TWO_AWAY
                * two
                * (one * self.with_outs(held(1), 2) + three * self.with_outs(held(1), 3));
            points += dui * (one * self.with_outs(held(2), 1) + two * self.with_outs(held(2), 2));
            points += kai * THREE_ALIKE * one * self.with_outs(held(3), 1);
            if self.game.any_set() {
                points += surely * (dui * held(3).count() as f32 + kai * held(4).count() as f32);
            }
            if hand.contains(Card::WILD) {
                points += surely * kai / 2.0;
            }
        }
        let mut useful = hand.at_least(2) & self.unseen.at_least(1);
        for run in &self.runs[..self.game.scoring_runs().len()] {
            let held = hand.at_least(1) & run.cards.into_iter().collect();
            points += worth(RUN, run.cards[0], needed) * run.chance(held);
            useful = useful | if held.count() > 1 { held } else { Kinds::NONE };
        }
        let spoiling = |useful| self.unseen.size_among(spoilers(hand, useful)) as f32;
        points - one * (SPOILED.0 * spoiling(useful) + SPOILED.1 * spoiling(useful & Kinds::BIG))
    }

    /// What a dui that has just been made may gain as a kai.
    #[inline(always)]
    fn fourth_card(&self, card: Card, hand: Hand) -> f32 {
        let outs =
            if self.game.any_set() && hand.contains(card) { PLENTY } else { self.outs(card) };
        let gain = TwoSevenTen::points(Kai, card, true) - TwoSevenTen::points(Dui, card, true);
        self.reach[outs] * gain as f32
    }

    /// The expected points that the next draw scores at once.
    #[inline(always)]
    fn next_draw(&self, hand: Hand, needed: i32) -> f32 {
        let mut points = 0.0;
        for card in hand.at_least(2).iter() {
            let kind = if hand.copies(card) == 2 { Dui } else { Kai };
            points += self.outs(card) as f32 * worth(kind, card, needed);
        }
        for &run in self.game.scoring_runs() {
            let completes =
                |card: &Card| run.iter().all(|other| other == card || hand.contains(*other));
            let outs: usize = run.into_iter().filter(completes).map(|card| self.outs(card)).sum();
            points += outs as f32 * worth(RUN, run[0], needed);
        }
        points * self.next
    }

    /// The next player's expected points from this discard, minus what it would get by drawing.
    #[inline(always)]
    fn danger(&self, card: Card) -> f32 {
        let gain = |kind| TwoSevenTen::points(kind, card, false) as f32 - THEIR_DRAW;
        if card == Card::WILD || self.their_duis.contains(card) {
            return gain(Kai);
        }
        let (outs, held) = (self.outs(card) as f32, self.they_hold);
        let pairs = outs * (outs - 1.0) / 2.0 * held * held;
        let threes = pairs * (outs - 2.0) / 3.0 * held;
        let mut points = pairs * gain(Dui) + threes * gain(Kai);
        for run in self.game.scoring_runs().iter().filter(|run| run.contains(&card)) {
            let holds = |&other: &Card| (THEIR_RUNS * self.outs(other) as f32 * held).min(1.0);
            points +=
                run.iter().filter(|&&other| other != card).map(holds).product::<f32>() * gain(RUN);
        }
        points
    }
}
