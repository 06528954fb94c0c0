use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

use crate::meld::LARGEST_SET;
use crate::{ActionTable, Card, MeldKind, Pile, Seat, Verb};

type EventCards = Pile<Card, { SeenEvent::MOST_CARDS }>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum EventKind {
    Move(Verb),
    Deal,
    Turn,
    Capture,
    Pair,
    Show,
    DealEnd,
    /// A set that is made with no decision.
    Forced(MeldKind),
}

impl EventKind {
    /// Every kind of event that a game with these moves can have.
    pub(crate) fn all(actions: &ActionTable) -> Vec<EventKind> {
        use EventKind::{Capture, Deal, DealEnd, Forced, Move, Pair, Show, Turn};
        let mut kinds: Vec<_> = actions.ids().map(|id| Move(actions[id].verb)).collect();
        kinds.dedup();
        kinds.extend([Deal, Turn, Capture, Pair, Show, DealEnd]);
        kinds.extend([MeldKind::Kan, MeldKind::Wei, MeldKind::Pao, MeldKind::Ti].map(Forced));
        kinds
    }

    pub fn name(self) -> &'static str {
        match self {
            EventKind::Move(verb) => verb.name(),
            EventKind::Deal => "deal",
            EventKind::Turn => "turn",
            EventKind::Capture => "capture",
            EventKind::Pair => "pair",
            EventKind::Show => "show",
            EventKind::DealEnd => "deal_end",
            EventKind::Forced(kind) => kind.name(),
        }
    }
}

/// What the other seats learn about one seat's event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Public,
    /// They see the event, but not its cards or points.
    Masked,
    /// They do not see the event.
    Private,
}

/// Something that happened, with nothing hidden.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub kind: EventKind,
    pub deal: u16,
    pub seat: Option<Seat>,
    pub cards: EventCards,
    pub points: i32,
    pub meld: Option<u8>,
    pub audience: Audience,
}

impl Event {
    #[inline]
    pub fn by(self, seat: impl Into<Option<Seat>>) -> Event {
        Event { seat: seat.into(), ..self }
    }

    #[inline]
    pub fn cards(self, cards: impl IntoIterator<Item = Card>) -> Event {
        Event { cards: cards.into_iter().collect(), ..self }
    }

    #[inline]
    pub fn points(self, points: i32) -> Event {
        Event { points, ..self }
    }

    #[inline]
    pub fn meld(self, index: usize) -> Event {
        Event { meld: Some(index as u8), ..self }
    }

    #[inline]
    pub fn masked_if(self, hidden: bool) -> Event {
        Event { audience: if hidden { Audience::Masked } else { Audience::Public }, ..self }
    }

    #[inline]
    pub fn private(self) -> Event {
        Event { audience: Audience::Private, ..self }
    }

    pub fn seen_by(&self, viewer: Seat) -> Option<SeenEvent> {
        let Event { kind, deal, seat, cards, points, meld, audience } = *self;
        let shown = audience == Audience::Public || seat == Some(viewer);
        let (cards, points) = (shown.then_some(cards), shown.then_some(points));
        (shown || audience == Audience::Masked).then_some(SeenEvent {
            kind,
            deal,
            seat,
            cards,
            points,
            meld,
        })
    }
}

/// An event as one seat saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SeenEvent {
    pub kind: EventKind,
    pub deal: u16,
    pub seat: Option<Seat>,
    pub cards: Option<EventCards>,
    pub points: Option<i32>,
    pub meld: Option<u8>,
}

impl SeenEvent {
    /// The most cards in one event, which is a dealt hand.
    pub(crate) const MOST_CARDS: usize = 21;

    /// A number that only equal events share, and that is much quicker to hash and compare. `None`
    /// if the event has more cards than a set.
    #[inline]
    pub fn key(&self) -> Option<u128> {
        let cards = self.cards.as_deref().unwrap_or_default();
        let (kind, detail) = match self.kind {
            EventKind::Move(verb) => (0, verb as u8),
            EventKind::Forced(kind) => (1, kind as u8),
            EventKind::Deal => (2, 0),
            EventKind::Turn => (3, 0),
            EventKind::Capture => (4, 0),
            EventKind::Pair => (5, 0),
            EventKind::Show => (6, 0),
            EventKind::DealEnd => (7, 0),
        };
        let card = |place: usize| cards.get(place).map_or(0, |card| card.ordinal() as u8 + 1);
        let seat = self.seat.map_or(0, |seat| seat.index() as u8 + 1);
        let known = u8::from(self.cards.is_some()) | u8::from(self.points.is_some()) << 1;
        let low =
            u64::from_le_bytes([kind, detail, seat, known, card(0), card(1), card(2), card(3)]);
        let meld = self.meld.map_or(0, |meld| u64::from(meld) + 1);
        let points = u64::from(self.points.unwrap_or(0).cast_unsigned());
        let high = points << 32 | meld << 16 | u64::from(self.deal);
        (cards.len() <= LARGEST_SET).then_some(u128::from(high) << 64 | u128::from(low))
    }
}

/// A game's events so far. Clones share one append-only list and each keeps its own length, so
/// a clone is cheap and later moves do not alter it.
#[derive(Clone, Debug)]
pub struct EventLog {
    shared: Arc<Shared>,
    len: usize,
}

#[derive(Debug)]
struct Shared {
    events: Mutex<Vec<Event>>,
    attachment: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Shared {
    fn new(events: Vec<Event>) -> Arc<Shared> {
        Arc::new(Shared { events: Mutex::new(events), attachment: OnceLock::new() })
    }
}

impl Default for EventLog {
    fn default() -> Self {
        const TYPICAL_GAME: usize = 256;
        EventLog { shared: Shared::new(Vec::with_capacity(TYPICAL_GAME)), len: 0 }
    }
}

impl EventLog {
    /// Lets `write` push events.
    #[inline]
    pub(crate) fn append<T>(&mut self, write: impl FnOnce(&mut Vec<Event>) -> T) -> T {
        let mut events = lock(&self.shared);
        if events.len() != self.len {
            // A clone has appended to the shared list, so this log needs its own copy.
            let own = events[..self.len].to_vec();
            drop(events);
            self.shared = Shared::new(own);
            events = lock(&self.shared);
        }
        let result = write(&mut events);
        self.len = events.len();
        result
    }

    /// All events, with nothing hidden.
    pub fn whole(&self) -> Vec<SeenEvent> {
        let open = |event: &Event| event.seen_by(event.seat.unwrap_or_default());
        lock(&self.shared)[..self.len].iter().filter_map(open).collect()
    }

    pub fn seen_by(&self, viewer: Seat) -> Vec<SeenEvent> {
        self.seen_since(viewer, 0)
    }

    /// What the viewer saw after the log had this length.
    pub fn seen_since(&self, viewer: Seat, length: usize) -> Vec<SeenEvent> {
        let later = &lock(&self.shared)[length.min(self.len)..self.len];
        let mut seen = Vec::with_capacity(later.len());
        seen.extend(later.iter().filter_map(|event| event.seen_by(viewer)));
        seen
    }

    /// How many events there are, hidden ones included.
    pub fn length(&self) -> usize {
        self.len
    }

    /// The log as it was when it had this length.
    pub fn first(&self, length: usize) -> EventLog {
        EventLog { shared: self.shared.clone(), len: length.min(self.len) }
    }

    /// Whether this is a clone of `earlier` with, at most, more events. It compares no events.
    pub fn continues(&self, earlier: &EventLog) -> bool {
        Arc::ptr_eq(&self.shared, &earlier.shared) && self.len >= earlier.len
    }

    /// A value that all logs with this list share, for a cache of what is made from the events.
    ///
    /// # Panics
    ///
    /// If an earlier call asked for another type.
    pub fn attachment<T: Any + Default + Send + Sync>(&self) -> &T {
        let attached = self.shared.attachment.get_or_init(|| Box::new(T::default()));
        attached.downcast_ref().expect("one type of attachment")
    }

    /// Adds events that one seat saw. The log then gives that seat exactly these events.
    pub fn add_seen(&mut self, seen: &[SeenEvent]) {
        let event = |&SeenEvent { kind, deal, seat, cards, points, meld }: &SeenEvent| Event {
            kind,
            deal,
            seat,
            cards: cards.unwrap_or_default(),
            points: points.unwrap_or_default(),
            meld,
            audience: if cards.is_some() { Audience::Public } else { Audience::Masked },
        };
        self.append(|events| events.extend(seen.iter().map(event)));
    }
}

#[inline]
fn lock(shared: &Shared) -> MutexGuard<'_, Vec<Event>> {
    shared.events.lock().unwrap_or_else(PoisonError::into_inner)
}
