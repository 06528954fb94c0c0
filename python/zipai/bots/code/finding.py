"""Finds the class, instance or function that a spec names."""

import importlib
import inspect
import os
from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from zipai import _core
from zipai._errors import BotError
from zipai.bots.base import Bot, defines_choose
from zipai.bots.code.importer import import_file
from zipai.bots.spec import Spec
from zipai.bots.tracebacks import explain


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Turns any error in a bot's own loading code into a `BotError`."""
    folder = os.getcwd()
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise BotError(explain(f"cannot load bot {name!r}", error)) from error
    finally:
        # The other bots' relative paths need the original working directory.
        os.chdir(folder)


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
    try:
        return attrgetter(spec.attribute)(module)
    except AttributeError:
        advice = f"; {_core.suggest(spec.attribute, defined)}" if defined else ""
        raise BotError(f"{spec.source} has no bot {spec.attribute!r}{advice}") from None


def _import(spec: Spec) -> ModuleType:
    with loading(spec.name):
        if spec.is_file:
            return import_file(Path(spec.source).expanduser())
        return importlib.import_module(spec.source)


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
