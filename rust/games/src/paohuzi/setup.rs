//! Builds positions from a description, from a view, and from a record.

use serde::Deserializer;
use zipai_core::{
    Card, DescriptionReader, Field, Game, PerSeat, Result, Rng, Seat, SeenEvent, Setup, Stock,
    View, ViewParts, check_cards, impossible,
};

use super::asked::read_placing;
use super::history::check_shown;
use super::holding::HAND_SIZE;
use super::written::read_group;
use super::{GROUPS, Holding, Laid, Made, Offer, Paohuzi, Passed, Phase, Position, Table};
use super::{hidden, moves, released};
use crate::zi_pai::{Hand, Kinds, PLAYERS, check_stock};

impl Setup for Paohuzi {
    fn read_view(&self, reader: &DescriptionReader) -> Result<View<Self>> {
        let deal = reader.deal(self.deals)?;
        if reader.card("drawn")?.is_some() {
            return impossible("a turned card never enters a hand: give it as the offer");
        }
        let (hand, laid) = read_groups(reader)?;
        let mut table = self.read_history(reader, laid, deal)?;
        let mut discards = reader.cards_by_seat("discards")?;
        let unplayed = discards.0.iter().all(Vec::is_empty)
            && laid.0.iter().all(|laid| laid.0.iter().all(|made| matches!(made, Made::Ti(_))));
        let phase = reader.choice("phase", &Phase::ALL.map(|phase| (phase.name(), phase)))?;
        let holding = table.holding(reader.seat, &hand);
        // If the viewer has no extra card and nothing is on offer, assume that another seat is to
        // discard.
        let unasked = ["player", "phase", "offer"].iter().all(|name| reader.get(name).is_none());
        let reader = &mut reader.clone();
        if unasked
            && reader.player.is_some()
            && holding.excess() <= 0
            && !(unplayed && reader.seat == table.dealer && holding.quads > 1)
        {
            reader.player = Some(reader.seat.left(self.players()));
        }
        let offer = self.read_offer(reader, &table, phase, &holding, unplayed)?;
        if let Some(offer) = offer.filter(|offer| !offer.opening)
            && discards[offer.from].last() != Some(&offer.card)
        {
            discards[offer.from].push(offer.card);
        }
        let on_show = table.cards();
        let seen = [hand.iter().collect(), on_show, discards.0.concat()].concat();
        check_cards(&seen, self.deck())?;
        let passed = reader.cards("passed")?;
        check_cards(&passed, self.deck())?;
        (table.phase, table.offer) = (phase, offer);
        table.passed = Passed::read(&passed, &holding.free);
        // Whether the viewer can win may depend on the stock, so that is counted before the phase
        // is known, and again afterwards.
        let unplaced = self.deck().len() as i32 - i32::from(self.removed) - seen.len() as i32;
        let others = Seat::all(self.players()).filter(|&seat| seat != reader.seat);
        let held = others.map(|seat| self.hidden_cards(reader, &table, seat, unplayed));
        let stock_size = unplaced - held.sum::<i32>();
        table.phase =
            self.read_phase(reader, &mut table, &holding, stock_size.clamp(0, 255) as u8)?;
        let hand_sizes = self.read_sizes(reader, &table, &hand, unplayed)?;
        let hidden =
            laid.0.iter().flat_map(|laid| laid.0.iter()).filter(|&&made| made == Made::Hidden);
        let elsewhere = hand_sizes.0.iter().sum::<i32>() - hand_sizes[reader.seat];
        let stock_size = unplaced - 3 * hidden.count() as i32 - elsewhere;
        check_stock(reader, stock_size)?;
        if stock_size > self.first_stock().into() {
            return impossible(format!(
                "hands, melds and discards leave a stock of {stock_size}, and it starts at {}",
                self.first_stock()
            ));
        }
        // Each seat owns at least 20 cards, so the piles fit.
        table.discards = PerSeat::from_fn(|seat| discards[seat].iter().copied().collect());
        check_paos(reader, &table, &hand)?;
        check_shown(&table, reader.seat, &hand)?;
        let owned = hand.with_all(&laid[reader.seat].cards());
        let unsplit = owned.at_least(3) & holding.free.at_least(1);
        if let Some(card) = unsplit.iter().next().filter(|_| table.phase != Some(Phase::Bi)) {
            return impossible(format!(
                "with those in your groups, your free {card} would have been in a kan or gone down in a chi"
            ));
        }
        let scores = self.read_scores(reader)?;
        let mut view = reader.view(ViewParts { deal, scores, hand, hand_sizes, stock_size, table });
        if reader.player == Some(reader.seat) && table.phase == Some(Phase::Bi) {
            view.legal = moves::legal(&holding, Phase::Bi, read_placing(reader, &holding, &table)?);
        }
        Ok(view)
    }

    #[inline]
    fn sample(&self, view: &View<Self>, rng: &mut Rng) -> Result<Position> {
        hidden::sample(self, view, rng, |_, _| {})
    }

    fn restore(
        &self,
        view: &View<Self>,
        hands: &PerSeat<Vec<Card>>,
        stock: Stock,
        reader: &DescriptionReader,
    ) -> Result<Position> {
        let hands: PerSeat<Hand> = PerSeat::from_fn(|seat| hands[seat].iter().copied().collect());
        let (table, passes) = (&view.table, reader.cards_by_seat("passes")?);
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
            (table.phase == Some(Phase::Bi)).then(|| read_placing(reader, &holding, table));
        Ok(hidden::assemble(view, &hands, table.laid, passed, placing.transpose()?, stock))
    }

    fn secrets(&self, position: &Position) -> Vec<(&'static str, Field)> {
        let passes = Seat::all(self.players()).map(|seat| Table::of(position, seat).passed.cards());
        let placing = (position.phase == Phase::Bi).then_some(position.card);
        vec![("passes", Field::CardsBySeat(passes.collect())), ("placing", Field::Card(placing))]
    }

    fn implied(&self, position: &Position) -> Vec<&'static str> {
        self.implied_history(position)
    }

    fn decode_released<'de, D: Deserializer<'de>>(
        &self,
        data: D,
    ) -> Result<(View<Self>, Vec<SeenEvent>), D::Error> {
        released::decode(self, data)
    }
}

impl Paohuzi {
    /// The cards in the hand and the hidden weis of a seat that is waiting for the viewer.
    fn hidden_cards(
        &self,
        reader: &DescriptionReader,
        table: &Table,
        seat: Seat,
        unplayed: bool,
    ) -> i32 {
        let (least, most) = size_limits(table, seat, None, false, unplayed);
        let by_default = if unplayed { least } else { most }.max(0);
        let weis = table.laid[seat].0.iter().filter(|&&made| made == Made::Hidden).count();
        reader.hand_sizes.map_or(by_default, |sizes| sizes[seat]) + 3 * weis as i32
    }

    /// Each hand's size. By default, each seat owns exactly the number of cards that the rules
    /// expect.
    fn read_sizes(
        &self,
        reader: &DescriptionReader,
        table: &Table,
        hand: &Hand,
        unplayed: bool,
    ) -> Result<PerSeat<i32>> {
        let mut sizes = PerSeat::default();
        for seat in Seat::all(self.players()) {
            let laid = Holding::new(&Hand::default(), &table.laid[seat]);
            let due = -laid.excess();
            let opening = table.offer.is_some_and(|offer| offer.opening);
            let phase =
                table.phase.filter(|_| reader.player == Some(seat) && table.offer.is_none());
            let (least, most) = size_limits(table, seat, phase, seat == reader.seat, unplayed);
            let given = reader.hand_sizes.map(|sizes| sizes[seat]);
            let by_default = if unplayed { least } else { most }.max(0);
            let size =
                if seat == reader.seat { hand.size() as i32 } else { given.unwrap_or(by_default) };
            if given.is_some_and(|given| given != size) {
                return impossible(format!(
                    "hand_sizes disagrees with the {size} cards of your hand"
                ));
            }
            // A player who is asked about a wei, or who has won, may not have discarded yet.
            let undecided = reader.player.is_none() && table.offer.is_none() && size == due + 1;
            let all_kans = seat != reader.seat || hand.at_least(1) == hand.at_least(3);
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

/// The fewest and the most cards that a seat can hold. `phase` is given if it is to move and nothing
/// is on offer.
fn size_limits(
    table: &Table,
    seat: Seat,
    phase: Option<Phase>,
    is_viewer: bool,
    unplayed: bool,
) -> (i32, i32) {
    let laid = Holding::new(&Hand::default(), &table.laid[seat]);
    let due = -laid.excess();
    let dealt = HAND_SIZE as i32 - 3 * i32::from(laid.groups) - i32::from(laid.quads);
    let opening = table.offer.is_some_and(|offer| offer.opening);
    let after_chi = matches!(table.laid[seat].0.last(), Some(Made::Chi(_)));
    // A player who was dealt tis can own fewer cards than expected, until claims add the
    // rest.
    match phase {
        _ if opening => [dealt + i32::from(seat == table.dealer); 2].into(),
        Some(Phase::Discard) if unplayed && seat == table.dealer => (dealt + 1, due + 1),
        Some(Phase::Bi) => (dealt + 1, due + 1),
        // Another seat's phase `bi` is shown as `discard`.
        Some(Phase::Discard) if !is_viewer && after_chi => (dealt + 1, due + 1),
        Some(_) => (due + 1, due + 1),
        None => (dealt, due),
    }
}

/// The viewer's hand, and the groups on the table. A kan given among its melds joins the hand.
fn read_groups(reader: &DescriptionReader) -> Result<(Hand, PerSeat<Laid>)> {
    let (mut hand, mut laid): (Hand, PerSeat<Laid>) =
        (reader.hand.iter().copied().collect(), PerSeat::default());
    check_tis(&hand)?;
    let melds = reader.melds_by_seat("melds")?;
    for seat in Seat::all(PLAYERS) {
        let visible = seat == reader.seat || reader.over || reader.open;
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
                    if seat == reader.seat
                        && !reader.open
                        && matches!(hand.copies(card), 0 | 3) =>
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

/// Refuses a position in which a card was left, though it must have made a wei, pao or ti
/// automatically.
fn check_paos(reader: &DescriptionReader, table: &Table, hand: &Hand) -> Result<()> {
    let dead = Seat::all(PLAYERS).fold(Kinds::NONE, |all, seat| all | table.dead(seat));
    for seat in Seat::all(PLAYERS).filter(|_| !reader.over) {
        let known = if seat == reader.seat { *hand } else { Hand::default() };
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
