//! Positions from a description, and from a record.

use zipai_core::{
    Card, DescriptionReader, Field, Game, PerSeat, Result, Rng, Seat, Setup, Stock, View,
    ViewParts, check_cards, impossible,
};

use super::asked::read_placing;
use super::holding::HAND_SIZE;
use super::written::read_group;
use super::{GROUPS, Holding, Laid, Made, Offer, Paohuzi, Passed, Phase, Position, Table};
use super::{hidden, moves};
use crate::zi_pai::{Hand, Kinds, PLAYERS};

const FIRST_STOCK: i32 = 19;

impl Setup for Paohuzi {
    fn read_view(&self, facts: &DescriptionReader) -> Result<View<Self>> {
        facts.deal(1)?;
        if facts.card("drawn")?.is_some() {
            return impossible("a turned card never enters a hand: give it as the offer");
        }
        let (hand, laid) = read_groups(facts)?;
        let mut discards = facts.cards_by_seat("discards")?;
        let untouched = discards.0.iter().all(Vec::is_empty)
            && laid.0.iter().all(|laid| laid.0.iter().all(|made| matches!(made, Made::Ti(_))));
        let phase = facts.choice("phase", &Phase::ALL.map(|phase| (phase.name(), phase)))?;
        let holding = Holding::new(&hand, &laid[facts.seat]);
        // A hand that is between turns, with nothing on offer, waits for another's discard.
        let unasked = ["player", "phase", "offer"].iter().all(|name| facts.get(name).is_none());
        let facts = &mut facts.clone();
        if unasked
            && facts.player.is_some()
            && holding.excess() <= 0
            && !(untouched && facts.seat == self.dealer && holding.quads > 1)
        {
            facts.player = Some(facts.seat.left(PLAYERS));
        }
        let offer = self.read_offer(facts, phase, &holding, untouched)?;
        if let Some(offer) = offer.filter(|offer| !offer.opening)
            && discards[offer.from].last() != Some(&offer.card)
        {
            discards[offer.from].push(offer.card);
        }
        let on_show = Table { laid, ..Table::default() }.cards();
        let seen = [hand.iter().collect(), on_show, discards.0.concat()].concat();
        check_cards(&seen, self.deck())?;
        let passed = facts.cards("passed")?;
        check_cards(&passed, self.deck())?;
        let mut table = Table { phase, offer, laid, ..Table::default() };
        table.passed = Passed::read(&passed, &holding.free);
        table.phase = self.read_phase(facts, &mut table, &holding)?;
        let hand_sizes = self.read_sizes(facts, &table, &hand, untouched)?;
        let hidden =
            laid.0.iter().flat_map(|laid| laid.0.iter()).filter(|&&made| made == Made::Hidden);
        let elsewhere = hand_sizes.0.iter().sum::<i32>() - hand_sizes[facts.seat];
        let stock_size =
            (self.deck().len() - seen.len()) as i32 - 3 * hidden.count() as i32 - elsewhere;
        check_stock(facts, stock_size)?;
        // Each seat owns at least 20 cards, so the piles fit.
        table.discards = PerSeat::from_fn(|seat| discards[seat].iter().copied().collect());
        check_paos(facts, &table, &hand)?;
        let owned = hand.with_all(&laid[facts.seat].cards());
        let unsplit = owned.at_least(3) & holding.free.at_least(1);
        if let Some(card) = unsplit.iter().next().filter(|_| table.phase != Some(Phase::Bi)) {
            return impossible(format!(
                "with those in your groups, your free {card} would have been in a kan or gone down in a chi"
            ));
        }
        let scores = read_scores(facts)?;
        let mut view =
            facts.view(ViewParts { deal: 0, scores, hand, hand_sizes, stock_size, table });
        if facts.player == Some(facts.seat) && table.phase == Some(Phase::Bi) {
            view.legal = moves::legal(&holding, Phase::Bi, read_placing(facts, &holding, &table)?);
        }
        Ok(view)
    }

    #[inline]
    fn sample(&self, view: &View<Self>, rng: &mut Rng) -> Result<Position> {
        hidden::sample(view, rng, |_, _| {})
    }

    fn restore(
        &self,
        view: &View<Self>,
        hands: &PerSeat<Vec<Card>>,
        stock: Stock,
        facts: &DescriptionReader,
    ) -> Result<Position> {
        let hands: PerSeat<Hand> = PerSeat::from_fn(|seat| hands[seat].iter().copied().collect());
        let (table, passes) = (&view.table, facts.cards_by_seat("passes")?);
        let mut passed = PerSeat::default();
        for seat in Seat::all(PLAYERS) {
            check_tis(&hands[seat])?;
            check_cards(&passes[seat], self.deck())?;
            let holding = Holding::new(&hands[seat], &table.laid[seat]);
            let waiting = seat != view.seat && !table.offer.is_some_and(|offer| offer.opening);
            if waiting && holding.excess() > 0 && !holding.free.is_empty() {
                return impossible(format!("seat {seat} owes a discard"));
            }
            passed[seat] = Passed::read(&passes[seat], &holding.free);
        }
        passed[view.seat] = table.passed;
        let holding = Holding::new(&view.hand, &table.laid[view.seat]);
        let placing =
            (table.phase == Some(Phase::Bi)).then(|| read_placing(facts, &holding, table));
        Ok(hidden::assemble(view, &hands, table.laid, passed, placing.transpose()?, stock))
    }

    fn secrets(&self, position: &Position) -> Vec<(&'static str, Field)> {
        let passes = Seat::all(PLAYERS).map(|seat| Table::of(position, seat).passed.cards());
        let placing = (position.phase == Phase::Bi).then_some(position.card);
        vec![("passes", Field::CardsBySeat(passes.collect())), ("placing", Field::Card(placing))]
    }
}

impl Paohuzi {
    /// By default each seat owns just what it should.
    fn read_sizes(
        &self,
        facts: &DescriptionReader,
        table: &Table,
        hand: &Hand,
        untouched: bool,
    ) -> Result<PerSeat<i32>> {
        let mut sizes = PerSeat::default();
        for seat in Seat::all(PLAYERS) {
            let laid = Holding::new(&Hand::default(), &table.laid[seat]);
            let due = -laid.excess();
            let dealt = HAND_SIZE as i32 - 3 * i32::from(laid.groups) - i32::from(laid.quads);
            let opening = table.offer.is_some_and(|offer| offer.opening);
            let phase = table.phase.filter(|_| facts.player == Some(seat) && table.offer.is_none());
            let after_chi = matches!(table.laid[seat].0.last(), Some(Made::Chi(_)));
            // Dealt tis leave a player short of what is due, until claims make it up.
            let (least, most) = match phase {
                _ if opening => [dealt + i32::from(seat == self.dealer); 2].into(),
                Some(Phase::Discard) if untouched && seat == self.dealer => (dealt + 1, due + 1),
                Some(Phase::Bi) => (dealt + 1, due + 1),
                // Another's bi looks like a discard.
                Some(Phase::Discard) if seat != facts.seat && after_chi => (dealt + 1, due + 1),
                Some(_) => (due + 1, due + 1),
                None => (dealt, due),
            };
            let given = facts.hand_sizes.map(|sizes| sizes[seat]);
            let by_default = if untouched { least } else { most }.max(0);
            let size =
                if seat == facts.seat { hand.size() as i32 } else { given.unwrap_or(by_default) };
            if given.is_some_and(|given| given != size) {
                return impossible(format!(
                    "hand_sizes disagrees with the {size} cards of your hand"
                ));
            }
            // A player who is asked about a wei, or who has won, may not have discarded yet.
            let undecided = facts.player.is_none() && table.offer.is_none() && size == due + 1;
            let all_kans = seat != facts.seat || hand.at_least(1) == hand.at_least(3);
            let stuck =
                !opening && all_kans && size + 3 * i32::from(laid.groups) == 3 * GROUPS as i32;
            if !((least..=most).contains(&size) || undecided || stuck) {
                let expected =
                    if least == most { most.to_string() } else { format!("{least} to {most}") };
                let advice = if phase.is_some() && size == due {
                    " to discard, or else be offered a card"
                } else {
                    ""
                };
                return impossible(format!(
                    "seat {seat} holds {size} cards, kans included, but with {} in melds it must hold {expected}{advice}",
                    laid.groups
                ));
            }
            sizes[seat] = size;
        }
        Ok(sizes)
    }
}

/// The viewer's hand, and the groups on the table. A kan given among its melds joins the hand.
fn read_groups(facts: &DescriptionReader) -> Result<(Hand, PerSeat<Laid>)> {
    let (mut hand, mut laid): (Hand, PerSeat<Laid>) =
        (facts.hand.iter().copied().collect(), PerSeat::default());
    check_tis(&hand)?;
    let melds = facts.melds_by_seat("melds")?;
    for seat in Seat::all(PLAYERS) {
        let visible = seat == facts.seat || facts.over || facts.open;
        if melds[seat].len() > GROUPS as usize {
            return impossible(format!(
                "seat {seat} has {} groups, and the most is {GROUPS}",
                melds[seat].len()
            ));
        }
        for meld in &melds[seat] {
            let made = match meld.group {
                None if !visible && meld.size == 3 => Made::Hidden,
                None if !visible => {
                    return impossible("only a wei is hidden, and it has three cards");
                }
                _ => read_group(meld)?,
            };
            laid[seat].0.push(match made {
                Made::Kan(card)
                    if seat == facts.seat && !facts.open && matches!(hand.copies(card), 0 | 3) =>
                {
                    hand = hand.with_threes(Kinds::only(card));
                    continue;
                }
                Made::Kan(card) => {
                    return impossible(format!("a kan of {card} stays in its holder's hand"));
                }
                Made::Wei(_) if meld.face_down && !visible => {
                    return impossible(format!(
                        "seat {seat}'s wei is hidden from you: write ? ? ?"
                    ));
                }
                Made::Wei(card) if !meld.face_down && (meld.size == 3 || !visible) => {
                    Made::ShownWei(card)
                }
                made => made,
            });
        }
    }
    Ok((hand, laid))
}

fn check_tis(hand: &Hand) -> Result<()> {
    match hand.at_least(4).iter().next() {
        Some(card) => {
            impossible(format!("four {card} are laid down at once: give 'ti {card}' in melds"))
        }
        None => Ok(()),
    }
}

/// Refuses a card that has gone past a group that it would have joined by itself.
fn check_paos(facts: &DescriptionReader, table: &Table, hand: &Hand) -> Result<()> {
    let dead = Seat::all(PLAYERS).fold(Kinds::NONE, |all, seat| all | table.dead(seat));
    for seat in Seat::all(PLAYERS).filter(|_| !facts.over) {
        let known = if seat == facts.seat { *hand } else { Hand::default() };
        let holding = Holding::new(&known, &table.laid[seat]);
        let mut missed = holding.kans & dead;
        if let Some(Offer { card, from, turned, opening: false }) = table.offer {
            let own_turn = turned && from == seat;
            if own_turn && holding.made_by_turning(card).is_some() {
                return impossible(format!(
                    "seat {seat} turned {card}, which makes its wei or ti at once"
                ));
            }
            if matches!(table.phase, Some(Phase::Peng | Phase::Chi)) {
                missed = missed | holding.paos(turned) & Kinds::only(card);
            }
        }
        if let Some(card) = missed.iter().next() {
            return impossible(format!(
                "the fourth {card} makes seat {seat}'s three a pao by itself"
            ));
        }
    }
    Ok(())
}

fn check_stock(facts: &DescriptionReader, stock: i32) -> Result<()> {
    match facts.stock_size {
        _ if stock < 0 => {
            impossible(format!("hands, melds and discards hold {} more than the deck", -stock))
        }
        Some(given) if given != stock => impossible(format!(
            "stock_size is {given}, but hands, melds and discards leave {stock}"
        )),
        _ if stock > FIRST_STOCK => impossible(format!(
            "hands, melds and discards leave a stock of {stock}, and it starts at {FIRST_STOCK}"
        )),
        _ => Ok(()),
    }
}

fn read_scores(facts: &DescriptionReader) -> Result<PerSeat<i32>> {
    let scores = facts.scores.unwrap_or_default();
    let agrees = |seat| (scores[seat] > 0) == facts.winners.contains(seat);
    if scores.0.iter().sum::<i32>() != 0
        || !Seat::all(PLAYERS).all(agrees)
        || facts.winners.iter().count() > 1
    {
        return impossible("scores are the payments to the one winner, and 0 until there is one");
    }
    Ok(scores)
}
