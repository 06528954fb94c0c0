use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use zipai_core::{Seat, SeenEvent};

use crate::card::card_tuple;
use crate::convert::{Tuple, repr_of};
use crate::pickle::{Reduced, seal, unseal};

pub const ATTRIBUTES: &[&str] = &["kind", "deal", "seat", "cards", "points", "meld"];

/// Something that happened, as one seat saw it. Hidden `cards` and `points` are `None`.
#[pyclass(frozen, immutable_type, eq, hash, name = "Event", module = "zipai")]
#[derive(PartialEq, Eq, Hash)]
pub struct PyEvent(pub SeenEvent);

#[pymethods]
impl PyEvent {
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind.name()
    }

    #[getter]
    fn deal(&self) -> u16 {
        self.0.deal
    }

    #[getter]
    fn seat(&self) -> Option<usize> {
        self.0.seat.map(Seat::index)
    }

    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Option<Tuple<'py>>> {
        self.0.cards.map(|cards| card_tuple(py, &cards)).transpose()
    }

    #[getter]
    fn points(&self) -> Option<i32> {
        self.0.points
    }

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
