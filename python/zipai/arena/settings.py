"""The limits and defaults of a run's settings."""

import math
import os
from numbers import Real

from zipai import _core
from zipai._errors import RulesError

MAX_GAMES = 10**9
MAX_WORKERS = 256
DEFAULT_MOVE_TIME = 10


def check_workers(workers: int | None) -> int | None:
    return None if workers is None else _core.check_number("workers", workers, 0, MAX_WORKERS)


def check_seconds(name: str, seconds: float) -> float:
    is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
    if not is_number or not 0 < seconds < math.inf:
        shown = _core.describe(seconds)
        raise RulesError(f"{name} must be a positive, finite number of seconds, not {shown}")
    return float(min(seconds, 10**9))


def check_flag(name: str, flag: object) -> bool:
    if not isinstance(flag, bool):
        raise RulesError(f"{name} must be True or False, not {_core.describe(flag)}")
    return flag


def check_path(name: str, path: object) -> str:
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or not text or "\0" in text:
        raise RulesError(f"{name} must be a file's path, not {_core.describe(path)}")
    return os.path.expanduser(text)


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_WORKERS)
