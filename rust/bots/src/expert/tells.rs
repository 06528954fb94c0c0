//! Infers the other players' Zhen Pai hands from their discards. A player who keeps mixed pairs
//! discards single cards, and claims any card that pairs one.

use zipai_core::{Card, PerSeat, Rng, Seat, View};
use zipai_games::ZhenPai;
use zipai_games::zhen_pai::Position;
use zipai_games::zi_pai::{Hand, Kinds, PLAYERS, twin};

// Each piece of evidence multiplies the odds of a hand by one of these factors. They were fitted to
// games among experts, and then softened, since other players are less predictable.

/// For a card of a number that the player has discarded: lately, or earlier.
const DISCARDED: (f32, f32) = (0.05, 0.12);
/// For a single card identical to a recent offer that the player did not claim.
const PASSED: f32 = 0.12;
/// For a single card with no copy left to draw, once the player has had a chance to discard it.
const HOPELESS: f32 = 0.35;
/// For a mixed pair, and again for each of the player's first discards.
const MIXED: f32 = 1.4;
const FIRST_DISCARDS: usize = 5;
const LATELY: usize = 3;

const NUMBERS: usize = 10;
/// One more than the largest hand of a seat that is not to move.
const SIZES: usize = 16;

/// Samples a world with the other hands weighted by their likelihood. `None` if no hand fits.
#[inline(always)]
pub fn guess(game: &ZhenPai, view: &View<ZhenPai>, rng: &mut Rng) -> Option<Position> {
    let (unseen, mut hands) = (game.unseen(view), PerSeat::<Kinds>::default());
    let mut left = unseen;
    hands[view.seat] = view.hand;
    for seat in [view.seat.right(PLAYERS), view.seat.left(PLAYERS)] {
        // Nobody discards the wild card. The chance that this seat holds it is taken to be the
        // seat's share of the remaining cards.
        let size = u32::from(view.hand_sizes[seat]);
        let wild = left.contains(Card::WILD) && rng.below(left.size()) < size;
        let real = draw_hand(
            &odds(game, view, seat, unseen, left),
            (size - u32::from(wild)) as usize,
            rng,
        )?;
        hands[seat] = if wild { real | Kinds::WILD } else { real };
        left = left.without(hands[seat]);
    }
    Some(ZhenPai::with_hands(view, unseen, hands, rng))
}

/// For each number, the odds that the seat holds its small card, its big one, or both, against
/// its holding neither.
#[inline(always)]
fn odds(
    game: &ZhenPai,
    view: &View<ZhenPai>,
    seat: Seat,
    unseen: Hand,
    left: Hand,
) -> [[f32; 3]; NUMBERS] {
    let discards = &view.table.turn.discards;
    let last =
        |seat: Seat, count| discards[seat].iter().rev().take(count).copied().collect::<Kinds>();
    let numbers = |kinds: Kinds| kinds | kinds.twins();
    let (lately, ever) = (numbers(last(seat, LATELY)), numbers(last(seat, usize::MAX)));
    let passed = last(seat.right(PLAYERS), LATELY);
    let hopeless = if ever.is_empty() { Kinds::NONE } else { unseen.exactly(1) };
    let keeps_mixed =
        view.table.laid[seat].mixed_left == game.mixed_pairs() && game.mixed_pairs() > 0;
    let turns = if keeps_mixed { 1 + discards[seat].len().min(FIRST_DISCARDS) } else { 0 };
    let mixed: f32 = std::iter::repeat_n(MIXED, turns).product();
    let sign = |kinds: Kinds, card, factor| if kinds.contains(card) { factor } else { 1.0 };
    let held = |card| {
        left.copies(card) as f32
            * sign(lately, card, DISCARDED.0)
            * sign(ever - lately, card, DISCARDED.1)
    };
    let single = |card| held(card) * sign(passed, card, PASSED) * sign(hopeless, card, HOPELESS);
    let mut odds = [[0.0; 3]; NUMBERS];
    for (small, odds) in Kinds::SMALL.iter().zip(&mut odds) {
        *odds = [single(small), single(twin(small)), held(small) * held(twin(small)) * mixed];
    }
    odds
}

/// Samples a hand of this size, with a chance in exact proportion to its odds.
#[inline(always)]
fn draw_hand(odds: &[[f32; 3]; NUMBERS], size: usize, rng: &mut Rng) -> Option<Kinds> {
    // `totals[n][2 + size]` sums the odds of all hands of that size from the first `n` numbers. The
    // two leading zeros keep `size - 2` in bounds.
    let mut totals = [[0.0; 2 + SIZES]; NUMBERS + 1];
    totals[0][2] = 1.0;
    for (number, &[small, big, both]) in odds.iter().enumerate() {
        let before = totals[number];
        for size in 2..2 + SIZES {
            totals[number + 1][size] =
                before[size] + (small + big) * before[size - 1] + both * before[size - 2];
        }
    }
    let (mut hand, mut size) = (Kinds::NONE, 2 + size);
    if totals[NUMBERS][size] == 0.0 {
        return None;
    }
    for (number, &[small, big, both]) in odds.iter().enumerate().rev() {
        let (before, card) = (&totals[number], Kinds::only(Card::zi_pai(number as u32)));
        let up_to_small = before[size] + small * before[size - 1];
        let up_to_big = up_to_small + big * before[size - 1];
        let chosen = rng.fraction() * (up_to_big + both * before[size - 2]);
        let choice: usize = [before[size], up_to_small, up_to_big]
            .map(|bound| usize::from(chosen >= bound))
            .iter()
            .sum();
        hand = hand | [Kinds::NONE, card, card.twins(), card | card.twins()][choice];
        size -= choice.div_ceil(2);
    }
    Some(hand)
}
