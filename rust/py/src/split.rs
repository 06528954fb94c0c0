use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use zipai_core::Split;
use zipai_core::words::join;

use crate::convert::{Any, RulesError, Tuple, describe, repr_of, text};
use crate::meld::{PyMeld, meld_tuple};
use crate::pickle::{Reduced, seal, unseal};

/// A complete Paohuzi hand, divided into its groups. `game.best_hand` returns one.
#[pyclass(frozen, immutable_type, eq, hash, name = "Split", module = "zipai")]
#[derive(PartialEq, Eq, Hash)]
pub struct PySplit(pub Split);

/// The text of each group. `groups` holds texts or `Meld`s, or is one text with semicolons.
pub fn groups_from(groups: &Any) -> PyResult<Vec<String>> {
    /// More groups than any deck can make.
    const MOST: usize = 40;
    if let Some(text) = text(groups) {
        let parts = text.split([';', '；']).filter(|part| !part.trim().is_empty());
        return Ok(parts.take(MOST).map(String::from).collect());
    }
    let refuse = |what: &str, value: &Any| {
        RulesError::new_err(format!("{what} like 'kan s4', not {}", describe(value)))
    };
    let items = groups.try_iter().map_err(|_| refuse("groups must be a list of texts", groups))?;
    let read = |item: PyResult<Any>| {
        let item = item?;
        let set = item.cast::<PyMeld>().ok().and_then(|meld| meld.get().meld.set().copied());
        let written = set.map(|set| format!("{} {}", set.kind.name(), set.group));
        let written = written.or_else(|| text(&item).map(String::from));
        written.ok_or_else(|| refuse("a group must be a visible Meld or a text", &item))
    };
    items.take(MOST).map(read).collect()
}

#[pymethods]
impl PySplit {
    /// All seven groups: those already made, then those of the free cards. A pair is last.
    #[getter]
    fn melds<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        meld_tuple(py, self.0.melds.clone())
    }

    /// The sum of the points of the groups.
    #[getter]
    fn points(&self) -> i32 {
        self.0.points
    }

    fn __str__(&self) -> String {
        join(&self.0.melds, " ")
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        repr_of(slf, &["melds", "points"])
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (Bound<'py, PyBytes>,)> {
        Ok((slf.get_type().getattr("_restore")?, (seal(slf.py(), "split", &slf.get().0),)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, sealed: &[u8]) -> PyResult<Self> {
        unseal("split", sealed).map(PySplit)
    }
}
