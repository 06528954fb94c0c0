"""Finds the class, instance or function that a spec names."""

import importlib
import inspect
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from zipai import _core
from zipai._errors import BotError
from zipai.bots.base import Bot, defines_choose
from zipai.bots.files import import_file
from zipai.bots.spec import Spec
from zipai.bots.tracebacks import explain

BUILTINS = {name: version for name, version, _ in _core.builtin_bots()}


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Runs a bot's own code while it loads, where any error means that it cannot be loaded."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise BotError(explain(f"cannot load bot {name!r}", error)) from error


def find_bot(spec: Spec) -> object:
    module = _import(spec)
    defined = _bots_in(module)
    if spec.attribute is None:
        if len(defined) == 1:
            return getattr(module, defined[0])
        if defined:
            choices = ", ".join(f"{spec.source}:{name}" for name in defined)
            raise BotError(f"{spec.source} has several bots; name one of {choices}")
        raise BotError(f"{spec.source} has no bot: no zipai.Bot subclass, and no public function")
    if not hasattr(module, spec.attribute):
        advice = f"; {_core.suggest(spec.attribute, defined)}" if defined else ""
        raise BotError(f"{spec.source} has no bot {spec.attribute!r}{advice}")
    return getattr(module, spec.attribute)


def _import(spec: Spec) -> ModuleType:
    if spec.is_file:
        path = os.path.expanduser(spec.source)
        if not os.path.isfile(path):
            raise BotError(f"cannot load bot {spec.name!r}: there is no file {spec.source}")
        with loading(spec.name):
            return import_file(Path(path))
    if spec.attribute and all(part.isidentifier() for part in spec.source.split(".")):
        with loading(spec.name):
            return importlib.import_module(spec.source)
    if os.path.isfile(f"{spec.source}.py"):
        raise BotError(f"there is no bot {spec.source!r}; did you mean '{spec.source}.py'?")
    advice = _core.suggest(spec.source, list(BUILTINS))
    raise BotError(f"there is no bot {spec.source!r}; {advice}, or give a Python file")


def _bots_in(module: ModuleType) -> list[str]:
    """The `Bot` subclasses defined in the module, or failing those its public functions."""
    classes, functions = {}, {}
    # Backwards, so that a bot with two names is listed once, by its first.
    for name, value in reversed(vars(module).items()):
        if not callable(value) or getattr(value, "__module__", None) != module.__name__:
            continue
        if inspect.isclass(value) and issubclass(value, Bot):
            classes[value] = name
        elif inspect.isfunction(inspect.unwrap(value)) and not name.startswith("_"):
            functions[id(value)] = name
    # A shared base that cannot play is no rival to the bot built on it.
    players = [name for value, name in classes.items() if defines_choose(value)]
    return sorted(players or classes.values() or functions.values())
