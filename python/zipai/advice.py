"""What search makes of a position, and of the moves of a game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from zipai import _core
from zipai._core import Action, Card, Game, State, View
from zipai._errors import RulesError
from zipai.stats.intervals import estimate

HINT_ITERATIONS = 100_000
REVIEW_ITERATIONS = 10_000

# A move is marked if it is among its seat's costliest, and its cost is neither noise nor trifling.
_MARKS_A_SEAT = 3
_ERRORS_ABOVE_NOISE = 3
_LEAST_MARKED_COST = 0.01


@dataclass(frozen=True)
class Out:
    """A card that would complete a Paohuzi hand, whether or not with enough points."""

    card: Card
    #: The hand's points if another seat turns it.
    points: int
    #: Its points if its own seat does; `None` if the wei or ti would leave it incomplete.
    own_points: int | None
    unseen: int


@dataclass(frozen=True)
class RatedMove:
    """A move, and the chance to win after it if every seat goes on to play as `expert` does."""

    action: Action
    win_rate: float
    win_rate_ci: tuple[float, float]
    #: Only in a game that is played for score.
    mean_score: float | None = None
    #: In Paohuzi, after a discard or a pass.
    outs: tuple[Out, ...] | None = None


@dataclass(frozen=True)
class Hint:
    """Every legal move, best first."""

    moves: tuple[RatedMove, ...]
    #: In Paohuzi, for the hand as it stands, or as the best move leaves it.
    outs: tuple[Out, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The hint in plain JSON types, as `zipai hint --json` prints it."""
        return {
            "moves": [
                {
                    "action": str(move.action),
                    "win_rate": move.win_rate,
                    "win_rate_ci": list(move.win_rate_ci),
                    **({} if move.mean_score is None else {"mean_score": move.mean_score}),
                    **_plain(move.outs),
                }
                for move in self.moves
            ],
            **_plain(self.outs),
        }


@dataclass(frozen=True)
class Decision:
    """A move that was chosen among several, judged on what its player could see."""

    #: Its index in the state's `history`.
    number: int
    seat: int
    action: Action
    #: The same as `action`, unless another move did better.
    best: Action
    #: The win rate that it lost against `best`.
    cost: float
    #: Whether it is among its seat's costliest moves, by more than chance could explain.
    marked: bool


def hint(view: View, *, iterations: int | None = None, seed: int | None = None) -> Hint:
    """Ranks the moves of the seat that is to move, by playing each out in the same sampled worlds.

    `iterations` is the number of playouts in all. The same `seed` gives the same answer. A Paohuzi
    hand that is one card from complete need not be to move: its hint has only the outs.
    """
    if not isinstance(view, View):
        raise RulesError(f"hint takes a view, as from state.view(), not {_core.describe(view)}")
    budget, seed = _budget(iterations, HINT_ITERATIONS, view.game), _core.pick_seed(seed)
    outs = _outs(view, None)
    if reason := view._not_to_move():
        if outs:
            return Hint((), outs)
        if outs is not None:
            reason += ", and no card completes the hand; give a card on offer, or one more in hand"
        raise RulesError(f"there is no move to advise on: {reason}")
    moves = []
    for action, wins, scores in _core.rate_moves(view, budget, seed):
        win_rate, interval = estimate(*wins, unit=_core.WIN_UNIT, bounds=(0, 1), tosses=1)
        mean_score = scores[1] / max(scores[0], 1) if scores else None
        moves.append(RatedMove(action, win_rate, interval, mean_score, _outs(view, action)))
    moves.sort(key=lambda move: -move.win_rate)
    return Hint(tuple(moves), moves[0].outs if outs is None else outs)


def review(
    state: State,
    *,
    seat: int | None = None,
    iterations: int | None = None,
    seed: int | None = None,
) -> tuple[Decision, ...]:
    """Judges each real decision of a game so far, or of one seat, on what its player could see.

    `iterations` is the most playouts for one decision. The same `seed` gives the same answer.
    """
    if not isinstance(state, State):
        raise RulesError(f"review takes a state, not {_core.describe(state)}")
    budget, seed = _budget(iterations, REVIEW_ITERATIONS, state.game), _core.pick_seed(seed)
    if seat is not None:
        seat = _core.check_number("seat", seat, 0, state.game.players - 1)
    decisions = []
    for number, view, action in _choices(state, seat):
        best, lead, error = _core.second_opinion(view, action, budget, seed, number)
        clear = lead >= max(_LEAST_MARKED_COST, _ERRORS_ABOVE_NOISE * error)
        best, cost = (best, lead) if lead > 0 else (action, 0.0)
        decisions.append(Decision(number, view.seat, action, best, cost, marked=clear))
    costliest = _costliest(decisions)
    return tuple(replace(decision, marked=decision in costliest) for decision in decisions)


def _budget(iterations: int | None, default: int, game: Game) -> int:
    if iterations is None:
        return default // _core.playout_cost(game)
    return _core.check_number("iterations", iterations, 1, _core.MAX_ITERATIONS)


def _outs(view: View, after: Action | None) -> tuple[Out, ...] | None:
    found = _core.outs(view, after)
    return None if found is None else tuple(Out(Card(out[0]), *out[1:]) for out in found)


def _plain(outs: tuple[Out, ...] | None) -> dict[str, Any]:
    if outs is None:
        return {}
    return {"outs": [{**vars(out), "card": str(out.card)} for out in outs]}


def _choices(state: State, seat: int | None) -> Iterator[tuple[int, View, Action]]:
    replayed = state.at(0)
    for number, action in enumerate(state.history):
        if len(replayed.legal) > 1 and seat in (None, replayed.player):
            yield number, replayed.view(), action
        replayed.apply(action)


def _costliest(decisions: list[Decision]) -> set[Decision]:
    clear = sorted((one for one in decisions if one.marked), key=lambda one: -one.cost)
    by_seat = ([one for one in clear if one.seat == seat] for seat in {one.seat for one in clear})
    return {one for own in by_seat for one in own[:_MARKS_A_SEAT]}
