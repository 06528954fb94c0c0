"""What is to be played, and a played piece of it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from zipai._core import Boards, Game
from zipai._forks import cached_property
from zipai.arena.faults import Fault, Notice
from zipai.arena.settings import Settings
from zipai.arena.timings import Timing

if TYPE_CHECKING:
    from zipai.bots.sandbox import Sandbox


@dataclass(frozen=True)
class Shard:
    """The games of a range of boards, in the bytes that `docs/reference/formats.md` describes."""

    first: int
    #: 0 only if a strict run stopped at a fault on the first board.
    boards: int
    outcomes: bytes = b""
    moves: bytes | None = None
    #: In a strict run, the last may be on the board after these.
    faults: tuple[Fault, ...] = ()
    #: How long it took to play.
    seconds: float = 0.0
    #: Whether this run is played in batches, and so is best asked for in whole blocks.
    batched: bool = False
    #: Whether each plugin entry had its own process by the end.
    isolated: bool = False
    notices: tuple[Notice, ...] = ()
    timings: Mapping[str, Timing] = field(default_factory=dict)
    #: By plugin entry: the first game that ended with no fault after it was asked to move. `None`
    #: if the shard comes from a file, which does not keep this.
    played_through: Mapping[str, int] | None = None
    #: From a cluster, for `--logs`: what each entry has printed.
    output: tuple[tuple[str, bytes], ...] = ()
    #: Each board's totals with luck removed, from `Luck.adjust`. Files do not keep them.
    adjusted: bytes | None = None

    @property
    def end(self) -> int:
        return self.first + self.boards


def chosen_hash_seed() -> str | None:
    """The user's `PYTHONHASHSEED`, if it is a number."""
    seed = os.environ.get("PYTHONHASHSEED", "")
    return str(int(seed)) if seed.isascii() and seed.isdigit() and len(seed) < 11 else None


@dataclass(frozen=True)
class Job:
    """All that a worker needs to know of a run, except the bots' code."""

    game: Game
    seed: int
    names: tuple[str, ...]
    keep_moves: bool = False
    settings: Settings = field(default_factory=Settings)
    #: The bots' `PYTHONHASHSEED`, which decides the order of their sets.
    hash_seed: str = field(default_factory=lambda: chosen_hash_seed() or "0")
    #: Whether the first release began this run. Then a forfeit leaves the scores as they stood.
    is_first_release: bool = False
    #: The bot files and modules whose import has started this run, if any has.
    importing: tuple[str, ...] = ()
    #: Set by the runner under `settings.sandbox`, once it has tried the sandbox out.
    sandbox: "Sandbox | None" = None

    @cached_property
    def boards(self) -> Boards:
        fresh_deals = self.settings.deals == "fresh"
        flags = fresh_deals, self.is_first_release, self.champion is not None
        return Boards(self.game, len(self.names), self.seed, *flags)

    @property
    def champion(self) -> str | None:
        """The name of the bot that each of the others plays alone against, if there is one."""
        return None if self.settings.against is None else self.names[-1]

    @property
    def listed(self) -> tuple[str, ...]:
        """The names of the bots that get a row in the results: all but a champion."""
        return self.names if self.champion is None else self.names[:-1]

    def bot_at(self, game: int, seat: int) -> int:
        return self.boards.seating(game)[seat]

    def name_at(self, game: int, seat: int) -> str:
        return self.names[self.bot_at(game, seat)]

    def __getstate__(self) -> dict[str, object]:
        state = vars(self) | {
            "settings": replace(self.settings, executor=None, against=self.champion)
        }
        state.pop("boards", None)
        return state
