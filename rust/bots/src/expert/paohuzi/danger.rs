//! The risk that another seat wins on a discard.

use zipai_core::{Card, Game, Seat, View};
use zipai_games::Paohuzi;
use zipai_games::paohuzi::{Chi, DiscardWins, Made};
use zipai_games::zi_pai::{Hand, KINDS, Kinds};

/// The chance that a seat is one card from a win, by the number of groups that it has laid.
const READY: [f32; 8] = [0.01, 0.05, 0.17, 0.36, 0.55, 0.7, 0.8, 0.8];
/// How likely a wait is for each way to hold its cards, relative to a chi that does not score.
const SCORING_CHI: f32 = 2.0;
const PAIR: f32 = 3.0;
const KAN: f32 = 12.0;
/// A seat with a quad can wait with one card, for its pair.
const SINGLE: f32 = 2.0;
/// A card that went by is safer, since a seat that was waiting for it then would have won.
const GONE_BY: f32 = 0.35;
/// The weight of a risk against a plan's value. In self-play, 0.2 to 1 do equally well.
const CAUTION: f32 = 1.0;

/// For each card in the hand, what discarding it is expected to cost. `None` under rules in which
/// the bot ignores that.
#[inline(always)]
pub fn risks(game: &Paohuzi, view: &View<Paohuzi>, unseen: &Hand) -> Option<[f32; KINDS as usize]> {
    let ignored = game.as_released || game.discard_wins == DiscardWins::Never;
    (!ignored).then(|| estimate(game, view, unseen))
}

fn estimate(game: &Paohuzi, view: &View<Paohuzi>, unseen: &Hand) -> [f32; KINDS as usize] {
    let (table, players) = (&view.table, game.players());
    let (mut ready, mut with_quad, mut gone_by) = (0.0, 0.0, Kinds::NONE);
    for seat in Seat::all(players) {
        gone_by = gone_by | table.dead(seat) | table.clues.lacking[seat];
        if seat != view.seat {
            let laid = &table.laid[seat].0;
            ready += READY[laid.len()];
            with_quad += READY[laid.len()] * f32::from(laid.iter().any(|made| made.size() == 4));
        }
    }
    let copies: [f32; KINDS as usize] =
        std::array::from_fn(|kind| unseen.copies(Card::zi_pai(kind as u32)) as f32);
    let (mut risks, mut total) = ([0.0; KINDS as usize], 1.0);
    for wait in WAITS.get_or_init(waits) {
        let [one, two] = wait.held.map(|card| copies[card.index() as usize]);
        let ways = if wait.held[0] == wait.held[1] { one * (one - 1.0) / 2.0 } else { one * two };
        risks[wait.card.index() as usize] += wait.weight * ways;
        total += wait.weight * ways;
    }
    let loss = game.usual_value() as f32 * (players - 1) as f32;
    for card in view.hand.at_least(1).iter() {
        let (kind, passed) = (card.index() as usize, gone_by.contains(card));
        let kan = KAN * f32::from(copies[kind] == 3.0 && !passed);
        let ways = ready * (risks[kind] + kan) + with_quad * SINGLE * copies[kind];
        risks[kind] = CAUTION * loss * ways / total * if passed { GONE_BY } else { 1.0 };
    }
    risks
}

/// Two held cards, and a card that makes a group of them.
struct Wait {
    held: [Card; 2],
    card: Card,
    weight: f32,
}

/// Uses no lock, because a lock that is held during a `fork` stays locked in the child.
static WAITS: once_cell::race::OnceBox<Vec<Wait>> = once_cell::race::OnceBox::new();

#[expect(clippy::box_collection, reason = "`OnceBox` takes a box")]
fn waits() -> Box<Vec<Wait>> {
    let chis =
        Chi::all().map(|chi| (Made::Chi(chi), if chi.points() > 0 { SCORING_CHI } else { 1.0 }));
    let pengs = zipai_games::zi_pai::kinds().map(|card| (Made::Peng(card), PAIR));
    let each_card = |(made, weight): (Made, f32)| {
        made.cards().at_least(1).iter().map(move |card| {
            let rest = made.cards().without(Kinds::only(card)).pool();
            Wait { held: [rest[0], rest[1]], card, weight }
        })
    };
    Box::new(chis.chain(pengs).flat_map(each_card).collect())
}
