"""Pickles a class, an instance or a function with whatever code a worker could not import."""

import functools
import io
import linecache
import marshal
import os
import sys
from collections.abc import Callable, Iterator
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

from zipai._forks import ProcessLock
from zipai.bots.code.importer import is_copy
from zipai.bots.code.sources import find_module, is_installed

# cloudpickle keeps its list of modules to copy in a global.
_LOCK = ProcessLock()


def pickled(bot: object, *, remote: bool) -> bytes:
    with _LOCK():
        already = cloudpickle.list_registry_pickle_by_value()
        copied = [module for module in _unimportable(remote) if module.__name__ not in already]
        try:
            for module in copied:
                cloudpickle.register_pickle_by_value(module)
            _Pickler(buffer := io.BytesIO()).dump(bot)
            return buffer.getvalue()
        finally:
            for module in copied:
                cloudpickle.unregister_pickle_by_value(module)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            # cloudpickle would drop the file's name, and a notebook's cell is in no file.
            file = value.co_filename
            lines = [] if os.path.exists(file) else linecache.getlines(file)
            return _code, (marshal.dumps(value), lines)
        if isinstance(value, functools._lru_cache_wrapper):
            module = str(getattr(value, "__module__", ""))
            if module in ("__main__", *cloudpickle.list_registry_pickle_by_value()):
                return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _code(marshalled: bytes, lines: list[str]) -> CodeType:
    code: CodeType = marshal.loads(marshalled)
    if lines:
        linecache.cache[code.co_filename] = (0, None, lines, code.co_filename)
    return code


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def _unimportable(remote: bool) -> Iterator[ModuleType]:
    """The user's own modules that a worker cannot import, whose code the pickle must hold."""
    libraries = {"zipai", "__main__", *sys.stdlib_module_names}
    for name, module in sorted(sys.modules.copy().items()):
        if type(module) is not ModuleType or vars(module).get("__name__") != name:
            continue
        file, top = vars(module).get("__file__"), name.partition(".")[0]
        if is_copy(name) and file:
            yield module
        if top in libraries or not str(file).endswith(".py"):
            continue
        if is_installed(str(file)):
            libraries.add(top)
        else:
            # A module that is still being imported has started this run. Importing it in a worker
            # would start the run again.
            is_running = getattr(module.__spec__, "_initializing", False)
            if remote or is_running or not _is_found(top):
                yield module


def _is_found(top: str) -> bool:
    found = find_module(top)
    return found is not None and found.origin == getattr(sys.modules.get(top), "__file__", None)
