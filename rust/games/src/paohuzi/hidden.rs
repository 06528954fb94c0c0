//! Deals the cards that a view hides, in a way that agrees with the play so far.

use zipai_core::{Card, Game, PerSeat, Progress, Result, Rng, Seat, Stock, View, impossible};

use super::{GROUPS, Holding, Laid, Made, Paohuzi, Passed, Phase, Position, cards_to_place};
use crate::zi_pai::{Hand, Kinds};

/// An attempt fails only if it guesses impossible weis and kans, which is rare.
const ATTEMPTS: usize = 1000;

/// The seat that a game of two leaves empty. It is dealt no cards.
const ABSENT: Seat = Seat::new(2);

/// The other two hands and the rest (the stock and the removed cards), with the most copies of each
/// card that each may hold.
pub(super) struct Hidden {
    pub cards: [Hand; 3],
    pub room: [Hand; 3],
    /// The cards that must stay where they are.
    pub pinned: [Hand; 3],
}

/// `adjust` may move cards between the hidden hands and the stock, before the stock is shuffled.
#[inline(always)]
pub(super) fn sample(
    game: &Paohuzi,
    view: &View<Paohuzi>,
    rng: &mut Rng,
    adjust: impl FnOnce(&mut Hidden, &mut Rng),
) -> Result<Position> {
    let table = &view.table;
    let (players, clues) = (game.players(), &table.clues);
    let second = if game.two_players { ABSENT } else { view.seat.right(players) };
    let others = [view.seat.left(players), second];
    let dead = PerSeat::from_fn(|seat| table.dead(seat));
    // A card that a seat lacks was claimed for a chi, or has too few copies left to make a kan.
    let gone_by =
        dead.0.iter().chain(&clues.lacking.0).fold(Kinds::NONE, |all, &kinds| all | kinds);
    let offer = table.offer.filter(|offer| !offer.opening);
    // The offer, if every seat has already had its chance to win on it.
    let unwon = offer.filter(|_| table.phase != Some(Phase::Win));
    let unwon = unwon.map_or(Kinds::NONE, |offer| Kinds::only(offer.card));
    let let_go = PerSeat::from_fn(|seat| {
        let own = offer.filter(|offer| offer.from == seat);
        dead[seat] | own.map_or(Kinds::NONE, |offer| Kinds::only(offer.card))
    });
    // `room` is the most copies of each card that another seat can hold. It has no kan or wei of a
    // card that went by, because that would have made a pao. It has no pair of a card that it
    // turned, because that would have made a wei, nor of a card that it discarded. And it was dealt
    // at most two copies of a card that is in one of its groups.
    let threes = Hand::alike(Hand::whole_deck(false).at_least(1), 3);
    let room = others.map(|seat| {
        if seat.index() >= players {
            return Hand::whole_deck(false);
        }
        let laid = table.laid[seat].cards();
        let no_pair = let_go[seat] | laid.at_least(1) | clues.unpaired[seat];
        let none = laid.at_least(2) | clues.lacking[seat];
        threes.without(gone_by | unwon | no_pair).without(no_pair).without(none)
    });
    let unseen = table.unseen(&view.hand);
    let dealt = (0..ATTEMPTS).find_map(|_| {
        deal(view, others, room, unseen, rng).filter(|(hidden, laid)| {
            !(0..players - 1).any(|place| {
                missed_a_forced_win(game, view, others[place], &hidden.cards[place], laid)
            })
        })
    });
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
            peng: gone_by | if table.phase == Some(Phase::Chi) { unwon } else { Kinds::NONE },
            chi: dead[seat.right(players)]
                | dead[seat]
                | discarded(view, seat)
                | clues.discarded[seat],
        },
    });
    let placing = (table.phase == Some(Phase::Bi)).then(|| cards_to_place(view).next()).flatten();
    Ok(assemble(view, &hands, laid, passed, placing, Stock::of(&stock[..view.stock_size.into()])))
}

/// Whether a seat with this hand would have had to win on the offer, before the viewer was asked.
#[inline]
fn missed_a_forced_win(
    game: &Paohuzi,
    view: &View<Paohuzi>,
    seat: Seat,
    hand: &Hand,
    laid: &PerSeat<Laid>,
) -> bool {
    let table = &view.table;
    let Some(offer) = table.offer.filter(|_| game.must_win(table.offer)) else { return false };
    let asked_first = table.phase != Some(Phase::Win) || seat == offer.from.left(game.players());
    let holding = Holding { played: table.played[seat], ..Holding::new(hand, &laid[seat]) };
    let occasion = game.seen_occasion(table, seat, view.stock_size);
    seat != offer.from && asked_first && game.win(&holding, &occasion).is_some()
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
        progress: Progress { draws: table.draws, ..Progress::of(view) },
        phase: table.phase.unwrap_or(Phase::Discard),
        offer: table.offer,
        card: placing.or(table.offer.map(|offer| offer.card)).unwrap_or(Card::WILD),
        holdings: PerSeat::from_fn(|seat| Holding {
            played: table.played[seat],
            ..Holding::new(&hands[seat], &laid[seat])
        }),
        laid,
        passed,
        discards: table.discards,
        stock,
        dealer: table.dealer,
        clues: table.clues,
        won: table.won,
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
    // Later, the shown card is set aside for the dealer, who may have it in a wei or a kan.
    let dealer = view.table.dealer;
    let mut aside = view.table.still_held().filter(|_| opening.is_none() && dealer != view.seat);
    if let Some(card) = aside {
        left = left.contains(card).then(|| left.without(Kinds::only(card)))?;
    }
    for (seat, room) in others.into_iter().zip(room) {
        let mut three = |allowed: Kinds| {
            let own = aside.filter(|_| seat == dealer);
            let kinds = own.map_or(left, |card| left.with(card)).at_least(3) & allowed;
            let card = kinds.iter().nth(rng.below(kinds.count()) as usize)?;
            if own == Some(card) {
                (left, aside) = (left.with(card), None);
            }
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
    let pinned = others.map(|seat| aside.filter(|_| seat == dealer).into_iter().collect::<Hand>());
    let most = [0, 1].map(|place| {
        room[place].without_all(&Hand::alike(laid[others[place]].cards().at_least(3), 3))
    });
    for (seat, pinned) in others.into_iter().zip(&pinned) {
        hands[seat] = hands[seat].with_all(pinned);
    }
    let room = [0, 1].map(|place| most[place].without_all(&hands[others[place]]));
    let short = |seat: Seat| u32::from(view.hand_sizes[seat]).checked_sub(hands[seat].size());
    let short = [short(first)?, short(second)?];
    // Cards that fit in neither the second hand nor the stock must go to the first hand.
    let overflow = left.without_all(&room[1]);
    let forced = overflow.size().saturating_sub(left.size().checked_sub(short[0] + short[1])?);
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
    let room = |place: usize| if fixed[place] { Hand::default() } else { most[place] };
    let (room, pinned) =
        ([room(0), room(1), Hand::whole_deck(false)], [pinned[0], pinned[1], Hand::default()]);
    Some((Hidden { cards, room, pinned }, laid))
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
