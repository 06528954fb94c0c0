use std::collections::HashMap;

use crate::text::{Written, read_written, split_move};
use crate::{Attempt, Card, Group, Reason, Result, Verb};

/// A move, as its id within one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action(pub u16);

/// A move's verb, cards and text. They do not depend on the options.
#[derive(Debug)]
pub struct ActionSpec {
    pub verb: Verb,
    pub group: Group,
    pub text: String,
}

/// A lookup table of every move of a game, by id. Ids are public, so their order never changes.
#[derive(Debug)]
pub struct ActionTable {
    specs: Vec<ActionSpec>,
    by_text: HashMap<String, Action>,
}

impl FromIterator<(Verb, Group)> for ActionTable {
    fn from_iter<I: IntoIterator<Item = (Verb, Group)>>(moves: I) -> Self {
        let specs: Vec<_> = moves
            .into_iter()
            .map(|(verb, group)| ActionSpec { verb, group, text: write(verb, &group) })
            .collect();
        let by_text = (0..).zip(&specs).map(|(id, spec)| (spec.text.clone(), Action(id))).collect();
        ActionTable { specs, by_text }
    }
}

impl std::ops::Index<Action> for ActionTable {
    type Output = ActionSpec;

    fn index(&self, action: Action) -> &ActionSpec {
        &self.specs[usize::from(action.0)]
    }
}

impl ActionTable {
    pub fn ids(&self) -> impl ExactSizeIterator<Item = Action> + use<> {
        (0..self.specs.len() as u16).map(Action)
    }

    /// Reads a move as people type it.
    pub fn read(&self, text: &str) -> Result<Action> {
        if let Some(&action) = self.by_text.get(text) {
            return Ok(action);
        }
        let (verb, rest) = split_move(text)?;
        let verb = self.read_verb(&verb, text)?;
        let written = read_written(&rest)?;
        self.find(verb, &written).map_err(|reason| reason.refuse(Attempt::Text(text.trim().into())))
    }

    fn read_verb(&self, word: &str, text: &str) -> Result<Verb> {
        if let Some(spec) = self.specs.iter().find(|spec| spec.verb.name() == word) {
            return Ok(spec.verb);
        }
        let mut verbs: Vec<_> = self.specs.iter().map(|spec| spec.verb.name()).collect();
        verbs.sort_unstable();
        verbs.dedup();
        Err(Reason::UnknownVerb { text: text.into(), word: word.into(), verbs }
            .refuse(Attempt::Other))
    }

    fn with_verb(&self, verb: Verb) -> impl Iterator<Item = (Action, &Group)> {
        self.ids().filter(move |&id| self[id].verb == verb).map(|id| (id, &self[id].group))
    }

    /// The move with these cards, or why there is none.
    fn find(&self, verb: Verb, written: &[Written]) -> Result<Action, Reason> {
        let mut stars = written.iter().filter(|card| card.starred).map(|card| card.card);
        let star = stars.next();
        if stars.next().is_some() {
            return Err(Reason::SeveralWilds);
        }
        let mut cards: Vec<_> =
            written.iter().map(|card| if card.starred { Card::WILD } else { card.card }).collect();
        cards.sort_unstable();
        // A plain `w` is enough if it can stand for only one card.
        let fits = |group: &Group| {
            let mut own = group.cards();
            own.sort_unstable();
            *own == *cards && (star.is_none() || star == group.starred())
        };
        let found: Vec<_> =
            self.with_verb(verb).filter(|(_, group)| fits(group)).map(|(id, _)| id).collect();
        match found[..] {
            [action] => Ok(action),
            [] => Err(self.why_none(verb, &cards, star)),
            _ => {
                let examples = found.iter().take(2).map(|&id| self[id].text.clone()).collect();
                Err(Reason::AmbiguousWild { examples })
            }
        }
    }

    fn why_none(&self, verb: Verb, cards: &[Card], star: Option<Card>) -> Reason {
        let in_deck = |card: &Card| self.specs.iter().any(|spec| spec.group.cards().contains(card));
        if let Some(&card) = star.iter().chain(cards).find(|card| !in_deck(card)) {
            return Reason::NotInDeck { card };
        }
        let mut sizes: Vec<_> =
            self.with_verb(verb).map(|(_, group)| group.faces().len()).collect();
        sizes.sort_unstable();
        sizes.dedup();
        if !sizes.contains(&cards.len()) {
            return Reason::WrongCardCount { verb, counts: sizes };
        }
        match cards {
            [_] => Reason::StarOutsideSet,
            _ => {
                let alike =
                    self.with_verb(verb).find(|(_, group)| group.faces().len() == cards.len());
                let example = alike.map_or("", |(id, _)| &self[id].text);
                Reason::NotASet { verb, example: example.into() }
            }
        }
    }
}

fn write(verb: Verb, group: &Group) -> String {
    format!("{} {group}", verb.name()).trim_end().to_owned()
}
