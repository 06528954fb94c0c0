//! Python bots that are asked about many games.

use pyo3::prelude::*;
use zipai_arena::{BatchGuests, Manner, Question};
use zipai_bots::Playable;
use zipai_core::{Action, Attempt, Reason};

use super::{PythonGuests, Seated, refusal};
use crate::action::{Actions, PyAction};
use crate::convert::{Any, raise, short_repr, text};
use crate::game::PyGame;
use crate::view::PyView;

/// What `choose_batch` returned for so many views.
fn read_answers(actions: &Actions, answers: &Any, views: usize) -> PyResult<Vec<Action>> {
    let refuse = |error| refusal(answers.py(), error);
    let wrong = |given| refuse(raise(Reason::BadBatch { given }.refuse(Attempt::Other)));
    let Some(items) = answers.try_iter().ok().filter(|_| text(answers).is_none()) else {
        return Err(wrong(short_repr(answers)));
    };
    let items = items.take(views + 1).collect::<PyResult<Vec<_>>>()?;
    match items.len() {
        count if count > views => Err(wrong("more".into())),
        count if count < views => Err(wrong("fewer".into())),
        _ => items.iter().map(|answer| actions.read(answer).map_err(refuse)).collect(),
    }
}

/// The ids in what `choose_batch` returned for so many views.
#[pyfunction]
pub fn answer_ids(game: &PyGame, answers: &Any, views: usize) -> PyResult<Vec<u16>> {
    Ok(read_answers(game.actions, answers, views)?.into_iter().map(|action| action.0).collect())
}

/// The move in what `choose_batch` returned for just this view.
#[pyfunction]
pub fn only_answer(view: &PyView, answers: &Any) -> PyResult<&'static Py<PyAction>> {
    let actions = view.game.get().actions;
    Ok(actions.get(read_answers(actions, answers, 1)?[0]))
}

impl<G: Playable> BatchGuests<G> for PythonGuests<'_> {
    fn manner(&self, guest: usize) -> Manner {
        match self.seated[guest].iter().flatten().next() {
            Some(Seated { choose_batch: Some(_), .. }) => Manner::Batches,
            Some(Seated { choose_among: Some(_), .. }) => Manner::Interleaves,
            _ => Manner::Follows,
        }
    }

    fn ask(&mut self, guest: usize, questions: &[Question<G>]) -> PyResult<Vec<Action>> {
        let (Question { number, seed, state }, actions) = (&questions[0], self.game.get().actions);
        let (seat, history) = (state.progress().player, state.history());
        let view = |asked: &Question<G>| self.view(asked.state, asked.state.progress().player);
        let Seated { choose_batch, choose_among, .. } = self.at(guest, seat);
        self.marker().inspect(|marker| marker.begin(*number));
        self.deciding((guest, seat), history, || match (choose_batch, choose_among) {
            (Some(choose_batch), _) => {
                // No other batch starts with this decision.
                let seed = seed + history.len() as u64;
                let views: Vec<_> = questions.iter().map(view).collect();
                read_answers(actions, &choose_batch.call1((seed, views))?, questions.len())
            }
            (None, choose) => {
                let choose = choose.as_ref().expect("a guest that interleaves");
                let answer = choose.call1((number, seed, view(&questions[0])))?;
                Ok(vec![actions.read(&answer).map_err(|error| refusal(answer.py(), error))?])
            }
        })
    }

    fn contain(&self, error: PyErr) -> PyResult<PyErr> {
        let Some(watch) = &self.watch else { return Err(error) };
        watch.contain.call1((error.clone_ref(self.game.py()).into_value(self.game.py()),))?;
        Ok(error)
    }

    fn retrying(&mut self, first: &Question<G>, error: PyErr) -> PyResult<()> {
        let Some(watch) = &self.watch else { return Err(error) };
        let seat = first.state.progress().player.index();
        watch.on_retry.call1((first.number, seat, error.into_value(self.game.py()))).map(drop)
    }
}
