use std::hash::{Hash, Hasher};

use once_cell::race::OnceBox;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};
use zipai_core::{Card, MAX_DECKS, Meld, OptionSpec, Rules, check_cards};

use crate::action::{Actions, PyAction};
use crate::card::cards_from;
use crate::chosen_cards::chosen_cards_from;
use crate::convert::{
    Any, RulesError, Tuple, option_from, option_into, pick_seed, raise, short_repr, text,
};
use crate::description::GivenView;
use crate::erased::AnyGame;
use crate::meld::meld_tuple;
use crate::options::{rules_where, spec_dict};
use crate::pickle::Reduced;
use crate::registry;
use crate::split::{PySplit, facts_from, groups_from};
use crate::state::PyState;
use crate::view::PyView;

/// A game with its options. Games with the same name and options are equal.
///
/// `Game(name, **rules)` raises `RulesError` for a bad name or option.
///
///     >>> game = zipai.Game("2-7-10", target=21)
///     >>> game.players, game.rules["target"], game.rules["wild"]
///     (3, 21, False)
#[pyclass(frozen, immutable_type, eq, hash, name = "Game", module = "zipai")]
pub struct PyGame {
    pub inner: Box<dyn AnyGame>,
    options: Vec<OptionSpec>,
    pub rules: Rules,
    /// The rules without the later options that have their defaults, for records and pickles.
    pub stored_rules: Rules,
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
    /// The name and options as text. Different games have different texts.
    pub fn identity(&self) -> String {
        format!("{} {:?}", self.name(), self.stored_rules)
    }

    pub fn wrap(py: Python, created: registry::Created) -> PyResult<PyGame> {
        let (inner, options) = created.map_err(raise)?;
        let rules = options.iter().map(OptionSpec::rule).collect();
        let stored_rules = rules_where(&options, OptionSpec::is_stored);
        let actions = Actions::interned(py, &*inner)?;
        Ok(PyGame { inner, options, rules, stored_rules, actions, frozen_rules: OnceBox::new() })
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
    rules_dict(py, &rules_where(&game.options, OptionSpec::is_changed))
}

/// Each option's name, meaning, type, allowed values and default.
#[pyfunction]
pub fn describe_options<'py>(py: Python<'py>, game: &PyGame) -> PyResult<Vec<Bound<'py, PyDict>>> {
    game.options.iter().map(|spec| spec_dict(py, spec)).collect()
}

#[pyfunction]
pub fn about<'py>(game: &Bound<'py, PyGame>) -> PyResult<Bound<'py, PyDict>> {
    let (about, dict) = (game.get().inner.about(), PyDict::new(game.py()));
    dict.set_item("title", about.title)?;
    dict.set_item("players", (about.players.start(), about.players.end()))?;
    dict.set_item("summary", about.summary)?;
    dict.set_item("rules_page", about.rules_page)?;
    let chinese = &about.chinese;
    dict.set_item("chinese", (chinese.title, chinese.summary, chinese.rules_page))?;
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
            RulesError::new_err(format!("a game's name must be text, not {}", short_repr(name)))
        })?;
        let option = |(key, value): (Any, Any)| (key.to_string(), option_from(&value));
        let given: Rules = rules.into_iter().flatten().map(option).collect();
        PyGame::wrap(py, registry::create(&name, &given))
    }

    /// The name as `zipai.games()` lists it.
    #[getter]
    pub fn name(&self) -> &'static str {
        self.inner.about().name
    }

    /// The number of seats.
    #[getter]
    pub fn players(&self) -> usize {
        self.inner.players()
    }

    /// What the game is played for: `"score"` in Paohuzi, and `"wins"` in the others.
    #[getter]
    fn objective(&self) -> &'static str {
        if self.inner.plays_for_score() { "score" } else { "wins" }
    }

    /// Every option, with defaults filled in.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let frozen = || {
            let class = py.import("zipai._frozen")?.getattr("FrozenRules")?;
            class.call1((rules_dict(py, &self.rules)?,)).map(|rules| Box::new(rules.unbind()))
        };
        Ok(self.frozen_rules.get_or_try_init(frozen)?.bind(py).clone())
    }

    /// Every move of the game, by id.
    #[getter]
    fn actions(&self) -> &Py<PyTuple> {
        &self.actions.tuple
    }

    /// Finds a move by its id, or by its text as people type it.
    fn action(&self, text: &Any) -> PyResult<&Py<PyAction>> {
        Ok(self.actions.get(self.actions.read(text)?))
    }

    /// Deals a new game from a seed of 0 to 2⁶⁴−1. `None` picks a seed below 2⁵³.
    ///
    /// `decks` sets the order of the cards for the first deals: each is a whole deck, top card
    /// first. Later deals, and the jack that picks the dealer, come from the seed.
    ///
    /// Or choose only some cards of the first deal, and leave the rest to the seed: `hands` by
    /// seat, Chinese Ten's `table`, and the top of the `stock`.
    ///
    ///     >>> game = zipai.Game("chinese-ten")
    ///     >>> game.start(seed=7).hands == game.start(seed=7).hands
    ///     True
    ///     >>> "KH" in game.start(seed=7, hands={0: "KH 5S"}, table="KD").hands[0]
    ///     True
    #[pyo3(
        signature = (seed=None, *, decks=None, hands=None, table=None, stock=None),
        text_signature = "($self, seed=None, *, decks=(), hands=None, table=None, stock=None)"
    )]
    fn start(
        slf: &Bound<Self>,
        seed: Option<&Any>,
        decks: Option<&Any>,
        hands: Option<&Any>,
        table: Option<&Any>,
        stock: Option<&Any>,
    ) -> PyResult<PyState> {
        let (game, seed) = (&slf.get().inner, pick_seed(seed)?);
        let mut decks = decks.map(decks_from).transpose()?.unwrap_or_default();
        if let Some(chosen) = chosen_cards_from(game.players(), hands, table, stock)? {
            if !decks.is_empty() {
                return Err(RulesError::new_err("give decks, or hands, table and stock, not both"));
            }
            decks.push(game.deck_with(&chosen, seed).map_err(raise)?);
        }
        let state = game.start(seed, decks).map_err(raise)?;
        Ok(PyState::new(slf.clone().unbind(), state))
    }

    /// Builds a view from what you see at a real table.
    ///
    /// The keywords are the names of a view's attributes. Raises `RulesError`, with the reason,
    /// if the position is impossible.
    ///
    ///     >>> hand = "s1 s2 s3 s4 s5 s6 s7 s8 s9 b1 b2 b3 b4 b5 b6 b7 b8 b9 s10 s10 b10"
    ///     >>> view = zipai.Game("paohuzi").view(hand=hand, phase="discard")
    ///     >>> "discard b10" in view.legal
    ///     True
    #[pyo3(signature = (**what_i_see))]
    fn view(slf: &Bound<Self>, what_i_see: Option<&Bound<PyDict>>) -> PyResult<PyView> {
        let given = what_i_see.map(|given| GivenView::from_mapping(given)).transpose()?;
        PyView::read(slf.clone().unbind(), &given.unwrap_or_default())
    }

    /// Every capture, set or pair that the cards can make, with its face-up value.
    fn sets<'py>(&self, cards: &Any<'py>) -> PyResult<Tuple<'py>> {
        let (py, cards) = (cards.py(), cards_from(cards)?);
        check_cards(&cards, self.inner.deck()).map_err(raise)?;
        meld_tuple(py, self.inner.sets(&cards).into_iter().map(Meld::FaceUp).collect())
    }

    /// Paohuzi: the complete split with the most points, or `None` if there is no split.
    ///
    /// `free` includes the winning card. `groups` are the groups already made, like `"kan s4"`
    /// and `"chi s1 s2 s3"`. The split's `value` is what it is worth under this game's bonuses.
    /// `facts` gives what the cards do not show, like `{"self": True, "draws": 2}`.
    ///
    ///     >>> free = "s1 s2 s3 s4 s5 s6 s7 s8 s9 b1 b2 b3 b4 b5 b6 b7 b8 b9"
    ///     >>> split = zipai.Game("paohuzi").best_hand(free, ["kan s10"])
    ///     >>> len(split.melds), split.points, split.value
    ///     (7, 12, None)
    ///     >>> game = zipai.Game("paohuzi", min_points=9)
    ///     >>> game.best_hand(free, ["kan s10"], facts={"self": True}).value
    ///     3
    #[pyo3(
        signature = (free, groups=None, *, facts=None),
        text_signature = "($self, free, groups=(), *, facts=None)"
    )]
    fn best_hand(
        &self,
        free: &Any,
        groups: Option<&Any>,
        facts: Option<&Any>,
    ) -> PyResult<Option<PySplit>> {
        let groups = groups.map(groups_from).transpose()?.unwrap_or_default();
        let facts = facts.map(facts_from).transpose()?.unwrap_or_default();
        let best = self.inner.best_hand(&cards_from(free)?, &groups, &facts).map_err(raise)?;
        Ok(best.map(|(split, worth)| PySplit { split, worth }))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let argument = |(name, value): (Any, Any)| Ok(format!(", {name}={}", value.repr()?));
        let arguments =
            changed_rules(py, self)?.iter().map(argument).collect::<PyResult<String>>()?;
        Ok(format!("Game('{}'{arguments})", self.name()))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py, (&'static str, Bound<'py, PyDict>)> {
        let own = slf.get();
        Ok((
            slf.get_type().getattr("_restore")?,
            (own.name(), rules_dict(slf.py(), &own.stored_rules)?),
        ))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, name: &Any, rules: &Bound<PyDict>) -> PyResult<PyGame> {
        PyGame::new(name, Some(rules))
    }
}
