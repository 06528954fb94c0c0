"""An engine and bot arena for Chinese card games.

The names in `__all__` are the public API. `zipai.svg` draws cards and tables, and `zipai.types` has
more types for annotations.

    >>> import zipai
    >>> state = zipai.Game("2-7-10").start(seed=1)
    >>> while not state.over:
    ...     state.apply(state.legal[0])
    >>> sum(state.payoffs)
    1.0
"""

from zipai._core import VERSION as _VERSION
from zipai._core import Action, Card, Event, Game, Meld, Split, State, View, games
from zipai._errors import BotError, CardError, IllegalMove, RecordError, RulesError, ZipaiError

__version__ = _VERSION

__all__ = [
    "About",
    "Action",
    "Bonus",
    "Bot",
    "BotError",
    "BotLike",
    "Card",
    "CardError",
    "Comparison",
    "DealResult",
    "Decision",
    "DecisionBatch",
    "Diff",
    "Difference",
    "DifferenceKind",
    "Event",
    "Fault",
    "Game",
    "GameInfo",
    "Hint",
    "IllegalMove",
    "Ladder",
    "LadderRow",
    "LoadedBot",
    "Meld",
    "Out",
    "Payment",
    "RatedMove",
    "RecordError",
    "Result",
    "Room",
    "RulesError",
    "Run",
    "RunSlice",
    "Split",
    "Standing",
    "State",
    "Tuning",
    "View",
    "ZipaiError",
    "about",
    "compare",
    "describe",
    "diff",
    "games",
    "hint",
    "league",
    "load_bot",
    "open_run",
    "play",
    "review",
    "tournament",
    "tune",
]

# These load on first use, to keep `import zipai` quick. Importing `typing` would double its time.
_LAZY = {
    "about": "zipai.descriptions",
    "About": "zipai.descriptions",
    "describe": "zipai.text.describe",
    "hint": "zipai.advice",
    "review": "zipai.advice",
    "Hint": "zipai.advice",
    "Out": "zipai.advice",
    "RatedMove": "zipai.advice",
    "Decision": "zipai.advice",
    "Bonus": "zipai.payments",
    "Payment": "zipai.payments",
    "DealResult": "zipai.payments",
    "Room": "zipai.rooms.room",
    "Bot": "zipai.bots.base",
    "BotLike": "zipai.bots.factory",
    "LoadedBot": "zipai.bots.load_bot",
    "load_bot": "zipai.bots.load_bot",
    "play": "zipai.arena.play",
    "tournament": "zipai.arena.tournament",
    "compare": "zipai.arena.compare",
    "Comparison": "zipai.arena.compare",
    "diff": "zipai.arena.diff",
    "Diff": "zipai.arena.diff",
    "Difference": "zipai.arena.diff",
    "DifferenceKind": "zipai.arena.diff",
    "tune": "zipai.arena.tune",
    "Tuning": "zipai.arena.tune",
    "league": "zipai.leagues.league",
    "Ladder": "zipai.leagues.ladder",
    "LadderRow": "zipai.rows",
    "open_run": "zipai.arena.runs.run",
    "Run": "zipai.arena.runs.run",
    "GameInfo": "zipai.arena.runs.run",
    "RunSlice": "zipai.arena.runs.slices",
    "DecisionBatch": "zipai.arena.runs.decisions",
    "Fault": "zipai.arena.faults",
    "Result": "zipai.arena.result",
    "Standing": "zipai.rows",
}

_MODULES = ("svg", "types")

# Without the annotation, Jedi takes the first branch for dead code and completes none of its names.
TYPE_CHECKING: bool = False
if TYPE_CHECKING:
    from zipai import svg as svg
    from zipai import types as types
    from zipai.advice import Decision, Hint, Out, RatedMove, hint, review
    from zipai.arena.compare import Comparison, compare
    from zipai.arena.diff import Diff, Difference, DifferenceKind, diff
    from zipai.arena.faults import Fault
    from zipai.arena.play import play
    from zipai.arena.result import Result
    from zipai.arena.runs.decisions import DecisionBatch
    from zipai.arena.runs.run import GameInfo, Run, open_run
    from zipai.arena.runs.slices import RunSlice
    from zipai.arena.tournament import tournament
    from zipai.arena.tune import Tuning, tune
    from zipai.bots.base import Bot
    from zipai.bots.factory import BotLike
    from zipai.bots.load_bot import LoadedBot, load_bot
    from zipai.descriptions import About, about
    from zipai.leagues.ladder import Ladder
    from zipai.leagues.league import league
    from zipai.payments import Bonus, DealResult, Payment
    from zipai.rooms.room import Room
    from zipai.rows import LadderRow, Standing
    from zipai.text.describe import describe
else:

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return __import__(f"zipai.{name}", fromlist=["__all__"])
        if name not in _LAZY:
            raise AttributeError(f"module 'zipai' has no attribute {name!r}")
        globals()[name] = getattr(__import__(_LAZY[name], fromlist=[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__", *_MODULES]
