"""Entries: bots with their names, checked as far as possible without running their code."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count, islice
from pathlib import Path

from zipai import _core
from zipai._errors import BotError, cannot_load
from zipai.bots.base import has_choose
from zipai.bots.spec import Spec, read_spec

BUILTINS = [name for name, _ in _core.builtin_bots()]
# Those of release 0.1.0. Never add to them.
_FIRST_BUILTINS = ("random", "greedy", "expert", "ismcts")
#: The part of a fingerprint that only a built-in has.
VERSION = "built-in version"


@dataclass(frozen=True)
class Entry:
    name: str
    #: A `Spec`, or else a class, an instance or a function.
    bot: object
    #: The spec as it was typed, if there was one.
    text: str | None = None
    #: For a built-in, its spec in the standard form.
    builtin: str | None = None
    #: The contents of its source files when its run began, by path.
    pinned: Mapping[Path, bytes] | None = None
    #: Why it cannot be loaded, if that is already known.
    problem: str | None = None
    #: For a class or a function, the arguments that a spec would give it.
    arguments: Mapping[str, object] | None = None


def read_entry(bot: object) -> Entry:
    if isinstance(entry := getattr(bot, "_entry", bot), Entry):
        return entry
    if isinstance(bot, os.PathLike):
        bot = os.fspath(bot)
    if not isinstance(bot, str):
        check_is_bot(bot)
        return Entry(str(getattr(bot, "__name__", type(bot).__name__)), bot)
    spec = read_spec(bot)
    if _names_builtin(spec):
        return builtin_entry(spec, bot)
    return Entry(spec.name, _located(spec), bot)


def _read_or_note_problem(bot: object) -> Entry:
    try:
        return read_entry(bot)
    except BotError as error:
        return Entry(
            bot if isinstance(bot, str) else _core.short_repr(bot), None, problem=str(error)
        )


def read_entries(
    bots: Iterable[object], *, champion: object = None, keep_problems: bool = False
) -> list[Entry]:
    """Numbers repeated names: `random`, `random#2`. A champion becomes the last entry.

    With `keep_problems`, a bot that cannot be read gets an entry with a `problem`, and no error.
    """
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise BotError(
            f"bots must be a list, as in ['greedy', 'random'], not {_core.short_repr(bots)}"
        )
    given = list(islice(bots, _core.MAX_BOTS + 1))
    if not given:
        raise BotError("at least one bot is needed")
    given += [] if champion is None else [champion]
    if len(given) > _core.MAX_BOTS:
        counting = "" if champion is None else ", counting the one that they play against"
        raise BotError(f"too many bots: the limit is {_core.MAX_BOTS}{counting}")
    entries = [(_read_or_note_problem if keep_problems else read_entry)(bot) for bot in given]
    taken = {entry.name for entry in entries}
    named: dict[str, Entry] = {}
    for entry in entries:
        name = entry.name
        if name in named:
            name = next(new for n in count(2) if (new := f"{entry.name}#{n}") not in taken)
            taken.add(name)
        named[name] = replace(entry, name=name)
    return list(named.values())


def check_is_bot(bot: object) -> None:
    if not callable(bot) and not has_choose(bot):
        given = _core.short_repr(bot)
        raise BotError(f"{given} is not a bot: give a spec, a zipai.Bot or a function of a view")


def in_version(builtin: str, version: str) -> str | None:
    """The spec of an earlier version of a built-in, if that version can still be played."""
    try:
        return _core.builtin_spec(f"{builtin}{',' if ':' in builtin else ':'}version={version}")
    except BotError:
        return None


def installed_bots() -> dict[str, tuple[str, str | None]]:
    """The module and attribute of each entry point in the group `zipai.bots`."""
    from importlib.metadata import entry_points  # Slow to import.

    return {point.name: (point.module, point.attr) for point in entry_points(group="zipai.bots")}


def _names_builtin(spec: Spec) -> bool:
    """A user's module or entry point keeps its name if a later release adds that built-in."""
    if (name := spec.source.lower()) in _FIRST_BUILTINS:
        return True
    if name not in BUILTINS or spec.attribute:
        return False
    return spec.source not in _installed_names(tuple(sys.path))


@lru_cache(maxsize=1)
def _installed_names(search_path: tuple[str, ...]) -> frozenset[str]:
    """Cached for each `search_path`, because the scan reads every installed package's metadata."""
    return frozenset(installed_bots())


def builtin_entry(spec: Spec, text: str) -> Entry:
    """Rust checks the arguments, and gives the spec its standard form."""
    name = spec.source.lower()
    if spec.attribute:
        raise BotError(f"{text!r} is not a bot: write an argument of {name} as name=value")
    arguments = (f"{ascii(key)[1:-1]}={json.dumps(value)}" for key, value in spec.arguments.items())
    standard = _core.builtin_spec(f"{name}:{','.join(arguments)}" if spec.arguments else name)
    return Entry(spec.name, spec, text, standard)


def _located(spec: Spec) -> Spec:
    """Marks a folder or a zip, and replaces an entry point's name with what it points to."""
    path = os.path.expanduser(spec.source)
    if spec.is_file and os.path.isdir(path):
        return replace(spec, is_submission=True)
    if spec.is_file and not os.path.isfile(path):
        raise BotError(cannot_load(spec.name, f"there is no file {spec.source}"))
    if spec.source.lower().endswith(".zip") and os.path.isfile(path):
        return replace(spec, is_submission=True)
    is_module = spec.attribute and all(part.isidentifier() for part in spec.source.split("."))
    if spec.is_file or spec.command or is_module:
        return spec
    if spec.source in (installed := installed_bots()):
        module, attribute = installed[spec.source]
        return replace(spec, source=module, attribute=attribute)
    if spec.source and os.path.isdir(path):
        return replace(spec, is_submission=True)
    if spec.source.lower().endswith(".zip"):
        raise BotError(cannot_load(spec.name, f"there is no file {spec.source}"))
    if os.path.isfile(f"{spec.source}.py"):
        raise BotError(f"there is no bot {spec.source!r}; did you mean '{spec.source}.py'?")
    if os.path.isfile(spec.source):
        raise BotError(f"{spec.source} is not a Python file; run a program with 'exec:COMMAND'")
    advice = _core.suggest(spec.source, [*BUILTINS, *installed])
    raise BotError(f"there is no bot {spec.source!r}; {advice}, or give a Python file")
