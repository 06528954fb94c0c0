//! The sequential test, on simulated two-seat games between bots with a known lead.

mod support;

use support::{by_strength, simulate};
use zipai_arena::{Measure, Schedule, SequentialTest, Verdict};
use zipai_core::{Rng, Seat};

const ALPHA: f64 = 0.05;

fn start(schedule: &Schedule, measure: Measure, margin: f64) -> SequentialTest {
    SequentialTest::new(schedule, measure, 1.0, margin, ALPHA)
}

/// Boards on which the first bot's true win rate is higher than the second's by `lead`.
fn outcomes(schedule: &Schedule, lead: f64, boards: u64, seed: u64) -> Vec<u8> {
    let (strengths, mut rng) = ([1.0 + lead, 1.0 - lead], Rng::from_seed(seed));
    simulate(schedule, 2, boards, |seating| by_strength(&strengths, seating, 2, &mut rng))
}

fn compare(measure: Measure, lead: f64, margin: f64, boards: u64, seed: u64) -> SequentialTest {
    let schedule = Schedule::new(2, 2);
    let mut test = start(&schedule, measure, margin);
    test.add(&schedule, boards, &outcomes(&schedule, lead, boards, seed), None).unwrap();
    test
}

#[test]
fn a_clear_lead_stops_the_test_early_with_an_interval_that_agrees() {
    for measure in [Measure::Wins, Measure::Score] {
        for (lead, verdict) in [(0.3, Verdict::Better), (-0.3, Verdict::Worse)] {
            let test = compare(measure, lead, 0.01, 2000, 1);
            let (low, high) = test.interval();
            assert_eq!(test.verdict, Some(verdict));
            assert!(test.boards < 300, "{} boards", test.boards);
            assert!(low < lead && lead < high && low * high > 0.0, "{low} to {high}");
            assert!((low..high).contains(&test.difference()));
        }
    }
}

#[test]
fn bots_that_tie_every_board_are_equal() {
    let schedule = Schedule::new(2, 2);
    let mut test = start(&schedule, Measure::Wins, 0.01);
    test.add(&schedule, 2000, &simulate(&schedule, 2, 2000, |_| Seat::new(0)), None).unwrap();
    let (low, high) = test.interval();
    assert_eq!((test.verdict, test.difference()), (Some(Verdict::Equal), 0.0));
    assert!(-0.01 < low && low < 0.0 && high == -low, "{low} to {high}");
}

#[test]
fn a_few_boards_give_no_verdict() {
    let test = compare(Measure::Wins, 1.0, 0.01, 3, 1);
    assert_eq!((test.verdict, test.boards, test.difference()), (None, 3, 1.0));
}

#[test]
fn the_result_does_not_depend_on_how_boards_are_split_into_shards() {
    let (schedule, whole) = (Schedule::new(2, 2), compare(Measure::Wins, 0.2, 0.01, 1000, 1));
    let mut split = start(&schedule, Measure::Wins, 0.01);
    let bytes = outcomes(&schedule, 0.2, 1000, 1);
    for shard in bytes.chunks(bytes.len() / 200) {
        split.add(&schedule, 5, shard, None).unwrap();
    }
    assert_eq!(split.verdict, Some(Verdict::Better));
    assert_eq!((split.boards, split.interval()), (whole.boards, whole.interval()));
}

/// The share of 1,000 comparisons that end with one of these verdicts.
fn rate(verdicts: &[Verdict], lead: f64, margin: f64) -> f64 {
    let found =
        (0..1000).filter_map(|seed| compare(Measure::Wins, lead, margin, 500, seed).verdict);
    found.filter(|verdict| verdicts.contains(verdict)).count() as f64 / 1000.0
}

#[test]
fn equal_bots_are_seldom_called_different() {
    let wrong = rate(&[Verdict::Better, Verdict::Worse], 0.0, 1e-9);
    // A rate far below `alpha` would mean that the test wastes games.
    assert!(ALPHA / 10.0 < wrong && wrong <= ALPHA, "{wrong}");
}

#[test]
fn a_lead_as_large_as_the_margin_is_seldom_called_equal() {
    assert!(rate(&[Verdict::Equal], 0.2, 0.2) <= ALPHA / 2.0);
    assert!(rate(&[Verdict::Equal], 0.0, 0.2) > 0.9);
}
