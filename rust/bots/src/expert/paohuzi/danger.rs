//! The risk that another seat wins on a discard.

use zipai_core::{Game, Seat, View};
use zipai_games::Paohuzi;
use zipai_games::paohuzi::{Chi, DiscardWins, Made};
use zipai_games::zi_pai::{Hand, KINDS, Kinds, kinds};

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
    let mut copies = [0.0; 2 * SECOND];
    for count in 1..=4 {
        for kind in unseen.exactly(count).iter().map(|card| card.index() as usize) {
            (copies[kind], copies[SECOND + kind]) = (count as f32, (count - 1) as f32 / 2.0);
        }
    }
    let ways = |wait: &Wait| {
        let [one, two] = wait.held.map(|index| copies[usize::from(index) % copies.len()]);
        wait.weight * one * two
    };
    let (mut risks, mut total) = ([0.0; KINDS as usize], 1.0);
    for (risk, waits) in risks.iter_mut().zip(WAITS.get_or_init(waits)) {
        *risk = waits.iter().map(ways).sum();
        total += *risk;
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

/// Where the table of copies has the factor for the second card of a pair: half of the other
/// copies.
const SECOND: usize = 32;

/// Two held cards that wait for a third, as indices into the table of copies.
#[derive(Clone, Copy, Default)]
struct Wait {
    held: [u8; 2],
    weight: f32,
}

/// For each card, the waits for it. It is in at most seven groups; the rest have no weight.
type Waits = [[Wait; 7]; KINDS as usize];

/// Uses no lock, because a lock that is held during a `fork` stays locked in the child.
static WAITS: once_cell::race::OnceBox<Waits> = once_cell::race::OnceBox::new();

#[cold]
fn waits() -> Box<Waits> {
    let mut all = Box::<Waits>::default();
    for (card, waits) in kinds().zip(all.iter_mut()) {
        let weighed = |chi: Chi| (Made::Chi(chi), if chi.points() > 0 { SCORING_CHI } else { 1.0 });
        let groups = Chi::each(Chi::using(card)).map(weighed).chain([(Made::Peng(card), PAIR)]);
        for (index, (made, weight)) in groups.enumerate() {
            let rest = made.cards().without(Kinds::only(card)).pool();
            let [one, two] = [rest[0], rest[1]].map(|held| held.index() as u8);
            let two = if one == two { two + SECOND as u8 } else { two };
            waits[index] = Wait { held: [one, two], weight };
        }
    }
    all
}
