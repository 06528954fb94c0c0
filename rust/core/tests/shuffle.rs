use std::collections::HashMap;

use zipai_core::{Card, Rng, Stream};

fn shuffled(seed: u64, stream: Stream, size: u8) -> Vec<u8> {
    let mut items: Vec<u8> = (0..size).collect();
    Rng::new(seed, stream).shuffle(&mut items);
    items
}

/// Asserts that equally likely counts fit, to within four standard deviations of chi-squared.
fn assert_even(counts: &[u32], freedom: usize) {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    let statistic: f64 = counts.iter().map(|&n| (f64::from(n) - expected).powi(2) / expected).sum();
    let deviations = (statistic - freedom as f64) / (2.0 * freedom as f64).sqrt();
    assert!(deviations.abs() < 4.0, "chi-squared {statistic} on {freedom} degrees of freedom");
}

/// The front of the deck is shuffled last, so it depends on every earlier step.
#[test]
fn a_seed_means_the_same_deck_for_ever() {
    assert_eq!(
        shuffled(0, Stream::Deck(0), 52)[..12],
        [12, 17, 51, 42, 30, 36, 44, 28, 22, 43, 21, 1]
    );
    assert_eq!(
        shuffled(1, Stream::Deck(0), 80)[..12],
        [0, 14, 61, 43, 79, 2, 21, 72, 71, 32, 37, 74]
    );
    assert_eq!(
        shuffled(1, Stream::Deck(1), 80)[..12],
        [61, 7, 59, 75, 73, 29, 38, 27, 58, 50, 57, 13]
    );
    assert_eq!(
        shuffled(u64::MAX, Stream::Deck(999), 81)[..12],
        [6, 68, 69, 33, 80, 22, 56, 39, 28, 8, 36, 27]
    );
    assert_eq!(
        shuffled(7, Stream::Dealer, 52)[..12],
        [19, 9, 32, 51, 41, 40, 24, 31, 15, 1, 21, 6]
    );
    assert_eq!(Stream::Board(5).seed(1), 7636507677001081);
}

#[test]
fn every_order_is_equally_likely() {
    // Eight items need two random words, so this tests the step from one word to the next.
    const ORDERS: usize = 40_320;
    let mut counts: HashMap<Vec<u8>, u32> = HashMap::new();
    for seed in 0..25 * ORDERS as u64 {
        *counts.entry(shuffled(seed, Stream::Deck(0), 8)).or_default() += 1;
    }
    assert_eq!(counts.len(), ORDERS);
    assert_even(&counts.into_values().collect::<Vec<_>>(), ORDERS - 1);
}

#[test]
fn every_card_is_equally_likely_in_every_place() {
    for size in [52, 80, 81] {
        let mut counts = vec![0; size * size];
        for run in 0..50_000 {
            let deck = shuffled(run / 5, Stream::Deck(run as u16 % 5), size as u8);
            for (place, card) in deck.into_iter().enumerate() {
                counts[place * size + usize::from(card)] += 1;
            }
        }
        // Each row and column has a fixed total, which leaves this expected value.
        assert_even(&counts, size * (size - 1));
    }
}

#[test]
fn one_deal_says_nothing_of_the_next() {
    let mut counts = vec![0; 52 * 52];
    for seed in 0..100_000 {
        let top = |deal| usize::from(shuffled(seed, Stream::Deck(deal), 52)[0]);
        counts[top(0) * 52 + top(1)] += 1;
    }
    assert_even(&counts, 52 * 52 - 1);
}

#[test]
fn a_deck_of_any_size_is_shuffled_as_other_items_are() {
    for (size, seed) in (0..=81).flat_map(|size| (0..20).map(move |seed| (size, seed))) {
        let mut plain: Vec<Card> = Card::all().chain(Card::all()).take(size).collect();
        let mut deck = plain.clone();
        Rng::from_seed(seed).shuffle(&mut plain);
        Rng::from_seed(seed).shuffle_deck(&mut deck);
        assert_eq!(deck, plain);
    }
}
