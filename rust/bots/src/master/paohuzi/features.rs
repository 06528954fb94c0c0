//! What the value network is told about the table, and about the hand after a move.

use zipai_core::{Card, Game, Seat, View};
use zipai_games::Paohuzi;
use zipai_games::paohuzi::{DiscardWins, Holding, Laid, Made, Passed, Phase, RED};
use zipai_games::zi_pai::{Hand, Kinds, kinds};

use super::guess::{Topic, clues};
use super::plans::{Outlook, STYLES};
use super::stakes::{SPECIAL_WINS, unit, values};
use crate::expert::paohuzi::odds::LATE_CARD_DISCOUNT;
use crate::expert::paohuzi::worth::Appraiser;
use crate::master::inputs::{features, log2};
use crate::master::{CARDS, Guess, Inputs, Network};

features! {
    // The rules.
    /// Two players, wins on discards, tallies, and whether this seat deals.
    RULES[2, 3, 2, 2];
    ORDINARY_WIN[] by 6;
    SPECIAL_WIN[SPECIAL_WINS.len()];
    /// The points that a hand needs, and how many more it needs if it has no bonus.
    POINTS_NEEDED[] by 7;
    PLAIN_POINTS[];

    // The table.
    STOCK[28];
    /// Each other seat's groups, by the size of the stock.
    THEIR_GROUPS[2, 7] by 6;
    THEIR_POINTS[2] by 8;
    THEIR_REDS[2, 4, 10];
    THEIR_HIDDEN[2, 3, 2];
    /// What the cards of the stock are expected to cost, by wins of the others.
    HAZARD[] by 8;

    // The hand.
    /// The seat that turns the next card, by the size of the stock.
    NEXT_TURNER[3, 8];
    /// A claim that is not certain yet, and a win that was passed.
    DEFERRED[5];
    PASSED_WIN[];
    /// For a free card: one or two copies, the unseen copies, and whether its peng was passed.
    FREE[CARDS, 2, 4, 2];
    /// A kan or wei, or a peng: whether it is big and red, and whether its fourth card may come.
    THREE[2, 2, 2] by 3;
    /// A card that can no longer be claimed for a chi.
    BARRED[CARDS];
    /// The free copies of 1-2-3 to 8-9-10 and of 2-7-10 in each suit, and of both cards of a number.
    RUN[2, 9, 3, 3, 3];
    TWINS[10, 3, 3];
    /// The groups and their points above those needed, by whether there is a quad.
    GROUPS[7, 2] by 10;
    /// The red cards in groups, and the free ones.
    REDS[13, 9];
    BIGS[] by 8;
    /// Whether there is a chi, the groups, and the free pairs.
    PAIRS[2, 7, 5];

    // The discard.
    DISCARD[CARDS];
    NO_DISCARD[];
    /// The chances that it gives away a chi, by that seat's groups, or a peng or pao, by its suit.
    GIVES_CHI[6] by 4;
    GIVES_ALIKE[2] by 4;
    /// What a win on it would cost, by whether the rules allow one.
    GIVES_WIN[2] by 7;

    /// The value and the chance of all plans and outs together. A row that grows with the number is
    /// learned sooner than its steps.
    TOTAL[2] by 10;
    TOTAL_SLOPE[2];

    // The plans in each style.
    NO_PLAN[STYLES];
    DISTANCE[STYLES, 5] by 12;
    PLAN_VALUE[STYLES] by 14;
    PLAN_POINTS[STYLES] by 10;
    PLAN_REDS[STYLES] by 15;
    /// The outs' copies in the stock, by its size.
    OUTS[4] by 9;
    OUT_KINDS[6];
    OUT_GAIN[] by 12;
    OUTS_DISCARDED[2] by 5;
    SHORT_OUTS[] by 4;
}

/// The other seats: side 0 is the next one, and side 1 the previous one or the only one.
#[inline(always)]
pub fn others(seat: Seat, players: usize) -> impl Iterator<Item = (usize, Seat)> {
    [(0, seat.left(players)), (1, seat.right(players))].into_iter().skip(3 - players)
}

/// The totals of the groups that another seat shows.
#[derive(Default)]
pub struct Shown {
    pub groups: usize,
    pub hidden: usize,
    pub reds: usize,
    pub points: f32,
    pub has_quad: bool,
}

impl Shown {
    #[inline(always)]
    pub fn of(laid: &Laid) -> Shown {
        /// Between the points of a small wei and of a big one.
        const HIDDEN_POINTS: f32 = 4.5;
        let mut shown = Shown { groups: laid.0.len(), ..Shown::default() };
        for &made in laid.0.iter() {
            shown.hidden += usize::from(made == Made::Hidden);
            shown.points += if made == Made::Hidden { HIDDEN_POINTS } else { made.points() as f32 };
            shown.reds += made.reds() as usize;
            shown.has_quad |= made.size() == 4;
        }
        shown
    }
}

/// How the seat comes to have a hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    /// It has made a group, or owes a discard.
    Acted,
    /// It let the card go, and this seat turns the next one.
    Waiting(Seat),
    /// It passes now in order to make a group with the card later, if nobody else takes it. The
    /// number tells the cases apart.
    Deferred(usize),
}

/// All that is the same for every move of one decision.
pub struct Situation<'a> {
    game: &'a Paohuzi,
    view: &'a View<Paohuzi>,
    pub guess: Guess,
    pub worth: Appraiser<'a>,
    pub unseen: Hand,
    pub players: usize,
    pub stock: f32,
    /// The chance that a card of the stock is turned in time.
    pub discount: f32,
    pub unit: f32,
}

impl<'a> Situation<'a> {
    #[inline(always)]
    pub fn new(game: &'a Paohuzi, view: &'a View<Paohuzi>, guesser: &Network) -> Self {
        let (unseen, stock) = (view.table.unseen(&view.hand), f32::from(view.stock_size));
        Situation {
            game,
            view,
            guess: Guess::new(
                guesser,
                #[inline(always)]
                |inputs| clues(game, view, inputs),
            ),
            worth: Appraiser::new(game, view),
            unseen,
            players: game.players(),
            stock,
            discount: 1.0 / (1.0 + LATE_CARD_DISCOUNT * stock),
            unit: unit(game, view.table.draws),
        }
    }

    #[inline(always)]
    fn wins_on_discards(&self) -> usize {
        (self.game.discard_wins != DiscardWins::Never).into()
    }

    /// The rules and the table.
    #[inline(always)]
    pub fn describe(&self, inputs: &mut Inputs) {
        let Situation { game, view, players, stock, .. } = *self;
        let deals = usize::from(view.table.dealer == view.seat);
        let rules =
            [(players == 2).into(), game.discard_wins as usize, (game.target > 0).into(), deals];
        inputs.flag(RULES, rules);
        let (ordinary, factors) = values(game, view.table.draws);
        inputs.number(ORDINARY_WIN, [], 4.0 + log2(ordinary / self.unit));
        for (index, factor) in factors.into_iter().enumerate() {
            inputs.scaled(SPECIAL_WIN, [index], factor / 3.0);
        }
        inputs.number(POINTS_NEEDED, [], game.min_points as f32 / 5.0);
        inputs.scaled(PLAIN_POINTS, [], (game.points_needed(false) - game.min_points) as f32 / 4.0);
        inputs.flag(STOCK, [view.stock_size.into()]);
        for (side, seat) in others(view.seat, players) {
            let shown = Shown::of(&view.table.laid[seat]);
            inputs.number(THEIR_GROUPS, [side, shown.groups], stock / 4.0);
            inputs.number(
                THEIR_POINTS,
                [side],
                4.0 + (shown.points - game.min_points as f32) / 3.0,
            );
            inputs.flag(THEIR_REDS, [side, shown.groups.saturating_sub(1), shown.reds]);
            inputs.flag(THEIR_HIDDEN, [side, shown.hidden, shown.has_quad.into()]);
        }
        let cost = |card| self.guess.at(Topic::InStock, card) * self.guess.at(Topic::Wins, card);
        inputs.number(HAZARD, [], 8.0 + log2(kinds().map(cost).sum::<f32>() / stock.max(1.0)));
    }

    /// The cards of a hand, before any discard that it owes.
    #[inline(always)]
    pub fn describe_hand(
        &self,
        inputs: &mut Inputs,
        holding: &Holding,
        passed: Passed,
        moment: Moment,
    ) {
        let (seat, players) = (self.view.seat, self.players);
        let turner = if let Moment::Waiting(turner) = moment { turner } else { seat.left(players) };
        let place = (turner.index() + players - seat.index()) % players;
        inputs.flag(NEXT_TURNER, [place, self.view.stock_size.into()]);
        if let Moment::Deferred(case) = moment {
            inputs.flag(DEFERRED, [case]);
        }
        if self.view.table.phase == Some(Phase::Win) && moment != Moment::Acted {
            inputs.flag(PASSED_WIN, []);
        }
        for card in holding.free.at_least(1).iter() {
            self.free_card(inputs, holding, passed, card, 1.0);
        }
        for card in holding.paos(true).iter() {
            let (hidden, big) = (!holding.pengs.contains(card), Kinds::BIG.contains(card));
            let three = [hidden, big, RED.contains(card)].map(usize::from);
            inputs.number(THREE, three, 2.0 * self.guess.at(Topic::InStock, card));
        }
        for card in (passed.chi & self.unseen.at_least(1)).iter() {
            inputs.flag(BARRED, [card.index() as usize]);
        }
        for suit in 0..2 {
            (0..9).for_each(|run| self::run(inputs, &holding.free, suit, run, 1.0));
        }
        (0..10).for_each(|number| twins(inputs, &holding.free, number, 1.0));
        let lead = f32::from(holding.points) - self.game.min_points as f32;
        inputs.number(GROUPS, [holding.groups.into(), holding.quads.into()], 5.0 + lead / 3.0);
    }

    #[inline(always)]
    fn free_card(
        &self,
        inputs: &mut Inputs,
        holding: &Holding,
        passed: Passed,
        card: Card,
        sign: f32,
    ) {
        let (copies, unseen) = (holding.free.copies(card), self.unseen.copies(card));
        let at = [
            card.index() as usize,
            copies.saturating_sub(1),
            unseen,
            (copies > 1 && passed.peng.contains(card)).into(),
        ];
        inputs.scaled(FREE, at, if copies > 0 { sign } else { 0.0 });
    }

    /// The discard if there is one, and the totals and plans of the hand that is then `left`.
    #[inline(always)]
    pub fn describe_rest(
        &self,
        inputs: &mut Inputs,
        (holding, left): (&Holding, &Holding),
        passed: Passed,
        discard: Option<Card>,
        outlook: &Outlook,
    ) {
        match discard {
            Some(card) => self.describe_discard(inputs, (holding, left), passed, card),
            None => inputs.flag(NO_DISCARD, []),
        }
        inputs.flag(REDS, [left.reds.into(), left.free.size_among(RED) as usize]);
        inputs.number(
            BIGS,
            [],
            (u32::from(left.bigs) + left.free.size_among(Kinds::BIG)) as f32 / 3.0,
        );
        inputs.flag(
            PAIRS,
            [left.chis.into(), left.groups.into(), left.free.at_least(2).count() as usize],
        );
        let (value, chance) = outlook.totals(self.discount);
        for (index, total) in [value / self.unit, 4.0 * chance].into_iter().enumerate() {
            let level = log2(total + 0.01);
            inputs.number(TOTAL, [index], 6.5 + level);
            inputs.scaled(TOTAL_SLOPE, [index], 0.4 * (level + 1.5));
        }
        for (style, styled) in outlook.styles.iter().enumerate() {
            if styled.value <= 0.0 {
                inputs.flag(NO_PLAN, [style]);
                continue;
            }
            let plan = &styled.best;
            inputs.number(
                DISTANCE,
                [style, plan.distance as usize - 1],
                11.0 + 0.75 * log2(plan.chance),
            );
            inputs.number(
                PLAN_VALUE,
                [style],
                9.0 + log2((styled.value + 0.3 * styled.sum) / self.unit),
            );
            inputs.number(
                PLAN_POINTS,
                [style],
                5.0 + (plan.points - self.game.min_points as f32) / 2.0,
            );
            inputs.number(PLAN_REDS, [style], plan.reds);
        }
        if let Some(outs) = outlook.outs {
            inputs.number(
                OUTS,
                [usize::from(self.view.stock_size) / 4],
                4.0 * outs.in_stock.sqrt(),
            );
            inputs.flag(OUT_KINDS, [outs.kinds]);
            if outs.in_stock > 0.0 {
                inputs.number(
                    OUT_GAIN,
                    [],
                    2.0 + 2.0 * log2(outs.gain / outs.in_stock / self.unit),
                );
            }
            inputs.number(OUTS_DISCARDED, [self.wins_on_discards()], 2.5 * outs.discarded.sqrt());
            inputs.number(SHORT_OUTS, [], 2.0 * outs.short.sqrt());
        }
    }

    #[inline(always)]
    fn describe_discard(
        &self,
        inputs: &mut Inputs,
        hands: (&Holding, &Holding),
        passed: Passed,
        card: Card,
    ) {
        let (index, guess) = (card.index() as usize, &self.guess);
        let (suit, number) = (index / 10, index % 10);
        // The rows that the card is in are taken back, and given again without it.
        for (holding, sign) in [(hands.0, -1.0), (hands.1, 1.0)] {
            self.free_card(inputs, holding, passed, card, sign);
            let runs =
                (number.saturating_sub(2)..=number.min(7)).chain(RED.contains(card).then_some(8));
            runs.for_each(|index| run(inputs, &holding.free, suit, index, sign));
            twins(inputs, &holding.free, number, sign);
        }
        inputs.flag(DISCARD, [index]);
        let groups = self.view.table.laid[self.view.seat.left(self.players)].0.len();
        inputs.number(GIVES_CHI, [groups], 3.0 * guess.at(Topic::Chi, card));
        inputs.number(GIVES_ALIKE, [suit], 3.0 * guess.at(Topic::Alike, card));
        inputs.number(
            GIVES_WIN,
            [self.wins_on_discards()],
            8.0 * guess.at(Topic::Wins, card).sqrt(),
        );
    }
}

/// The run that starts with this number, counted from 0. Run 8 is 2-7-10.
#[inline(always)]
fn run(inputs: &mut Inputs, free: &Hand, suit: usize, run: usize, sign: f32) {
    let numbers = if run == 8 { [1, 6, 9] } else { [run, run + 1, run + 2] };
    let [low, middle, high] = numbers.map(|number| copies(free, 10 * suit + number));
    let has_start = usize::from(low > 0) + usize::from(middle > 0) + usize::from(high > 0) > 1;
    inputs.scaled(RUN, [suit, run, low, middle, high], if has_start { sign } else { 0.0 });
}

#[inline(always)]
fn twins(inputs: &mut Inputs, free: &Hand, number: usize, sign: f32) {
    let (small, big) = (copies(free, number), copies(free, 10 + number));
    inputs.scaled(TWINS, [number, small, big], if small * big > 0 { sign } else { 0.0 });
}

#[inline(always)]
fn copies(free: &Hand, index: usize) -> usize {
    free.copies(Card::zi_pai(index as u32))
}
