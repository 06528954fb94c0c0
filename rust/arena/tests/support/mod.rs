//! Simulated games with known winners, for the tests of the statistics.

use zipai_arena::{Outcome, Schedule, Seating, Shard};
use zipai_core::{PerSeat, Rng, Seat, Seats};

/// The outcomes of the first `boards`. In each game the winner scores 1, and the others 0.
pub fn simulate(
    schedule: &Schedule,
    players: usize,
    boards: u64,
    mut winner: impl FnMut(&Seating) -> Seat,
) -> Vec<u8> {
    let mut shard = Shard::new(false);
    for seating in (0..boards).flat_map(|board| schedule.seatings(board)) {
        let won = winner(&seating);
        let scores = PerSeat::from_fn(|seat| i32::from(seat == won));
        let outcome = Outcome { winners: Seats::only(won), fault: None, moves: 0, scores };
        shard.push_outcome(&outcome, players);
    }
    shard.outcomes
}

/// Picks each seat with a chance in proportion to the strength of its bot.
pub fn by_strength(strengths: &[f64], seating: &Seating, players: usize, rng: &mut Rng) -> Seat {
    let strength = |seat: Seat| strengths[usize::from(seating[seat])];
    let mut left = f64::from(rng.fraction()) * Seat::all(players).map(strength).sum::<f64>();
    let is_picked = |&seat: &Seat| {
        left -= strength(seat);
        left < 0.0
    };
    Seat::all(players).find(is_picked).unwrap_or(Seat::new(players - 1))
}
