//! Games and tournaments between bots.

use pyo3::prelude::*;
use zipai_arena::{BotTally, Moments, Player, Tournament};
use zipai_bots::{Builtin, Playable};
use zipai_core::words::quote;
use zipai_core::{PAYOFF_UNIT, PerSeat, State};

use crate::action::PyAction;
use crate::convert::{Any, BotError};
use crate::game::PyGame;
use crate::guests::PythonGuests;
use crate::state::PyState;
use crate::view::PyView;

/// The bots of a game or a tournament.
pub struct Entries<'py> {
    players: Vec<Player>,
    guests: PythonGuests<'py>,
}

impl<'py> Entries<'py> {
    /// Each bot is a built-in's name, or a Python bot's `Seated` for each seat.
    fn new(game: &Bound<'py, PyGame>, bots: &[Any<'py>]) -> PyResult<Self> {
        let mut guests = PythonGuests { game: game.clone(), seated: Vec::new() };
        let player = |bot: &Any<'py>| match bot.extract::<&str>() {
            Ok(name) => builtin(name).map(Player::Builtin),
            Err(_) => {
                guests.seated.push(bot.extract()?);
                Ok(Player::Guest(guests.seated.len() - 1))
            }
        };
        Ok(Entries { players: bots.iter().map(player).collect::<PyResult<_>>()?, guests })
    }

    fn all_builtin(&self) -> Option<Vec<Builtin>> {
        let builtin = |player: &Player| match *player {
            Player::Builtin(bot) => Some(bot),
            Player::Guest(_) => None,
        };
        self.players.iter().map(builtin).collect()
    }
}

pub struct Settings {
    games: u64,
    seed: u64,
    threads: usize,
    /// Called now and then with the games played and the games in all.
    report: Py<PyAny>,
}

/// Over the boards that a bot played: the sum of its totals, and of their squares.
type Sums = (i128, i128);

/// A tournament's results as whole numbers. Payoffs are in `payoff_unit`s.
#[pyclass(frozen, get_all, name = "Tally", module = "zipai._core")]
pub struct PyTally {
    boards: u64,
    games_per_board: usize,
    seats_per_board: usize,
    moves: u64,
    payoff_unit: u32,
    score_range: (i32, i32),
    seat_payoffs: Vec<u64>,
    /// For each bot: its boards, its payoffs and its scores.
    bots: Vec<(u64, Sums, Sums)>,
}

fn builtin(name: &str) -> PyResult<Builtin> {
    let found = Builtin::ALL.into_iter().find(|bot| bot.name() == name);
    found.ok_or_else(|| BotError::new_err(format!("there is no built-in bot {}", quote(name))))
}

pub fn run_game<G: Playable>(game: G, entries: Entries, seed: u64) -> PyResult<State<G>> {
    let Entries { players, mut guests } = entries;
    let players = PerSeat::from_fn(|seat| players[seat.index() % players.len()]);
    zipai_arena::play_game(game, seed, 0, &players, &mut guests)
}

pub fn run_tournament<G: Playable>(
    game: G,
    mut entries: Entries,
    settings: Settings,
) -> PyResult<PyTally> {
    let tournament = Tournament::new(game, entries.players.len(), settings.seed);
    let games_per_board = tournament.schedule().games_per_board();
    let boards = settings.games.div_ceil(games_per_board as u64);
    let report = |done: u64| {
        Python::attach(|py| {
            py.check_signals()?;
            let games = |boards| boards * games_per_board as u64;
            settings.report.call1(py, (games(done), games(boards))).map(drop)
        })
    };
    report(0)?;
    let tally = match entries.all_builtin() {
        Some(bots) => entries.guests.game.py().detach(|| {
            let threads = settings.threads.min(boards as usize).max(1);
            tournament.play_native(&bots, 0..boards, threads, report)
        }),
        None => tournament.play_hosted(&entries.players, &mut entries.guests, 0..boards, report),
    }?;
    let sums = |moments: &Moments| (moments.sum, moments.squares);
    let bot = |bot: &BotTally| (bot.boards, sums(&bot.payoff), sums(&bot.score));
    Ok(PyTally {
        boards: tally.boards,
        games_per_board,
        seats_per_board: tournament.schedule().seats_per_board(),
        moves: tally.moves,
        payoff_unit: PAYOFF_UNIT,
        score_range: game.score_range().into_inner(),
        bots: tally.bots.iter().map(bot).collect(),
        seat_payoffs: tally.seat_payoffs,
    })
}

#[pyfunction]
pub fn builtin_bots() -> Vec<(&'static str, &'static str)> {
    Builtin::ALL.map(|bot| (bot.name(), bot.summary())).into()
}

#[pyfunction]
pub fn builtin_choice(name: &str, view: &PyView, seed: u64) -> PyResult<&'static Py<PyAction>> {
    let action = view.inner.choice_of(builtin(name)?, seed);
    Ok(view.game.get().actions.get(action))
}

#[pyfunction]
pub fn play_game<'py>(
    game: &Bound<'py, PyGame>,
    bots: Vec<Any<'py>>,
    seed: u64,
) -> PyResult<PyState> {
    assert_eq!(bots.len(), game.get().players());
    let state = game.get().inner.play_game(Entries::new(game, &bots)?, seed)?;
    Ok(PyState::new(game.clone().unbind(), state))
}

#[pyfunction]
pub fn play_tournament<'py>(
    game: &Bound<'py, PyGame>,
    bots: Vec<Any<'py>>,
    games: u64,
    seed: u64,
    threads: usize,
    report: Py<PyAny>,
) -> PyResult<PyTally> {
    let settings = Settings { games, seed, threads, report };
    game.get().inner.play_tournament(Entries::new(game, &bots)?, settings)
}
