"""A tournament's limits, and its number of threads."""

import os

from zipai import _core

MAX_GAMES = 10**9
MAX_WORKERS = 256


def thread_count(workers: int | None) -> int:
    if workers is None:
        return min(_usable_cores(), MAX_WORKERS)
    return max(1, _core.check_number("workers", workers, 0, MAX_WORKERS))


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
