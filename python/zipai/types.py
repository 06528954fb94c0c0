"""Types for annotations: the words that zipai uses, and the shape of each `to_dict()`.

A later release may add a word to a `Literal`, or a key to a `TypedDict`.
"""

from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

from zipai._core import Action, Card

__all__ = [
    "BonusDict",
    "CardsLike",
    "ComparisonDict",
    "Deals",
    "DiffDict",
    "DifferenceDict",
    "DifferenceKindDict",
    "Effect",
    "EventDict",
    "EventKind",
    "Fact",
    "FaultKind",
    "HintDict",
    "LadderDict",
    "LadderRowDict",
    "MeldDict",
    "MeldKind",
    "MoveLike",
    "Order",
    "OutDict",
    "PaymentDict",
    "Phase",
    "RatedMoveDict",
    "ResultDict",
    "StandingDict",
    "Status",
    "Suit",
    "TableName",
    "TimingDict",
    "TuningDict",
    "Verb",
    "Verdict",
    "ViewDict",
]

#: Cards as one text, or as any iterable of cards and texts.
CardsLike: TypeAlias = str | Iterable[Card | str]
#: A move as an `Action`, its id or its text.
MoveLike: TypeAlias = Action | SupportsIndex | str

#: `LadderRow.status`
Status: TypeAlias = Literal["playing", "broken", "retired"]
#: `Card.suit`
Suit: TypeAlias = Literal["C", "D", "H", "S", "s", "b", "w"]
#: `Action.verb`
Verb: TypeAlias = Literal[
    "play", "take", "draw", "claim", "lay", "discard", "pass", "win", "peng", "chi"
]
#: `Meld.kind`
MeldKind: TypeAlias = Literal[
    "capture", "dui", "kai", "2-7-10", "chi", "pure", "mixed",
    "peng", "kan", "wei", "pao", "ti", "pair",
]  # fmt: skip
#: `Event.kind`
EventKind: TypeAlias = Literal[
    Verb, "deal", "turn", "capture", "pair", "show", "deal_end", "wei", "pao", "ti"
]
#: `View.phase`
Phase: TypeAlias = Literal["take", "lay", "discard", "win", "peng", "chi", "bi"]
#: `Bonus.fact`
Fact: TypeAlias = Literal[
    "points", "red", "big", "small", "self", "discard", "heaven", "earth",
    "last", "untouched", "guest", "alike", "lone", "red_group", "draws",
]  # fmt: skip
#: `Bonus.effect`
Effect: TypeAlias = Literal["worth", "plus", "fan", "times", "after", "cap"]
#: `Comparison.verdict`
Verdict: TypeAlias = Literal["better", "worse", "equal", "undecided"]
#: `Fault.kind`
FaultKind: TypeAlias = Literal["error", "illegal", "timeout", "crash", "memory"]
#: The argument `deals`: whether the games of a board have the same decks.
Deals: TypeAlias = Literal["duplicate", "fresh"]
#: The tables of a run: a row for each game and seat, or for each move.
TableName: TypeAlias = Literal["games", "moves"]
#: The argument `by`: what bots are ranked or compared by.
Order: TypeAlias = Literal["wins", "score"]


class MeldDict(TypedDict):
    """A `Meld` inside `View.to_dict()`."""

    kind: MeldKind | None
    cards: list[str] | None
    faces: list[str] | None
    size: int
    face_down: bool
    points: int | None


class EventDict(TypedDict):
    """An `Event` inside `View.to_dict()`."""

    kind: EventKind
    deal: int
    seat: int | None
    cards: list[str] | None
    points: int | None
    meld: int | None


class BonusDict(TypedDict):
    """A `Bonus` inside `Payment.to_dict()`."""

    fact: Fact
    count: int
    effect: Effect
    number: int
    row: str


class PaymentDict(TypedDict):
    """`Payment.to_dict()`."""

    hand: list[MeldDict]
    deal: int
    winner: int
    discarder: int | None
    points: int
    base: int
    bonuses: list[BonusDict]
    value: int
    transfers: list[int]
    facts: dict[Fact, int]
    by_kans: bool
    made: int


# Optional keys have a class of their own, because Python 3.10 has no `NotRequired`.
class _KeysOfSomeGames(TypedDict, total=False):
    dealer: int
    table: list[str]
    captured: list[list[str]]
    pending: str | None
    phase: Phase | None
    melds: list[list[MeldDict]]
    discards: list[list[str]]
    offer: str | None
    drawn: str | None
    offer_from: int | None
    offer_turned: bool
    passed: list[str]
    draws: int
    groups_made: list[int]
    shown: str | None
    discarded: list[list[str]]
    ruled_out: list[list[str]]
    payment: PaymentDict | None


class ViewDict(_KeysOfSomeGames):
    """`View.to_dict()`. It has no keys for the attributes of other games."""

    game: str
    rules: dict[str, Any]
    seat: int | None
    player: int | None
    over: bool
    winners: list[int]
    payoffs: list[float]
    deal: int
    legal: list[str]
    hand: list[str]
    hand_sizes: list[int]
    stock_size: int
    scores: list[int]
    unseen: list[str]
    events: list[EventDict]


class OutDict(TypedDict):
    """An `Out` inside `Hint.to_dict()`."""

    card: str
    points: int
    own_points: int | None
    unseen: int


class _OptionalOuts(TypedDict, total=False):
    outs: list[OutDict]


class _OptionalScore(TypedDict, total=False):
    mean_score: float


class RatedMoveDict(_OptionalScore, _OptionalOuts):
    """A `RatedMove` inside `Hint.to_dict()`. An attribute that is `None` has no key."""

    action: str
    win_rate: float
    win_rate_ci: list[float]


class HintDict(_OptionalOuts):
    """`Hint.to_dict()`. If `outs` is `None`, it has no key."""

    moves: list[RatedMoveDict]


class _Adjusted(TypedDict, total=False):
    adjusted_win_rate: float
    adjusted_win_rate_ci: list[float]
    adjusted_score: float
    adjusted_score_ci: list[float]


class StandingDict(_Adjusted):
    """A `Standing` inside `Result.to_dict()`."""

    bot: str
    games: int
    win_rate: float
    win_rate_ci: list[float]
    mean_score: float
    mean_score_ci: list[float]
    rating: float
    rating_ci: list[float]
    faults: int


class TimingDict(TypedDict):
    """How long one plugin bot took: a value of `Result.timings`."""

    calls: int
    mean_ms: float
    max_ms: float


class _WithTimings(TypedDict, total=False):
    timings: dict[str, TimingDict]


class _OnRequest(_WithTimings, total=False):
    against: str
    against_faults: int


class ResultDict(_OnRequest):
    """`Result.to_dict()`."""

    game: str
    rules: dict[str, Any]
    seed: int
    games: int
    boards: int
    moves: int
    seconds: float
    seat_win_rates: list[float]
    seat_win_rates_ci: list[list[float]]
    draw_rate: float
    standings: list[StandingDict]


class _OnRequestInComparison(_OnRequest, total=False):
    adjust_luck: bool


class ComparisonDict(_OnRequestInComparison):
    """`Comparison.to_dict()`."""

    verdict: Verdict
    difference: float
    difference_ci: list[float]
    games: int
    boards: int
    new: str
    old: str
    faults: list[int]
    game: str
    rules: dict[str, Any]
    seed: int
    by: Order
    margin: float
    alpha: float
    draw_rate: float


class DifferenceDict(TypedDict):
    """A `Difference` inside `Diff.to_dict()`. `record` is its state's `to_json()`, as an object."""

    record: dict[str, Any]
    a: str
    b: str
    gain: float


class DifferenceKindDict(TypedDict):
    """A `DifferenceKind` inside `Diff.to_dict()`."""

    phase: Phase | None
    a: Verb
    b: Verb
    decisions: int
    differences: int
    gain: float
    gain_ci: list[float]


class _OptionalInDiff(_WithTimings, total=False):
    against: str


class DiffDict(_OptionalInDiff):
    """`Diff.to_dict()`."""

    decisions: int
    differences: int
    worst: list[DifferenceDict]
    kinds: list[DifferenceKindDict]
    a: str
    b: str
    faults: list[int]
    games: int
    game: str
    rules: dict[str, Any]
    seed: int
    by: Order


class TuningDict(_WithTimings):
    """`Tuning.to_dict()`."""

    best: dict[str, float]
    spec: str
    gain: float
    gain_ci: list[float]
    bot: str
    against: str
    games: int
    faults: int
    game: str
    rules: dict[str, Any]
    seed: int
    by: Order


class _AdjustedOrNull(TypedDict, total=False):
    adjusted_win_rate: float | None
    adjusted_win_rate_ci: list[float] | None
    adjusted_score: float | None
    adjusted_score_ci: list[float] | None


class LadderRowDict(_AdjustedOrNull):
    """A `LadderRow` inside `Ladder.to_dict()`."""

    bot: str
    version: int
    status: Status
    reason: str | None
    games: int
    rating: float | None
    rating_ci: list[float] | None
    win_rate: float | None
    mean_score: float | None
    faults: int


class LadderDict(_WithTimings):
    """`Ladder.to_dict()`, which `zipai league --json` prints."""

    game: str
    rules: dict[str, Any]
    by: Order
    played: int
    ladder: list[LadderRowDict]
