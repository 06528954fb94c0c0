use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::pyclass::CompareOp;
use pyo3::types::{PyInt, PyString, PyTuple, PyType};
use zipai_core::{Action, ActionSpec, ActionTable, Attempt, Reason};

use crate::card::{Label, card_tuple};
use crate::convert::{Any, Tuple, raise, short_repr, text, whole_number};
use crate::erased::AnyGame;
use crate::interner::word;
use crate::pickle::Reduced;
use crate::registry;

/// A move. It equals its canonical text, and hashes and sorts like that text.
///
/// Get one from `legal`, `game.actions` or `game.action(text)`.
///
///     >>> move = zipai.Game("2-7-10").action("lay 二七十")
///     >>> move, move.verb
///     (Action('lay s2 s7 s10'), 'lay')
#[pyclass(frozen, immutable_type, name = "Action", module = "zipai")]
pub struct PyAction {
    game: &'static str,
    table: &'static ActionTable,
    action: Action,
    /// Its index in `game.actions`: the same under all options and in every release.
    #[pyo3(get)]
    id: Py<PyInt>,
    /// The first word of the move. `zipai.types.Verb` lists them.
    #[pyo3(get)]
    verb: Py<PyString>,
    /// The physical cards. A starred card in the text is the wild card, `w`.
    #[pyo3(get)]
    cards: Py<PyTuple>,
    /// What each of `cards` stands for. It differs only for the wild card.
    #[pyo3(get)]
    faces: Py<PyTuple>,
    /// In 2-7-10, the value of the set. Otherwise 0.
    ///
    /// The set counts as face down for `lay`, and as face up for `claim`. A move with one
    /// card is worth the face-up kai.
    #[pyo3(get)]
    points: Py<PyInt>,
    label: Label,
}

impl PyAction {
    fn new(py: Python, game: &dyn AnyGame, action: Action, points: i32) -> PyResult<Py<Self>> {
        let (game, table) = (game.about().name, game.actions());
        let ActionSpec { verb, group, text } = &table[action];
        let object = PyAction {
            game,
            table,
            action,
            id: PyInt::new(py, action.0).unbind(),
            verb: word(py, verb.name())?,
            cards: card_tuple(py, &group.cards())?.unbind(),
            faces: card_tuple(py, group.faces())?.unbind(),
            points: PyInt::new(py, points).unbind(),
            label: Label::new(py, text)?,
        };
        Py::new(py, object)
    }

    fn spec(&self) -> &'static ActionSpec {
        &self.table[self.action]
    }
}

/// The Python objects for a game's moves. Each is made once and shared.
pub struct Actions {
    table: &'static ActionTable,
    objects: Vec<Py<PyAction>>,
    /// For each move, a tuple of it alone. Many moves are forced.
    singles: Vec<Py<PyTuple>>,
    pub tuple: Py<PyTuple>,
}

impl Actions {
    /// Options can change a move's points. Games with the same name and points share one set.
    pub fn interned(py: Python, game: &dyn AnyGame) -> PyResult<&'static Actions> {
        type Known = HashMap<(&'static str, Vec<i32>), &'static Actions>;
        fn known() -> MutexGuard<'static, Known> {
            static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
            KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
        }
        let table = game.actions();
        let points: Vec<_> = table.ids().map(|action| game.action_points(action)).collect();
        let key = (game.about().name, points);
        if let Some(actions) = known().get(&key) {
            return Ok(actions);
        }
        // The lock is not held here, because making Python objects can switch threads.
        let make = |(action, &points)| PyAction::new(py, game, action, points);
        let objects = table.ids().zip(&key.1).map(make).collect::<PyResult<Vec<_>>>()?;
        let tuple = PyTuple::new(py, &objects)?.unbind();
        let single = |object| PyTuple::new(py, [object]).map(Bound::unbind);
        let singles = objects.iter().map(single).collect::<PyResult<_>>()?;
        let actions = Box::leak(Box::new(Actions { table, objects, singles, tuple }));
        Ok(known().entry(key).or_insert(actions))
    }

    #[inline]
    pub fn get(&self, action: Action) -> &Py<PyAction> {
        &self.objects[usize::from(action.0)]
    }

    #[inline]
    pub fn tuple_of<'py>(
        &self,
        py: Python<'py>,
        mut actions: impl ExactSizeIterator<Item = Action>,
    ) -> PyResult<Tuple<'py>> {
        if actions.len() == 1
            && let Some(only) = actions.next()
        {
            return Ok(self.singles[usize::from(only.0)].bind(py).clone());
        }
        PyTuple::new(py, actions.map(|action| self.get(action)))
    }

    /// Reads a move given as an `Action`, its id or its text.
    #[inline]
    pub fn read(&self, value: &Any) -> PyResult<Action> {
        match value.cast_exact::<PyAction>().map(Bound::get) {
            Ok(own) if std::ptr::eq(own.table, self.table) => Ok(own.action),
            Ok(other_game) => self.table.read(&other_game.spec().text).map_err(raise),
            Err(_) => self.read_plain(value),
        }
    }

    /// The same in a position, whose `legal` moves can supply cards that a text leaves out.
    #[inline]
    pub fn read_among(&self, value: &Any, legal: impl FnOnce() -> Vec<Action>) -> PyResult<Action> {
        if !value.is_exact_instance_of::<PyAction>()
            && let Some(text) = text(value)
        {
            return self.table.read_among(&text, legal).map_err(raise);
        }
        self.read(value)
    }

    pub fn count(&self) -> usize {
        self.objects.len()
    }

    fn read_plain(&self, value: &Any) -> PyResult<Action> {
        if let Some(text) = text(value) {
            return self.table.read(&text).map_err(raise);
        }
        let id = whole_number(value).and_then(|id| u16::try_from(id).ok());
        id.filter(|&id| usize::from(id) < self.objects.len()).map(Action).ok_or_else(|| {
            let (given, last_id) = (short_repr(value), self.objects.len() - 1);
            raise(Reason::NotAMove { given, last_id }.refuse(Attempt::Other))
        })
    }
}

#[pymethods]
impl PyAction {
    fn __str__(&self) -> &Py<PyString> {
        &self.label.text
    }

    fn __repr__(&self) -> String {
        format!("Action('{}')", self.spec().text)
    }

    fn __format__<'py>(&self, spec: &Any<'py>) -> PyResult<Any<'py>> {
        self.label.text.bind(spec.py()).call_method1("__format__", (spec,))
    }

    fn __hash__(&self) -> isize {
        self.label.hash
    }

    fn __richcmp__<'py>(&self, other: &Any<'py>, operator: CompareOp) -> PyResult<Any<'py>> {
        match other.cast_exact::<PyAction>() {
            Ok(action) => {
                let order = self.spec().text.cmp(&action.get().spec().text);
                operator.matches(order).into_bound_py_any(other.py())
            }
            Err(_) => self.label.compare(other, operator),
        }
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (&'static str, &'static str, i32)> {
        let own = slf.get();
        Ok((
            slf.get_type().getattr("_restore")?,
            (own.game, &own.spec().text, own.points.extract(slf.py())?),
        ))
    }

    #[classmethod]
    fn _restore(class: &Bound<PyType>, game: &str, text: &str, points: i32) -> PyResult<Py<Self>> {
        let (game, _) = registry::create(game, &[]).map_err(raise)?;
        let action = game.actions().read(text).map_err(raise)?;
        PyAction::new(class.py(), &*game, action, points)
    }
}
