"""Uses search to rank the moves of a position, and to review the moves of a game."""

from dataclasses import dataclass, field, replace

from zipai import _core
from zipai._core import Action, Card, Game, State, View
from zipai._errors import IllegalMove, RulesError
from zipai._replay import unforced_moves
from zipai.stats.intervals import estimate
from zipai.text import hints
from zipai.text.catalogue import catalogue
from zipai.types import HintDict, Order, OutDict, RatedMoveDict

HINT_ITERATIONS = 100_000
REVIEW_ITERATIONS = 10_000

# A move is marked if it is one of its seat's costliest moves, and its cost is at least so many
# standard errors and at least the minimum.
_MARKS_A_SEAT = 3
_ERRORS_ABOVE_NOISE = 3
_LEAST_MARKED_COST = {"wins": 0.01, "score": 0.1}


@dataclass(frozen=True)
class Out:
    """A card that would complete a Paohuzi hand. The hand may still have too few points to win.

    Attributes:
        card: The card.
        points: The hand's points if another seat turns the card.
        own_points: The hand's points if this seat turns it. `None` if that forces a wei or a ti
            that leaves the hand incomplete.
        unseen: How many copies of the card this seat has not seen.
        wins: Whether the hand then has enough points to win, if another seat turns the card.
        own_wins: The same if this seat turns it.
    """

    __module__ = "zipai"

    card: Card
    points: int
    own_points: int | None
    unseen: int
    # The first release pickled neither of these.
    wins: bool | None = field(default=None, compare=False)
    own_wins: bool | None = field(default=None, compare=False)


@dataclass(frozen=True)
class RatedMove:
    """A move, and how well it does if every seat then plays as `master` or `expert` does.

    Attributes:
        action: The move.
        win_rate: The chance to win after it.
        win_rate_ci: The 95% interval of `win_rate`.
        mean_score: The mean score at the end of the deal. Only in a game that is played for
            score, or with `by="score"`.
        outs: In Paohuzi, the cards that would complete the hand after this discard or pass.
    """

    __module__ = "zipai"

    action: Action
    win_rate: float
    win_rate_ci: tuple[float, float]
    mean_score: float | None = None
    outs: tuple[Out, ...] | None = None


@dataclass(frozen=True)
class Hint:
    """What `hint` returns.

    Attributes:
        moves: Every legal move, best first.
        outs: In Paohuzi, the cards that would complete the hand: as it is now, or else after the
            best move.
    """

    __module__ = "zipai"

    moves: tuple[RatedMove, ...]
    outs: tuple[Out, ...] | None = None

    def to_dict(self) -> HintDict:
        """The hint in plain JSON types, as `zipai hint --json` prints it."""
        plain: HintDict = {"moves": [_plain_move(move) for move in self.moves]}
        if self.outs is not None:
            plain["outs"] = _plain_outs(self.outs)
        return plain

    def _repr_html_(self) -> str:
        """The moves as a table, for a notebook."""
        from zipai.notebook import table_html

        def cards(outs: tuple[Out, ...] | None) -> str:
            return " ".join(str(out.card) for out in outs or ())

        if not self.moves:
            outs = [(str(out.card), str(out.points), str(out.unseen)) for out in self.outs or ()]
            return table_html(
                "Cards that complete the hand", ("Card", "Points", "Unseen"), outs, ()
            )
        waits = any(move.outs for move in self.moves)
        headers = hints.move_headers(scored=self.moves[0].mean_score is not None)
        rows = [
            hints.move_cells(move.action, move.win_rate, move.win_rate_ci, move.mean_score)
            + [cards(move.outs)] * waits
            for move in self.moves
        ]
        headers += ["Completed by"] * waits
        return table_html("Moves, best first", headers, rows, [hints.rates_note()])


@dataclass(frozen=True)
class Decision:
    """A move that was chosen among several, judged on what its player could see.

    Attributes:
        number: Its index in the state's `history`.
        seat: The seat that made the move.
        action: The move that was made.
        best: The same as `action`, unless another move did better.
        cost: How much lower the win rate or the mean score is after `action` than after `best`.
        marked: Whether it is one of its seat's costliest moves, with a cost that chance cannot
            explain.
    """

    __module__ = "zipai"

    number: int
    seat: int
    action: Action
    best: Action
    cost: float
    marked: bool


def hint(
    view: View, *, iterations: int | None = None, seed: int | None = None, by: Order = "wins"
) -> Hint:
    """Ranks the legal moves, by playing each out with the same guesses of the hidden cards.

    `iterations` is the total number of playouts. The same `seed` gives the same answer.
    `by` is `"wins"` or `"score"`; `game.objective` says which the game is played for.

    The view's seat must be to move, with one exception: for a Paohuzi hand that is one card from
    complete, the hint then has only the outs.

    >>> view = zipai.Game("chinese-ten").start(seed=1).view()
    >>> best = zipai.hint(view, iterations=200, seed=1).moves[0]
    >>> best.action in view.legal, 0 <= best.win_rate <= 1
    (True, True)
    """
    if not isinstance(view, View):
        raise RulesError(f"hint takes a view, as from state.view(), not {_core.short_repr(view)}")
    scored = _is_by_score(by) or view.game.objective == "score"
    budget, seed = _budget(iterations, HINT_ITERATIONS, view.game, scored), _core.pick_seed(seed)
    check_can_advise(view)
    outs = view._outs(None)
    if not view.legal:
        return Hint((), outs)
    moves = []
    for action, wins, scores in _core.rate_moves(view, budget, seed, needs_scores=scored):
        win_rate, interval = estimate(*wins, unit=_core.WIN_UNIT, bounds=(0, 1), tosses=1)
        mean_score = scores[1] / (max(scores[0], 1) * _core.SCORE_UNIT) if scored else None
        moves.append(RatedMove(action, win_rate, interval, mean_score, view._outs(action)))
    moves.sort(key=lambda move: -(move.win_rate if by == "wins" else move.mean_score or 0))
    return Hint(tuple(moves), moves[0].outs if outs is None else outs)


def check_can_advise(view: View, lang: str = "en") -> None:
    """Raises `RulesError` unless the seat is to move, or its hand is one card from complete."""
    try:
        view._check_to_move()
    except IllegalMove as refusal:
        if outs := view._outs(None):
            return
        from zipai.text.describe import describe  # Slow to import.

        message = "advice:no_move" if outs is None else "advice:no_move_or_wait"
        raise RulesError(catalogue(lang)(message, reason=describe(refusal, lang=lang))) from None


def review(
    state: State,
    *,
    seat: int | None = None,
    iterations: int | None = None,
    seed: int | None = None,
    by: Order = "wins",
) -> tuple[Decision, ...]:
    """Judges each move that had an alternative, using only what its player could see.

    `seat` limits the review to one seat. `iterations` is the maximum number of playouts for one
    decision. The same `seed` gives the same answer. `by` is `"wins"` or `"score"`.

    >>> state = zipai.play("zhen-pai", ["random"] * 3, seed=1).at(6)
    >>> {decision.seat for decision in zipai.review(state, seat=0, iterations=50, seed=1)}
    {0}
    """
    if not isinstance(state, State):
        raise RulesError(f"review takes a state, not {_core.short_repr(state)}")
    by_score, decisions = _is_by_score(by), []
    budget = _budget(iterations, REVIEW_ITERATIONS, state.game, by_score)
    seed = _core.pick_seed(seed)
    if seat is not None:
        seat = _core.check_number("seat", seat, 0, state.game.players - 1)
    for number, before, action in unforced_moves(state):
        if seat not in (None, before.player):
            continue
        view = before.view()
        best, lead, error = _core.second_opinion(view, action, budget, seed, number, by_score)
        clear = lead >= max(_LEAST_MARKED_COST[by], _ERRORS_ABOVE_NOISE * error)
        best, cost = (best, lead) if lead > 0 else (action, 0.0)
        decisions.append(Decision(number, view.seat, action, best, cost, marked=clear))
    costliest = _costliest(decisions)
    return tuple(replace(decision, marked=decision in costliest) for decision in decisions)


def _is_by_score(by: object) -> bool:
    if by not in ("wins", "score"):
        raise RulesError(f"by must be 'wins' or 'score', not {_core.short_repr(by)}")
    return by == "score"


def _budget(iterations: int | None, default: int, game: Game, needs_scores: bool) -> int:
    if iterations is None:
        return default // _core.playout_cost(game, needs_scores)
    return _core.check_number("iterations", iterations, 1, _core.MAX_ITERATIONS)


def _plain_move(move: RatedMove) -> RatedMoveDict:
    plain: RatedMoveDict = {
        "action": str(move.action),
        "win_rate": move.win_rate,
        "win_rate_ci": list(move.win_rate_ci),
    }
    if move.mean_score is not None:
        plain["mean_score"] = move.mean_score
    if move.outs is not None:
        plain["outs"] = _plain_outs(move.outs)
    return plain


def _plain_outs(outs: tuple[Out, ...]) -> list[OutDict]:
    return [
        OutDict(card=str(out.card), points=out.points, own_points=out.own_points, unseen=out.unseen)
        for out in outs
    ]


def _costliest(decisions: list[Decision]) -> set[Decision]:
    clear = sorted((one for one in decisions if one.marked), key=lambda one: -one.cost)
    by_seat = ([one for one in clear if one.seat == seat] for seat in {one.seat for one in clear})
    return {one for own in by_seat for one in own[:_MARKS_A_SEAT]}
