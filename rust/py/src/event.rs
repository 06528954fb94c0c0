use std::hash::{Hash, Hasher};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyType};
use zipai_core::{Seat, SeenEvent};

use crate::card::card_tuple;
use crate::convert::repr_of;
use crate::interner::{Interner, word};
use crate::pickle::{Reduced, seal, unseal};
use crate::tuples::untrack;

/// Something that happened, as one seat saw it.
///
///     >>> state = zipai.Game("zhen-pai").start(seed=1)
///     >>> state.apply("draw")
///     >>> event = state.view(1).events[-1]
///     >>> event.kind, event.seat, event.cards
///     ('pair', 0, (Card('b8'), Card('b8')))
#[pyclass(frozen, immutable_type, eq, hash, name = "Event", module = "zipai")]
pub struct PyEvent {
    pub event: SeenEvent,
    /// A move's verb, or something automatic. `zipai.types.EventKind` lists them.
    #[pyo3(get)]
    kind: Py<PyString>,
    /// The deal that it belongs to, from 0.
    #[pyo3(get)]
    deal: Py<PyAny>,
    /// The seat that it is about; `None` for the opening table and for `deal_end`.
    #[pyo3(get)]
    seat: Py<PyAny>,
    /// The physical cards, or `None` if they are hidden.
    #[pyo3(get)]
    cards: Py<PyAny>,
    /// The points gained (for `show`, the set's value), or `None` if they are hidden.
    #[pyo3(get)]
    points: Py<PyAny>,
    /// The index in `view.melds[seat]` of the set that it is about, if any.
    #[pyo3(get)]
    meld: Py<PyAny>,
}

impl PartialEq for PyEvent {
    fn eq(&self, other: &Self) -> bool {
        self.event == other.event
    }
}

impl Hash for PyEvent {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.event.hash(hasher);
    }
}

fn new_object(py: Python, event: &SeenEvent) -> PyResult<Py<PyEvent>> {
    let object = PyEvent {
        event: *event,
        kind: word(py, event.kind.name())?,
        deal: event.deal.into_py_any(py)?,
        seat: event.seat.map(Seat::index).into_py_any(py)?,
        cards: event.cards.map(|cards| card_tuple(py, &cards)).transpose()?.into_py_any(py)?,
        points: event.points.into_py_any(py)?,
        meld: event.meld.into_py_any(py)?,
    };
    // A long game keeps thousands of events alive, and none can be in a cycle.
    untrack(object.cards.bind(py));
    Py::new(py, object).inspect(|object| untrack(object.bind(py)))
}

/// The Python objects for events. Equal events mostly share one.
pub fn event_objects(py: Python, events: &[SeenEvent]) -> PyResult<Vec<Py<PyEvent>>> {
    // These recur from game to game. They take a few megabytes at most.
    static COMMON: Interner<u128, PyEvent> = Interner::new(28_000);
    // Few games reach the later deals, so their events are kept only for the other seats to read.
    static LATE: Interner<u128, PyEvent> = Interner::new(200);
    const USUAL_DEALS: u16 = 4;
    let mut objects = Vec::with_capacity(events.len());
    for event in events {
        let interner = if event.deal < USUAL_DEALS { &COMMON } else { &LATE };
        let make = || new_object(py, event);
        objects.push(event.key().map_or_else(make, |key| interner.get(py, &key, make))?);
    }
    Ok(objects)
}

#[pymethods]
impl PyEvent {
    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        repr_of(slf, &["kind", "deal", "seat", "cards", "points", "meld"])
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (Bound<'py, PyBytes>,)> {
        Ok((slf.get_type().getattr("_restore")?, (seal(slf.py(), "event", &slf.get().event),)))
    }

    #[classmethod]
    fn _restore(class: &Bound<PyType>, sealed: &[u8]) -> PyResult<Py<Self>> {
        new_object(class.py(), &unseal("event", sealed)?)
    }
}
