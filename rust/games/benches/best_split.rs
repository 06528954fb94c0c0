//! Times Paohuzi's split finder on full hands, for `benches/paohuzi.py`. The argument is `dealt`,
//! for 21 cards at random, or `complete`, for seven groups or six and a pair.

use std::hint::black_box;
use std::time::Instant;

use zipai_core::{Card, Rng};
use zipai_games::paohuzi::best_points;
use zipai_games::zi_pai::{self, Hand, KINDS};

/// Enough hands that the branch predictor cannot learn them.
const HANDS: usize = 100_000;
const PASSES: usize = 10;

fn dealt(rng: &mut Rng) -> Hand {
    let mut deck = zi_pai::deck(false).to_vec();
    rng.shuffle(&mut deck);
    deck[..21].iter().copied().collect()
}

fn complete(threes: &[Hand], rng: &mut Rng) -> Hand {
    let pair = vec![Card::zi_pai(rng.below(KINDS)); 2 * rng.below(2) as usize];
    let mut hand: Hand = pair.into_iter().collect();
    while hand.size() < 20 {
        let longer = hand.with_all(&threes[rng.below(threes.len() as u32) as usize]);
        if longer.size() == hand.size() + 3 {
            hand = longer;
        }
    }
    hand
}

fn main() {
    let sets = zi_pai::sets::all().map(|(_, set)| set.faces().iter().copied().collect());
    let threes: Vec<Hand> = sets.filter(|set: &Hand| set.size() == 3).collect();
    let (mut rng, at_random) = (Rng::from_seed(1), std::env::args().any(|word| word == "dealt"));
    let hand = |_| if at_random { dealt(&mut rng) } else { complete(&threes, &mut rng) };
    let hands: Vec<_> = (0..HANDS).map(hand).collect();
    let start = Instant::now();
    for hand in hands.iter().cycle().take(HANDS * PASSES) {
        black_box(best_points(black_box(hand)));
    }
    println!(r#"{{"hands": {}, "seconds": {}}}"#, HANDS * PASSES, start.elapsed().as_secs_f64());
}
