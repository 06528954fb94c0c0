//! Explains wins to people: the winning hand with its payment, and the cards that would win.

use zipai_core::{Action, Out, Reckoning, Split, View};

use super::{Holding, Made, Move, Paohuzi, Position, Win, best_split};
use crate::zi_pai::kinds;

impl Paohuzi {
    pub(super) fn reckon(&self, position: &Position) -> Option<Reckoning> {
        let seat = position.progress.winners.iter().next()?;
        let (holding, mut laid) = (&position.holdings[seat], position.laid[seat]);
        let win = self.win(holding, seat, position.offer)?;
        holding.kans.iter().for_each(|card| laid.0.push(Made::Kan(card)));
        let free = match win.card {
            _ if win.by_kans => Default::default(),
            Some(card) if win.hand.by_pao => {
                laid.put(Made::Pao(card));
                holding.free
            }
            Some(card) => holding.free.with(card),
            None => holding.free,
        };
        let groups = laid.0.iter().copied().chain(best_split(&free)?);
        Some(Reckoning { hand: Split::of(groups.map(Made::meld)), account: self.account(&win) })
    }

    fn account(&self, win: &Win) -> String {
        let (points, reds) = (win.hand.points, win.hand.reds);
        let dealt = if win.by_kans { "Dealt kans and tis: " } else { "" };
        let turned = if win.self_turned { ", self-turned" } else { "" };
        let red = if reds == 1 { "1 red card".into() } else { format!("{reds} red cards") };
        let payment = self.payment_parts(&win.hand, win.self_turned);
        let sum = format!("1 + {}{}", payment.extra, if win.self_turned { " + 1" } else { "" });
        let payer = match win.discarder {
            Some(seat) => format!("for each loser, both paid by seat {seat}, who discarded"),
            None => "from each loser".into(),
        };
        let (colour, each) = (payment.colour, payment.total());
        format!("{dealt}{points} points{turned}, {red}: ({sum}) x {colour} = {each} {payer}.")
    }
}

/// The cards that would complete the hand. `None` after a claim, because they then depend on the
/// next discard.
pub(super) fn outs(view: &View<Paohuzi>, after: Option<Action>) -> Option<Vec<Out>> {
    let holding = Holding::new(&view.hand, &view.table.laid[view.seat]);
    let holding = match after.map(Move::from) {
        Some(Move::Discard(card)) => holding.discarding(card),
        None | Some(Move::Pass) if holding.excess() <= 0 && !view.over => holding,
        _ => return None,
    };
    let unseen = view.table.unseen(&view.hand);
    let out = |card| {
        Some(Out {
            card,
            points: holding.completed_by(card, true)?.points as i32,
            own_points: holding.completed_by_turning(card).map(|hand| hand.points as i32),
            unseen: unseen.copies(card),
        })
    };
    Some(kinds().filter_map(out).collect())
}
