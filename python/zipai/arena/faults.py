"""Faults, and what a bot's author is told of them."""

from dataclasses import dataclass, field

from zipai._core import View
from zipai._errors import CardError, IllegalMove
from zipai.bots.errors import BotFault
from zipai.bots.tracebacks import own_traceback, summary
from zipai.text.escaping import encodable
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
    #: `error`, `illegal`, `timeout`, `crash` or `memory`.
    kind: FaultKind
    message: str
    #: The bot's traceback and its view. The first fault of each bot and kind always has them.
    details: str | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return f"bot {self.bot!r} forfeited game {self.game} in seat {self.seat}: {self.message}"


@dataclass(frozen=True)
class Notice:
    """Something that went wrong, but that cost no bot a game."""

    #: The game at or before which it happened.
    game: int
    #: A bot and a subject. Only the first notice of each topic is shown.
    topic: tuple[str, str]
    text: str
    #: The bot's failure, if it should end a strict run.
    fault: Fault | None = None


def is_interruption(error: BaseException) -> bool:
    """Ctrl-C, or `quit` in a debugger."""
    return isinstance(error, KeyboardInterrupt) or type(error).__name__ == "BdbQuit"


def classify(error: BaseException) -> tuple[FaultKind, str]:
    """The kind of fault, and a line about it."""
    if isinstance(error, BotFault):
        kind, message = error.kind, str(error)
    elif isinstance(error, IllegalMove | CardError) and hasattr(error, "_refuses_answer"):
        # The engine marks its refusal of an answer. The bot's own code may raise these too.
        kind, message = "illegal", str(error)
    else:
        kind, message = "error", summary(error)
    message = encodable(message.partition("\n")[0])
    return kind, message if len(message) <= _MAX_MESSAGE else f"{message[:_MAX_MESSAGE]}..."


def traceback_of(error: BaseException) -> str:
    return shortened(error.traceback if isinstance(error, BotFault) else own_traceback(error))


def shortened(traceback: str) -> str:
    """Without its middle, if it is very long, and fit to be stored as UTF-8."""
    traceback = encodable(traceback)
    if len(traceback) <= _MAX_TRACEBACK:
        return traceback
    return f"{traceback[: _MAX_TRACEBACK // 2]}\n...\n{traceback[-_MAX_TRACEBACK // 2 :]}"


def details_of(error: BaseException, view: View) -> str:
    return with_view(traceback_of(error), view)


def with_view(traceback: str, view: View) -> str:
    return encodable(f"{traceback}\n\nIts view:\n{view}".lstrip())
