"""Finds the class, instance or function that a spec names."""

import importlib
import inspect
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from zipai import _core
from zipai._errors import BotError, cannot_load
from zipai.bots.base import Bot, defines_choose
from zipai.bots.code.importer import import_file
from zipai.bots.spec import Spec
from zipai.bots.tracebacks import explain

_NESTING = "ZIPAI_NESTING"
_MOST_NESTED_RUNS = 3
_importing: ContextVar[tuple[str, ...]] = ContextVar("importing", default=())


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Turns any error in a bot's own loading code into a `BotError`."""
    folder = os.getcwd()
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise BotError(cannot_load(name, explain(error))) from error
    finally:
        # The other bots' relative paths need the original working directory.
        os.chdir(folder)


def _source_key(spec: Spec) -> str:
    return os.path.realpath(os.path.expanduser(spec.source)) if spec.is_file else spec.source


def check_nesting(bots: Iterable[object]) -> tuple[str, ...]:
    """Refuses a run that would start itself for ever. Returns the sources being imported now."""
    depth, *outer = json.loads(os.environ.get(_NESTING, "[0]"))
    importing = (*outer, *_importing.get())
    for spec in bots:
        if isinstance(spec, Spec) and not spec.command and _source_key(spec) in importing:
            raise BotError(
                f"{spec.source} starts a tournament of itself when it is imported; "
                'put that code under `if __name__ == "__main__":`'
            )
    if depth >= _MOST_NESTED_RUNS:
        raise BotError(f"bots have started tournaments inside tournaments {depth} deep")
    return importing


def nesting_environment(importing: Iterable[str]) -> dict[str, str]:
    """What a worker needs for `check_nesting`."""
    depth = json.loads(os.environ.get(_NESTING, "[0]"))[0]
    return {_NESTING: json.dumps([depth + 1, *importing])}


def find_bot(spec: Spec, name: str, pinned: Mapping[Path, bytes] | None) -> object:
    """`name` is the entry's. `pinned` has contents to use in place of those on the disk."""
    module = _import(spec, name, pinned)
    defined = _bots_in(module)
    if spec.attribute is None:
        if len(defined) == 1:
            return getattr(module, defined[0])
        if defined:
            choices = ", ".join(f"{spec.source}:{name}" for name in defined)
            raise BotError(f"{spec.source} has several bots; name one of {choices}")
        raise BotError(f"{spec.source} has no bot: no zipai.Bot subclass, and no public function")
    try:
        return attrgetter(spec.attribute)(module)
    except AttributeError:
        advice = f"; {_core.suggest(spec.attribute, defined)}" if defined else ""
        raise BotError(f"{spec.source} has no bot {spec.attribute!r}{advice}") from None


def _import(spec: Spec, name: str, pinned: Mapping[Path, bytes] | None) -> ModuleType:
    token = _importing.set((*_importing.get(), _source_key(spec)))
    try:
        with loading(spec.name):
            if not spec.is_file:
                return importlib.import_module(spec.source)
            entry = repr((name, spec.attribute, spec.arguments))
            return import_file(Path(spec.source).expanduser(), entry, pinned or {})
    finally:
        _importing.reset(token)


def _bots_in(module: ModuleType) -> list[str]:
    """The `Bot` subclasses defined in the module, or else its public functions."""
    classes, functions = {}, {}
    # Backwards, so that a bot with two names is listed once, by its first.
    for name, value in reversed(vars(module).items()):
        if not callable(value) or getattr(value, "__module__", None) != module.__name__:
            continue
        if inspect.isclass(value) and issubclass(value, Bot):
            classes[value] = name
        elif inspect.isfunction(inspect.unwrap(value)) and not name.startswith("_"):
            functions[id(value)] = name
    # Skips a base class that cannot play, if there is a class that can.
    players = [name for value, name in classes.items() if defines_choose(value)]
    return sorted(players or classes.values() or functions.values())
