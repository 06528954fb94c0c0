//! The ratings' fit, on simulated games between bots of known strength.

mod support;

use support::{by_strength, simulate};
use zipai_arena::{Ratings, Schedule, Tally};
use zipai_core::{Rng, Seat};

fn fit(schedule: &Schedule, boards: u64, outcomes: &[u8]) -> Ratings {
    let mut tally = Tally::new(schedule);
    tally.add(schedule, boards, outcomes, None).unwrap();
    Ratings::fit(schedule, &tally)
}

/// Fits games that are won as the model says, by bots with these true ratings.
fn fit_planted(
    schedule: &Schedule,
    truth: &[f64],
    players: usize,
    boards: u64,
    seed: u64,
) -> Ratings {
    let strengths: Vec<_> = truth.iter().map(|rating| rating.exp()).collect();
    let mut rng = Rng::from_seed(seed);
    let winner = |seating: &_| by_strength(&strengths, seating, players, &mut rng);
    fit(schedule, boards, &simulate(schedule, players, boards, winner))
}

#[test]
fn planted_ratings_are_recovered_with_any_number_of_bots_and_seats() {
    let fields: [&[f64]; 3] = [&[0.4, -0.4], &[-0.9, 0.2, 0.7], &[1.0, -1.0, 0.0, 0.5, -0.7, 0.2]];
    for (truth, players) in fields.into_iter().flat_map(|truth| (2..=4).map(move |n| (truth, n))) {
        let schedule = Schedule::new(truth.len(), players);
        let boards = 60_000 / schedule.games_per_board() as u64;
        let Ratings { values, covariance } = fit_planted(&schedule, truth, players, boards, 1);
        assert!(values.iter().sum::<f64>().abs() < 1e-9);
        for (bot, (found, planted)) in values.iter().zip(truth).enumerate() {
            let error = covariance[bot][bot].sqrt();
            assert!(error < 0.02, "{players} seats: a standard error of {error}");
            assert!((found - planted).abs() < 4.0 * error, "{players} seats: {values:?}");
        }
    }
}

#[test]
fn the_standard_errors_give_about_95_percent_coverage() {
    let (truth, schedule) = ([0.6, 0.0, -0.2, -0.4], Schedule::new(4, 3));
    let mut covered = 0;
    for seed in 0..500 {
        let Ratings { values, covariance } = fit_planted(&schedule, &truth, 3, 150, seed);
        let covers =
            |&bot: &usize| (values[bot] - truth[bot]).abs() < 1.96 * covariance[bot][bot].sqrt();
        covered += (0..truth.len()).filter(covers).count();
    }
    assert!((1860..=1940).contains(&covered), "{covered} of 2000");
}

#[test]
fn a_bot_that_never_wins_has_a_finite_rating() {
    let schedule = Schedule::new(2, 2);
    let outcomes = simulate(&schedule, 2, 500, |seating| Seat::new(seating.0[0].into()));
    let Ratings { values, covariance } = fit(&schedule, 500, &outcomes);
    // With the prior's drawn game, the wins are 1000.5 to 0.5.
    assert!((values[0] - values[1] - 2001f64.ln()).abs() < 1e-5, "{values:?}");
    assert!(covariance[1][1].is_finite() && covariance[1][1] > 0.0);
}

#[test]
fn the_advantage_of_a_seat_is_not_credited_to_a_bot() {
    let schedule = Schedule::new(5, 3);
    let ratings = fit(&schedule, 100, &simulate(&schedule, 3, 100, |_| Seat::new(0)));
    assert_eq!(ratings.values, [0.0; 5]);
}

#[test]
fn a_single_bot_is_rated_exactly_zero() {
    let ratings = fit_planted(&Schedule::new(1, 3), &[0.0], 3, 10, 1);
    assert_eq!((ratings.values, ratings.covariance), (vec![0.0], vec![vec![0.0]]));
}
