//! Reads a description of a position, given by a person, by `to_dict()` or by a record.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use crate::json::{cards, number, within, wrong};
use crate::text::read_card;
use crate::words::{quote, suggest};
use crate::{
    Card, EventKind, Game, PerSeat, Result, Seat, Seats, SeenEvent, View, WrittenMeld, impossible,
};

/// Attributes by name, in JSON's types.
pub type Description = Map<String, Value>;

/// Reads a description. The attributes that all games share are already parsed, and a game asks for
/// its own by name. An attribute that is missing or null gives `None` or an empty list.
#[derive(Clone)]
pub struct DescriptionReader<'a> {
    given: &'a Description,
    players: usize,
    /// True for a record's position, in which nothing is hidden from the seat.
    pub open: bool,
    /// The viewer, who may be [`Seat::SPECTATOR`].
    pub seat: Seat,
    pub player: Option<Seat>,
    /// Also true `between_deals`, because the table then looks as it does after the game.
    pub over: bool,
    /// True for a room's update at the end of a deal that another follows.
    pub between_deals: bool,
    pub winners: Seats,
    /// In the order given.
    pub hand: Vec<Card>,
    pub hand_sizes: Option<PerSeat<i32>>,
    pub stock_size: Option<i32>,
    pub scores: Option<PerSeat<i32>>,
}

impl<'a> DescriptionReader<'a> {
    pub fn new<G: Game>(game: &G, given: &'a Description) -> Result<Self> {
        DescriptionReader::after(game, given, &[])
    }

    /// For a position that these events have led to.
    pub(crate) fn after<G: Game>(
        game: &G,
        given: &'a Description,
        events: &[SeenEvent],
    ) -> Result<Self> {
        let mut reader = DescriptionReader {
            given,
            players: game.players(),
            open: false,
            seat: Seat::new(0),
            player: None,
            over: false,
            between_deals: false,
            winners: Seats::NONE,
            hand: Vec::new(),
            hand_sizes: None,
            stock_size: None,
            scores: None,
        };
        let counts = 0..=game.deck().len() as i32;
        let player = reader.seat("player")?;
        reader.seat = reader.seat("seat")?.or(player).unwrap_or_default();
        reader.over = reader.flag("over")?.unwrap_or(false);
        let by_default = !reader.over && !given.contains_key("player");
        reader.player = player.or(by_default.then_some(reader.seat));
        reader.winners = reader.seats("winners")?;
        reader.hand = reader.cards("hand")?;
        reader.hand_sizes = reader.numbers("hand_sizes", counts.clone())?;
        reader.stock_size = reader.number("stock_size", counts)?;
        reader.scores = reader.numbers("scores", game.score_range())?;
        // To a person's description, a null seat means the default. Only `to_dict()` adds `unseen`.
        let is_null = |name| given.get(name) == Some(&Value::Null);
        if is_null("seat") && reader.hand.is_empty() && reader.get("unseen").is_some() {
            if reader.hand_sizes.is_none() || !given.contains_key("player") {
                return impossible("a spectator's view needs its player and hand_sizes");
            }
            reader.seat = Seat::SPECTATOR;
        }
        let deal_ended = events.last().is_some_and(|event| event.kind == EventKind::DealEnd);
        reader.between_deals = is_null("player") && !reader.over && deal_ended;
        match (reader.over, reader.player) {
            (true, Some(_)) => impossible("the game is over, so no player is to move"),
            (false, _) if reader.winners != Seats::NONE => {
                impossible("there are no winners until the game is over")
            }
            _ => Ok(DescriptionReader { over: reader.over || reader.between_deals, ..reader }),
        }
    }

    /// Builds the view from these parts. Its legal moves are left empty.
    pub fn view<G: Game>(&self, parts: ViewParts<G>) -> View<G> {
        let ViewParts { deal, scores, hand, hand_sizes, stock_size, table } = parts;
        View {
            seat: self.seat,
            player: self.player,
            over: self.over && !self.between_deals,
            winners: self.winners,
            deal,
            scores,
            legal: G::Moves::default(),
            hand,
            hand_sizes: PerSeat::from_fn(|seat| hand_sizes[seat] as u8),
            stock_size: stock_size as u8,
            table,
        }
    }

    /// The player to move, for games that never hide who that is. `None` when the game is over.
    pub fn known_player(&self) -> Result<Option<Seat>> {
        match self.player {
            None if !self.over => impossible("player must be a seat until the game is over"),
            player => Ok(player),
        }
    }

    /// The number of the current deal, in a game that has at most `deals` deals.
    pub fn deal(&self, deals: u16) -> Result<u16> {
        let by_default = if self.over { deals - 1 } else { 0 };
        Ok(self.number("deal", 0..=i32::from(deals) - 1)?.map_or(by_default, |deal| deal as u16))
    }

    pub fn get(&self, name: &str) -> Option<&'a Value> {
        self.given.get(name).filter(|value| !value.is_null())
    }

    /// A reader of an attribute that is itself a mapping.
    pub fn part(&self, name: &str) -> Result<Option<DescriptionReader<'a>>> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let given = value.as_object().ok_or_else(|| wrong(name, "a mapping", value))?;
        Ok(Some(DescriptionReader { given, ..self.clone() }))
    }

    pub fn melds(&self, name: &str) -> Result<Vec<WrittenMeld>> {
        self.get(name).map_or(Ok(Vec::new()), WrittenMeld::read_all).map_err(within(name))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        let read =
            |value: &Value| value.as_bool().ok_or_else(|| wrong(name, "true or false", value));
        self.get(name).map(read).transpose()
    }

    pub fn number(&self, name: &str, range: RangeInclusive<i32>) -> Result<Option<i32>> {
        self.get(name).map(|value| number(name, value, &range)).transpose()
    }

    pub fn seat(&self, name: &str) -> Result<Option<Seat>> {
        let number = self.number(name, 0..=self.players as i32 - 1)?;
        Ok(number.map(|index| Seat::new(index as usize)))
    }

    fn seats(&self, name: &str) -> Result<Seats> {
        let Some(value) = self.get(name) else { return Ok(Seats::NONE) };
        let seats = value.as_array().ok_or_else(|| wrong(name, "a list of seats", value))?;
        let range = 0..=self.players as i32 - 1;
        let add =
            |bits: u8, seat| Ok(bits | 1 << number(&format!("each of {name}"), seat, &range)?);
        seats.iter().try_fold(0, add).map(Seats::from_bits)
    }

    /// Reads an attribute that must be one of the words in `choices`.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let word = value.as_str().ok_or_else(|| wrong(name, "a word", value))?;
        match choices.iter().find(|(own, _)| own.eq_ignore_ascii_case(word.trim())) {
            Some(&(_, choice)) => Ok(Some(choice)),
            None => {
                let words: Vec<_> = choices.iter().map(|&(own, _)| own).collect();
                impossible(format!("there is no {name} {}; {}", quote(word), suggest(word, &words)))
            }
        }
    }

    pub fn card(&self, name: &str) -> Result<Option<Card>> {
        match self.get(name) {
            None => Ok(None),
            Some(Value::String(text)) if text.trim().is_empty() => Ok(None),
            Some(Value::String(text)) => read_card(text).map(Some).map_err(within(name)),
            Some(value) => Err(wrong(name, "a card", value)),
        }
    }

    pub fn cards(&self, name: &str) -> Result<Vec<Card>> {
        self.get(name).map_or(Ok(Vec::new()), |value| cards(name, value))
    }

    pub fn numbers(&self, name: &str, range: RangeInclusive<i32>) -> Result<Option<PerSeat<i32>>> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let items = match value {
            Value::String(text) => {
                let words = text
                    .split(|letter: char| letter.is_whitespace() || ",，/|[]()".contains(letter));
                words.filter(|word| !word.is_empty()).map(Value::from).collect()
            }
            Value::Array(items) => items.clone(),
            _ => return Err(wrong(name, "a number for each seat", value)),
        };
        self.one_for_each_seat(name, items.len())?;
        let mut numbers = PerSeat::default();
        for (seat, item) in Seat::all(self.players).zip(&items) {
            numbers[seat] = number(&format!("each of {name}"), item, &range)?;
        }
        Ok(Some(numbers))
    }

    pub fn cards_by_seat(&self, name: &str) -> Result<PerSeat<Vec<Card>>> {
        self.by_seat(name, |value| cards(name, value))
    }

    pub fn melds_by_seat(&self, name: &str) -> Result<PerSeat<Vec<WrittenMeld>>> {
        self.by_seat(name, |value| WrittenMeld::read_all(value).map_err(within(name)))
    }

    /// A list with an entry for each seat, a mapping from seats, or one text with `/` between them.
    fn by_seat<T>(
        &self,
        name: &str,
        read: impl Fn(&Value) -> Result<Vec<T>>,
    ) -> Result<PerSeat<Vec<T>>> {
        let entries = match self.get(name) {
            None => Vec::new(),
            Some(Value::String(text)) if text.trim().is_empty() => Vec::new(),
            Some(Value::String(text)) => text.split(['/', '|', '／']).map(Value::from).collect(),
            Some(Value::Array(entries)) => entries.clone(),
            Some(Value::Object(entries)) => {
                let mut listed = vec![Value::Null; self.players];
                for (key, entry) in entries {
                    let seats = 0..=self.players as i32 - 1;
                    let seat = number(&format!("a seat in {name}"), &key.as_str().into(), &seats)?;
                    listed[seat as usize] = entry.clone();
                }
                listed
            }
            Some(value) => return Err(wrong(name, "a list with an entry for each seat", value)),
        };
        if !entries.is_empty() {
            self.one_for_each_seat(name, entries.len())?;
        }
        let mut by_seat = PerSeat::<Vec<T>>::default();
        for (seat, entry) in Seat::all(self.players).zip(&entries) {
            if !entry.is_null() {
                by_seat[seat] = read(entry)?;
            }
        }
        Ok(by_seat)
    }

    fn one_for_each_seat(&self, name: &str, given: usize) -> Result<()> {
        if given == self.players {
            return Ok(());
        }
        impossible(format!(
            "{name} needs an entry for each of the {} seats, from seat 0, and has {given}; \
             in one text, put / between seats",
            self.players
        ))
    }
}

/// The parts of a view that a game computes from a description, with its defaults filled in.
pub struct ViewParts<G: Game> {
    pub deal: u16,
    pub scores: PerSeat<i32>,
    pub hand: G::Hand,
    pub hand_sizes: PerSeat<i32>,
    pub stock_size: i32,
    pub table: G::Table,
}
