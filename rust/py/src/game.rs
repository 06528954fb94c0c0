use std::hash::{Hash, Hasher};

use once_cell::race::OnceBox;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};
use zipai_core::{Card, MAX_DECKS, Meld, Result, Rules, check_cards};

use crate::action::{Actions, PyAction};
use crate::card::cards_from;
use crate::convert::{
    Any, RulesError, Tuple, describe, option_from, option_into, pick_seed, raise, text,
};
use crate::description::description_from;
use crate::erased::AnyGame;
use crate::meld::meld_tuple;
use crate::pickle::Reduced;
use crate::registry;
use crate::split::{PySplit, groups_from};
use crate::state::PyState;
use crate::view::PyView;

/// A game with its options: `Game("2-7-10", target=21)`.
#[pyclass(frozen, immutable_type, eq, hash, name = "Game", module = "zipai")]
pub struct PyGame {
    pub inner: Box<dyn AnyGame>,
    pub rules: Rules,
    pub actions: &'static Actions,
    frozen_rules: OnceBox<Py<PyAny>>,
}

impl PartialEq for PyGame {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), &self.rules) == (other.name(), &other.rules)
    }
}

impl Hash for PyGame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.name(), &self.rules).hash(hasher);
    }
}

impl PyGame {
    /// Text that differs between any two games that do.
    pub fn identity(&self) -> String {
        format!("{} {:?}", self.name(), self.rules)
    }

    pub fn wrap(py: Python, created: Result<(Box<dyn AnyGame>, Rules)>) -> PyResult<PyGame> {
        let (inner, rules) = created.map_err(raise)?;
        let actions = Actions::interned(py, &*inner)?;
        Ok(PyGame { inner, rules, actions, frozen_rules: OnceBox::new() })
    }
}

pub fn rules_dict<'py>(py: Python<'py>, rules: &Rules) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (name, value) in rules {
        dict.set_item(name, option_into(py, value)?)?;
    }
    Ok(dict)
}

/// The options that differ from their defaults.
#[pyfunction]
pub fn changed_rules<'py>(py: Python<'py>, game: &PyGame) -> PyResult<Bound<'py, PyDict>> {
    let mut changed = Rules::new();
    // A default can depend on an earlier option, so each is judged given those before it.
    for (index, rule) in game.rules.iter().enumerate() {
        if registry::create(game.name(), &changed).map_err(raise)?.1[index] != *rule {
            changed.push(rule.clone());
        }
    }
    rules_dict(py, &changed)
}

#[pyfunction]
pub fn about<'py>(game: &Bound<'py, PyGame>) -> PyResult<Bound<'py, PyDict>> {
    let (about, dict) = (game.get().inner.about(), PyDict::new(game.py()));
    dict.set_item("title", about.title)?;
    dict.set_item("players", (about.players.start(), about.players.end()))?;
    dict.set_item("summary", about.summary)?;
    dict.set_item("rules_page", about.rules_page)?;
    Ok(dict)
}

fn decks_from(decks: &Any) -> PyResult<Vec<Vec<Card>>> {
    let not_decks = || {
        RulesError::new_err("decks must be a list of whole decks; for just one, write decks=[deck]")
    };
    if decks.is_instance_of::<PyString>() {
        return Err(not_decks());
    }
    let decks = decks.try_iter().map_err(|_| not_decks())?.take(MAX_DECKS + 1).map(|deck| {
        let deck = deck?;
        if deck.try_iter().is_err() { Err(not_decks()) } else { cards_from(&deck) }
    });
    let decks = decks.collect::<PyResult<Vec<_>>>()?;
    if decks.len() > 1 && decks.iter().all(|deck| deck.len() == 1) {
        return Err(not_decks());
    }
    Ok(decks)
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (name, **rules))]
    fn new(name: &Any, rules: Option<&Bound<PyDict>>) -> PyResult<PyGame> {
        let py = name.py();
        let name = text(name).ok_or_else(|| {
            RulesError::new_err(format!("a game's name must be text, not {}", describe(name)))
        })?;
        let option = |(key, value): (Any, Any)| (key.to_string(), option_from(&value));
        let given: Rules = rules.into_iter().flatten().map(option).collect();
        PyGame::wrap(py, registry::create(&name, &given))
    }

    #[getter]
    pub fn name(&self) -> &'static str {
        self.inner.about().name
    }

    #[getter]
    pub fn players(&self) -> usize {
        self.inner.players()
    }

    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let frozen = || {
            let class = py.import("zipai._frozen")?.getattr("FrozenRules")?;
            class.call1((rules_dict(py, &self.rules)?,)).map(|rules| Box::new(rules.unbind()))
        };
        Ok(self.frozen_rules.get_or_try_init(frozen)?.bind(py).clone())
    }

    #[getter]
    fn actions(&self) -> &Py<PyTuple> {
        &self.actions.tuple
    }

    /// The move with this text, read as people type it, or with this id.
    fn action(&self, text: &Any) -> PyResult<&Py<PyAction>> {
        Ok(self.actions.get(self.actions.read(text)?))
    }

    /// Deals a new game. `decks` stacks the first deals, each a whole deck, top card first.
    #[pyo3(signature = (seed=None, *, decks=None), text_signature = "($self, seed=None, *, decks=())")]
    fn start(slf: &Bound<Self>, seed: Option<&Any>, decks: Option<&Any>) -> PyResult<PyState> {
        let decks = decks.map(decks_from).transpose()?.unwrap_or_default();
        let state = slf.get().inner.start(pick_seed(seed)?, decks).map_err(raise)?;
        Ok(PyState::new(slf.clone().unbind(), state))
    }

    /// A view of a real table, from what you see there, by the names of a view's attributes.
    #[pyo3(signature = (**what_i_see))]
    fn view(slf: &Bound<Self>, what_i_see: Option<&Bound<PyDict>>) -> PyResult<PyView> {
        let given = what_i_see.map(|given| description_from(given)).transpose()?;
        PyView::read(slf.clone().unbind(), &given.unwrap_or_default())
    }

    /// Every capture, set or pair among the cards, valued face up.
    fn sets<'py>(&self, cards: &Any<'py>) -> PyResult<Tuple<'py>> {
        let (py, cards) = (cards.py(), cards_from(cards)?);
        check_cards(&cards, self.inner.deck()).map_err(raise)?;
        meld_tuple(py, self.inner.sets(&cards).into_iter().map(Meld::FaceUp).collect())
    }

    /// Paohuzi: the best complete split of the free cards, with the groups already made, or `None`.
    #[pyo3(signature = (free, groups=None), text_signature = "($self, free, groups=())")]
    fn best_hand(&self, free: &Any, groups: Option<&Any>) -> PyResult<Option<PySplit>> {
        let groups = groups.map(groups_from).transpose()?.unwrap_or_default();
        Ok(self.inner.best_hand(&cards_from(free)?, &groups).map_err(raise)?.map(PySplit))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let argument = |(name, value): (Any, Any)| Ok(format!(", {name}={}", value.repr()?));
        let arguments =
            changed_rules(py, self)?.iter().map(argument).collect::<PyResult<String>>()?;
        Ok(format!("Game('{}'{arguments})", self.name()))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (&'static str, Bound<'py, PyDict>)> {
        let own = slf.get();
        Ok((slf.get_type().getattr("_restore")?, (own.name(), rules_dict(slf.py(), &own.rules)?)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, name: &Any, rules: &Bound<PyDict>) -> PyResult<PyGame> {
        PyGame::new(name, Some(rules))
    }
}
