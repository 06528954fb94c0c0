//! Compares Paohuzi's split finder with a plain exhaustive search that shares no code with it.

use zipai_core::{Card, Rng};
use zipai_games::paohuzi::{best_points, best_split};
use zipai_games::zi_pai::{self, Hand};

fn points(three: [Card; 3]) -> Option<u32> {
    let ranks = three.map(Card::rank);
    let suited = three.iter().all(|card| card.suit() == three[0].suit());
    let by_suit = |small, big| Some(if three[0].suit() == 's' { small } else { big });
    match ranks {
        [1, 2, 3] | [2, 7, 10] if suited => by_suit(3, 6),
        [a, b, c] if a == b && b == c => {
            if suited {
                by_suit(1, 3)
            } else {
                Some(0)
            }
        }
        [a, b, c] if suited && a + 1 == b && b + 1 == c => Some(0),
        _ => None,
    }
}

/// Tries the first of the sorted cards with every one or two of the others.
fn exhaustive(cards: &[Card]) -> Option<u32> {
    let Some((&first, rest)) = cards.split_first() else { return Some(0) };
    let without = |places: &[usize]| -> Vec<Card> {
        (0..rest.len()).filter(|place| !places.contains(place)).map(|place| rest[place]).collect()
    };
    let mut best = None;
    for one in 0..rest.len() {
        if cards.len() % 3 == 2 && rest[one] == first {
            best = best.max(exhaustive(&without(&[one])));
        }
        for two in one + 1..rest.len() {
            if let Some(points) = points([first, rest[one], rest[two]]) {
                best = best.max(exhaustive(&without(&[one, two])).map(|rest| rest + points));
            }
        }
    }
    best
}

fn check(mut cards: Vec<Card>) -> bool {
    cards.sort_unstable();
    let (hand, expected) = (cards.iter().copied().collect::<Hand>(), exhaustive(&cards));
    assert_eq!(best_points(&hand), expected, "{cards:?}");
    let split = best_split(&hand);
    assert_eq!(split.as_ref().map(|split| split.iter().map(|made| made.points()).sum()), expected);
    if let Some(split) = split {
        let mut used: Vec<_> = split.iter().flat_map(|made| made.cards().iter()).collect();
        used.sort_unstable();
        assert_eq!((used, split.len()), (cards.clone(), cards.len().div_ceil(3)));
    }
    expected.is_some()
}

#[test]
fn every_hand_of_up_to_five_cards() {
    fn extend(cards: &mut Vec<Card>) {
        check(cards.clone());
        for card in zi_pai::kinds() {
            let copies = cards.iter().filter(|&&held| held == card).count();
            if cards.len() < 5 && copies < 4 && cards.last().is_none_or(|&last| last <= card) {
                cards.push(card);
                extend(cards);
                cards.pop();
            }
        }
    }
    extend(&mut Vec::new());
}

#[test]
fn hands_built_of_groups_and_the_same_with_one_card_changed() {
    let threes: Vec<_> = zi_pai::sets::all()
        .map(|(_, set)| set.faces().to_vec())
        .filter(|set| set.len() == 3)
        .collect();
    let (mut rng, mut still_complete) = (Rng::from_seed(1), 0);
    for _ in 0..3000 {
        let any_card = |rng: &mut Rng| Card::zi_pai(rng.below(zi_pai::KINDS));
        let fits =
            |cards: &[Card]| cards.iter().copied().collect::<Hand>().size() as usize == cards.len();
        let mut cards = vec![any_card(&mut rng); 2 * rng.below(2) as usize];
        let size = 3 * (1 + rng.below(7) as usize) - cards.len() / 2;
        while cards.len() < size {
            // The last two are the 2-7-10s, which would otherwise seldom come twice.
            let skipped = if rng.below(5) == 0 { threes.len() - 2 } else { 0 };
            let three = &threes[skipped + rng.below((threes.len() - skipped) as u32) as usize];
            let longer = [&cards[..], three].concat();
            if fits(&longer) {
                cards = longer;
            }
        }
        assert!(check(cards.clone()));
        cards[rng.below(size as u32) as usize] = any_card(&mut rng);
        still_complete += u32::from(fits(&cards) && check(cards));
    }
    assert!((100..2000).contains(&still_complete), "{still_complete}");
}
