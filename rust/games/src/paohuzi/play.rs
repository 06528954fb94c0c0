//! The deal, and the order in which a card is offered.

use zipai_core::{Card, Driver, Event, EventKind, PerSeat, Progress, Seat, Seats, Stock, Verb};

use super::holding::HAND_SIZE;
use super::table::Discards;
use super::{Holding, Laid, Made, Move, Offer, Paohuzi, Passed, Phase};
use crate::zi_pai::{self, Hand, Kinds, PLAYERS};

#[derive(Clone, Copy)]
pub struct Position {
    pub(super) progress: Progress,
    pub(super) phase: Phase,
    /// After a win, this keeps the winning card.
    pub(super) offer: Option<Offer>,
    /// The latest card that was offered or turned. In the phase `bi`, it is the card to place.
    pub(super) card: Card,
    pub(super) holdings: PerSeat<Holding>,
    pub(super) laid: PerSeat<Laid>,
    pub(super) passed: PerSeat<Passed>,
    pub(super) discards: PerSeat<Discards>,
    pub(super) stock: Stock,
}

/// What happens next. The `usize` says which seat to ask next, counted to the left from the seat
/// that made the offer.
#[derive(Clone, Copy)]
enum Step {
    Turn(Seat),
    Win(Offer, usize),
    PaoOrPeng(Offer),
    Chi(Offer, usize),
    /// This seat has made a group, and may owe a discard.
    Settle(Seat),
    Ask(Seat, Phase),
    End(Seats),
}

impl Paohuzi {
    #[inline(always)]
    pub(super) fn deal(&self, driver: &mut impl Driver) -> Position {
        let mut position = Position {
            progress: Progress::default(),
            phase: Phase::Win,
            offer: None,
            card: Card::WILD,
            holdings: PerSeat::default(),
            laid: PerSeat::default(),
            passed: PerSeat::default(),
            discards: PerSeat::default(),
            stock: Stock::EMPTY,
        };
        let Position { progress, stock, holdings, laid, .. } = &mut position;
        driver.supply(0, zi_pai::deck(false), stock);
        let mut hands = zi_pai::deal_hands::<HAND_SIZE>(self.dealer, stock);
        let card = stock.draw();
        hands[self.dealer] = hands[self.dealer].with(card);
        let seats = (0..PLAYERS).map(|place| self.dealer.plus(place, PLAYERS));
        driver.tell_each(seats.clone().map(|seat| {
            progress.event(EventKind::Deal).by(seat).cards(hands[seat].iter()).private()
        }));
        driver.tell(|| progress.event(EventKind::Show).by(self.dealer).cards([card]));
        for seat in seats {
            let tis = hands[seat].at_least(4);
            for ti in tis.iter().map(Made::Ti) {
                let meld = laid[seat].put(ti);
                driver.tell(|| group_event(progress, seat, ti, meld));
            }
            holdings[seat] =
                Holding::new(&hands[seat].without_all(&Hand::alike(tis, 4)), &laid[seat]);
        }
        let offer = Offer { card, from: self.dealer, turned: true, opening: true };
        position.offer = Some(offer);
        self.run(&mut position, Step::Win(offer, 0), driver);
        position
    }

    #[inline(always)]
    pub(super) fn make(&self, position: &mut Position, chosen: Move, driver: &mut impl Driver) {
        let seat = position.progress.player;
        let step = match chosen {
            Move::Pass => position.pass(driver),
            Move::Win => {
                let win = self.win(&position.holdings[seat], seat, position.offer);
                let progress = &mut position.progress;
                progress.scores = self.scores(seat, &win.expect("only a winning hand is asked"));
                // The event has the payment, because the hand's points would reveal hidden cards.
                let event =
                    || progress.event(EventKind::Move(Verb::Win)).points(progress.scores[seat]);
                driver.tell(|| event().cards(position.offer.map(|offer| offer.card)));
                Step::End(Seats::only(seat))
            }
            Move::Peng(card) => {
                position.lay(seat, Made::Peng(card), driver);
                Step::Settle(seat)
            }
            Move::Chi(chi) => {
                position.lay(seat, Made::Chi(chi), driver);
                let more = position.holdings[seat].free.contains(position.card);
                if more { Step::Ask(seat, Phase::Bi) } else { Step::Settle(seat) }
            }
            Move::Discard(card) => {
                let event = || position.progress.event(EventKind::Move(Verb::Discard));
                driver.tell(|| event().cards([card]));
                position.holdings[seat] = position.holdings[seat].discarding(card);
                position.passed[seat].chi = position.passed[seat].chi | Kinds::only(card);
                let offer = position.put_on_offer(card, seat, false);
                if self.discard_wins { Step::Win(offer, 1) } else { Step::PaoOrPeng(offer) }
            }
        };
        self.run(position, step, driver);
    }

    /// Runs the steps that need no decision, until a player must decide or the game ends.
    #[inline(always)]
    fn run(&self, position: &mut Position, mut step: Step, driver: &mut impl Driver) {
        loop {
            step = match step {
                Step::Turn(_) if position.stock.is_empty() => Step::End(Seats::NONE),
                Step::Turn(seat) => self.turn(position, seat, driver),
                Step::Win(offer, place) => self.offer_win(position, offer, place),
                Step::PaoOrPeng(offer) => position.pao_or_peng(offer, driver),
                Step::Chi(offer, place) => position.offer_chi(offer, place),
                Step::Settle(seat) => {
                    position.discard_if(seat, position.holdings[seat].excess() > 0)
                }
                Step::Ask(seat, phase) => {
                    (position.progress.player, position.phase) = (seat, phase);
                    return;
                }
                Step::End(winners) => return position.end(winners, driver),
            };
        }
    }

    #[inline(always)]
    fn turn(&self, position: &mut Position, seat: Seat, driver: &mut impl Driver) -> Step {
        let card = position.stock.draw();
        let own = match position.holdings[seat].made_by_turning(card) {
            Some(Made::Wei(_)) if position.passed[seat].peng.contains(card) => {
                Some(Made::ShownWei(card))
            }
            own => own,
        };
        let event = || position.progress.event(EventKind::Turn).by(seat).cards([card]);
        driver.tell(|| event().masked_if(own == Some(Made::Wei(card))));
        let offer = position.put_on_offer(card, seat, true);
        let Some(made) = own else { return Step::Win(offer, 0) };
        position.lay(seat, made, driver);
        match self.win(&position.holdings[seat], seat, None) {
            Some(_) => Step::Ask(seat, Phase::Win),
            None => Step::Settle(seat),
        }
    }

    #[inline(always)]
    fn offer_win(&self, position: &mut Position, offer: Offer, first: usize) -> Step {
        for place in first..PLAYERS {
            let seat = offer.from.plus(place, PLAYERS);
            if self.win(&position.holdings[seat], seat, Some(offer)).is_some() {
                return Step::Ask(seat, Phase::Win);
            }
        }
        if !offer.opening {
            return Step::PaoOrPeng(offer);
        }
        position.offer = None;
        position.discard_if(self.dealer, true)
    }
}

impl Position {
    #[inline(always)]
    fn put_on_offer(&mut self, card: Card, from: Seat, turned: bool) -> Offer {
        let offer = Offer { card, from, turned, opening: false };
        self.discards[from].push(card);
        (self.offer, self.card) = (Some(offer), card);
        offer
    }

    #[inline(always)]
    fn pao_or_peng(&mut self, offer: Offer, driver: &mut impl Driver) -> Step {
        // With four copies of a card, at most one seat can have two or three of them.
        for seat in Seat::all(PLAYERS) {
            let holding = &self.holdings[seat];
            if holding.paos(offer.turned).contains(offer.card) {
                self.lay(seat, Made::Pao(offer.card), driver);
                return Step::Settle(seat);
            }
            if holding.can_peng(offer.card) && !self.passed[seat].peng.contains(offer.card) {
                return Step::Ask(seat, Phase::Peng);
            }
        }
        Step::Chi(offer, 0)
    }

    #[inline(always)]
    fn offer_chi(&mut self, offer: Offer, first: usize) -> Step {
        // Two seats may chi: the one that made the offer, and the next. A discard counts as passed
        // by its own seat, so only the next seat is asked about it.
        for place in first..2 {
            let seat = offer.from.plus(place, PLAYERS);
            let barred = self.passed[seat].chi.contains(offer.card);
            if !barred && self.holdings[seat].chis(offer.card) != 0 {
                return Step::Ask(seat, Phase::Chi);
            }
        }
        self.offer = None;
        Step::Turn(offer.from.left(PLAYERS))
    }

    #[inline(always)]
    fn discard_if(&self, seat: Seat, owed: bool) -> Step {
        if owed && !self.holdings[seat].free.is_empty() {
            Step::Ask(seat, Phase::Discard)
        } else {
            Step::Turn(seat.left(PLAYERS))
        }
    }

    #[inline(always)]
    fn pass(&mut self, driver: &mut impl Driver) -> Step {
        let event = || self.progress.event(EventKind::Move(Verb::Pass)).private();
        driver.tell(|| event().cards(self.offer.map(|offer| offer.card)));
        let seat = self.progress.player;
        let Some(offer) = self.offer else { return Step::Settle(seat) };
        let next = (seat.index() + PLAYERS - offer.from.index()) % PLAYERS + 1;
        let (passed, kind) = (&mut self.passed[seat], Kinds::only(offer.card));
        match self.phase {
            Phase::Peng => {
                passed.peng = passed.peng | kind;
                Step::Chi(offer, 0)
            }
            Phase::Chi => {
                passed.chi = passed.chi | kind;
                Step::Chi(offer, next)
            }
            _ => Step::Win(offer, next),
        }
    }

    /// Makes a group, with the card on offer if there is one.
    #[inline(always)]
    fn lay(&mut self, seat: Seat, made: Made, driver: &mut impl Driver) {
        let taken = self.offer.take().map(|offer| {
            self.discards[offer.from].drop_last_if(true);
            offer.card
        });
        let holding = &mut self.holdings[seat];
        *holding = match made {
            Made::Pao(card) | Made::Ti(card) => holding.growing(made, card),
            _ => holding.making(made, taken),
        };
        let meld = self.laid[seat].put(made);
        driver.tell(|| group_event(&self.progress, seat, made, meld));
    }

    #[inline(always)]
    fn end(&mut self, winners: Seats, driver: &mut impl Driver) {
        for seat in Seat::all(PLAYERS) {
            let laid = self.laid[seat].0.iter().enumerate();
            driver.tell_each(laid.filter(|(_, made)| matches!(made, Made::Wei(_))).map(
                |(meld, &wei)| {
                    let event = group_event(&self.progress, seat, wei, meld).masked_if(false);
                    Event { kind: EventKind::Show, ..event }
                },
            ));
        }
        driver.tell(|| self.progress.event(EventKind::DealEnd).by(None));
        self.progress.finish(winners);
    }
}

#[inline]
fn group_event(progress: &Progress, seat: Seat, made: Made, meld: usize) -> Event {
    let kind = match made {
        Made::Peng(_) => EventKind::Move(Verb::Peng),
        Made::Chi(_) => EventKind::Move(Verb::Chi),
        _ => EventKind::Forced(made.kind()),
    };
    let event =
        progress.event(kind).by(seat).cards(made.group().faces().iter().copied()).meld(meld);
    event.points(made.points() as i32).masked_if(matches!(made, Made::Wei(_)))
}
