//! Reads the events of a view, as `to_dict()` writes them.

use serde_json::Value;

use crate::json::{cards, number, within, wrong};
use crate::{
    ActionTable, Allowance, Description, Error, EventKind, JsonText, Result, Seat, SeenEvent,
    impossible,
};

/// Enough for the events of the longest game.
const MAX_VALUES: usize = 4_000_000;

/// Reads events one at a time. As a tree, a long match's events would take hundreds of megabytes.
pub struct EventReader {
    kinds: Vec<EventKind>,
    players: usize,
    values: usize,
    pub events: Vec<SeenEvent>,
}

impl EventReader {
    pub fn new(actions: &ActionTable, players: usize) -> EventReader {
        EventReader { kinds: EventKind::all(actions), players, values: 0, events: Vec::new() }
    }

    /// For the tree of one event.
    pub fn allowance() -> Allowance {
        Allowance::new("an event")
    }

    /// Adds the next event, whose tree was built from this allowance.
    pub fn add(&mut self, event: &Value, allowance: Allowance) -> Result<()> {
        self.values += allowance.spent();
        if self.values > MAX_VALUES {
            return impossible(format!("a position's events are limited to {MAX_VALUES} values"));
        }
        let event = self.read(event);
        let event =
            event.map_err(|error| within(&format!("event {}", self.events.len()))(error))?;
        self.events.push(event);
        Ok(())
    }

    pub fn add_all(&mut self, list: JsonText) -> Result<()> {
        list.each_item(|_, event| {
            let mut allowance = EventReader::allowance();
            self.add(&event.tree(&mut allowance, 2)?, allowance)
        })
    }

    fn read(&self, event: &Value) -> Result<SeenEvent> {
        let fields = event.as_object().ok_or_else(|| wrong("it", "a mapping", event))?;
        let get = |name| fields.get(name).filter(|value| !value.is_null());
        let whole = |name, range| get(name).map(|value| number(name, value, &range)).transpose();
        let name = get("kind").unwrap_or(&Value::Null);
        let kind = self.kinds.iter().find(|kind| name == kind.name());
        let cards = get("cards").map(|value| cards("cards", value)).transpose()?;
        if cards.as_ref().is_some_and(|cards| cards.len() > SeenEvent::MOST_CARDS) {
            return Err(Error::Rules("it has more cards than a hand".into()));
        }
        Ok(SeenEvent {
            kind: *kind.ok_or_else(|| wrong("kind", "one of this game's", name))?,
            deal: whole("deal", 0..=u16::MAX.into())?.unwrap_or(0) as u16,
            seat: whole("seat", 0..=self.players as i32 - 1)?.map(|seat| Seat::new(seat as usize)),
            cards: cards.map(FromIterator::from_iter),
            points: whole("points", i32::MIN..=i32::MAX)?,
            meld: whole("meld", 0..=u8::MAX.into())?.map(|meld| meld as u8),
        })
    }
}

/// Splits a position's JSON object into its list of events, if it has one, and all the rest.
pub fn without_events(position: JsonText) -> Result<(Description, Option<JsonText>)> {
    let mut events = None;
    let rest = position.trees("a position", |name, value| {
        let is_events = name == "events" && value.is_list();
        events = is_events.then_some(value).or(events);
        is_events
    })?;
    Ok((rest, events))
}
