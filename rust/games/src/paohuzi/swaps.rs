//! Samples that prefer certain hands for the other seats, within what the rules allow.

use zipai_core::{Card, Pile, Result, Rng, View};

use super::hidden::{Hidden, sample};
use super::{Paohuzi, Position};
use crate::zi_pai::{Hand, Kinds};

/// The place of the stock among the hidden cards. It has no merit.
const STOCK: usize = 2;

impl Paohuzi {
    /// Makes a sample, then tries `swaps` random swaps of hidden cards. A swap is kept unless it
    /// lowers the total `merit` of the other two hands.
    #[inline(always)]
    pub fn sample_favouring(
        &self,
        view: &View<Paohuzi>,
        rng: &mut Rng,
        swaps: usize,
        merit: impl Fn(&Hand) -> i32,
    ) -> Result<Position> {
        sample(
            self,
            view,
            rng,
            #[inline(always)]
            |hidden, rng| hidden.improve(swaps, merit, rng),
        )
    }
}

impl Hidden {
    #[inline(always)]
    fn improve(&mut self, swaps: usize, merit: impl Fn(&Hand) -> i32, rng: &mut Rng) {
        // Each card that may move, with the index of the hand or stock that holds it.
        let movable = (0..3).filter(|&place| !self.room[place].is_empty());
        let mut cards: Pile<(usize, Card), 80> = Pile::default();
        for place in movable {
            let loose = self.cards[place].without_all(&self.pinned[place]);
            loose.pool().iter().for_each(|&card| cards.push((place, card)));
        }
        let mut merits = [merit(&self.cards[0]), merit(&self.cards[1]), 0];
        for _ in 0..if cards.is_empty() { 0 } else { swaps } {
            let [one, two] = [(); 2].map(|()| rng.below(cards.len() as u32) as usize);
            let ((here, given), (there, taken)) = (cards[one], cards[two]);
            let swapped = |place: usize, out, new| {
                let fits = self.cards[place].copies(new) < self.room[place].copies(new);
                fits.then(|| self.cards[place].without(Kinds::only(out)).with(new))
            };
            if here != there
                && let Some(ours) = swapped(here, given, taken)
                && let Some(theirs) = swapped(there, taken, given)
                && let our_merit = if here == STOCK { 0 } else { merit(&ours) }
                && let their_merit = if there == STOCK { 0 } else { merit(&theirs) }
                && our_merit + their_merit >= merits[here] + merits[there]
            {
                (self.cards[here], self.cards[there]) = (ours, theirs);
                (merits[here], merits[there]) = (our_merit, their_merit);
                (cards[one].1, cards[two].1) = (taken, given);
            }
        }
    }
}
