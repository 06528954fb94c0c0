use once_cell::race::OnceBox;
use pyo3::prelude::*;
use pyo3::pyclass::CompareOp;
use pyo3::types::{PyDict, PyInt, PyString, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, PyTypeInfo};
use zipai_core::Card;
use zipai_core::text::{read_card, read_cards};

use crate::convert::{Any, CardError, RulesError, Tuple, raise, short_repr, text};

/// The canonical text of a card or a move. The value equals this text, and has the same hash.
pub struct Label {
    pub text: Py<PyString>,
    pub hash: isize,
}

impl Label {
    pub fn new(py: Python, text: &str) -> PyResult<Label> {
        let text = PyString::intern(py, text);
        Ok(Label { hash: text.hash()?, text: text.unbind() })
    }

    /// Compares with an object of another type. Only `==` and `!=` with a `str` are supported.
    pub fn compare<'py>(&self, other: &Any<'py>, operator: CompareOp) -> PyResult<Any<'py>> {
        let py = other.py();
        if other.is_instance_of::<PyString>() && matches!(operator, CompareOp::Eq | CompareOp::Ne) {
            self.text.bind(py).rich_compare(other, operator)
        } else {
            Ok(py.NotImplemented().into_bound(py))
        }
    }
}

/// A card of either deck. It equals its canonical text, and has the same hash.
///
/// `Card(text)` reads a card as people type it: `"10H"`, `"10♥"`, `"红桃10"`, `"s7"` or `"七"`.
/// French cards sort by rank and then `C D H S`. Zi Pai cards sort as `s1 … b10 w`.
///
///     >>> card = zipai.Card("10♥")
///     >>> card, card.rank, card.suit
///     (Card('10H'), 10, 'H')
///     >>> zipai.Card("七") == "s7"
///     True
#[pyclass(frozen, immutable_type, name = "Card", module = "zipai")]
pub struct PyCard {
    card: Card,
    label: Label,
    // A field that holds a Python object is read by the interpreter itself, as fast as a slot.
    /// 1 to 13, or 0 for the wild card.
    #[pyo3(get)]
    rank: Py<PyInt>,
    /// A French suit (`C D H S`), or `s` (small), `b` (big) or `w` (wild).
    #[pyo3(get)]
    suit: Py<PyString>,
}

/// The Python objects for all cards. Each is made once and shared.
struct Cards {
    /// By `Card::ordinal`.
    objects: Vec<Py<PyCard>>,
    /// For each card, a tuple of it alone.
    singles: Vec<Py<PyTuple>>,
    by_text: Py<PyDict>,
}

impl Cards {
    #[inline]
    fn get(py: Python) -> PyResult<&'static Cards> {
        static CARDS: OnceBox<Cards> = OnceBox::new();
        CARDS.get_or_try_init(|| Cards::make(py).map(Box::new))
    }

    #[cold]
    fn make(py: Python) -> PyResult<Cards> {
        let (mut objects, mut singles, by_text) = (Vec::new(), Vec::new(), PyDict::new(py));
        for card in Card::all() {
            let label = Label::new(py, &card.to_string())?;
            let rank = PyInt::new(py, card.rank()).unbind();
            let suit = PyString::intern(py, &card.suit().to_string()).unbind();
            let object = Py::new(py, PyCard { card, label, rank, suit })?;
            by_text.set_item(&object.get().label.text, &object)?;
            singles.push(PyTuple::new(py, [&object])?.unbind());
            objects.push(object);
        }
        Ok(Cards { objects, singles, by_text: by_text.unbind() })
    }
}

pub fn interned(py: Python<'_>, card: Card) -> PyResult<&'static Py<PyCard>> {
    Ok(&Cards::get(py)?.objects[card.ordinal()])
}

pub fn card_tuple<'py>(py: Python<'py>, cards: &[Card]) -> PyResult<Tuple<'py>> {
    let Cards { objects, singles, .. } = Cards::get(py)?;
    match cards {
        [card] => Ok(singles[card.ordinal()].bind(py).clone()),
        _ => PyTuple::new(py, cards.iter().map(|card| &objects[card.ordinal()])),
    }
}

/// The card that `key` would find in a dict of cards.
#[inline]
pub fn card_equal_to(key: &Any) -> PyResult<Option<Card>> {
    if let Ok(card) = key.cast_exact::<PyCard>() {
        return Ok(Some(card.get().card));
    }
    let found = Cards::get(key.py())?.by_text.bind(key.py()).get_item(key)?;
    found.map(|card| card_from(&card)).transpose()
}

fn card_from(value: &Any) -> PyResult<Card> {
    if let Ok(card) = value.cast_exact::<PyCard>() {
        return Ok(card.get().card);
    }
    let text = text(value).ok_or_else(|| {
        CardError::new_err(format!("a card must be a Card or its text, not {}", short_repr(value)))
    })?;
    read_card(&text).map_err(raise)
}

/// Reads cards given as one text, or as any iterable of cards and texts.
pub fn cards_from(value: &Any) -> PyResult<Vec<Card>> {
    /// Far more than any deck, so a list that is a little too long gets a more exact error later.
    const MOST: usize = 1000;
    if let Some(text) = text(value) {
        return read_cards(&text).map_err(raise);
    }
    let items = value.try_iter().map_err(|_| {
        CardError::new_err(format!("cards must be a list or one text, not {}", short_repr(value)))
    })?;
    let cards = items.take(MOST + 1).map(|item| card_from(&item?)).collect::<PyResult<Vec<_>>>()?;
    if cards.len() > MOST {
        return Err(RulesError::new_err(format!("over {MOST} cards cannot come from one deck")));
    }
    Ok(cards)
}

#[pymethods]
impl PyCard {
    #[new]
    fn new(text: &Any) -> PyResult<Py<PyCard>> {
        Ok(interned(text.py(), card_from(text)?)?.clone_ref(text.py()))
    }

    fn __str__(&self) -> &Py<PyString> {
        &self.label.text
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        slf.py().import("zipai.svg.pictures")?.call_method1("card", (slf,))
    }

    fn __repr__(&self) -> String {
        format!("Card('{}')", self.card)
    }

    fn __format__<'py>(&self, spec: &Any<'py>) -> PyResult<Any<'py>> {
        self.label.text.bind(spec.py()).call_method1("__format__", (spec,))
    }

    fn __hash__(&self) -> isize {
        self.label.hash
    }

    fn __richcmp__<'py>(&self, other: &Any<'py>, operator: CompareOp) -> PyResult<Any<'py>> {
        match other.cast_exact::<PyCard>() {
            Ok(card) => {
                operator.matches(self.card.cmp(&card.get().card)).into_bound_py_any(other.py())
            }
            Err(_) => self.label.compare(other, operator),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (PyCard::type_object(py), (self.card.to_string(),))
    }
}
