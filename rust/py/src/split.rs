use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMapping, PyTuple, PyType};
use zipai_core::words::join;
use zipai_core::{Description, Field, Payment, Split, Worth};

use crate::convert::{Any, RulesError, Tuple, repr_of, short_repr, text};
use crate::description::description_from;
use crate::meld::{PyMeld, meld_tuple};
use crate::pickle::{Reduced, seal, unseal};
use crate::view_json::{Json, loads};

/// A complete Paohuzi hand, divided into its groups. `game.best_hand` returns one.
///
/// Splits with the same groups are equal.
#[pyclass(frozen, immutable_type, eq, hash, name = "Split", module = "zipai")]
pub struct PySplit {
    pub split: Split,
    pub worth: Option<Worth>,
}

impl PartialEq for PySplit {
    fn eq(&self, other: &Self) -> bool {
        self.split == other.split
    }
}

impl Hash for PySplit {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.split.hash(hasher);
    }
}

impl PySplit {
    /// `None` for a field that holds no payment.
    pub fn winning_hand(field: Field) -> Option<PySplit> {
        let Field::Payment(payment) = field else { return None };
        Some(PySplit::of(&payment))
    }

    fn of(payment: &Payment) -> PySplit {
        PySplit { split: payment.hand.clone(), worth: Some(payment.worth.clone()) }
    }
}

/// A `zipai.Payment`, or `None` for a field that holds no payment.
pub fn payment_into(py: Python<'_>, field: Field) -> PyResult<Any<'_>> {
    let Field::Payment(payment) = field else { return Ok(py.None().into_bound(py)) };
    let fields = loads(py, |out| serde_json::Value::from(payment.without_hand()).write(out))?;
    py.import("zipai.payments")?.call_method1("_payment", (fields, PySplit::of(&payment)))
}

pub fn facts_from(facts: &Any) -> PyResult<Description> {
    if facts.cast::<PyMapping>().is_err() {
        let given = short_repr(facts);
        return Err(RulesError::new_err(format!(
            "facts must be like {{'self': True}}, not {given}"
        )));
    }
    description_from(facts)
}

/// The text of each group. `groups` holds texts or `Meld`s, or is one text with semicolons.
pub fn groups_from(groups: &Any) -> PyResult<Vec<String>> {
    /// More groups than any deck can make.
    const MOST: usize = 40;
    if let Some(text) = text(groups) {
        let parts = text.split([';', '；']).filter(|part| !part.trim().is_empty());
        return Ok(parts.take(MOST).map(String::from).collect());
    }
    let refuse = |what: &str, value: &Any| {
        RulesError::new_err(format!("{what} like 'kan s4', not {}", short_repr(value)))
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
        meld_tuple(py, self.split.melds.clone())
    }

    /// The sum of the points of the groups.
    #[getter]
    fn points(&self) -> i32 {
        self.split.points
    }

    /// What a win with this hand is worth. `None` if it has too few points to win.
    #[getter]
    fn value(&self) -> Option<u32> {
        self.worth.as_ref().map(|worth| worth.value)
    }

    /// The rows of the game's bonuses that count towards `value`.
    #[getter]
    fn bonuses<'py>(&self, py: Python<'py>) -> PyResult<Tuple<'py>> {
        let class = py.import("zipai.payments")?.getattr("Bonus")?;
        let bonuses = self.worth.iter().flat_map(|worth| &worth.bonuses).map(|bonus| {
            class.call1((&bonus.fact, bonus.count, &bonus.effect, bonus.number, &bonus.row))
        });
        PyTuple::new(py, bonuses.collect::<PyResult<Vec<_>>>()?)
    }

    fn __str__(&self) -> String {
        join(&self.split.melds, " ")
    }

    fn __repr__(slf: &Bound<Self>) -> PyResult<String> {
        repr_of(slf, &["melds", "points"])
    }

    fn __reduce__<'py>(
        slf: &Bound<'py, Self>,
    ) -> Reduced<'py, (Bound<'py, PyBytes>, Bound<'py, PyBytes>)> {
        let (py, PySplit { split, worth }) = (slf.py(), slf.get());
        let sealed = (seal(py, "split", split), seal(py, "worth", worth));
        Ok((slf.get_type().getattr("_restore")?, sealed))
    }

    /// The first release stored no worth.
    #[classmethod]
    #[pyo3(signature = (split, worth=None))]
    fn _restore(_class: &Bound<PyType>, split: &[u8], worth: Option<&[u8]>) -> PyResult<Self> {
        let worth = worth.map(|worth| unseal("worth", worth)).transpose()?.flatten();
        Ok(PySplit { split: unseal("split", split)?, worth })
    }
}
