//! Runs games in which Python bots take part.
//!
//! The play loop is compiled for each game together with `PythonGuests`, so a bot's move needs no
//! dynamic call. That code knows the Python classes, so it cannot be a part of `AnyGame`.

use std::any::Any;
use std::time::Instant;

use pyo3::prelude::*;
use zipai_bots::Playable;
use zipai_core::{PerSeat, State};
use zipai_games::each_game;

use crate::erased::{AnyState, Work};
use crate::game::PyGame;
use crate::guests::Players;
use crate::state::PyState;

pub trait HostedGame {
    fn play_game(&self, players: Players, seed: u64, seating: usize)
    -> PyResult<Box<dyn AnyState>>;
    fn play_hosted(&self, work: Work, players: Players, deadline: Instant) -> PyResult<()>;
    fn play_block(&self, work: Work, players: Players) -> PyResult<()>;
}

impl<G: Playable> HostedGame for G {
    fn play_game(
        &self,
        players: Players,
        seed: u64,
        seating: usize,
    ) -> PyResult<Box<dyn AnyState>> {
        let Players { players, mut guests } = players;
        let players = PerSeat::from_fn(|seat| players[seat.index() % players.len()]);
        let mut state = State::new(*self, seed);
        zipai_arena::play_game(&mut state, seating, &players, &mut guests)
            .map_err(|(_, error)| error)?;
        Ok(Box::new(state))
    }

    fn play_hosted(&self, work: Work, mut players: Players, deadline: Instant) -> PyResult<()> {
        let (tournament, games, shard) = work;
        let bots = (&players.players[..], &mut players.guests);
        tournament.play_hosted(*self, bots, games, deadline, shard)
    }

    fn play_block(&self, (tournament, boards, shard): Work, mut players: Players) -> PyResult<()> {
        tournament.play_block(*self, (&players.players, &mut players.guests), boards, shard)
    }
}

/// The same game, with the methods that call Python bots.
pub fn hosted(game: &PyGame) -> &dyn HostedGame {
    type Downcast = fn(&dyn Any) -> Option<&dyn HostedGame>;
    const fn downcast<G: Playable>() -> Downcast {
        |game| Some(game.downcast_ref::<G>()?)
    }
    let found = each_game!(downcast).into_iter().find_map(|downcast| downcast(&*game.inner));
    found.expect("every game is in `each_game`")
}

/// Plays one game, with one bot for each seat: this seating of the board with this seed.
/// A bot's error is raised unchanged.
#[pyfunction]
pub fn play_game<'py>(
    game: &Bound<'py, PyGame>,
    bots: Vec<Bound<'py, PyAny>>,
    seed: u64,
    seating: usize,
) -> PyResult<PyState> {
    assert_eq!(bots.len(), game.get().players());
    let state = hosted(game.get()).play_game(Players::new(game, &bots, None)?, seed, seating)?;
    Ok(PyState::new(game.clone().unbind(), state))
}
