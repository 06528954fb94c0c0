//! Deals the cards that a view hides, in a way that agrees with the play so far.

use zipai_core::{Card, PerSeat, Progress, Result, Rng, Seat, Stock, View, impossible};

use super::{GROUPS, Holding, Laid, Made, Paohuzi, Passed, Phase, Position, cards_to_place};
use crate::zi_pai::{Hand, Kinds, PLAYERS};

/// An attempt fails only if it guesses impossible weis and kans, which is rare.
const ATTEMPTS: usize = 1000;

/// The other two hands and the stock, with the most copies of each card that each may hold.
pub(super) struct Hidden {
    pub cards: [Hand; 3],
    pub room: [Hand; 3],
}

/// `adjust` may move cards between the hidden hands and the stock, before the stock is shuffled.
#[inline]
pub(super) fn sample(
    view: &View<Paohuzi>,
    rng: &mut Rng,
    adjust: impl FnOnce(&mut Hidden, &mut Rng),
) -> Result<Position> {
    let table = &view.table;
    let others = [view.seat.left(PLAYERS), view.seat.right(PLAYERS)];
    let dead = PerSeat::from_fn(|seat| table.dead(seat));
    let all_dead = dead.0.iter().fold(Kinds::NONE, |all, &kinds| all | kinds);
    let offer = table.offer.filter(|offer| !offer.opening);
    // The offer, if every seat has already had its chance to win on it.
    let unwon = offer.filter(|_| table.phase != Some(Phase::Win));
    let unwon = unwon.map_or(Kinds::NONE, |offer| Kinds::only(offer.card));
    let let_go = PerSeat::from_fn(|seat| {
        let own = offer.filter(|offer| offer.from == seat);
        dead[seat] | own.map_or(Kinds::NONE, |offer| Kinds::only(offer.card))
    });
    // `room` is the most copies of each card that another seat can hold. It has no kan or wei of a
    // card that nobody took, because that would have made a pao. It has no pair of a card that it
    // turned, because that would have made a wei, nor of a card that it discarded. And it was dealt
    // at most two copies of a card that is in one of its groups.
    let threes = Hand::alike(Hand::whole_deck(false).at_least(1), 3);
    let room = others.map(|seat| {
        let laid = table.laid[seat].cards();
        let no_pair = let_go[seat] | laid.at_least(1);
        threes.without(all_dead | unwon | no_pair).without(no_pair).without(laid.at_least(2))
    });
    let unseen = table.unseen(&view.hand);
    let dealt = (0..ATTEMPTS).find_map(|_| deal(view, others, room, unseen, rng));
    let Some((mut hidden, laid)) = dealt else {
        return impossible(
            "the unseen cards cannot make up the others' hands and weis: nobody holds three of a \
             card that went by, nor a pair of one that they turned or discarded",
        );
    };
    adjust(&mut hidden, rng);
    let mut hands = PerSeat::default();
    (hands[view.seat], hands[others[0]], hands[others[1]]) =
        (view.hand, hidden.cards[0], hidden.cards[1]);
    let mut stock = hidden.cards[2].pool();
    rng.shuffle(&mut stock);
    // The view does not say which cards the other seats passed. Assume they passed all that they
    // did not take.
    let passed = PerSeat::from_fn(|seat| match seat == view.seat {
        true => table.passed,
        false => Passed {
            peng: all_dead | if table.phase == Some(Phase::Chi) { unwon } else { Kinds::NONE },
            chi: dead[seat.right(PLAYERS)] | dead[seat] | discarded(view, seat),
        },
    });
    let placing = (table.phase == Some(Phase::Bi)).then(|| cards_to_place(view).next()).flatten();
    Ok(assemble(view, &hands, laid, passed, placing, Stock::of(&stock)))
}

/// The offer, if this seat has just discarded it.
#[inline]
fn discarded(view: &View<Paohuzi>, seat: Seat) -> Kinds {
    let offer = view.table.offer.filter(|offer| offer.from == seat && !offer.turned);
    offer.map_or(Kinds::NONE, |offer| Kinds::only(offer.card))
}

/// The position in which the viewer is to move.
#[inline]
pub(super) fn assemble(
    view: &View<Paohuzi>,
    hands: &PerSeat<Hand>,
    laid: PerSeat<Laid>,
    passed: PerSeat<Passed>,
    placing: Option<Card>,
    stock: Stock,
) -> Position {
    let table = &view.table;
    Position {
        progress: Progress::of(view),
        phase: table.phase.unwrap_or(Phase::Discard),
        offer: table.offer,
        card: placing.or(table.offer.map(|offer| offer.card)).unwrap_or(Card::WILD),
        holdings: PerSeat::from_fn(|seat| Holding::new(&hands[seat], &laid[seat])),
        laid,
        passed,
        discards: table.discards,
        stock,
    }
}

/// One attempt to deal the cards that are `left` to the two `others`. `room` gives the most copies
/// of each card that each of them may hold.
#[inline]
fn deal(
    view: &View<Paohuzi>,
    others: [Seat; 2],
    room: [Hand; 2],
    mut left: Hand,
    rng: &mut Rng,
) -> Option<(Hidden, PerSeat<Laid>)> {
    let (mut hands, mut laid) = (PerSeat::<Hand>::default(), view.table.laid);
    let opening = view.table.offer.filter(|offer| offer.opening);
    if let Some(shown) =
        opening.filter(|shown| shown.from != view.seat && left.contains(shown.card))
    {
        hands[shown.from] = Hand::default().with(shown.card);
        left = left.without(Kinds::only(shown.card));
    }
    for (seat, room) in others.into_iter().zip(room) {
        let mut three = |allowed: Kinds| {
            let kinds = left.at_least(3) & allowed;
            let card = kinds.iter().nth(rng.below(kinds.count()) as usize)?;
            left = left.without_all(&Made::Kan(card).cards());
            Some(card)
        };
        // Between turns, only a player with no free card can own seven groups of three. That
        // player's last pair was never offered a peng, so a wei made from it is hidden even if
        // another copy was left unclaimed.
        let size = u32::from(view.hand_sizes[seat]);
        let stuck = opening.is_none() && size + 3 * laid[seat].0.len() as u32 == 3 * GROUPS;
        let offered = view.table.offer.map_or(Kinds::NONE, |offer| Kinds::only(offer.card));
        let mut allowed =
            room.at_least(3) | if stuck { room.at_least(2) - offered } else { Kinds::NONE };
        for made in laid[seat].0.iter_mut().rev().filter(|made| **made == Made::Hidden) {
            *made = Made::Wei(three(allowed)?);
            allowed = room.at_least(3);
        }
        for _ in 0..u32::from(stuck) * size / 3 {
            hands[seat] = hands[seat].with_threes(Kinds::only(three(room.at_least(3))?));
        }
    }
    let [first, second] = others;
    // A hand that must contain certain cards is left out of swaps.
    let fixed = others.map(|seat| !hands[seat].is_empty());
    let room = [0, 1].map(|place| {
        let seat = others[place];
        room[place]
            .without_all(&hands[seat])
            .without_all(&Hand::alike(laid[seat].cards().at_least(3), 3))
    });
    let short = others.map(|seat| u32::from(view.hand_sizes[seat]) - hands[seat].size());
    // Cards that fit in neither the second hand nor the stock must go to the first hand.
    let overflow = left.without_all(&room[1]);
    let forced = overflow.size().saturating_sub(view.stock_size.into());
    let some = draw(&overflow, room[0], forced, rng)?;
    left = left.without_all(&some);
    let more = draw(&left, room[0].without_all(&some), short[0].checked_sub(forced)?, rng)?;
    left = left.without_all(&more);
    let last = draw(&left, room[1], short[1], rng)?;
    let cards = [
        hands[first].with_all(&some).with_all(&more),
        hands[second].with_all(&last),
        left.without_all(&last),
    ];
    let room = |place: usize| if fixed[place] { Hand::default() } else { room[place] };
    Some((Hidden { cards, room: [room(0), room(1), Hand::whole_deck(false)] }, laid))
}

/// Draws `count` of the `cards` at random, and skips those for which there is no `room`.
#[inline]
fn draw(cards: &Hand, mut room: Hand, mut count: u32, rng: &mut Rng) -> Option<Hand> {
    let (mut pool, mut drawn) = (cards.pool(), Hand::default());
    while count > 0 {
        let last = *pool.last()?;
        let place = rng.below(pool.len() as u32) as usize;
        let card = std::mem::replace(&mut pool[place], last);
        pool.drop_last_if(true);
        if room.contains(card) {
            (room, drawn, count) = (room.without(Kinds::only(card)), drawn.with(card), count - 1);
        }
    }
    Some(drawn)
}
