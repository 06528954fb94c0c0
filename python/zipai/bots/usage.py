"""The memory and processor time of a bot's process, with all that it has started."""

import os
import re
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from zipai._children import Child
from zipai._guard import Processes, family, list_processes

if sys.platform == "win32":
    from zipai import _win32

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


def processor_seconds(child: Child) -> float | None:
    """`None` where the system does not tell."""
    if sys.platform == "win32":
        return child.job.processor_seconds() or None
    if sys.platform != "linux":
        return None
    members = _members(child.process.pid).values()
    return sum(ticks for *_, ticks in members) / os.sysconf("SC_CLK_TCK")


def refuse_huge_allocations(megabytes: int) -> None:
    """In a bot's own process. A `MemoryWatch` would see such an allocation only as it is filled."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_most_reserved(megabytes),) * 2)


def _most_reserved(megabytes: int) -> int:
    # Libraries and threads reserve much that they never use.
    return (2 * megabytes + 2048) * MEGABYTE


class MemoryWatch:
    def __init__(self, child: Child, megabytes: int) -> None:
        self._child, self._limit = child, megabytes * MEGABYTE
        self._checked, self._listed, self._pids = 0.0, 0.0, [child.process.pid]
        if sys.platform == "win32":
            # Here the parent does what `refuse_huge_allocations` does on Linux.
            child.job.limit_memory(_most_reserved(megabytes))

    def is_exceeded(self, *, thoroughly: bool = False) -> bool:
        """Whether the bot holds too much, or one of its processes has at any time."""
        if time.monotonic() - self._checked < _CHECK_SECONDS and not thoroughly:
            return False
        pids = self._list(thoroughly)
        self._checked = time.monotonic()
        sizes = _resident_sizes(pids)
        if any(peak > self._limit for peak, _ in sizes):
            return True
        if sum(resident for _, resident in sizes) <= self._limit:
            return False
        if sys.platform != "linux":
            return True
        # Slower, but it counts a page once if forked processes share it.
        return sum(_read_sizes(pid, "smaps_rollup", "Pss")[0] for pid in pids) > self._limit

    def _list(self, afresh: bool) -> list[int]:
        global _listed
        if sys.platform == "win32":
            return self._child.job.pids()
        if afresh:
            _listed = 0.0, {}
        if afresh or time.monotonic() - self._listed > _LIST_SECONDS:
            self._listed, self._pids = time.monotonic(), list(_members(self._child.process.pid))
        return self._pids


def _resident_sizes(pids: list[int]) -> Sequence[Sequence[int]]:
    """Each process's peak and present size, in bytes. `ps` tells no peak."""
    if sys.platform == "win32":
        return [_win32.resident_sizes(pid) for pid in pids]
    if sys.platform == "linux":
        return [_read_sizes(pid, "status", "VmHWM", "VmRSS") for pid in pids]
    with os.popen(f"/bin/ps -o rss= -p {','.join(map(str, pids))}") as listing:
        return [(0, int(kilobytes) << 10) for kilobytes in listing.read().split()]


def _read_sizes(pid: int, file: str, *names: str) -> list[int]:
    text = b""
    with suppress(OSError), open(f"/proc/{pid}/{file}", "rb", buffering=0) as opened:
        text = opened.read(4096)
    found = (re.search(rb"\n%s:\s*(\d+) kB" % name.encode(), text) for name in names)
    return [int(size[1]) << 10 if size else 0 for size in found]
