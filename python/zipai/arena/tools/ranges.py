"""The ranges of the arguments that `tune` searches, and a bot with values from them."""

import inspect
import json
import math
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from zipai import _core
from zipai._errors import BotError, RulesError
from zipai.arena.settings import is_number
from zipai.bots.base import has_choose
from zipai.bots.entry import Entry, read_entry
from zipai.bots.spec import Spec, read_spec

MAX_ARGUMENTS = 16
_LARGEST = 1e300


@dataclass(frozen=True)
class Range:
    name: str
    low: float
    high: float

    def at(self, share: float) -> float:
        """The value this far along. It is rounded to a thousandth of the range, or finer."""
        low, high = self.low, self.high
        if isinstance(low, int):
            return max(low, min(high, low + int(share * (high - low + 1))))
        decimals = 3 - math.floor(math.log10(high - low))
        return max(low, min(high, round(low + share * (high - low), decimals)))


def read_ranges(ranges: object) -> list[Range]:
    if not isinstance(ranges, Mapping) or not ranges:
        given = _core.short_repr(ranges)
        raise RulesError(f"give the ranges to tune, as in {{'nerve': (0.0, 1.0)}}, not {given}")
    if len(ranges) > MAX_ARGUMENTS:
        raise RulesError(f"too many arguments to tune: the limit is {MAX_ARGUMENTS}")
    return [_read_range(name, bounds) for name, bounds in ranges.items()]


def _read_range(name: object, bounds: Any) -> Range:
    if not isinstance(name, str) or not name.isidentifier():
        raise RulesError(f"{_core.short_repr(name)} is not the name of an argument")
    is_pair = isinstance(bounds, tuple | list) and len(bounds) == 2
    if not is_pair or not all(map(_is_finite_number, bounds)):
        shown = _core.short_repr(bounds)
        raise RulesError(f"the range of {name} must be two finite numbers, not {shown}")
    low, high = map(int if all(isinstance(end, Integral) for end in bounds) else float, bounds)
    if low >= high:
        raise RulesError(f"the range of {name} is empty: {low} is not below {high}")
    return Range(name, low, high)


def _is_finite_number(value: Any) -> bool:
    return is_number(value) and bool(abs(value) < _LARGEST)


def values_at(ranges: Sequence[Range], point: Sequence[float]) -> dict[str, float]:
    return {own.name: own.at(share) for own, share in zip(ranges, point, strict=True)}


def check_takes_arguments(entry: Entry, ranges: Sequence[Range]) -> None:
    """As far as that is known without loading it."""
    bot, refusal = entry.bot, f"cannot tune {entry.name!r}"
    if isinstance(bot, Spec) and bot.command:
        raise BotError(f"{refusal}: a program takes no arguments from its spec")
    if has_choose(bot) and not inspect.isclass(bot):
        raise BotError(f"{refusal}: it is already an instance; give its class instead")
    for end in (0.0, 1.0):
        entry_with(entry, values_at(ranges, [end] * len(ranges)))


def spec_with(entry: Entry, values: Mapping[str, float]) -> str:
    """The bot's spec with these arguments. For a class or a function, it names where that is."""
    if entry.text is None:
        module = str(getattr(entry.bot, "__module__", ""))
        if module == "__main__":
            module = getattr(sys.modules[module], "__file__", module)
        spec = Spec(entry.name, module, getattr(entry.bot, "__qualname__", entry.name))
    else:
        spec = read_spec(entry.text)
    words = [f"{name}={json.dumps(value)}" for name, value in {**spec.arguments, **values}.items()]
    if spec.attribute:
        return ",".join([f"{spec.source}:{spec.attribute}", *words])
    return f"{spec.source}{':' if entry.builtin else ','}{','.join(words)}"


def entry_with(entry: Entry, values: Mapping[str, float]) -> Entry:
    spec = spec_with(entry, values)
    if entry.text is None:
        return replace(entry, name=spec, arguments=dict(values))
    return read_entry(spec)
