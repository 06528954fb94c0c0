"""What fixes how a bot plays, so that a run is never continued by a different one."""

import hashlib
import inspect
import json
import sys
from collections.abc import Iterator
from functools import partial
from types import CodeType, FunctionType, MethodType

from zipai.bots.entry import BUILTINS, Entry
from zipai.bots.sources import Sources, is_installed, script_word
from zipai.bots.spec import Spec

_SCALARS = (str, bytes, int, float, complex, type(None))
_SET_IN_PLAY = ("rng", "_zipai_seed")
_MAX_DEPTH = 60


def identity(entry: Entry, sources: Sources | None) -> dict[str, str]:
    """Each key names, for people, a part that could change."""
    spec = entry.bot
    if not isinstance(spec, Spec):
        return {
            "code or attributes": _digest("\n".join(_describe(spec, {}, 0, data=True)).encode())
        }
    if entry.builtin:
        return {"spec": entry.builtin, "built-in version": str(BUILTINS[spec.source.lower()])}
    # A file is known by its contents, so that its folder can be moved.
    source, command = "" if spec.is_file else spec.source, list(spec.command)
    if command and (word := script_word(spec)) is not None:
        command[word] = ""
    files = sources.files if sources else {}
    return {
        "spec": json.dumps([source, spec.attribute, spec.arguments, command], sort_keys=True),
        **{f"file {name}": _digest(text.replace(b"\r\n", b"\n")) for name, text in files.items()},
    }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _describe(value: object, seen: dict[int, object], depth: int, *, data: bool) -> Iterator[str]:
    """Code and constants, and with `data` the contents of objects and containers too.

    A list or dict that code merely refers to is as likely a cache as a setting, so it is left out.
    """
    if isinstance(value, _SCALARS):
        yield repr(value) if not isinstance(value, int) else hex(value)
        return
    yield type(value).__name__
    if id(value) in seen or depth > _MAX_DEPTH:
        return
    if not isinstance(value, tuple | frozenset):
        seen[id(value)] = value
    if isinstance(value, set | frozenset) and (data or isinstance(value, frozenset)):
        yield from sorted(
            "\n".join(_describe(item, {**seen}, depth + 1, data=data)) for item in value
        )
        return
    is_code = isinstance(value, type | FunctionType)
    for part in _parts(value, data):
        yield from _describe(part, seen, depth + 1, data=data and not is_code)


def _parts(value: object, data: bool) -> Iterator[object]:
    if isinstance(value, type | FunctionType) and _is_from_library(value):
        yield from (value.__module__, value.__qualname__)
    elif isinstance(value, FunctionType):
        yield from (value.__code__, value.__defaults__, tuple((value.__kwdefaults__ or {}).items()))
        yield from (value.__globals__.get(name) for name in _names(value.__code__))
        yield from _closed_over(value)
    elif isinstance(value, CodeType):
        yield from (value.co_code, value.co_names, value.co_consts)
    elif isinstance(value, type):
        yield from value.__bases__
        skipped = ("__firstlineno__", "__module__", "__slotnames__")
        yield from (item for item in sorted(vars(value).items()) if item[0] not in skipped)
    elif isinstance(value, MethodType):
        yield from (value.__func__, value.__self__)
    elif isinstance(value, partial):
        yield from (value.func, value.args, tuple(value.keywords.items()))
    elif isinstance(value, staticmethod | classmethod):
        yield value.__func__
    elif isinstance(value, tuple) or (data and isinstance(value, list)):
        yield from value
    elif data and isinstance(value, dict):
        yield from value.items()
    elif data and not inspect.ismodule(value):
        yield from _attributes(value)


def _attributes(instance: object) -> Iterator[object]:
    kind = type(instance)
    yield kind
    if kind.__module__ == "numpy" and (tobytes := getattr(instance, "tobytes", None)):
        yield _digest(tobytes())
    elif not _is_from_library(kind):
        attributes = getattr(instance, "__dict__", {}).items()
        yield from (item for item in attributes if item[0] not in _SET_IN_PLAY)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        yield from _names(inner) if isinstance(inner, CodeType) else ()


def _closed_over(function: FunctionType) -> Iterator[object]:
    for cell in function.__closure__ or ():
        try:
            yield cell.cell_contents
        except ValueError:
            yield None


def _is_from_library(value: type | FunctionType) -> bool:
    name = str(value.__module__)
    if name == "__main__":
        return False
    file = getattr(sys.modules.get(name), "__file__", None)
    return is_installed(file) if file else name in sys.stdlib_module_names
