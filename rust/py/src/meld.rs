use std::hash::{Hash, Hasher};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple, PyType};
use zipai_core::Meld;

use crate::card::card_tuple;
use crate::convert::{Tuple, repr_of};
use crate::interner::{Interner, word};
use crate::pickle::{Reduced, seal, unseal};

/// A capture, set or pair.
///
/// If it is hidden from the viewer, all attributes except `size` and `face_down` are `None`.
///
///     >>> (meld,) = zipai.Game("2-7-10").sets("s2 s7 s10")
///     >>> meld.kind, meld.size
///     ('2-7-10', 3)
#[pyclass(frozen, immutable_type, eq, hash, name = "Meld", module = "zipai")]
pub struct PyMeld {
    pub meld: Meld,
    /// What sort of meld it is.
    ///
    /// Chinese Ten has `capture`. 2-7-10 has `dui`, `kai`, `2-7-10` and `chi`. Zhen Pai has
    /// `pure` and `mixed`. Paohuzi has `peng`, `kan`, `wei`, `pao`, `ti`, `chi` and `pair`.
    #[pyo3(get)]
    kind: Py<PyAny>,
    /// The physical cards.
    #[pyo3(get)]
    cards: Py<PyAny>,
    /// What each of `cards` stands for. It differs only for the wild card.
    #[pyo3(get)]
    faces: Py<PyAny>,
    /// How many cards it holds.
    #[pyo3(get)]
    size: Py<PyAny>,
    /// Whether it was laid face down. This stays true after it is shown at the end.
    #[pyo3(get)]
    face_down: Py<PyAny>,
    /// What it adds to its owner's score; in Paohuzi, to the points of the hand.
    #[pyo3(get)]
    points: Py<PyAny>,
}

impl PartialEq for PyMeld {
    fn eq(&self, other: &Self) -> bool {
        self.meld == other.meld
    }
}

impl Hash for PyMeld {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.meld.hash(hasher);
    }
}

fn new_object(py: Python, meld: Meld) -> PyResult<Py<PyMeld>> {
    let set = meld.set();
    let object = PyMeld {
        meld,
        kind: set.map(|set| word(py, set.kind.name())).transpose()?.into_py_any(py)?,
        cards: set.map(|set| card_tuple(py, &set.group.cards())).transpose()?.into_py_any(py)?,
        faces: set.map(|set| card_tuple(py, set.group.faces())).transpose()?.into_py_any(py)?,
        size: meld.size().into_py_any(py)?,
        face_down: meld.face_down().into_py_any(py)?,
        points: set.map(|set| set.points).into_py_any(py)?,
    };
    Py::new(py, object)
}

pub fn meld_tuple(py: Python<'_>, melds: Vec<Meld>) -> PyResult<Tuple<'_>> {
    static MELDS: Interner<Meld, PyMeld> = Interner::new(7000);
    let objects = melds.iter().map(|meld| MELDS.get(py, meld, || new_object(py, *meld)));
    PyTuple::new(py, objects.collect::<PyResult<Vec<_>>>()?)
}

#[pymethods]
impl PyMeld {
    fn __str__(&self) -> String {
        self.meld.to_string()
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        repr_of(slf, &["kind", "cards", "faces", "size", "face_down", "points"])
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (Bound<'py, PyBytes>,)> {
        Ok((slf.get_type().getattr("_restore")?, (seal(slf.py(), "meld", &slf.get().meld),)))
    }

    #[classmethod]
    fn _restore(class: &Bound<PyType>, sealed: &[u8]) -> PyResult<Py<Self>> {
        new_object(class.py(), unseal("meld", sealed)?)
    }
}
