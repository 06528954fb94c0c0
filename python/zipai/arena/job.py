"""What is to be played, and a played piece of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from zipai._core import Boards, Game
from zipai._forks import cached_property
from zipai.arena.faults import Fault
from zipai.arena.settings import Settings

#: A bot that faults in each of its first so many games ends the run.
OPENING_GAMES = 10


@dataclass(frozen=True)
class Shard:
    """The games of a range of boards, in the bytes that `docs/runs.md` describes."""

    first: int
    #: 0 if play stopped at faults that end the run.
    boards: int
    outcomes: bytes = b""
    moves: bytes | None = None
    faults: tuple[Fault, ...] = ()
    #: How long it took to play.
    seconds: float = 0.0
    #: Whether this run is played in batches, and so is best asked for in whole blocks.
    batched: bool = False
    #: Each bot whose failure had some of these games tried again view by view, and the cause.
    retries: tuple[tuple[str, str], ...] = ()

    @property
    def end(self) -> int:
        return self.first + self.boards


@dataclass(frozen=True)
class Job:
    """All that a worker needs to know of a run, except the bots' code."""

    game: Game
    seed: int
    names: tuple[str, ...]
    keep_moves: bool = False
    settings: Settings = field(default_factory=Settings)

    @cached_property
    def boards(self) -> Boards:
        return Boards(self.game, len(self.names), self.seed)

    def bot_at(self, game: int, seat: int) -> int:
        return self.boards.seating(game)[seat]

    def name_at(self, game: int, seat: int) -> str:
        return self.names[self.bot_at(game, seat)]

    def is_opening(self, fault: Fault) -> bool:
        return fault.game in self._opening_games[fault.bot]

    def ends_run(self, faults: Sequence[Fault]) -> bool:
        """Whether the last of these faults leaves no point in playing on."""
        last = faults[-1]
        if self.settings.strict or not self.is_opening(last):
            return self.settings.strict
        forfeited = {fault.game for fault in faults if fault.bot == last.bot}
        return forfeited >= self._opening_games[last.bot]

    @cached_property
    def _opening_games(self) -> dict[str, set[int]]:
        games: list[set[int]] = [set() for _ in self.names]
        for number in count():
            for bot in self.boards.seating(number):
                if len(games[bot]) < OPENING_GAMES:
                    games[bot].add(number)
            if min(map(len, games)) == OPENING_GAMES:
                break
        return dict(zip(self.names, games, strict=True))

    def __reduce__(self) -> tuple[object, ...]:
        settings = replace(self.settings, executor=None)
        return Job, (self.game, self.seed, self.names, self.keep_moves, settings)
