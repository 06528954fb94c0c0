//! The fast play loop for built-in bots. It builds no events, and allocates only for its output.

use std::ops::Range;

use zipai_bots::{Builtin, Playable, Stop};
use zipai_core::cpu::{Cpu, Task};
use zipai_core::{Card, Driver, PerSeat, Rng, Seat, Seeded, Stock, Stream, View};

use crate::{Outcome, Shard, Tournament};

/// How many of a board's decks are cached. Later deals are rare, and are shuffled for each seating.
const KEPT_DECKS: usize = 8;

/// One board's decks, shuffled once for all its seatings.
struct BoardDecks {
    seeded: Seeded,
    kept: [Stock; KEPT_DECKS],
    shuffled: usize,
}

impl Driver for BoardDecks {
    #[inline(always)]
    fn supply(&mut self, deal: u16, deck: &[Card], stock: &mut Stock) {
        let index = usize::from(deal);
        if index < self.shuffled {
            *stock = self.kept[index];
            return;
        }
        self.seeded.supply(deal, deck, stock);
        // Deals are asked for in order.
        if let Some(kept) = self.kept.get_mut(index) {
            *kept = *stock;
            self.shuffled = index + 1;
        }
    }

    #[inline(always)]
    fn dealer_rng(&self) -> Rng {
        self.seeded.dealer_rng()
    }
}

/// A range of boards among built-in bots, to be added to a shard.
pub struct NativeShard<'a, G: Playable> {
    pub game: G,
    pub tournament: &'a Tournament,
    pub bots: &'a [Builtin],
    pub boards: Range<u64>,
    pub shard: &'a mut Shard,
    /// Cancels searches. Once it returns true, the shard must be thrown away.
    pub stop: Stop<'a>,
}

impl<G: Playable> Task for NativeShard<'_, G> {
    type Output = ();

    #[inline(always)]
    fn run(self, cpu: impl Cpu) {
        let NativeShard { game, tournament, bots, boards, shard, stop } = self;
        let mut decks =
            BoardDecks { seeded: Seeded(0), kept: [Stock::EMPTY; KEPT_DECKS], shuffled: 0 };
        let mut rngs = PerSeat::from_fn(|_| Rng::from_seed(0));
        for board in boards {
            let (mut seed, mut opening) = (0, None);
            for (index, seating) in tournament.schedule.seatings(board).enumerate() {
                if tournament.fresh_deals {
                    opening = None;
                }
                let opening = opening.get_or_insert_with(
                    #[inline(always)]
                    || {
                        seed = tournament.game_seed(board, index);
                        (decks.seeded, decks.shuffled) = (Seeded(seed), 0);
                        game.start(&mut decks)
                    },
                );
                let seated = PerSeat::from_fn(|seat| bots[usize::from(seating[seat])]);
                for seat in Seat::all(game.players()) {
                    let seating = tournament.schedule.variation(index);
                    rngs[seat] = Rng::new(seed, Stream::Bot { seating, seat });
                }
                let (mut position, mut moves) = (*opening, 0);
                while !G::progress(&position).over {
                    let seat = G::progress(&position).player;
                    let legal = game.legal(&position);
                    let action = seated[seat].choose(
                        &game,
                        &legal,
                        #[inline(always)]
                        || View::new(&game, &position, seat),
                        &mut rngs[seat],
                        stop,
                        cpu,
                    );
                    game.apply(&mut position, action, &mut decks);
                    shard.push_move(action);
                    moves += 1;
                }
                shard.push_outcome(
                    &Outcome::finished(G::progress(&position), moves),
                    game.players(),
                );
            }
        }
    }
}
