"""What a league knows of its entries, their versions and their games."""

from dataclasses import dataclass, field
from datetime import date

from zipai.arena.timings import Timing
from zipai.stats.intervals import Estimate
from zipai.types import Status

ANCHOR = "greedy"
ALWAYS_PLAYING = (ANCHOR, "expert")
#: How many faults of each kind are kept with their games, for each entry.
KEPT_FAULTS = 5


@dataclass(frozen=True)
class Figures:
    """A version's results. A replaced version keeps those that it had then."""

    games: int = 0
    faults: int = 0
    win_rate: float | None = None
    mean_score: float | None = None
    rating: float | None = None
    #: Half the width of the rating's 95% interval.
    reach: float | None = None
    timing: Timing = field(default_factory=Timing)
    adjusted_win_rate: Estimate | None = None
    adjusted_score: Estimate | None = None

    @property
    def rating_ci(self) -> tuple[float, float] | None:
        if self.rating is None or self.reach is None:
            return None
        return self.rating - self.reach, self.rating + self.reach


@dataclass
class Version:
    id: int
    #: Counts from 1 within its entry.
    number: int
    digest: str
    #: The day on which it was first read.
    added: date
    #: Why it is broken, if it is.
    reason: str | None = None
    figures: Figures | None = None


@dataclass
class Competitor:
    """An entry or a built-in."""

    name: str
    is_builtin: bool
    #: An entry's file or subfolder, or a built-in's spec.
    source: str = ""
    #: A digest of the sizes and times of its files. While that is the same they are not read.
    stamp: str | None = None
    #: Why its name cannot be used, if it cannot.
    clash: str | None = None
    is_retired: bool = False
    versions: list[Version] = field(default_factory=list)

    @property
    def current(self) -> Version:
        return self.versions[-1]

    @property
    def reason(self) -> str | None:
        return None if self.is_retired else self.clash or self.current.reason

    @property
    def status(self) -> Status:
        return "retired" if self.is_retired else "broken" if self.reason else "playing"


@dataclass(frozen=True)
class KeptGame:
    """A game for an entry's page."""

    version: int
    #: `win`, `loss`, or the kind of the fault by which the entry forfeited it.
    kind: str
    seat: int
    #: Its index in its board, which selects the bots' random numbers.
    seating: int
    #: The name in each seat.
    bots: list[str]
    record: str
    #: The fault's message, and its traceback and view.
    message: str | None = None
    details: str | None = None


def most_kept(kind: str) -> int:
    """How many `KeptGame`s of this kind a version may have."""
    return 1 if kind in ("win", "loss") else KEPT_FAULTS
