//! What the value network is told. No rule tells one number or suit from another, so all cards
//! share their rows.

use zipai_core::{Card, Pile, View};
use zipai_games::ZhenPai;
use zipai_games::zi_pai::{Hand, Kinds, kinds, twin};

use super::guess::{Topic, clues, sides};
use crate::master::inputs::features;
use crate::master::{CARDS, Guess, Inputs, Network};

features! {
    // The table.
    STOCK[36];
    /// Each side's hand size and room for mixed pairs.
    THEIR_HAND[2, 6, 5];
    /// Each side's expected single cards, and its chance to be one card from a win.
    THEIR_SINGLES[2] by 8;
    THEIR_READINESS[2] by 6;
    /// Each side's chance to win on one card of the stock.
    HAZARD[2] by 6;

    // The hand.
    /// Its single cards and mixed pairs, and its room for more of those. Then the wild card, if it
    /// is held or unseen.
    SHAPE[5, 6, 6];
    WILD[2, 5];
    /// By the hand's singles and whether it has room for a mixed pair, and for each single from the
    /// best: its chance to be drawn, its twin's, and its chance to be offered.
    DRAWN[3, 2, 4] by 7;
    TWIN_DRAWN[3, 2, 4] by 7;
    OFFERED[3, 2, 4] by 6;
    /// A single card's unseen copies, and its twin's.
    UNSEEN[3, 2, 4, 5];
    /// The chance that the next seat could claim a single card later.
    WANTED[3] by 4;
    /// A mixed pair's chance to become pure, by the singles and by whether there are too many pairs.
    MIXED[3, 3] by 8;
    /// The chance that the next draw makes progress, by the singles.
    PROGRESS[4] by 9;

    // The move.
    DRAWS[4];
    /// The chances that the next seat holds the discard as a single card, in a mixed pair, and
    /// that it wins on it.
    GIVES_SINGLE[4] by 5;
    GIVES_MIXED[] by 4;
    GIVES_WIN[] by 6;
    /// Whether it breaks a mixed pair, and its unseen copies.
    DISCARD[2, 4];
}

/// All that is the same for every move of one decision.
pub struct Situation<'a> {
    view: &'a View<ZhenPai>,
    guess: Guess,
    unseen: Hand,
    /// One over the size of the stock.
    each: f32,
}

impl<'a> Situation<'a> {
    #[inline(always)]
    pub fn new(game: &ZhenPai, view: &'a View<ZhenPai>, guesser: &Network) -> Self {
        let each = 1.0 / f32::from(view.stock_size.max(1));
        Situation {
            view,
            guess: Guess::new(
                guesser,
                #[inline(always)]
                |inputs| clues(game, view, inputs),
            ),
            unseen: game.unseen(view),
            each,
        }
    }

    /// The chance that this card is the next one drawn.
    #[inline(always)]
    fn drawn(&self, card: Card) -> f32 {
        self.each * self.guess.at(Topic::InStock, card)
    }

    #[inline(always)]
    pub fn describe(&self, inputs: &mut Inputs) {
        let Situation { view, guess, .. } = self;
        inputs.flag(STOCK, [view.stock_size.into()]);
        for (side, seat) in sides(view.seat).into_iter().enumerate() {
            let (size, room) = (view.hand_sizes[seat], view.table.laid[seat].mixed_left);
            inputs.flag(THEIR_HAND, [side, usize::from(size / 2), room.into()]);
            let (mut singles, mut ready, mut hazard) = (0.0, 0.0, 0.0);
            for card in kinds() {
                let wins = guess.at(Topic::Wins(side), card);
                singles += guess.at(Topic::Single(side), card);
                (ready, hazard) = (ready + wins, hazard + wins * self.drawn(card));
            }
            inputs.number(THEIR_SINGLES, [side], singles);
            inputs.number(THEIR_READINESS, [side], 5.0 * ready);
            inputs.number(HAZARD, [side], 60.0 * hazard);
        }
    }

    /// The hand after this discard, or before a draw if there is none.
    #[inline(always)]
    pub fn describe_hand(&self, inputs: &mut Inputs, held: Kinds, discard: Option<Card>) {
        let Situation { view, guess, unseen, .. } = self;
        let hand = held - discard.map_or(Kinds::NONE, Kinds::only);
        let (mixed, singles) = (hand & hand.twins(), hand - hand.twins() - Kinds::WILD);
        let (pairs, allowed) =
            (mixed.count() as usize / 2, view.table.laid[view.seat].mixed_left.into());
        let (count, has_room) = (singles.count() as usize / 2, pairs < allowed);
        inputs.flag(SHAPE, [count, pairs, (2 + allowed).saturating_sub(pairs)]);
        if hand.contains(Card::WILD) || unseen.contains(Card::WILD) {
            inputs.flag(WILD, [hand.contains(Card::WILD).into(), count]);
        }
        let mut order = Pile::<u64, CARDS>::default();
        let mut progress = 0.0;
        for card in singles.iter() {
            let drawn = self.drawn(card) + if has_room { self.drawn(twin(card)) } else { 0.0 };
            let outs = drawn + 0.2 * guess.at(Topic::Offered, card);
            order.push(u64::from(!outs.to_bits()) << 8 | u64::from(card.index()));
            progress += drawn;
        }
        order.sort_unstable();
        for (rank, &key) in order.iter().enumerate() {
            let (card, at) = (Card::zi_pai(key as u8 as u32), [count, has_room.into(), rank]);
            inputs.number(DRAWN, at, 40.0 * self.drawn(card));
            inputs.number(TWIN_DRAWN, at, 40.0 * self.drawn(twin(card)));
            inputs.number(OFFERED, at, 10.0 * guess.at(Topic::Offered, card));
            inputs.flag(
                UNSEEN,
                [count, has_room.into(), unseen.copies(card), unseen.copies(twin(card))],
            );
            inputs.number(WANTED, [count], 6.0 * guess.at(Topic::Single(0), card));
        }
        for card in (mixed & Kinds::SMALL).iter() {
            let crowding = (pairs + 1).saturating_sub(allowed);
            inputs.number(
                MIXED,
                [count, crowding],
                30.0 * (self.drawn(card) + self.drawn(twin(card))),
            );
        }
        inputs.number(PROGRESS, [count], 10.0 * progress.sqrt());
        let Some(card) = discard.filter(|&card| card != Card::WILD) else {
            return inputs.flag(DRAWS, [count]);
        };
        let size = usize::from(view.hand_sizes[sides(view.seat)[0]]);
        inputs.number(
            GIVES_SINGLE,
            [(size / 2).saturating_sub(1)],
            8.0 * guess.at(Topic::Single(0), card),
        );
        inputs.number(GIVES_MIXED, [], 4.0 * guess.at(Topic::Mixed(0), card));
        inputs.number(GIVES_WIN, [], 20.0 * guess.at(Topic::Wins(0), card));
        inputs.flag(DISCARD, [hand.contains(twin(card)).into(), unseen.copies(card)]);
    }
}
