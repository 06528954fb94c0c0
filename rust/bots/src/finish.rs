//! Plays a game in progress to its end, with one built-in in every seat.

use zipai_core::cpu::{Cpu, Task, run_fastest};
use zipai_core::{Moves, PerSeat, Rng, State, Stream, View};

use crate::{Builtin, Playable, Stop, expert};

/// A finished copy of `state`. Each seat gets the generator that it has in a game with this `seed`.
pub fn finish<G: Playable>(state: &State<G>, bot: Builtin, seed: u64, stop: Stop) -> State<G> {
    run_fastest(Finish { state, bot, seed, stop })
}

struct Finish<'a, G: Playable> {
    state: &'a State<G>,
    bot: Builtin,
    seed: u64,
    stop: Stop<'a>,
}

impl<G: Playable> Task for Finish<'_, G> {
    type Output = State<G>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> State<G> {
        let Finish { state, bot, seed, stop } = self;
        let game = state.game();
        let mut rngs = PerSeat::from_fn(|seat| Rng::new(seed, Stream::Bot { seating: 0, seat }));
        state.played_out(
            #[inline(always)]
            |position, legal| {
                let seat = G::progress(position).player;
                if bot == Builtin::Expert && legal.count() > 1 {
                    // The usual case is inlined, as it is in the playouts of a search.
                    return expert::choose(game, &View::new(game, position, seat));
                }
                let view = || View::new(game, position, seat);
                bot.choose(game, legal, view, &mut rngs[seat], stop, cpu)
            },
        )
    }
}
