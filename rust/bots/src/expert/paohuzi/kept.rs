//! Samples realistic hands for the other players. After a few discards, real hands are much nearer
//! a win than random cards. A search that ignores this passes sure wins to play for bigger ones.

use zipai_core::{Game, Result, Rng, Seat, View};
use zipai_games::Paohuzi;
use zipai_games::paohuzi::{Chi, Position, loners};
use zipai_games::zi_pai::Hand;

/// How many card swaps are tried for each group that the others have laid (each group was followed
/// by a discard). With this number, the others win about as often from a guess as from their real
/// hands.
const SWAPS_A_GROUP: usize = 35;

#[inline(always)]
#[expect(clippy::redundant_closure, reason = "a function passed by name is not inlined")]
pub fn guess(game: &Paohuzi, view: &View<Paohuzi>, rng: &mut Rng) -> Result<Position> {
    let others = Seat::all(game.players()).filter(|&seat| seat != view.seat);
    let laid: usize = others.map(|seat| view.table.laid[seat].0.len()).sum();
    game.sample_favouring(
        view,
        rng,
        SWAPS_A_GROUP * laid,
        #[inline(always)]
        |hand| tidiness(hand),
    )
}

#[inline(always)]
fn tidiness(hand: &Hand) -> i32 {
    let kans = hand.at_least(3);
    let free = hand.without_all(&Hand::alike(kans, 3));
    let (chis, pairs) = (Chi::among(&free), free.at_least(2).count());
    let scoring = (chis & Chi::scoring()).count_ones();
    let whole = chis.count_ones().min(free.size() / 3);
    (5 * kans.count() + 2 * (whole + scoring) + pairs) as i32 - loners(&free).count() as i32
}
