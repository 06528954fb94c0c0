//! Samples that prefer certain hands for the other seats, within what the rules allow.

use zipai_core::{Card, Pile, Result, Rng, View};

use super::hidden::{Hidden, sample};
use super::{Paohuzi, Position};
use crate::zi_pai::{Hand, Kinds};

impl Paohuzi {
    /// Makes a sample, then tries `swaps` random swaps of hidden cards. A swap is kept unless it
    /// lowers the total `merit` of the other two hands.
    #[inline]
    pub fn sample_favouring(
        &self,
        view: &View<Paohuzi>,
        rng: &mut Rng,
        swaps: usize,
        merit: impl Fn(&Hand) -> i32,
    ) -> Result<Position> {
        sample(self, view, rng, |hidden, rng| hidden.improve(swaps, merit, rng))
    }
}

impl Hidden {
    #[inline]
    fn improve(&mut self, swaps: usize, merit: impl Fn(&Hand) -> i32, rng: &mut Rng) {
        // Each card that may move, with the index of the hand or stock that holds it.
        let movable = (0..3).filter(|&place| !self.room[place].is_empty());
        let mut cards: Pile<(usize, Card), 80> = Pile::default();
        for place in movable {
            let loose = self.cards[place].without_all(&self.pinned[place]);
            loose.pool().iter().for_each(|&card| cards.push((place, card)));
        }
        let merit = |place, hand: &Hand| if place == 2 { 0 } else { merit(hand) };
        let mut merits = [0, 1, 2].map(|place| merit(place, &self.cards[place]));
        for _ in 0..if cards.is_empty() { 0 } else { swaps } {
            let [one, two] = [(); 2].map(|()| rng.below(cards.len() as u32) as usize);
            let ((here, given), (there, taken)) = (cards[one], cards[two]);
            let swapped = |place: usize, out, new| {
                let fits = self.room[place].without_all(&self.cards[place]).contains(new);
                fits.then(|| self.cards[place].without(Kinds::only(out)).with(new))
            };
            if here != there
                && let Some(ours) = swapped(here, given, taken)
                && let Some(theirs) = swapped(there, taken, given)
                && let (our_merit, their_merit) = (merit(here, &ours), merit(there, &theirs))
                && our_merit + their_merit >= merits[here] + merits[there]
            {
                (self.cards[here], self.cards[there]) = (ours, theirs);
                (merits[here], merits[there]) = (our_merit, their_merit);
                (cards[one].1, cards[two].1) = (taken, given);
            }
        }
    }
}
