//! The mapping behind `view.hand_counts` and `view.unseen_counts`. It is not a dict, because
//! filling one would take longer than most bots spend on a move.

use once_cell::race::OnceBool;
use pyo3::PyTypeInfo;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyMapping, PyType};
use zipai_core::{Card, Counts};

use crate::card::{card_equal_to, interned};
use crate::convert::Any;

/// A read-only mapping from each card of the deck to a number of copies.
#[pyclass(frozen, immutable_type, mapping, name = "CardCounts", module = "zipai._core")]
pub struct PyCounts {
    deck: &'static [Card],
    counts: Counts,
}

impl PyCounts {
    pub fn object<'py>(
        py: Python<'py>,
        deck: &'static [Card],
        counts: Counts,
    ) -> PyResult<Any<'py>> {
        // Not done when the module loads, because that would import `collections.abc`.
        static REGISTERED: OnceBool = OnceBool::new();
        REGISTERED.get_or_try_init(|| PyMapping::register::<PyCounts>(py).map(|()| true))?;
        Ok(Bound::new(py, PyCounts { deck, counts })?.into_any())
    }

    #[inline]
    fn copies(&self, key: &Any) -> PyResult<Option<u8>> {
        // A deck is sorted, and has every card from its first to its last.
        let in_deck = self.deck[0]..=self.deck[self.deck.len() - 1];
        let card = card_equal_to(key)?.filter(|card| in_deck.contains(card));
        Ok(card.map(|card| self.counts.of(card)))
    }

    fn distinct_cards(&self) -> impl Iterator<Item = Card> {
        self.deck.chunk_by(Card::eq).map(|alike| alike[0])
    }
}

#[pymethods]
impl PyCounts {
    fn __getitem__(&self, key: &Any) -> PyResult<u8> {
        self.copies(key)?.ok_or_else(|| PyKeyError::new_err((key.clone().unbind(),)))
    }

    fn __contains__(&self, key: &Any) -> PyResult<bool> {
        Ok(self.copies(key)?.is_some())
    }

    fn __len__(&self) -> usize {
        self.distinct_cards().count()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.copy(py)?.try_iter()
    }

    #[pyo3(signature = (key, default=None, /))]
    fn get<'py>(&self, key: &Any<'py>, default: Option<Any<'py>>) -> PyResult<Option<Any<'py>>> {
        let Some(copies) = self.copies(key)? else { return Ok(default) };
        Ok(Some(copies.into_pyobject(key.py())?.into_any()))
    }

    /// The same counts in a new dict.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        for card in self.distinct_cards() {
            dict.set_item(interned(py, card)?, self.counts.of(card))?;
        }
        Ok(dict)
    }

    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.copy(py)?.call_method0("keys")
    }

    fn values<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.copy(py)?.call_method0("values")
    }

    fn items<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.copy(py)?.call_method0("items")
    }

    fn __eq__(&self, other: &Any) -> PyResult<bool> {
        self.copy(other.py())?.eq(other)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(self.copy(py)?.repr()?.to_string())
    }

    /// A pickle or a copy is a plain dict.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Any<'py>,))> {
        Ok((PyDict::type_object(py), (self.copy(py)?.into_any(),)))
    }
}
