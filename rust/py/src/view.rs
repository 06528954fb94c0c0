use std::borrow::Cow;
use std::sync::OnceLock;

use numpy::PyArray1;
use once_cell::race::OnceBool;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple, PyType};
use zipai_core::{
    Action, Attempt, Counts, DealResult, EventLog, EventReader, Field, Layout, Out, Seat, SeenEvent,
};

use crate::action::PyAction;
use crate::card::{card_tuple, interned};
use crate::convert::{self, Any, RulesError, Tuple, pick_seed, raise};
use crate::counts::PyCounts;
use crate::description::GivenView;
use crate::erased::{AnyState, AnyView};
use crate::game::{PyGame, rules_dict};
use crate::interner::word;
use crate::json_text::{checked, utf_8};
use crate::meld::meld_tuple;
use crate::pickle::{Reduced, refused};
use crate::sealed::Sealed;
use crate::split::{PySplit, payment_into};
use crate::state::PyState;
use crate::view_events::Events;
use crate::view_json::{loads, write_members};

/// An attribute's value. It is made at the first read, since bots read the same ones in loops.
#[derive(Default)]
struct Lazy(OnceLock<Py<PyAny>>);

impl Lazy {
    #[inline]
    fn get<'py, T>(&self, make: impl FnOnce() -> PyResult<Bound<'py, T>>) -> PyResult<&Py<PyAny>> {
        if let Some(value) = self.0.get() {
            return Ok(value);
        }
        // Made outside the lock, because making Python objects can switch threads.
        let made = make()?.into_any().unbind();
        Ok(self.0.get_or_init(|| made))
    }
}

#[derive(Default)]
struct Attributes {
    legal: Lazy,
    hand: Lazy,
    hand_counts: Lazy,
    unseen: Lazy,
    unseen_counts: Lazy,
    events: Lazy,
    table: Lazy,
    captured: Lazy,
    melds: Lazy,
    discards: Lazy,
    waits: Lazy,
}

/// All that one seat may know. It is a snapshot: later moves do not change it.
///
/// Reading an attribute that belongs to another game raises `AttributeError`.
///
///     >>> view = zipai.Game("zhen-pai").start(seed=1).view()
///     >>> view.seat, view.phase, "draw" in view.legal
///     (0, 'take', True)
#[pyclass(frozen, immutable_type, eq, name = "View", module = "zipai")]
pub struct PyView {
    /// The game being played.
    #[pyo3(get)]
    pub game: Py<PyGame>,
    pub inner: Box<dyn AnyView>,
    pub events: Events,
    lazy: Attributes,
}

impl PartialEq for PyView {
    fn eq(&self, other: &Self) -> bool {
        self.inner.equals(&*other.inner) && self.seen_events() == other.seen_events()
    }
}

impl PyView {
    #[inline]
    fn new(game: Py<PyGame>, inner: Box<dyn AnyView>, events: Events) -> PyView {
        PyView { game, inner, events, lazy: Attributes::default() }
    }

    #[inline]
    pub fn of(game: Py<PyGame>, state: &(impl AnyState + ?Sized), seat: Seat) -> PyView {
        PyView::new(game, state.view(seat), Events::Shared(state.events().clone()))
    }

    pub fn with_log(game: Py<PyGame>, inner: Box<dyn AnyView>, log: EventLog) -> PyView {
        PyView::new(game, inner, Events::Shared(log))
    }

    /// The log that the view reads its events from, if it comes from a game in progress.
    pub fn log(&self) -> Option<&EventLog> {
        match &self.events {
            Events::Shared(log) => Some(log),
            Events::Own(_) => None,
        }
    }

    pub fn read(game: Py<PyGame>, given: &GivenView) -> PyResult<PyView> {
        let rules = &game.get().inner;
        let events = given.read_events(EventReader::new(rules.actions(), rules.players()))?;
        let inner = rules.read_view(&given.description, &events).map_err(raise)?;
        Ok(PyView::new(game, inner, Events::Own(events)))
    }

    /// Reads a view that names its game.
    fn read_with_game(py: Python, mut given: GivenView) -> PyResult<PyView> {
        let game = PyGame::wrap(py, given.take_game())?;
        PyView::read(Py::new(py, game)?, &given)
    }

    fn players(&self) -> usize {
        self.game.get().players()
    }

    pub fn seen_events(&self) -> Cow<'_, [SeenEvent]> {
        self.events.seen_by(self.inner.common().seat)
    }

    fn counts<'py>(&self, py: Python<'py>, counts: Counts) -> PyResult<Any<'py>> {
        PyCounts::object(py, self.game.get().inner.deck(), counts)
    }

    fn no_attribute(&self, name: &str) -> PyErr {
        let game = self.game.get().name();
        PyAttributeError::new_err(format!("a view of {game} has no attribute '{name}'"))
    }

    fn checked_waits<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        after: Option<Action>,
    ) -> PyResult<Tuple<'py>> {
        if !self.game.get().inner.has_outs() {
            return Err(self.no_attribute(name));
        }
        after.map_or(Ok(()), |action| self.inner.check(action)).map_err(raise)?;
        Ok(outs_into(py, self.inner.outs(after))?.unwrap_or_else(|| PyTuple::empty(py)))
    }

    fn field<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Any<'py>> {
        let field = self.inner.field(name).ok_or_else(|| self.no_attribute(name))?;
        let by_seat = |tuples: PyResult<Vec<Tuple<'py>>>| Ok(PyTuple::new(py, tuples?)?.into_any());
        match field {
            Field::Nothing => Ok(py.None().into_bound(py)),
            Field::Flag(flag) => flag.into_bound_py_any(py),
            Field::Seat(seat) => seat.index().into_bound_py_any(py),
            Field::Number(number) => number.into_bound_py_any(py),
            Field::NumbersBySeat(numbers) => Ok(PyTuple::new(py, numbers)?.into_any()),
            Field::Payment(_) => payment_into(py, field),
            Field::Word(text) => word(py, text)?.into_bound_py_any(py),
            Field::Card(card) => {
                card.map(|card| interned(py, card)).transpose()?.into_bound_py_any(py)
            }
            Field::Cards(cards) | Field::OwnCards(cards) => Ok(card_tuple(py, &cards)?.into_any()),
            Field::CardsBySeat(piles) => {
                by_seat(piles.iter().map(|pile| card_tuple(py, pile)).collect())
            }
            Field::MeldsBySeat(melds) => {
                by_seat(melds.into_iter().map(|own| meld_tuple(py, own)).collect())
            }
        }
    }
}

fn outs_into(py: Python<'_>, outs: Option<Vec<Out>>) -> PyResult<Option<Tuple<'_>>> {
    let object = |Out { card, points, own_points, unseen, wins, own_wins }| {
        let class = py.import("zipai")?.getattr("Out")?;
        class.call1((interned(py, card)?, points, own_points, unseen, wins, own_wins))
    };
    let Some(outs) = outs else { return Ok(None) };
    PyTuple::new(py, outs.into_iter().map(object).collect::<PyResult<Vec<_>>>()?).map(Some)
}

/// The first members of a view's dict.
pub fn game_members<'py>(py: Python<'py>, game: &PyGame) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    dict.set_item("game", game.name())?;
    dict.set_item("rules", rules_dict(py, &game.rules)?)?;
    Ok(dict)
}

#[pymethods]
impl PyView {
    /// The seat whose view this is. `None` in a spectator's view, which a bot never gets.
    #[getter]
    fn seat(&self) -> Option<usize> {
        self.inner.common().seat.seated().map(Seat::index)
    }

    /// The seat to move.
    ///
    /// `None` when the game is over, and while another seat is asked about a card or a win. In a
    /// room's updates, also when a card has just been offered and when a deal has just ended.
    #[getter]
    fn player(&self) -> Option<usize> {
        self.inner.common().player.map(Seat::index)
    }

    /// Whether the game has ended.
    #[getter]
    fn over(&self) -> bool {
        self.inner.common().over
    }

    /// The seats that won. Empty until the game is over, and if nobody won.
    #[getter]
    fn winners<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        convert::winners(py, self.inner.common().winners)
    }

    /// Each seat's share of the win. Zeros until the game is over; then they sum to 1.
    #[getter]
    fn payoffs<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        let common = self.inner.common();
        convert::payoffs(py, common.over, common.winners, self.players())
    }

    /// The current deal, from 0. After the end of the game, the last deal.
    #[getter]
    fn deal(&self) -> u16 {
        self.inner.common().deal
    }

    /// This seat's moves in id order. Empty unless this seat is to move.
    #[getter]
    fn legal(&self, py: Python) -> PyResult<&Py<PyAny>> {
        self.lazy.legal.get(|| self.game.get().actions.tuple_of(py, self.inner.legal()))
    }

    /// This seat's cards, sorted. They include the card just drawn.
    #[getter]
    fn hand(&self, py: Python) -> PyResult<&Py<PyAny>> {
        self.lazy.hand.get(|| card_tuple(py, &self.inner.hand()))
    }

    /// A read-only mapping from each card of the deck to its copies in `hand`, which may be 0.
    ///
    ///     >>> view = zipai.Game("2-7-10").start(seed=1).view()
    ///     >>> view.hand_counts["s7"] == view.hand.count("s7")
    ///     True
    #[getter]
    fn hand_counts(&self, py: Python) -> PyResult<&Py<PyAny>> {
        self.lazy.hand_counts.get(|| self.counts(py, self.inner.hand().into_iter().collect()))
    }

    /// How many cards each seat holds.
    #[getter]
    fn hand_sizes<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        PyTuple::new(py, &self.inner.common().hand_sizes.0[..self.players()])
    }

    /// How many cards are left in the stock.
    #[getter]
    fn stock_size(&self) -> u8 {
        self.inner.common().stock_size
    }

    /// The scores. Other seats' face-down points are left out until the deal ends.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        PyTuple::new(py, &self.inner.common().scores.0[..self.players()])
    }

    /// This deal's cards that the seat has not seen, sorted, one entry per copy.
    #[getter]
    fn unseen(&self, py: Python) -> PyResult<&Py<PyAny>> {
        self.lazy
            .unseen
            .get(|| card_tuple(py, &self.inner.unseen_counts().cards(self.game.get().inner.deck())))
    }

    /// A read-only mapping from each card of the deck to its copies in `unseen`.
    #[getter]
    fn unseen_counts(&self, py: Python) -> PyResult<&Py<PyAny>> {
        self.lazy.unseen_counts.get(|| self.counts(py, self.inner.unseen_counts()))
    }

    /// The whole game's events, as the seat saw them.
    #[getter]
    fn events(&self, py: Python) -> PyResult<&Py<PyAny>> {
        self.lazy.events.get(|| self.events.tuple(py, self.inner.common().seat))
    }

    // Only some games have the next attributes. They are getters, because with `__getattr__`
    // Python would raise and catch an error on each read.

    /// Chinese Ten and Paohuzi: this deal's dealer.
    #[getter]
    fn dealer<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "dealer")
    }

    /// Chinese Ten: the cards that can be captured, sorted.
    #[getter]
    fn table(&self, py: Python) -> PyResult<&Py<PyAny>> {
        self.lazy.table.get(|| self.field(py, "table"))
    }

    /// Chinese Ten: the cards that each seat has captured this deal, oldest first.
    #[getter]
    fn captured(&self, py: Python) -> PyResult<&Py<PyAny>> {
        self.lazy.captured.get(|| self.field(py, "captured"))
    }

    /// Chinese Ten: the card that waits for its player to choose what it captures.
    #[getter]
    fn pending<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "pending")
    }

    /// Zi Pai games: what the player to move must decide.
    ///
    /// In 2-7-10 and Zhen Pai: `take`, `lay` (2-7-10, after a draw) or `discard`.
    /// In Paohuzi: `win`, `peng`, `chi`, `bi` or `discard`, and `None` when `player` is `None`.
    #[getter]
    fn phase<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "phase")
    }

    /// Zi Pai games: each seat's sets or pairs this deal, oldest first.
    #[getter]
    fn melds(&self, py: Python) -> PyResult<&Py<PyAny>> {
        self.lazy.melds.get(|| self.field(py, "melds"))
    }

    /// Zi Pai games: each seat's unclaimed discards this deal, oldest first.
    #[getter]
    fn discards(&self, py: Python) -> PyResult<&Py<PyAny>> {
        self.lazy.discards.get(|| self.field(py, "discards"))
    }

    /// Zi Pai games: the card that can be claimed now.
    #[getter]
    fn offer<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "offer")
    }

    /// Zi Pai games: the card that this seat has drawn this turn.
    #[getter]
    fn drawn<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "drawn")
    }

    /// Paohuzi: the seat that turned or discarded the offer.
    #[getter]
    fn offer_from<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "offer_from")
    }

    /// Paohuzi: whether there is an offer that was turned, or shown by the dealer.
    #[getter]
    fn offer_turned<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "offer_turned")
    }

    /// Paohuzi: the cards that this seat has passed or discarded, and is not offered again.
    ///
    /// If the seat holds a free pair of a card, that card is listed once for the peng that it
    /// passed, and a second time if it passed the chi too.
    #[getter]
    fn passed<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "passed")
    }

    /// Paohuzi: how many deals in a row were drawn just before this one.
    #[getter]
    fn draws<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "draws")
    }

    /// Paohuzi: how often each seat has made a group or a quad in play this deal.
    #[getter]
    fn groups_made<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "groups_made")
    }

    /// Paohuzi: the dealer's 21st card in this deal.
    #[getter]
    fn shown<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "shown")
    }

    /// Paohuzi: the kinds of card that each seat has discarded this deal, claimed or not.
    #[getter]
    fn discarded<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "discarded")
    }

    /// Paohuzi: what turns, discards and chis have shown about each seat's hand.
    ///
    /// A card is listed once if the seat holds at most one copy, and twice if it holds none.
    #[getter]
    fn ruled_out<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "ruled_out")
    }

    /// Paohuzi: the last deal that was won, as a `Payment`. `None` until there is one.
    #[getter]
    fn payment<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.field(py, "payment")
    }

    /// Paohuzi: the `hand` of `payment`, if there is one.
    #[getter]
    fn winning_hand(&self) -> PyResult<Option<PySplit>> {
        let payment = self.inner.field("payment").ok_or_else(|| self.no_attribute("winning_hand"));
        payment.map(PySplit::winning_hand)
    }

    /// Paohuzi: an `Out` for each card that would complete the hand as it stands.
    ///
    /// It is empty if there is none, and while the seat has yet to discard.
    #[getter]
    fn waits(&self, py: Python) -> PyResult<&Py<PyAny>> {
        self.lazy.waits.get(|| self.checked_waits(py, "waits", None))
    }

    /// Paohuzi: the `waits` after a legal discard or pass. Empty for any other legal move.
    fn waits_after<'py>(&self, action: &Any<'py>) -> PyResult<Tuple<'py>> {
        self.checked_waits(action.py(), "waits_after", Some(self.game.get().actions.read(action)?))
    }

    /// Paohuzi: the groups inside `hand`, to draw it in columns. Some cards may be in none.
    ///
    /// The kans come first. The free cards make the most points, then the most chis, then the most
    /// pairs. Only a kan's points are certain, since free cards can still be split in another way.
    #[getter]
    fn hand_groups<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        meld_tuple(py, self.inner.hand_groups().ok_or_else(|| self.no_attribute("hand_groups"))?)
    }

    /// Paohuzi: the score sheet: a `DealResult` for each whole deal in `events`.
    #[getter]
    fn results<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        let results = self.game.get().inner.results(&self.seen_events());
        let results = results.ok_or_else(|| self.no_attribute("results"))?;
        let class = py.import("zipai.payments")?.getattr("DealResult")?;
        let object = |DealResult { deal, dealer, winner, discarder, card, transfers }| {
            let [winner, discarder] = [winner, discarder].map(|seat| seat.map(Seat::index));
            let card = card.map(|card| interned(py, card)).transpose()?;
            class.call1((
                deal,
                dealer.index(),
                winner,
                discarder,
                card,
                PyTuple::new(py, transfers)?,
            ))
        };
        PyTuple::new(py, results.into_iter().map(object).collect::<PyResult<Vec<_>>>()?)
    }

    /// Lists only the attributes that this game has.
    fn __dir__<'py>(slf: &Bound<'py, Self>) -> PyResult<Vec<Any<'py>>> {
        let present = |name: &Any| match name.to_string().as_str() {
            "waits_after" => slf.get().game.get().inner.has_outs(),
            name => slf.hasattr(name).unwrap_or(false),
        };
        Ok(slf.get_type().dir()?.iter().filter(present).collect())
    }

    /// The view in plain JSON types, with cards and moves as text.
    ///
    ///     >>> view = zipai.Game("zhen-pai").start(seed=1).view()
    ///     >>> view.to_dict()["phase"]
    ///     'take'
    ///     >>> zipai.View.from_dict(view.to_dict()) == view
    ///     True
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let game = self.game.get();
        let members = loads(py, |out| {
            out.push(b'{');
            write_members(out, &*game.inner, &*self.inner, &self.seen_events());
            out.push(b'}');
        })?;
        let dict = game_members(py, game)?;
        dict.update(members.cast()?)?;
        Ok(dict)
    }

    /// Reads what `to_dict()` returned. Missing keys have the defaults of `game.view()`.
    #[classmethod]
    fn from_dict(class: &Bound<PyType>, data: &Any) -> PyResult<PyView> {
        PyView::read_with_game(class.py(), GivenView::from_mapping(data)?)
    }

    /// Reads the JSON of what `to_dict()` returned, which must be an object.
    #[classmethod]
    fn _from_json(class: &Bound<PyType>, text: &Any) -> PyResult<PyView> {
        PyView::read_with_game(class.py(), GivenView::from_json(checked(&utf_8(text)?)?)?)
    }

    /// A playable state that looks like the real one to this seat, which must be to move.
    ///
    /// The hidden cards and the later decks are drawn at random, from the view and seed alone.
    ///
    ///     >>> view = zipai.Game("zhen-pai").start(seed=1).view()
    ///     >>> view.sample(seed=2).view().hand == view.hand
    ///     True
    #[pyo3(signature = (seed=None))]
    fn sample(&self, py: Python, seed: Option<&Any>) -> PyResult<PyState> {
        let state = self.inner.sample(pick_seed(seed)?).map_err(raise)?;
        Ok(PyState::new(self.game.clone_ref(py), state))
    }

    /// The view as a new array of numbers, relative to the seat. Each game has one layout.
    fn tensor<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        if self.seat().is_none() {
            return Err(RulesError::new_err(
                "a spectator's view has no tensor, because a tensor is relative to a seat",
            ));
        }
        // Import NumPy first: the `numpy` crate panics if its own import fails.
        static IMPORTED: OnceBool = OnceBool::new();
        IMPORTED.get_or_try_init(|| py.import("numpy").map(|_| true))?;
        Ok(PyArray1::from_slice(py, &self.inner.tensor()))
    }

    /// As `waits_after`, or `waits` with `None`. But `None` where they cannot be known yet.
    fn _outs<'py>(&self, py: Python<'py>, after: Option<&Any>) -> PyResult<Option<Tuple<'py>>> {
        let after = after.map(|action| self.game.get().actions.read(action)).transpose()?;
        outs_into(py, self.inner.outs(after))
    }

    fn _layout(&self) -> Layout {
        self.inner.layout()
    }

    /// Raises `IllegalMove` unless the view's seat is to move.
    fn _check_to_move(&self) -> PyResult<()> {
        self.inner.not_to_move().map_or(Ok(()), |reason| Err(raise(reason.refuse(Attempt::Other))))
    }

    /// Reads a bot's answer as an `Action`, and raises if it is not legal.
    fn _check(&self, answer: &Any) -> PyResult<&Py<PyAction>> {
        let actions = self.game.get().actions;
        let action = actions.read(answer)?;
        self.inner.check(action).map_err(raise)?;
        Ok(actions.get(action))
    }

    fn __hash__(&self) -> u64 {
        self.inner.hash()
    }

    fn __str__(&self) -> String {
        self.inner.picture(&self.seen_events())
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        slf.py().import("zipai.svg.pictures")?.call_method1("table", (slf,))
    }

    fn __repr__(&self) -> String {
        let (name, deal) = (self.game.get().name(), self.deal());
        let Some(seat) = self.seat() else {
            return format!("<View of {name}, spectator, deal {deal}>");
        };
        let hand = zipai_core::words::join(self.inner.hand(), " ");
        format!("<View of {name}, seat {seat}, deal {deal}, hand [{hand}]>")
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (Py<PyGame>, Bound<'py, PyBytes>)> {
        let (py, own) = (slf.py(), slf.get());
        let sealed =
            PyBytes::new(py, &own.inner.seal(&own.game.get().identity(), &own.seen_events()));
        Ok((slf.get_type().getattr("_restore")?, (own.game.clone_ref(py), sealed)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, game: Py<PyGame>, sealed: &[u8]) -> PyResult<PyView> {
        let sealed = Sealed::check("view", &game.get().identity(), sealed);
        let decoded = sealed.and_then(|sealed| game.get().inner.decode_view(sealed));
        let (inner, events) = decoded.ok_or_else(|| refused("view"))?;
        Ok(PyView::new(game, inner, Events::Own(events)))
    }
}
