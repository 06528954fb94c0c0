use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple, PyType};
use zipai_core::Meld;

use crate::card::card_tuple;
use crate::convert::{Tuple, repr_of};
use crate::pickle::{Reduced, seal, unseal};

pub const ATTRIBUTES: &[&str] = &["kind", "cards", "faces", "size", "face_down", "points"];

/// A capture, set or pair.
///
/// If it is hidden from the viewer, all attributes except `size` and `face_down` are `None`.
///
///     >>> (meld,) = zipai.Game("2-7-10").sets("s2 s7 s10")
///     >>> meld.kind, meld.size
///     ('2-7-10', 3)
#[pyclass(frozen, immutable_type, eq, hash, name = "Meld", module = "zipai")]
#[derive(PartialEq, Eq, Hash)]
pub struct PyMeld(pub Meld);

pub fn meld_tuple(py: Python<'_>, melds: Vec<Meld>) -> PyResult<Tuple<'_>> {
    PyTuple::new(py, melds.into_iter().map(PyMeld))
}

#[pymethods]
impl PyMeld {
    /// What sort of meld it is.
    ///
    /// Chinese Ten has `capture`. 2-7-10 has `dui`, `kai`, `2-7-10` and `chi`. Zhen Pai has
    /// `pure` and `mixed`. Paohuzi has `peng`, `kan`, `wei`, `pao`, `ti`, `chi` and `pair`.
    #[getter]
    fn kind(&self) -> Option<&'static str> {
        self.0.set().map(|set| set.kind.name())
    }

    /// The physical cards.
    #[getter]
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Option<Tuple<'py>>> {
        self.0.set().map(|set| card_tuple(py, &set.group.cards())).transpose()
    }

    /// What each of `cards` stands for. It differs only for the wild card.
    #[getter]
    fn faces<'py>(&self, py: Python<'py>) -> PyResult<Option<Tuple<'py>>> {
        self.0.set().map(|set| card_tuple(py, set.group.faces())).transpose()
    }

    /// How many cards it holds.
    #[getter]
    fn size(&self) -> usize {
        self.0.size()
    }

    /// Whether it was laid face down. This stays true after it is shown at the end.
    #[getter]
    fn face_down(&self) -> bool {
        self.0.face_down()
    }

    /// What it adds to its owner's score; in Paohuzi, to the points of the hand.
    #[getter]
    fn points(&self) -> Option<i32> {
        self.0.set().map(|set| set.points)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        repr_of(slf, ATTRIBUTES)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (Bound<'py, PyBytes>,)> {
        Ok((slf.get_type().getattr("_restore")?, (seal(slf.py(), "meld", &slf.get().0),)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, sealed: &[u8]) -> PyResult<Self> {
        unseal("meld", sealed).map(PyMeld)
    }
}
