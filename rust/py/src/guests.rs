//! Python bots at a Rust table.

pub mod batches;

use std::collections::HashMap;

use pyo3::prelude::*;
use zipai_arena::{BatchGuests, Fault, Guests, Player, Question};
use zipai_bots::{Playable, Stop};
use zipai_core::{Action, Error, MAX_SEATS, PerSeat, Seat, State};

use crate::bots::builtin;
use crate::call_marker::PyCallMarker;
use crate::convert::{Any, raise};
use crate::game::PyGame;
use crate::interrupt::interruptibly;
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
    marker: Option<Bound<'py, PyCallMarker>>,
    /// The games that killed or hung a worker: by number, the seat at fault and the moves.
    forfeits: HashMap<u64, (usize, Vec<u16>)>,
    /// Told the game's number, the seat's view and the error.
    on_fault: Any<'py>,
    /// Told of an error at once, and raises if it must stop play.
    contain: Any<'py>,
    /// Told the first game and seat of a batch that has failed, and the error.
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
    /// The number of the game in hand.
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
        Some(self.watch.as_ref()?.marker.as_ref()?.get())
    }

    /// Runs code of the bot in `seat`, with a note of that on the marker.
    #[inline]
    fn watched<T>(&self, seat: Seat, history: &[Action], call: impl FnOnce() -> T) -> T {
        let Some(marker) = self.marker() else { return call() };
        marker.enter(seat, history);
        let result = call();
        marker.leave();
        result
    }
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
        self.watched(seat, state.history(), || {
            let answer = self.at(guest, seat).choose.call1((self.view(state, seat),))?;
            self.game.get().actions.read(&answer)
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
        raise(error)
    }

    fn begin(&mut self, number: u64) -> Option<(Seat, Vec<Action>)> {
        self.number = number;
        self.marker().inspect(|marker| marker.begin(number));
        let (seat, moves) = self.watch.as_mut()?.forfeits.remove(&number)?;
        Some((Seat::new(seat % MAX_SEATS), moves.into_iter().map(Action).collect()))
    }

    fn fault(&mut self, (seat, error): Fault<PyErr>, state: &State<G>) -> PyResult<()> {
        let Some(watch) = &self.watch else { return Err(error) };
        let arguments = (self.number, self.view(state, seat), error.into_value(self.game.py()));
        watch.on_fault.call1(arguments).map(drop)
    }
}
