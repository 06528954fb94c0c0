"""A forfeited game, and what its bot's author is told of it."""

from dataclasses import dataclass, field

from zipai._core import View
from zipai._errors import CardError, IllegalMove
from zipai.bots.pipes import ProgramFault
from zipai.bots.tracebacks import own_traceback, summary
from zipai.types import FaultKind

_MAX_MESSAGE, _MAX_TRACEBACK = 300, 20_000


@dataclass(frozen=True)
class Fault:
    """Why a game was forfeited."""

    __module__ = "zipai"

    #: The game's number, from 0.
    game: int
    bot: str
    seat: int
    #: `error`, `illegal`, `timeout` or `crash`.
    kind: FaultKind
    message: str
    #: The bot's traceback and its view. The first fault of each bot and kind always has them.
    details: str | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return f"bot {self.bot!r} forfeited game {self.game} in seat {self.seat}: {self.message}"


def is_interruption(error: BaseException) -> bool:
    """Ctrl-C, or `quit` in a debugger."""
    return isinstance(error, KeyboardInterrupt) or type(error).__name__ == "BdbQuit"


def classify(error: BaseException) -> tuple[FaultKind, str]:
    """The kind of fault, and a line about it."""
    if isinstance(error, ProgramFault):
        kind, message = error.kind, str(error)
    elif isinstance(error, IllegalMove | CardError) and error.__traceback__ is None:
        # With no frame at all, it is the referee's refusal of the answer.
        kind, message = "illegal", str(error)
    else:
        kind, message = "error", summary(error)
    message = _storable(message.partition("\n")[0])
    return kind, message if len(message) <= _MAX_MESSAGE else f"{message[:_MAX_MESSAGE]}..."


def traceback_of(error: BaseException) -> str:
    """A program has no traceback that Python could show."""
    return "" if isinstance(error, ProgramFault) else own_traceback(error)


def details_of(error: BaseException, view: View) -> str:
    return describe(traceback_of(error), view)


def describe(traceback: str, view: View) -> str:
    if len(traceback) > _MAX_TRACEBACK:
        traceback = f"{traceback[: _MAX_TRACEBACK // 2]}\n...\n{traceback[-_MAX_TRACEBACK // 2 :]}"
    return _storable(f"{traceback}\n\nIts view:\n{view}".lstrip())


def _storable(text: str) -> str:
    """Lone surrogates, as from a file name that is not UTF-8, cannot be encoded."""
    return text.encode(errors="backslashreplace").decode()
