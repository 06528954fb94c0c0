use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use zipai_core::{Seat, SeenEvent};

use crate::card::card_tuple;
use crate::convert::{Tuple, repr_of};
use crate::pickle::{Reduced, seal, unseal};

pub const ATTRIBUTES: &[&str] = &["kind", "deal", "seat", "cards", "points", "meld"];

/// Something that happened, as one seat saw it.
///
///     >>> state = zipai.Game("zhen-pai").start(seed=1)
///     >>> state.apply("draw")
///     >>> event = state.view(1).events[-1]
///     >>> event.kind, event.seat, event.cards
///     ('pair', 0, (Card('b8'), Card('b8')))
#[pyclass(frozen, immutable_type, eq, hash, name = "Event", module = "zipai")]
#[derive(PartialEq, Eq, Hash)]
pub struct PyEvent(pub SeenEvent);

#[pymethods]
impl PyEvent {
    /// A move's verb, or something automatic. `zipai.types.EventKind` lists them.
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind.name()
    }

    /// The deal that it belongs to, from 0.
    #[getter]
    fn deal(&self) -> u16 {
        self.0.deal
    }

    /// The seat that it is about; `None` for the opening table and for `deal_end`.
    #[getter]
    fn seat(&self) -> Option<usize> {
        self.0.seat.map(Seat::index)
    }

    /// The physical cards, or `None` if they are hidden.
    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Option<Tuple<'py>>> {
        self.0.cards.map(|cards| card_tuple(py, &cards)).transpose()
    }

    /// The points gained (for `show`, the set's value), or `None` if they are hidden.
    #[getter]
    fn points(&self) -> Option<i32> {
        self.0.points
    }

    /// The index in `view.melds[seat]` of the set that it is about, if any.
    #[getter]
    fn meld(&self) -> Option<u8> {
        self.0.meld
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        repr_of(slf, ATTRIBUTES)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (Bound<'py, PyBytes>,)> {
        Ok((slf.get_type().getattr("_restore")?, (seal(slf.py(), "event", &slf.get().0),)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, sealed: &[u8]) -> PyResult<Self> {
        unseal("event", sealed).map(PyEvent)
    }
}
