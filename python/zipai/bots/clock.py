"""Measures only the time in which a bot could run."""

import sys
import time
from contextlib import suppress

from zipai.bots.relay import Relay

# A call that prints more than this gets no time back, so that an endless loop of prints ends.
_MOST_EXCUSED_OUTPUT = 1 << 20
# A bot can keep the processors busy itself, so only this many limits of waiting are excused.
_MOST_EXCUSED_LIMITS = 3
# On Windows no wait is shorter than a step of the system's timer.
_SHORTEST_TICK = 0.016 if sys.platform == "win32" else 0.002


def tick_for(limit: float | None) -> float:
    """How often to look at a clock with this limit, in seconds."""
    return 0.02 if limit is None else min(max(limit / 10, _SHORTEST_TICK), 0.02)


class Clock:
    """The clock of one call or one load. Its owner calls `is_up` about once a `tick`."""

    def __init__(self, limit: float, tick: float, pid: int, output: Relay | None) -> None:
        self._limit, self._tick, self._pid, self._output = limit, tick, pid, output
        self._looked, self._queued = time.perf_counter(), _seconds_queued(pid)
        self._printed = output.relayed if output else 0
        self._writing = output.writing if output else None
        self._counted = self._excused = 0.0

    @property
    def spent(self) -> float:
        return self._counted - self._excused

    def is_up(self) -> bool:
        now, queued = time.perf_counter(), _seconds_queued(self._pid)
        # A long gap means that this process was stopped too, as in a pause of the whole run.
        gap = min(now - self._looked, 2 * self._tick)
        if not self._is_output_blocked():
            self._counted += gap
            excused = self._excused + max(0.0, queued - self._queued)
            self._excused = min(excused, self._counted, _MOST_EXCUSED_LIMITS * self._limit)
        self._looked, self._queued = now, queued
        return self.spent > self._limit

    def _is_output_blocked(self) -> bool:
        if self._output is None:
            return False
        earlier, self._writing = self._writing, self._output.writing
        is_same_write = earlier is not None and earlier == self._writing
        return is_same_write and self._output.relayed - self._printed < _MOST_EXCUSED_OUTPUT


def _seconds_queued(pid: int) -> float:
    """How long the process has waited for a free processor. Only Linux tells."""
    if sys.platform != "linux":
        return 0.0
    with suppress(OSError, IndexError, ValueError), open(f"/proc/{pid}/schedstat", "rb") as file:
        return int(file.read().split()[1]) / 1e9
    return 0.0
