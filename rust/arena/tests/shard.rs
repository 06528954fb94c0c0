//! The bytes of a shard: their layout, round trips, and damaged input.

use zipai_arena::{Outcome, Reader, Shard};
use zipai_core::{Action, Error, PerSeat, Result, Rng, Seat, Seats};

const ANY_SCORE: std::ops::RangeInclusive<i32> = i32::MIN..=i32::MAX;

/// Of any length in bytes, with both extremes.
fn number(rng: &mut Rng) -> u32 {
    let any = rng.below(u32::MAX) >> rng.below(32);
    [0, u32::MAX, 1 << 31, any, any, !any][rng.below(6) as usize]
}

fn random_outcome(players: usize, rng: &mut Rng) -> Outcome {
    let fault = rng.below(players as u32 + 1).checked_sub(1).map(|seat| Seat::new(seat as usize));
    Outcome {
        winners: Seats::from_bits(rng.below(1 << players) as u8),
        fault,
        moves: number(rng),
        scores: PerSeat::from_fn(
            |seat| if seat.index() < players { number(rng) as i32 } else { 0 },
        ),
    }
}

fn encode(outcomes: &[Outcome], players: usize) -> Vec<u8> {
    let mut shard = Shard::new(false);
    outcomes.iter().for_each(|outcome| shard.push_outcome(outcome, players));
    shard.outcomes
}

fn with_moves(moves: u32) -> Outcome {
    Outcome { winners: Seats::NONE, fault: None, moves, scores: PerSeat::default() }
}

fn is_damaged<T>(result: Result<T>) -> bool {
    matches!(result, Err(Error::Record(_)))
}

#[test]
fn an_outcome_has_the_documented_layout() {
    let outcome = Outcome {
        winners: Seats::from_bits(0b101),
        fault: Some(Seat::new(1)),
        moves: 300,
        scores: PerSeat([-1, 64, 0, 0]),
    };
    assert_eq!(encode(&[outcome], 3), [0x25, 0xac, 0x02, 0x01, 0x80, 0x01, 0x00]);
}

#[test]
fn outcomes_are_read_back_as_written() {
    let mut rng = Rng::from_seed(1);
    for players in 2..=4 {
        let outcomes: Vec<_> = (0..1000).map(|_| random_outcome(players, &mut rng)).collect();
        let bytes = encode(&outcomes, players);
        Reader(&bytes).check(1000, players, ANY_SCORE).unwrap();
        let mut reader = Reader(&bytes);
        for outcome in outcomes {
            assert_eq!(reader.outcome(players).unwrap(), outcome);
        }
    }
}

#[test]
fn moves_are_read_back_game_by_game() {
    let (mut shard, actions) = (Shard::new(true), [0, 127, 128, 16_384, u16::MAX].map(Action));
    actions.into_iter().for_each(|action| shard.push_move(action));
    let bytes = shard.moves.unwrap();
    let mut reader = Reader(&bytes);
    for game in [&actions[..2], &[], &actions[2..]] {
        assert_eq!(reader.moves(&with_moves(game.len() as u32), 1 << 16).unwrap(), game);
    }
    assert!(reader.0.is_empty());
}

#[test]
fn missing_or_extra_bytes_are_refused() {
    let mut rng = Rng::from_seed(2);
    let mut bytes = encode(&[(); 5].map(|()| random_outcome(3, &mut rng)), 3);
    for length in 0..bytes.len() {
        assert!(is_damaged(Reader(&bytes[..length]).check(5, 3, ANY_SCORE)), "{length} bytes");
    }
    bytes.push(0);
    assert!(is_damaged(Reader(&bytes).check(5, 3, ANY_SCORE)));
}

#[test]
fn impossible_outcomes_are_refused() {
    let check = |bytes: &[u8]| Reader(bytes).check(1, 2, -5..=5);
    check(&[0x21, 7, 10, 9]).unwrap();
    let cases: [(&str, &[u8]); 6] = [
        ("a third seat forfeits", &[0x31, 7, 10, 9]),
        ("a third seat wins", &[0x24, 7, 10, 9]),
        ("a score of 6", &[0x21, 7, 12, 9]),
        ("a score of -6", &[0x21, 7, 10, 11]),
        ("a number of six bytes", &[0x21, 0x80, 0x80, 0x80, 0x80, 0x80, 0, 10, 9]),
        ("a number of 33 bits", &[0x21, 0x80, 0x80, 0x80, 0x80, 0x10, 10, 9]),
    ];
    for (damage, bytes) in cases {
        assert!(is_damaged(check(bytes)), "{damage}");
    }
}

#[test]
fn unknown_or_missing_moves_are_refused() {
    assert!(is_damaged(Reader(&[1, 72]).moves(&with_moves(2), 72)));
    assert!(is_damaged(Reader(&[1, 71]).moves(&with_moves(u32::MAX), 72)));
}

#[test]
fn a_changed_byte_is_refused_or_read_as_valid_outcomes() {
    let (mut rng, mut refused) = (Rng::from_seed(3), 0);
    for _ in 0..5000 {
        let mut bytes = encode(&[(); 2].map(|()| random_outcome(3, &mut rng)), 3);
        let at = rng.below(bytes.len() as u32) as usize;
        bytes[at] = rng.below(256) as u8;
        if Reader(&bytes).check(2, 3, ANY_SCORE).is_err() {
            refused += 1;
            continue;
        }
        let outcome = Reader(&bytes).outcome(3).unwrap();
        assert!(outcome.winners.iter().chain(outcome.fault).all(|seat| seat.index() < 3));
    }
    assert!((1000..4000).contains(&refused), "{refused}");
}
