//! A tournament's boards: playing a range of them, and reading back what was played.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyBaseException, PyKeyboardInterrupt};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};
use zipai_arena::{Reader, Schedule, Shard, Tournament, block_of};

use crate::convert::{Any, Tuple, builtin, raise};
use crate::game::PyGame;
use crate::guests::{Players, Watch};
use crate::hosted::hosted;
use crate::state::PyState;

/// How many games were played, their outcomes, and their moves if those were kept.
type Played<'py> = (u64, Bound<'py, PyBytes>, Option<Bound<'py, PyBytes>>);

/// The games that were finished, and the error that stopped play, if one did.
type PlayedUntil<'py> = (Played<'py>, Option<Py<PyBaseException>>);

fn played(py: Python<'_>, shard: Shard) -> Played<'_> {
    (
        shard.games,
        PyBytes::new(py, &shard.outcomes),
        shard.moves.map(|moves| PyBytes::new(py, &moves)),
    )
}

#[pyclass(frozen, name = "Boards", module = "zipai._core")]
pub struct PyBoards {
    #[pyo3(get)]
    pub game: Py<PyGame>,
    pub tournament: Tournament,
    stopped: AtomicBool,
}

#[pymethods]
impl PyBoards {
    #[new]
    #[pyo3(signature = (game, bots, seed, fresh_deals=false, free_forfeits=false, against=false))]
    fn new(
        game: Py<PyGame>,
        bots: usize,
        seed: u64,
        fresh_deals: bool,
        free_forfeits: bool,
        against: bool,
    ) -> PyBoards {
        let make = if against { Schedule::against } else { Schedule::new };
        let schedule = make(bots, game.get().players());
        PyBoards {
            game,
            tournament: Tournament { seed, schedule, fresh_deals, free_forfeits },
            stopped: AtomicBool::new(false),
        }
    }

    #[getter]
    fn games_per_board(&self) -> usize {
        self.tournament.schedule.games_per_board()
    }

    /// The bot in each seat of a game.
    fn seating<'py>(&self, py: Python<'py>, number: u64) -> PyResult<Tuple<'py>> {
        PyTuple::new(py, &self.tournament.schedule.seating(number).0[..self.game.get().players()])
    }

    /// The seed of a game, and the number that selects its bots' seeds.
    fn locate(&self, number: u64) -> (u64, usize) {
        self.tournament.locate(number)
    }

    /// Plays boards between built-in bots, with the interpreter lock released.
    fn play_native<'py>(
        &self,
        py: Python<'py>,
        bots: Vec<String>,
        boards: (u64, u64),
        keep_moves: bool,
    ) -> PyResult<Played<'py>> {
        let bots = bots.iter().map(|name| builtin(name)).collect::<PyResult<Vec<_>>>()?;
        let mut shard = Shard::new(keep_moves);
        let work = (&self.tournament, boards.0..boards.1, &mut shard);
        let stopped = || self.stopped.load(Ordering::Relaxed);
        py.detach(|| self.game.get().inner.play_native(work, &bots, &stopped));
        if stopped() {
            return Err(PyKeyboardInterrupt::new_err("the boards were stopped"));
        }
        Ok(played(py, shard))
    }

    /// Cancels all `play_native` calls, on any thread. They and all later calls raise.
    fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// Plays a range of games with Python bots. No new board starts after `seconds`.
    fn play_hosted<'py>(
        &self,
        py: Python<'py>,
        bots: Vec<Any<'py>>,
        games: (u64, u64),
        keep_moves: bool,
        seconds: f64,
        watch: Watch<'py>,
    ) -> PyResult<PlayedUntil<'py>> {
        let players = Players::new(self.game.bind(py), &bots, Some(watch))?;
        let mut shard = Shard::new(keep_moves);
        let work = (&self.tournament, games.0..games.1, &mut shard);
        let deadline = Instant::now() + Duration::from_secs_f64(seconds);
        let error = hosted(self.game.get()).play_hosted(work, players, deadline).err();
        Ok((played(py, shard), error.map(|error| error.into_value(py))))
    }

    /// The end of this board's block. The boards of one block are played in the same batches.
    fn block_end(&self, board: u64) -> u64 {
        block_of(board).end
    }

    /// Plays the block that holds the first of `boards`, in batches. Returns the results of the
    /// requested boards that are in that block.
    fn play_block<'py>(
        &self,
        py: Python<'py>,
        bots: Vec<Any<'py>>,
        boards: (u64, u64),
        keep_moves: bool,
        watch: Watch<'py>,
    ) -> PyResult<PlayedUntil<'py>> {
        let players = Players::new(self.game.bind(py), &bots, Some(watch))?;
        let mut shard = Shard::new(keep_moves);
        let work = (&self.tournament, boards.0..boards.1, &mut shard);
        let error = hosted(self.game.get()).play_block(work, players).err();
        Ok((played(py, shard), error.map(|error| error.into_value(py))))
    }

    /// Raises unless the stored outcomes cover exactly `boards` boards, and are all possible.
    fn check(&self, boards: u64, outcomes: &[u8]) -> PyResult<()> {
        let game = self.game.get();
        let (games, (lowest, highest)) =
            (boards.saturating_mul(self.games_per_board() as u64), game.inner.score_range());
        Reader(outcomes).check(games, game.players(), lowest..=highest).map_err(raise)
    }

    /// How many bytes of a shard's outcomes, and of its moves, belong to its first `games` games.
    fn extent(
        &self,
        outcomes: &[u8],
        moves: Option<&[u8]>,
        games: u64,
    ) -> PyResult<(usize, usize)> {
        let (game, kept) = (self.game.get(), moves.unwrap_or_default());
        let (mut outcomes_left, mut moves_left) = (Reader(outcomes), Reader(kept));
        for _ in 0..games {
            let outcome = outcomes_left.outcome(game.players()).map_err(raise)?;
            if moves.is_some() {
                moves_left.moves(&outcome, game.actions.count()).map_err(raise)?;
            }
        }
        Ok((outcomes.len() - outcomes_left.0.len(), kept.len() - moves_left.0.len()))
    }

    /// The state of game `number` after these moves.
    fn state(&self, py: Python, number: u64, moves: Vec<Any>) -> PyResult<PyState> {
        let game = self.game.get();
        let moves = moves.iter().map(|id| game.actions.read(id)).collect::<PyResult<Vec<_>>>()?;
        let state =
            game.inner.after_moves(self.tournament.locate(number).0, moves).map_err(raise)?;
        Ok(PyState::new(self.game.clone_ref(py), state))
    }
}
