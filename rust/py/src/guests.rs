//! Calls Python bots for the Rust play loops.

pub mod batches;

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use zipai_arena::{BatchGuests, Fault, Guests, Player, Question, Shard};
use zipai_bots::{Playable, Stop};
use zipai_core::{Action, Error, PerSeat, Seat, State};

use crate::call_marker::PyCallMarker;
use crate::convert::{Any, builtin, raise};
use crate::game::PyGame;
use crate::interrupt::interruptibly;
use crate::journal::PyJournal;
use crate::view::PyView;

/// One bot in one seat: the attributes of `zipai.bots.seated.Seated`, looked up once.
#[derive(FromPyObject)]
struct Seated<'py> {
    start: Option<Any<'py>>,
    choose: Any<'py>,
    finish: Option<Any<'py>>,
    choose_batch: Option<Any<'py>>,
    choose_among: Option<Any<'py>>,
}

/// How a tournament deals with faults: the attributes of `zipai.arena.workers.host._Watch`.
#[derive(FromPyObject)]
pub struct Watch<'py> {
    marker: Bound<'py, PyCallMarker>,
    journal: Option<Bound<'py, PyJournal>>,
    /// Called with the game's number, the seat's view and the error.
    on_fault: Any<'py>,
    /// Called with an error as soon as it happens. It raises if play must stop.
    contain: Any<'py>,
    /// Called with the first game and seat of a batch that has failed, and the error.
    on_retry: Any<'py>,
}

/// The bots of a game or a tournament.
pub struct Players<'py> {
    pub players: Vec<Player>,
    pub guests: PythonGuests<'py>,
}

impl<'py> Players<'py> {
    /// Each bot is a built-in's name, or a Python bot's `Seated` for each seat.
    pub fn new(
        game: &Bound<'py, PyGame>,
        bots: &[Any<'py>],
        watch: Option<Watch<'py>>,
    ) -> PyResult<Self> {
        let mut guests = PythonGuests {
            game: game.clone(),
            seated: Vec::new(),
            watch,
            number: 0,
            seeds: PerSeat::default(),
        };
        let player = |bot: &Any<'py>| match bot.extract::<&str>() {
            Ok(name) => builtin(name).map(Player::Builtin),
            Err(_) => {
                guests.seated.push(bot.extract()?);
                Ok(Player::Guest(guests.seated.len() - 1))
            }
        };
        Ok(Players { players: bots.iter().map(player).collect::<PyResult<_>>()?, guests })
    }
}

pub struct PythonGuests<'py> {
    game: Bound<'py, PyGame>,
    /// By guest, then by seat. A guest that never takes a seat has nothing there.
    seated: Vec<Vec<Option<Seated<'py>>>>,
    watch: Option<Watch<'py>>,
    /// The number of the current game.
    number: u64,
    /// The seed of the guest in each seat of that game.
    seeds: PerSeat<u64>,
}

impl<'py> PythonGuests<'py> {
    fn at(&self, guest: usize, seat: Seat) -> &Seated<'py> {
        self.seated[guest][seat.index()].as_ref().expect("a bot for each seat that it takes")
    }

    #[inline]
    fn view<G: Playable>(&self, state: &State<G>, seat: Seat) -> PyView {
        PyView::of(self.game.clone().unbind(), state, seat)
    }

    #[inline]
    fn marker(&self) -> Option<&PyCallMarker> {
        Some(self.watch.as_ref()?.marker.get())
    }

    /// Runs code of the bot in `seat`, and notes that on the marker.
    #[inline]
    fn watched<T>(
        &self,
        seat: Seat,
        history: &[Action],
        call: impl FnOnce() -> PyResult<T>,
    ) -> PyResult<T> {
        let Some(marker) = self.marker() else { return call() };
        if marker.is_stopped() {
            return Err(PyKeyboardInterrupt::new_err("the run has ended"));
        }
        marker.enter(seat, history);
        let result = call();
        marker.leave();
        result
    }

    /// Like `watched`, and counts the call in the guest's timings.
    #[inline]
    fn deciding<T>(
        &self,
        (guest, seat): (usize, Seat),
        history: &[Action],
        call: impl FnOnce() -> PyResult<T>,
    ) -> PyResult<T> {
        self.watched(seat, history, || match self.marker() {
            Some(marker) => marker.timed(guest, call),
            None => call(),
        })
    }
}

/// Marks an error as the refusal of a bot's answer, and not one that the bot's own code raised.
#[cold]
fn refusal(py: Python, error: PyErr) -> PyErr {
    error.value(py).setattr("_refuses_answer", true).err().unwrap_or(error)
}

impl<G: Playable> Guests<G> for PythonGuests<'_> {
    type Error = PyErr;

    fn start(&mut self, guest: usize, seat: Seat, seed: u64) -> PyResult<()> {
        self.seeds[seat] = seed;
        let Some(start) = &self.at(guest, seat).start else { return Ok(()) };
        self.watched(seat, &[], || start.call1((seed,)).map(drop))
    }

    #[inline]
    fn choose(&mut self, guest: usize, state: &State<G>) -> PyResult<Action> {
        let seat = state.progress().player;
        if self.at(guest, seat).choose_batch.is_some() {
            let question = Question { number: self.number, seed: self.seeds[seat], state };
            return Ok(self.ask(guest, &[question])?[0]);
        }
        self.deciding((guest, seat), state.history(), || {
            let answer = self.at(guest, seat).choose.call1((self.view(state, seat),))?;
            self.game.get().actions.read(&answer).map_err(|error| refusal(answer.py(), error))
        })
    }

    fn finish(&mut self, guest: usize, seat: Seat, state: &State<G>) -> PyResult<()> {
        let Some(finish) = &self.at(guest, seat).finish else { return Ok(()) };
        self.watched(seat, state.history(), || finish.call1((self.view(state, seat),)).map(drop))
    }

    fn search(&mut self, search: impl FnOnce(Stop) -> Action + Send) -> PyResult<Action> {
        interruptibly(self.game.py(), search)
    }

    fn refused(&mut self, error: Error) -> PyErr {
        refusal(self.game.py(), raise(error))
    }

    fn begin(&mut self, number: u64) {
        self.number = number;
        self.marker().inspect(|marker| marker.begin(number));
    }

    #[inline]
    fn played_through(&mut self, guest: usize, number: u64) {
        self.marker().inspect(|marker| marker.played_through(guest, number));
    }

    #[inline]
    fn stored(&mut self, shard: &Shard) -> bool {
        let journal = self.watch.as_ref().and_then(|watch| watch.journal.as_ref());
        journal.is_none_or(|journal| journal.get().copy(shard))
    }

    fn fault(&mut self, (seat, error): Fault<PyErr>, state: &State<G>) -> PyResult<()> {
        let Some(watch) = &self.watch else { return Err(error) };
        let arguments = (self.number, self.view(state, seat), error.into_value(self.game.py()));
        watch.on_fault.call1(arguments).map(drop)
    }
}
