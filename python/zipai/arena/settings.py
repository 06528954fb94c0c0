"""A run's settings as one value, with their defaults and limits."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from numbers import Real
from typing import TYPE_CHECKING, Any, cast, get_args

from zipai import _core
from zipai._errors import RulesError
from zipai.types import Deals, Order

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_GAMES = 10**9
MAX_WORKERS = 256
DEFAULT_MOVE_TIME = 10
DEFAULT_LOAD_TIME = 120
SANDBOX_MEMORY = 1024
MAX_MEMORY = 1 << 24


@dataclass(frozen=True)
class Settings:
    """How a run is played. `tournament` documents each field, as its argument of that name."""

    seed: int | None = None
    workers: int | None = None
    by: Order = "wins"
    out: str | None = None
    moves: bool = True
    move_time: float = DEFAULT_MOVE_TIME
    strict: bool = False
    progress: bool = False
    executor: "Executor | None" = None
    isolate: bool = False
    memory: int | None = None
    load_time: float = DEFAULT_LOAD_TIME
    logs: str | None = None
    timings: bool = False
    #: `None` only until `read` has chosen.
    deals: Deals | None = None
    sandbox: bool = False
    #: The champion as it was given, or in a worker or a file its name. It is a run's last entry.
    against: object = None
    adjust_luck: bool = False

    @property
    def is_in_process(self) -> bool:
        """Whether Python bots run in the calling process, where a debugger can reach them."""
        return self.workers == 0 and self.executor is None and not self.isolate

    @property
    def worker_count(self) -> int:
        """How many threads or processes may play at once. With `workers=0`, the caller is one."""
        return usable_cores() if self.workers is None else max(1, self.workers)

    @classmethod
    def read(cls, arguments: Mapping[str, Any]) -> "Settings":
        """Checks the settings among a function's arguments, and ignores its other arguments."""
        given = {field.name: arguments.get(field.name, field.default) for field in fields(cls)}
        for name, check in _CHECKS.items():
            if given[name] is not None or getattr(cls, name) is not None:
                given[name] = check(name, given[name])
        if given["sandbox"]:
            if given["executor"] is not None:
                raise RulesError("the sandbox is not offered on a cluster")
            given["memory"] = given["memory"] or SANDBOX_MEMORY
        given["deals"] = given["deals"] or ("fresh" if given["sandbox"] else "duplicate")
        if given["adjust_luck"] and given["out"] is not None and not given["moves"]:
            raise RulesError("--adjust-luck needs a run's moves, so it cannot go with --no-moves")
        given["isolate"] |= given["memory"] is not None
        return cls(**given)


def _check_word(refusal: str, word: object, words: tuple[str, ...]) -> str:
    if not isinstance(word, str) or word not in words:
        advice = _core.suggest(word if isinstance(word, str) else "", [*words])
        raise RulesError(f"{refusal} {_core.short_repr(word)}; {advice}")
    return word


def check_order(by: object) -> Order:
    return cast(Order, _check_word("cannot rank by", by, get_args(Order)))


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def check_seconds(name: str, seconds: float) -> float:
    if not is_number(seconds) or not 0 < seconds < math.inf:
        shown = _core.short_repr(seconds)
        raise RulesError(f"{name} must be a positive, finite number of seconds, not {shown}")
    return float(min(seconds, 10**9))


def check_flag(name: str, flag: object) -> bool:
    if not isinstance(flag, bool):
        raise RulesError(f"{name} must be True or False, not {_core.short_repr(flag)}")
    return flag


def check_path(name: str, path: object) -> str:
    text = os.fspath(path) if isinstance(path, os.PathLike) else path
    if not isinstance(text, str) or not text or "\0" in text:
        raise RulesError(f"{name} must be a file's path, not {_core.short_repr(path)}")
    return os.path.expanduser(text)


def usable_cores() -> int:
    return min(_core.cpu_limit(), MAX_WORKERS)


# Each check takes the setting's name and value, and returns the value to use.
_CHECKS: dict[str, Any] = {
    "seed": lambda _, seed: _core.pick_seed(seed),
    "workers": lambda name, workers: _core.check_number(name, workers, 0, MAX_WORKERS),
    "by": lambda _, by: check_order(by),
    "out": check_path,
    "moves": check_flag,
    "move_time": check_seconds,
    "strict": check_flag,
    "isolate": check_flag,
    "memory": lambda name, megabytes: _core.check_number(name, megabytes, 1, MAX_MEMORY),
    "load_time": check_seconds,
    "logs": check_path,
    "timings": check_flag,
    "deals": lambda _, deals: _check_word("deals cannot be", deals, get_args(Deals)),
    "sandbox": check_flag,
    "adjust_luck": check_flag,
}
