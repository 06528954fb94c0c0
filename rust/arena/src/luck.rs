//! Boards' totals with much of the luck removed, from a pass over their moves.

use std::ops::Range;

use zipai_bots::{Luck, Playable, Takings};
use zipai_core::{Result, Seat};

use crate::{Reader, Tournament};

impl Tournament {
    /// The adjusted totals of these boards, given a shard that starts with them. They depend only
    /// on each board's own games.
    ///
    /// For each board, and each bot in its line-up, there are two little-endian `i64`s: the payoff
    /// and the score, in parts of [`zipai_bots::FINENESS`].
    pub fn adjust_luck<G: Playable>(
        &self,
        luck: &Luck<G>,
        boards: Range<u64>,
        outcomes: &[u8],
        moves: &[u8],
    ) -> Result<Vec<u8>> {
        let (mut outcomes, mut moves) = (Reader(outcomes), Reader(moves));
        let (players, mut bytes) = (self.schedule.players, Vec::new());
        for board in boards {
            let baseline = luck.baseline(self.game_seed(board, 0));
            let mut totals = vec![[0; 2]; self.schedule.places()];
            for (index, places) in self.schedule.arrangements.iter().enumerate() {
                let outcome = outcomes.outcome(players)?;
                let history = moves.moves(&outcome, G::actions().ids().count())?;
                let forfeit = outcome
                    .fault
                    .map(|_| Takings::exactly(outcome.payoffs(players), outcome.scores));
                let gains = luck.gains(self.game_seed(board, index), &history, forfeit)?;
                let Takings { payoffs, scores } = gains.plus(baseline);
                for seat in Seat::all(players) {
                    let [payoff, score] = &mut totals[usize::from(places[seat])];
                    (*payoff, *score) = (*payoff + payoffs[seat], *score + scores[seat]);
                }
            }
            bytes.extend(totals.as_flattened().iter().flat_map(|total| total.to_le_bytes()));
        }
        Ok(bytes)
    }
}
