//! A stored game as a line of JSON: its record, with its bots and its result.

use std::fmt::Write;

use zipai_core::words::join;
use zipai_core::{ActionTable, Record, Rules, Seat};

use super::StoredGame;

pub struct JsonLines {
    /// A record with no moves.
    empty: Record,
    /// As JSON, by id. Quoting each move of each game would take most of an export's time.
    actions: Vec<String>,
    names: Vec<String>,
}

impl JsonLines {
    /// The bots' `names` must already be JSON.
    pub fn new(game: &str, rules: &Rules, actions: &ActionTable, names: Vec<String>) -> JsonLines {
        let (game, rules) = (game.into(), rules.clone());
        JsonLines {
            empty: Record { game, rules, seed: 0, decks: vec![], position: None, actions: vec![] },
            // A move's text has no character that JSON escapes.
            actions: actions.ids().map(|id| format!("\"{}\"", actions[id].text)).collect(),
            names,
        }
    }

    /// Appends a game's line. Its `fault` must already be JSON.
    pub fn write(
        &mut self,
        game: &StoredGame,
        players: usize,
        fault: Option<&str>,
        to: &mut String,
    ) {
        self.empty.seed = game.seed;
        to.push_str(self.empty.to_json().strip_suffix("]}").expect("a record ends with its moves"));
        for (index, action) in game.moves.iter().enumerate() {
            to.push_str(if index == 0 { "" } else { ", " });
            to.push_str(&self.actions[usize::from(action.0)]);
        }
        writeln!(
            to,
            r#"], "number": {}, "board": {}, "bots": [{}], "scores": [{}], "payoffs": [{}], "fault": {}}}"#,
            game.number,
            game.board,
            join(Seat::all(players).map(|seat| &self.names[usize::from(game.seating[seat])]), ", "),
            join(&game.outcome.scores.0[..players], ", "),
            join(game.outcome.shares(players).map(|share| format!("{share:?}")), ", "),
            fault.unwrap_or("null"),
        )
        .expect("a `String` takes any write");
    }
}
