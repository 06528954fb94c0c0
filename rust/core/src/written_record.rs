//! Reads a record. Every format that was ever released must keep loading.

use std::borrow::Cow;

use crate::json::{read_rules, text_of};
use crate::record::{FORMAT, damaged, damaged_move};
use crate::setup::read_position;
use crate::text::read_cards;
use crate::{
    Allowance, Card, Description, Error, JsonText, MAX_DECKS, Result, Rules, Setup, State,
};

const MAX_RECORD_BYTES: usize = 16 << 20;

/// A [`Record`](crate::Record) as it was read. Its moves stay text until they are played, so a list
/// of any length takes no memory. Members with other names are skipped.
pub struct WrittenRecord<'a> {
    pub game: Cow<'a, str>,
    pub rules: Rules,
    seed: u64,
    decks: Vec<Vec<Card>>,
    position: Option<Description>,
    actions: JsonText<'a>,
}

impl<'a> WrittenRecord<'a> {
    pub fn read(text: &'a str) -> Result<WrittenRecord<'a>> {
        WrittenRecord::check_size(text.len())?;
        let json = JsonText::check(text)
            .map_err(|reason| damaged(format!("it is not valid JSON ({reason})")))?;
        if !json.is_object() {
            return Err(damaged("it must be a JSON object"));
        }
        let [format, game, rules, seed, decks, position, actions, seats, record] = json.members([
            "format", "game", "rules", "seed", "decks", "position", "actions", "seats", "record",
        ]);
        if seats.is_some() && record.is_some() {
            return Err(damaged("it is a room; load it with Room.from_json"));
        }
        let format = field(format, "format", "a whole number", JsonText::whole_number)?;
        if format != FORMAT {
            return Err(Error::Record(format!(
                "this record has format {format}, and this version of zipai reads format {FORMAT}"
            )));
        }
        let list = |json: JsonText<'a>| json.is_list().then_some(json);
        let position = position.filter(|position| !position.is_null());
        Ok(WrittenRecord {
            position: position.map(|_| object(position, "position")).transpose()?,
            rules: read_rules(&object(rules, "rules")?),
            decks: read_decks(field(decks, "decks", "a list", list)?)?,
            game: field(game, "game", "a name", JsonText::text)?,
            seed: field(
                seed,
                "seed",
                "a whole number from 0 to 2**64 - 1",
                JsonText::whole_number,
            )?,
            actions: field(actions, "actions", MOVES, list)?,
        })
    }

    pub fn check_size(bytes: usize) -> Result<()> {
        if bytes > MAX_RECORD_BYTES {
            let limit = MAX_RECORD_BYTES >> 20;
            return Err(Error::Record(format!("a record is limited to {limit} MiB")));
        }
        Ok(())
    }

    /// Replays the record, and checks every move.
    pub fn replay<G: Setup>(&self, game: G) -> Result<State<G>> {
        let mut state = State::stacked(game, self.seed, self.decks.clone()).map_err(damaged)?;
        if let Some(described) = &self.position {
            let position = read_position(&game, described);
            state = state.starting_at(
                position.map_err(|reason| damaged(format!("its 'position': {reason}")))?,
            );
        }
        self.actions.each_item(|index, item| {
            let text = field(Some(item), "actions", MOVES, JsonText::text)?;
            G::actions()
                .read(&text)
                .and_then(|action| state.apply(action))
                .map_err(|reason| damaged_move(index, reason))
        })?;
        Ok(state)
    }
}

const MOVES: &str = "a list of moves as text";

fn field<'a, T>(
    member: Option<JsonText<'a>>,
    name: &str,
    expected: &str,
    read: impl FnOnce(JsonText<'a>) -> Option<T>,
) -> Result<T> {
    let value = member.ok_or_else(|| damaged(format!("it has no '{name}'")))?;
    read(value).ok_or_else(|| damaged(format!("its '{name}' must be {expected}")))
}

fn object(member: Option<JsonText>, name: &str) -> Result<Description> {
    let json = field(member, name, "an object", |json| json.is_object().then_some(json))?;
    json.trees("it", |_, _| false).map_err(|reason| damaged(format!("its '{name}': {reason}")))
}

fn read_decks(list: JsonText) -> Result<Vec<Vec<Card>>> {
    let mut decks = Vec::new();
    list.each_item(|index, deck| {
        if index == MAX_DECKS {
            return Err(Error::Record(format!("a record is limited to {MAX_DECKS} decks")));
        }
        read_deck(index, deck).map(|deck| decks.push(deck))
    })?;
    Ok(decks)
}

/// A deck is one text, or a list with a text for each card.
fn read_deck(index: usize, deck: JsonText) -> Result<Vec<Card>> {
    let named = |reason| damaged(format!("deck {index}: {reason}"));
    let text = text_of(&deck.tree(&mut Allowance::new("it"), 0).map_err(named)?);
    let text = text.ok_or_else(|| damaged(format!("deck {index} must be cards as text")))?;
    read_cards(&text).map_err(named)
}
