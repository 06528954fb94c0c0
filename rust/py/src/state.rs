use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple, PyType};
use zipai_bots::Builtin;
use zipai_core::{Attempt, Field, Record, Seat, WrittenRecord, damaged};

use crate::card::card_tuple;
use crate::convert::{
    self, Any, BotError, RulesError, Tuple, builtin, number_in, pick_seed, raise, short_repr, text,
};
use crate::erased::AnyState;
use crate::event::{PyEvent, event_objects};
use crate::game::PyGame;
use crate::interrupt::interruptibly;
use crate::json_text::{as_text, utf_8};
use crate::pickle::Reduced;
use crate::registry;
use crate::split::{PySplit, payment_into};
use crate::view::PyView;

/// A game in progress, with all its hidden cards. Give players a `view`, never this.
///
/// Start one with `game.start()`.
///
///     >>> state = zipai.Game("zhen-pai").start(seed=1)
///     >>> state.apply("draw")
///     >>> state.history, state.player, state.over
///     ((Action('draw'),), 0, False)
#[pyclass(immutable_type, eq, name = "State", module = "zipai")]
pub struct PyState {
    /// The game being played.
    #[pyo3(get)]
    pub game: Py<PyGame>,
    pub inner: Box<dyn AnyState>,
}

impl PartialEq for PyState {
    fn eq(&self, other: &Self) -> bool {
        self.record() == other.record()
    }
}

impl PyState {
    pub fn new(game: Py<PyGame>, inner: Box<dyn AnyState>) -> PyState {
        PyState { game, inner }
    }

    fn players(&self) -> usize {
        self.game.get().players()
    }

    fn seat(&self, seat: &Any) -> PyResult<Seat> {
        Ok(Seat::new(number_in("seat", seat, 0..=self.players() as u64 - 1)? as usize))
    }

    fn payment_field(&self) -> Field {
        self.inner.view(Seat::SPECTATOR).field("payment").unwrap_or(Field::Nothing)
    }

    fn record(&self) -> Record {
        self.inner.record(self.game.get().stored_rules.clone())
    }
}

/// The text of a record, as UTF-8.
fn record_text<'py>(record: &Any<'py>) -> PyResult<Bound<'py, PyBytes>> {
    if !record.is_instance_of::<PyBytes>() && !record.is_instance_of::<PyString>() {
        return Err(raise(damaged(format!("it must be JSON text, not {}", short_repr(record)))));
    }
    WrittenRecord::check_size(record.len()?).map_err(raise)?;
    utf_8(record).map_err(|error| raise(damaged(format!("it is {}", error.value(record.py())))))
}

fn playout_bot(spec: &Any) -> PyResult<Builtin> {
    let spec = text(spec).ok_or_else(|| {
        BotError::new_err(format!("a playout takes a built-in's name, not {}", short_repr(spec)))
    })?;
    builtin(&spec)
}

#[pymethods]
impl PyState {
    /// The seed of every shuffle.
    #[getter]
    fn seed(&self) -> u64 {
        self.inner.seed()
    }

    /// The seat to move, or `None` when the game is over.
    #[getter]
    fn player(&self) -> Option<usize> {
        let progress = self.inner.progress();
        (!progress.over).then_some(progress.player.index())
    }

    /// Whether the game has ended.
    #[getter]
    fn over(&self) -> bool {
        self.inner.progress().over
    }

    /// The current deal, from 0. After the end of the game, the last deal.
    #[getter]
    fn deal(&self) -> u16 {
        self.inner.progress().deal
    }

    /// The moves of the player to move, in id order.
    #[getter]
    fn legal<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        self.game.get().actions.tuple_of(py, self.inner.legal())
    }

    /// Each seat's cards, sorted.
    #[getter]
    fn hands<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        let hands = Seat::all(self.players()).map(|seat| card_tuple(py, &self.inner.hand(seat)));
        PyTuple::new(py, hands.collect::<PyResult<Vec<_>>>()?)
    }

    /// The true scores, face-down sets included.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        PyTuple::new(py, &self.inner.progress().scores.0[..self.players()])
    }

    /// The seats that won. Empty until the game is over, and if nobody won.
    #[getter]
    fn winners<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        convert::winners(py, self.inner.progress().winners)
    }

    /// Each seat's share of the win. Zeros until the game is over; then they sum to 1.
    #[getter]
    fn payoffs<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        let progress = self.inner.progress();
        convert::payoffs(py, progress.over, progress.winners, self.players())
    }

    /// The moves so far.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        self.game.get().actions.tuple_of(py, self.inner.history().iter().copied())
    }

    /// Paohuzi: the last deal that was won, as a `Payment`. `None` until there is one.
    #[getter]
    fn payment<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        payment_into(py, self.payment_field())
    }

    /// Paohuzi, after a win: the last winner's groups.
    #[getter]
    fn winning_hand(&self) -> Option<PySplit> {
        PySplit::winning_hand(self.payment_field())
    }

    /// Paohuzi, after a win: how the last payment was calculated, in words.
    #[getter]
    fn reckoning(&self) -> Option<String> {
        self.inner.reckoning()
    }

    /// All events, with their hidden cards and points shown.
    fn _events(&self, py: Python) -> PyResult<Vec<Py<PyEvent>>> {
        event_objects(py, &self.inner.events().whole())
    }

    /// Makes a move, given as an `Action`, its id or its text.
    ///
    /// Raises `IllegalMove` with the reason, or `CardError`. A refused move changes nothing.
    /// With `seat`, the move is refused unless that seat is to move.
    #[pyo3(signature = (action, *, seat=None))]
    fn apply(&mut self, action: &Any, seat: Option<&Any>) -> PyResult<()> {
        // The seat comes first, because a refusal of the text can name the mover's legal moves.
        if let Some(seat) = seat
            && let Some(reason) = self.inner.view(self.seat(seat)?).not_to_move()
        {
            return Err(raise(reason.refuse(Attempt::Other)));
        }
        let action = self.game.get().actions.read_among(action, || self.inner.legal().collect())?;
        self.inner.apply(action).map_err(raise)
    }

    /// What one seat may know. By default, the seat is the player to move.
    ///
    /// So `view(None)` shows that player's hand. For a spectator, use `public_view()`.
    #[pyo3(signature = (seat=None))]
    fn view(&self, py: Python, seat: Option<&Any>) -> PyResult<PyView> {
        let seat = match seat {
            Some(seat) => self.seat(seat)?,
            None => self.player().map(Seat::new).ok_or_else(|| {
                RulesError::new_err("the game is over, so nobody is to move: say which seat's view")
            })?,
        };
        Ok(PyView::of(self.game.clone_ref(py), &*self.inner, seat))
    }

    /// What a spectator may know: no hand, and no face-down card. Its `seat` is `None`.
    ///
    ///     >>> view = zipai.Game("zhen-pai").start(seed=1).public_view()
    ///     >>> view.seat, view.hand, view.player
    ///     (None, (), 0)
    fn public_view(&self, py: Python) -> PyView {
        PyView::of(self.game.clone_ref(py), &*self.inner, Seat::SPECTATOR)
    }

    /// An independent copy.
    fn copy(&self, py: Python) -> PyState {
        PyState::new(self.game.clone_ref(py), self.inner.copy())
    }

    /// A new state: this game after its first `n` moves. Use it to undo.
    fn at(&self, n: &Any) -> PyResult<PyState> {
        let moves = number_in("the number of moves", n, 0..=self.inner.history().len() as u64)?;
        Ok(PyState::new(self.game.clone_ref(n.py()), self.inner.at(moves as usize)))
    }

    /// A finished copy, played at native speed by the built-in `bot` in every seat.
    ///
    /// The cards stay as they are. `seed` is only for a bot that makes random choices.
    ///
    ///     >>> state = zipai.Game("zhen-pai").start(seed=1)
    ///     >>> state.playout().over, state.over
    ///     (True, False)
    #[pyo3(signature = (bot=None, seed=None), text_signature = "($self, bot='expert', seed=None)")]
    fn playout(slf: &Bound<Self>, bot: Option<&Any>, seed: Option<&Any>) -> PyResult<PyState> {
        let bot = bot.map_or(Ok(Builtin::Expert), playout_bot)?;
        // Picking a seed takes a system call.
        let needs_none =
            seed.is_none() && matches!(bot, Builtin::Greedy | Builtin::Expert | Builtin::Master);
        let seed = if needs_none { 0 } else { pick_seed(seed)? };
        let (py, own) = (slf.py(), slf.try_borrow()?);
        let game = own.game.clone_ref(py);
        if !bot.searches() {
            return Ok(PyState::new(game, own.inner.playout(bot, seed, &|| false)));
        }
        // Other threads run during a search, and may move in this state.
        let start = own.inner.copy();
        drop(own);
        Ok(PyState::new(game, interruptibly(py, |stop| start.playout(bot, seed, stop))?))
    }

    /// The game's record. It holds the seed, so hide it from the players until the end.
    fn to_json(&self) -> String {
        self.record().to_json()
    }

    /// Loads a record and checks every move. Raises `RecordError`.
    ///
    ///     >>> state = zipai.Game("zhen-pai").start(seed=1)
    ///     >>> zipai.State.from_json(state.to_json()) == state
    ///     True
    #[classmethod]
    fn from_json(_class: &Bound<PyType>, text: &Any) -> PyResult<PyState> {
        let (py, bytes) = (text.py(), record_text(text)?);
        let record = WrittenRecord::read(as_text(&bytes)).map_err(raise)?;
        let game =
            PyGame::wrap(py, registry::create(&record.game, &record.rules).map_err(damaged))?;
        let state = game.inner.replay(&record).map_err(raise)?;
        Ok(PyState::new(Py::new(py, game)?, state))
    }

    fn __str__(&self) -> String {
        self.inner.picture()
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        slf.py().import("zipai.svg.pictures")?.call_method1("whole_table", (slf,))
    }

    fn __repr__(&self) -> String {
        let (name, seed, moves) = (self.game.get().name(), self.seed(), self.inner.history().len());
        let status = self.player().map_or("over".into(), |seat| format!("seat {seat} to move"));
        format!("<State of {name}, seed {seed}, moves {moves}, {status}>")
    }

    fn __copy__(&self, py: Python) -> PyState {
        self.copy(py)
    }

    fn __deepcopy__(&self, memo: &Any) -> PyState {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (String,)> {
        Ok((slf.get_type().getattr("from_json")?, (slf.try_borrow()?.to_json(),)))
    }
}
