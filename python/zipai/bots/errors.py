"""What can go wrong with a bot in another process."""

from zipai._errors import BotError
from zipai.types import FaultKind


class BotFault(BotError):
    """A fault of a bot in another process, with the traceback from there if it has one."""

    def __init__(self, kind: FaultKind, message: str, traceback: str = "") -> None:
        super().__init__(message)
        self.kind, self.traceback = kind, traceback

    def __reduce__(self) -> tuple[object, ...]:
        return BotFault, (self.kind, str(self), self.traceback)


class CannotLoad(BotError):
    """Some entries cannot play at all. This is not a fault in a game."""

    def __init__(self, problems: dict[str, str]) -> None:
        """`problems` has a message for each of those entries, by name."""
        heading = [f"{len(problems)} bots cannot be loaded."] * (len(problems) > 1)
        super().__init__("\n\n".join([*heading, *problems.values()]))
        self.problems = problems

    def __reduce__(self) -> tuple[object, ...]:
        return CannotLoad, (self.problems,)


class SourceChanged(BotError):
    """A bot's files were edited during a run. The run must end, or it would mix two versions."""
