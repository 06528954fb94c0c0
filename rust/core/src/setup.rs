//! Positions that do not come from playing: described by a person, sampled from a view, or stored
//! in a record.

use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use crate::deck::copies;
use crate::json::{text_of, wrong};
use crate::words::{join, quote, suggest};
use crate::{
    Card, Description, DescriptionReader, Field, Game, Meld, Moves, PAYOFF_UNIT, PerSeat, Result,
    Rng, Seat, SeenEvent, Stock, View, check_cards, impossible,
};

/// The attributes of every view, besides `game`, `events` and the game's own.
const COMMON_ATTRIBUTES: &[&str] = &[
    "seat",
    "player",
    "over",
    "winners",
    "payoffs",
    "deal",
    "legal",
    "hand",
    "hand_sizes",
    "stock_size",
    "scores",
    "unseen",
];

/// What a game adds so that play can start in the middle.
pub trait Setup: Game {
    /// Reads the game's [`Game::FIELDS`], fills in defaults, and refuses what the rules do not
    /// allow. It must accept every view that can occur in play. Any view that it accepts must be
    /// safe to sample and to play from. The caller computes the legal moves.
    fn read_view(&self, reader: &DescriptionReader) -> Result<View<Self>>;

    /// A legal position that matches `view`, with the hidden cards dealt at random. The viewer must
    /// be to move. It fails only if the view is impossible. Search calls it thousands of times for
    /// each move, so it must be fast.
    fn sample(&self, view: &View<Self>, rng: &mut Rng) -> Result<Self::Position>;

    /// Builds a record's position. The view was read with [`DescriptionReader::open`] set, so it
    /// has the true scores and every seat's sets. `hands` and `stock` have the sizes that the view
    /// gives, and hold its unseen cards.
    fn restore(
        &self,
        view: &View<Self>,
        hands: &PerSeat<Vec<Card>>,
        stock: Stock,
        reader: &DescriptionReader,
    ) -> Result<Self::Position>;

    /// Extra attributes that a record must store for `restore`, besides [`Game::FIELDS`]. A
    /// per-seat field is stored as each seat sees its own part. Other fields are stored as the
    /// player to move sees them.
    fn secrets(&self, _position: &Self::Position) -> Vec<(&'static str, Field)> {
        Vec::new()
    }

    /// The fields that a record leaves out, because `read_view` fills in the same values. This
    /// keeps a record from the first release the same when it is saved again.
    fn implied(&self, _position: &Self::Position) -> Vec<&'static str> {
        Vec::new()
    }

    /// Decodes a view and its events as the first release pickled them.
    fn decode_released<'de, D: Deserializer<'de>>(
        &self,
        data: D,
    ) -> Result<(View<Self>, Vec<SeenEvent>), D::Error> {
        Deserialize::deserialize(data)
    }
}

impl<G: Setup> View<G> {
    /// The view that a description gives. Its list of events has been read apart from it.
    pub fn read(game: &G, given: &Description, events: &[SeenEvent]) -> Result<View<G>> {
        let own = G::FIELDS.iter().map(|(name, _)| *name);
        let names: Vec<_> =
            COMMON_ATTRIBUTES.iter().copied().chain(own).chain(["events"]).collect();
        if let Some(unknown) = given.keys().find(|name| !names.contains(&name.as_str())) {
            let (game, advice) = (G::ABOUT.name, suggest(unknown, &names));
            return impossible(format!("a view of {game} has no {}; {advice}", quote(unknown)));
        }
        let reader = DescriptionReader::after(game, given, events)?;
        if let Some(value) = reader.get("events") {
            return Err(wrong("events", "a list", value));
        }
        if reader.get("hand").is_none() {
            return impossible("a position needs at least the cards in your hand");
        }
        check_cards(&reader.hand, game.deck())?;
        let mut view = game.read_view(&reader)?;
        if view.not_to_move().is_none() {
            view.legal = game.legal(&game.sample(&view, &mut Rng::from_seed(0))?);
        }
        view.check_what_follows(game, &reader)?;
        Ok(view)
    }

    /// Some attributes can be computed from the others. If they are given too, they must agree.
    fn check_what_follows(&self, game: &G, reader: &DescriptionReader) -> Result<()> {
        if reader.get("unseen").is_some() {
            let (given, unseen) = (reader.cards("unseen")?, self.unseen(game));
            if let Some(card) =
                Card::all().find(|&card| copies(&given, card) != copies(&unseen, card))
            {
                return impossible(format!("unseen disagrees with the other cards about {card}"));
            }
        }
        if let Some(value) = reader.get("legal") {
            let texts = value.as_array().and_then(|moves| moves.iter().map(text_of).collect());
            let texts: Vec<_> = texts.ok_or_else(|| wrong("legal", "a list of moves", value))?;
            let given: Result<Vec<_>> = texts.iter().map(|text| G::actions().read(text)).collect();
            let given = given.unwrap_or_default();
            let all_there = self.legal.iter().all(|action| given.contains(&action));
            if !all_there || texts.len() != self.legal.count() as usize {
                let legal = self.legal.iter().map(|action| &G::actions()[action].text);
                return impossible(format!(
                    "legal disagrees with the rules, which give [{}]",
                    join(legal, ", ")
                ));
            }
        }
        if let Some(value) = reader.get("payoffs") {
            let units =
                if self.over { self.winners.payoffs(game.players()) } else { PerSeat::default() };
            let in_units =
                |payoff: &Value| Some((payoff.as_f64()? * f64::from(PAYOFF_UNIT)).round());
            let given = value.as_array().into_iter().flatten().map(in_units);
            if !given.eq(Seat::all(game.players()).map(|seat| Some(units[seat].into()))) {
                return impossible("payoffs disagrees with the winners");
            }
        }
        Ok(())
    }
}

/// A whole position, for a record. The game must not be over.
pub(crate) fn describe<G: Setup>(game: &G, position: &G::Position) -> Description {
    let (progress, seats) = (G::progress(position), Seat::all(game.players()));
    let hands = seats.clone().map(|seat| G::hand_cards(&G::hand(position, seat)));
    let mut described = Description::from_iter([
        ("player".into(), json!(progress.player.index())),
        ("deal".into(), json!(progress.deal)),
        ("scores".into(), json!(progress.scores.0[..game.players()])),
        ("hands".into(), plain(Field::CardsBySeat(hands.collect()))),
        ("stock".into(), plain(Field::Cards(G::stock(position).cards().to_vec()))),
    ]);
    let implied = game.implied(position);
    for (name, read) in G::FIELDS.iter().filter(|(name, _)| !implied.contains(name)) {
        let seen_by = |seat| plain(read(game, &game.table(position, seat)));
        let value = match seen_by(progress.player) {
            Value::Array(_) => {
                seats.clone().map(|seat| seen_by(seat)[seat.index()].take()).collect()
            }
            common => common,
        };
        described.insert((*name).into(), value);
    }
    described.extend(
        game.secrets(position).into_iter().map(|(name, field)| (name.into(), plain(field))),
    );
    described
}

/// A field as JSON. Only per-seat fields become lists, which `describe` relies on.
fn plain(field: Field) -> Value {
    let meld = |meld: &Meld| match meld.set() {
        Some(set) => format!("{} {meld}", set.kind.name()),
        None => meld.to_string(),
    };
    match field {
        Field::Nothing => Value::Null,
        Field::Flag(flag) => flag.into(),
        Field::Seat(seat) => seat.index().into(),
        Field::Number(number) => number.into(),
        Field::NumbersBySeat(numbers) => numbers.into(),
        Field::Payment(payment) => {
            let mut fields = payment.without_hand();
            fields.insert("hand".into(), join(payment.hand.melds.iter().map(meld), ", ").into());
            fields.into()
        }
        Field::Word(word) => word.into(),
        Field::Card(card) => card.map(|card| card.to_string()).into(),
        Field::Cards(cards) | Field::OwnCards(cards) => join(cards, " ").into(),
        Field::CardsBySeat(piles) => piles.iter().map(|pile| join(pile, " ")).collect(),
        Field::MeldsBySeat(melds) => {
            melds.iter().map(|own| join(own.iter().map(meld), ", ")).collect()
        }
    }
}

/// Reads and checks a position that [`describe`] wrote.
pub(crate) fn read_position<G: Setup>(game: &G, described: &Description) -> Result<G::Position> {
    let mut reader = DescriptionReader::new(game, described)?;
    let (hands, stock) = (reader.cards_by_seat("hands")?, reader.cards("stock")?);
    if reader.player != Some(reader.seat) {
        return impossible("it must have a player to move");
    }
    let hidden = [hands.0.concat(), stock.clone()].concat();
    check_cards(&hidden, game.deck())?;
    reader.open = true;
    reader.hand = hands[reader.seat].clone();
    reader.hand_sizes = Some(PerSeat::from_fn(|seat| hands[seat].len() as i32));
    reader.stock_size = Some(stock.len() as i32);
    let view = game.read_view(&reader)?;
    check_cards(&[hidden, game.table_cards(&view.table)].concat(), game.deck())?;
    game.restore(&view, &hands, Stock::of(&stock), &reader)
}
