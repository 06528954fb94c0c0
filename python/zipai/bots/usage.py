"""The memory and processor time of a bot's process, with all that it has started."""

import os
import re
import sys
import time
from contextlib import suppress

from zipai._guard import Processes, family, list_processes

MEGABYTE = 1 << 20
# Listing every process is slow, so all the bots share one list for this long.
_LIST_SECONDS = 0.25
# Memory cannot grow by much in this time, and many games are shorter.
_CHECK_SECONDS = 0.02

_listed: tuple[float, Processes] = (0.0, {})


def _members(leader: int) -> Processes:
    global _listed
    if time.monotonic() - _listed[0] > _LIST_SECONDS or leader not in _listed[1]:
        _listed = time.monotonic(), list_processes()
    processes = _listed[1]
    return {pid: processes[pid] for pid in family(leader, processes)}


def first_inside_sandbox(leader: int) -> int:
    """The oldest of the processes that is not bubblewrap itself."""
    for pid in sorted(_members(leader)):
        with suppress(OSError), open(f"/proc/{pid}/comm", "rb") as name:
            if name.read() != b"bwrap\n":
                return pid
    return leader


def processor_seconds(leader: int) -> float | None:
    """`None` where the system does not tell."""
    if sys.platform != "linux":
        return None
    return sum(ticks for *_, ticks in _members(leader).values()) / os.sysconf("SC_CLK_TCK")


class MemoryWatch:
    def __init__(self, leader: int, megabytes: int) -> None:
        self._leader, self._limit = leader, megabytes * MEGABYTE
        self._checked, self._listed, self._pids = 0.0, 0.0, [leader]

    def is_exceeded(self, *, thoroughly: bool = False) -> bool:
        """Whether the bot holds too much, or one of its processes has at any time."""
        global _listed
        now = time.monotonic()
        if now - self._checked < _CHECK_SECONDS and not thoroughly:
            return False
        if thoroughly:
            _listed = 0.0, {}
        if thoroughly or now - self._listed > _LIST_SECONDS:
            self._listed, self._pids = now, list(_members(self._leader))
        self._checked = time.monotonic()
        if sys.platform != "linux":
            return _resident_by_ps(self._pids) > self._limit
        sizes = [_read_sizes(pid, "status", "VmHWM", "VmRSS") for pid in self._pids]
        if any(peak > self._limit for peak, _ in sizes):
            return True
        if sum(resident for _, resident in sizes) <= self._limit:
            return False
        # Slower, but it counts a page once if forked processes share it.
        return sum(_read_sizes(pid, "smaps_rollup", "Pss")[0] for pid in self._pids) > self._limit


def _read_sizes(pid: int, file: str, *names: str) -> list[int]:
    text = b""
    with suppress(OSError), open(f"/proc/{pid}/{file}", "rb", buffering=0) as opened:
        text = opened.read(4096)
    found = (re.search(rb"\n%s:\s*(\d+) kB" % name.encode(), text) for name in names)
    return [int(size[1]) << 10 if size else 0 for size in found]


def _resident_by_ps(pids: list[int]) -> int:
    with os.popen(f"/bin/ps -o rss= -p {','.join(map(str, pids))}") as listing:
        return sum(map(int, listing.read().split())) << 10
