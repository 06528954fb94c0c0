"""How long plugin entries take to decide."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from zipai.types import TimingDict

_Key = TypeVar("_Key")


class Timing(NamedTuple):
    calls: int = 0
    total_nanoseconds: int = 0
    most_nanoseconds: int = 0

    def to_dict(self) -> TimingDict:
        mean = self.total_nanoseconds / (self.calls or 1)
        return {"calls": self.calls, "mean_ms": mean / 1e6, "max_ms": self.most_nanoseconds / 1e6}


def add_timings(totals: dict[_Key, Timing], more: Mapping[_Key, Timing]) -> None:
    for name, (calls, total, most) in more.items():
        old = totals.get(name, Timing())
        totals[name] = Timing(old[0] + calls, old[1] + total, max(old[2], most))


def timings_dict(timings: Mapping[str, Timing]) -> dict[str, TimingDict]:
    return {name: timing.to_dict() for name, timing in timings.items()}
