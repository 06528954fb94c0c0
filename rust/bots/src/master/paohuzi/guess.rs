//! The guess at the hidden cards: where each card is, and what the others will do with it.

use zipai_core::{Card, Game, View};
use zipai_games::Paohuzi;
use zipai_games::paohuzi::{Chi, DiscardWins, Made, Phase};
use zipai_games::zi_pai::{Hand, kinds};

use crate::master::inputs::features;
use crate::master::{CARDS, GUESSES, Guessed, Inputs};

/// What is guessed about each card. With two players, the other seat is the previous one.
#[derive(Clone, Copy)]
pub enum Topic {
    /// Its copies in the stock.
    InStock,
    /// Its copies in the next seat's hand, and in the previous seat's.
    NextHolds,
    PreviousHolds,
    /// How often each of them will still discard it in this deal.
    NextDiscards,
    PreviousDiscards,
    /// Whether the seat on the left could chi it.
    Chi,
    /// Whether another seat could make a peng or a pao of it.
    Alike,
    /// What a loser pays if this seat turns it, in [`unit`](super::unit)s.
    Wins,
}

impl Guessed for Topic {
    #[inline(always)]
    fn of(self, card: Card) -> usize {
        self as usize * CARDS + card.index() as usize
    }
}

features! {
    /// Two players, and wins on discards.
    RULES[2, 2];
    STOCK[] by 14;
    UNSEEN[CARDS, 5];
    /// For each other seat and card: whether it is dead in front of the seat, whether the seat
    /// discarded it, and whether the seat holds at most one or none.
    SIGNS[2, CARDS, 2, 2, 3];
    /// A card that is dead in front of this seat.
    OWN_DEAD[CARDS];
    /// The latest card in front of each other seat.
    LATEST[2, CARDS];
    /// Each other seat's groups: a chi, or identical cards.
    CHI[2, Chi::COUNT];
    ALIKE[2, CARDS];
    /// Each other seat's number of groups, of hidden weis, and whether it has a quad.
    GROUPS[2, 7, 3, 2];
    /// Each other seat's visible red cards and points.
    REDS[2, 3, 10];
    POINTS[2] by 8;
    /// The dealer's shown card, while the dealer holds it.
    SHOWN[2, CARDS];
    /// The offer, if the others have had their chance to win on it or to peng it.
    OFFER[2, CARDS];
}

/// Describes the view to the guess network. Returns what each guess would be with no clues.
#[inline(always)]
pub fn clues(game: &Paohuzi, view: &View<Paohuzi>, inputs: &mut Inputs) -> [f32; GUESSES] {
    let (table, players) = (&view.table, game.players());
    let unseen: Hand = table.unseen(&view.hand);
    let index = |card: Card| card.index() as usize;
    inputs.flag(RULES, [(players == 2).into(), (game.discard_wins != DiscardWins::Never).into()]);
    inputs.number(STOCK, [], f32::from(view.stock_size) / 2.0);
    kinds().for_each(|card| inputs.flag(UNSEEN, [index(card), unseen.copies(card)]));
    table.dead(view.seat).iter().for_each(|card| inputs.flag(OWN_DEAD, [index(card)]));
    if let Some(offer) = table.offer.filter(|_| table.phase != Some(Phase::Win)) {
        inputs.flag(OFFER, [(table.phase == Some(Phase::Chi)).into(), index(offer.card)]);
    }
    let mut sizes = [0.0; 2];
    for (side, seat) in super::features::others(view.seat, players) {
        let (dead, discarded) = (table.dead(seat), table.clues.discarded[seat]);
        let (unpaired, lacking) = (table.clues.unpaired[seat], table.clues.lacking[seat]);
        for card in (dead | discarded | unpaired | lacking).iter() {
            let ruled_out = if lacking.contains(card) { 2 } else { unpaired.contains(card).into() };
            let (dead, discarded) = (dead.contains(card).into(), discarded.contains(card).into());
            inputs.flag(SIGNS, [side, index(card), dead, discarded, ruled_out]);
        }
        if let Some(&card) = table.discards[seat].last() {
            inputs.flag(LATEST, [side, index(card)]);
        }
        for made in table.laid[seat].0.iter() {
            match (made, made.card()) {
                (Made::Chi(chi), _) => inputs.flag(CHI, [side, chi.bit().ilog2() as usize]),
                (_, Some(card)) => inputs.flag(ALIKE, [side, index(card)]),
                _ => {}
            }
        }
        let shown = super::features::Shown::of(&table.laid[seat]);
        inputs.flag(GROUPS, [side, shown.groups, shown.hidden, shown.has_quad.into()]);
        inputs.flag(REDS, [side, shown.groups / 2, shown.reds]);
        inputs.number(POINTS, [side], shown.points / 3.0);
        if let Some(card) = table.still_held().filter(|_| seat == table.dealer) {
            inputs.flag(SHOWN, [side, index(card)]);
        }
        sizes[side] = f32::from(view.hand_sizes[seat]);
    }
    let share = |cards: f32| cards / unseen.size().max(1) as f32;
    let (stock, [next, previous]) = (f32::from(view.stock_size), sizes.map(share));
    let time = 0.01 * (stock + 1.0);
    let by_copy = [share(stock), next, previous, time * next, time * previous];
    let mut prior = [0.0; GUESSES];
    for card in kinds() {
        let copies = unseen.copies(card) as f32;
        for (topic, each) in by_copy.into_iter().enumerate() {
            prior[topic * CARDS + index(card)] = each * copies;
        }
        prior[Topic::Chi.of(card)] = 0.3;
        prior[Topic::Alike.of(card)] = 0.02 + 0.1 * copies * (copies - 1.0);
        prior[Topic::Wins.of(card)] = 0.03;
    }
    prior
}
