//! Explains wins to people: the winning hand with its payment, and the cards that would win.

use zipai_core::{Action, Game, Out, Reckoning, View};

use super::{Fact, Move, Occasion, Offer, Paohuzi, Won};
use crate::zi_pai::kinds;

impl Paohuzi {
    pub(super) fn reckon(&self, won: &Won) -> Reckoning {
        let (facts, payment) = (&won.facts, self.payment(won));
        let (points, reds) = (facts[Fact::Points], facts[Fact::Red]);
        let deal = if self.deals > 1 {
            format!("Deal {}, seat {}: ", won.deal, won.winner)
        } else {
            String::new()
        };
        let dealt = if won.by_kans { "Dealt kans and tis: " } else { "" };
        let turned = if facts[Fact::SelfTurned] == 1 { ", self-turned" } else { "" };
        let red = if reds == 1 { "1 red card".into() } else { format!("{reds} red cards") };
        let mut others: Vec<_> = payment.worth.bonuses.iter().collect();
        others.retain(|bonus| !["points", "red", "self"].contains(&bonus.fact.as_str()));
        others.dedup_by_key(|bonus| &bonus.fact);
        let others = others.iter().map(|bonus| match bonus.count {
            1 => format!(", {}", bonus.fact),
            count => format!(", {} {count}", bonus.fact),
        });
        let (others, sum, payer) = (others.collect::<String>(), self.sum(won), self.payer(won));
        let account =
            format!("{deal}{dealt}{points} points{turned}, {red}{others}: {sum} {payer}.");
        Reckoning { hand: payment.hand, account }
    }

    /// The calculation of the value, such as `(1 + 2 + 1) x 3 = 12`.
    fn sum(&self, won: &Won) -> String {
        let terms = self.terms(&won.facts);
        let base = terms.base(self.base_by_points(won.facts[Fact::Points].into()));
        let part = |sign, number, neutral| match number == neutral {
            true => String::new(),
            false => format!(" {sign} {number}"),
        };
        let by_steps = terms.worth == 0 && self.target == 0;
        let start = if by_steps { format!("1 + {}", base - 1) } else { base.to_string() };
        let (plus, fan) = (part('+', terms.plus, 0), terms.fan.max(1));
        let (times, after) = (part('x', terms.times, 1), part('+', terms.after, 0));
        let value = terms.value(base);
        let result = if terms.uncapped(base) > value.into() { ", capped at" } else { " =" };
        format!("({start}{plus}) x {fan}{times}{after}{result} {value}")
    }

    fn payer(&self, won: &Won) -> String {
        match (self.target, won.discarder) {
            (0, _) if self.two_players => "from the loser".into(),
            (0, None) => "from each loser".into(),
            (0, Some(seat)) => format!("for each loser, both paid by seat {seat}, who discarded"),
            (_, None) => "for the winner's tally".into(),
            (_, Some(seat)) => format!("for the winner's tally, from seat {seat}, who discarded"),
        }
    }
}

/// The cards that would complete the hand. `None` after a claim, because they then depend on the
/// next discard.
pub(super) fn outs(
    game: &Paohuzi,
    view: &View<Paohuzi>,
    after: Option<Action>,
) -> Option<Vec<Out>> {
    let holding = view.table.holding(view.seat.seated()?, &view.hand);
    let holding = match after.map(Move::from) {
        Some(Move::Discard(card)) => holding.discarding(card),
        None | Some(Move::Pass) if holding.excess() <= 0 && !view.over => holding,
        _ => return None,
    };
    let unseen = view.table.unseen(&view.hand);
    let wins = |holding, offer| {
        let occasion = Occasion { offer, ..game.later_occasion(view) };
        game.win(&holding, &occasion).is_some()
    };
    let out = |card| {
        let turned_by = |from| Some(Offer { card, from, turned: true, opening: false });
        let points = holding.completed_by(card, true)?.points as i32;
        let own = holding.after_turning(card);
        Some(Out {
            card,
            wins: wins(holding, turned_by(view.seat.left(game.players()))),
            own_wins: match own {
                Some(holding) => wins(holding, None),
                None => wins(holding, turned_by(view.seat)),
            },
            points,
            own_points: holding.completed_by_turning(card).map(|hand| hand.points as i32),
            unseen: unseen.copies(card),
        })
    };
    Some(kinds().filter_map(out).collect())
}
