"""A fingerprint of all that decides how a bot plays, so that no other bot can continue its run."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType

from zipai import _core
from zipai._core import Game
from zipai.bots.code.sources import Sources, find_sources, is_installed, own_sources, script_word
from zipai.bots.entry import VERSION, Entry
from zipai.bots.spec import Spec

_SCALARS = (str, bytes, int, float, complex, type(None))
_BOOKKEEPING = (
    "rng",
    "_zipai_seed",
    "_zipai_move_time",
    "__firstlineno__",
    "__module__",
    "__slotnames__",
)
_MAX_DEPTH = 60

# The modules that zipai's own names had in the first release. A digest uses these, so that moving
# a name inside zipai does not change the fingerprint of a bot that refers to it.
_FIRST_MODULES = {
    name: f"zipai.{module}"
    for module, names in {
        "advice": "Decision Hint Out RatedMove hint review",
        "arena.compare": "Comparison compare",
        "arena.faults": "Fault",
        "arena.play": "play",
        "arena.result": "Result Standing",
        "arena.run": "GameInfo Run open_run",
        "arena.tournament": "tournament",
        "bots.loaded": "LoadedBot load_bot",
        "descriptions": "About about",
        "envs.aec": "TurnEnv aec_env",
        "envs.gym": "LearnerEnv gym_env",
        "envs.spaces": "tensor_layout",
        "envs.vector": "Step VecEnv",
    }.items()
    for name in names.split()
}

# A bot object that plays in this process may change itself. This maps its digest after play to
# its digest before play.
_before_play: dict[str, str] = {}


def fingerprint(entry: Entry, sources: Sources | None, game: Game) -> dict[str, str]:
    """Each key names one part that could change, in words that an error message can show."""
    spec, files = entry.bot, _file_digests(sources)
    if not isinstance(spec, Spec):
        reached: dict[int, object] = {}
        digest = _object_digest(spec, reached)
        return {"code or data": _before_play.get(digest, digest), **files, **_held(reached, game)}
    if entry.builtin:
        version = _core.builtin_version(entry.builtin, game.name)
        return {"spec": entry.builtin, VERSION: str(version)}
    # A file is known by its contents, so that its folder can be moved.
    source, command = "" if spec.is_file else spec.source, list(spec.command)
    if command and (word := script_word(spec)) is not None:
        command[word] = ""
    parts = [source, spec.attribute, spec.arguments, command]
    return {"spec": json.dumps(parts, sort_keys=True), **files}


@contextmanager
def stable_fingerprint(entry: Entry) -> Iterator[None]:
    """Keeps a bot's fingerprint stable if it mutates itself during play."""
    before = _object_digest(entry.bot)
    try:
        yield
    finally:
        _before_play[_object_digest(entry.bot)] = _before_play.get(before, before)


def _file_digests(sources: Sources | None) -> dict[str, str]:
    if sources is None:
        return {}
    code = {name: _digest(text.replace(b"\r\n", b"\n")) for name, text in sources.files.items()}
    return {f"file {name}": digest for name, digest in (code | sources.data).items()}


def _held(reached: dict[int, object], game: Game) -> dict[str, str]:
    """The bots from `load_bot` that an object holds. Its own digest does not look inside them."""
    ours = (value for value in reached.values() if type(value).__module__ == "zipai")
    entries = [entry for value in ours if isinstance(entry := getattr(value, "_entry", 0), Entry)]
    parts = [fingerprint(e, None if e.builtin else find_sources(e.bot), game) for e in entries]
    texts = sorted(json.dumps(part, sort_keys=True) for part in parts)
    return {"the bots that it has loaded": _digest("".join(texts).encode())} if texts else {}


def _object_digest(bot: object, reached: dict[int, object] | None = None) -> str:
    lines = _describe(bot, {} if reached is None else reached, 0)
    return _digest("\n".join(lines).encode(errors="backslashreplace"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _describe(value: object, seen: dict[int, object], depth: int) -> Iterator[str]:
    """The code and data that can be reached from a value, without going into libraries' objects."""
    if isinstance(value, _SCALARS):
        yield hex(value) if isinstance(value, int) else repr(value)
        return
    yield type(value).__name__
    if id(value) in seen or depth > _MAX_DEPTH:
        return
    if not isinstance(value, tuple | frozenset):
        seen[id(value)] = value
    if isinstance(value, set | frozenset | dict):
        # Their order can depend on the process's hash seed.
        items = list(value.items() if isinstance(value, dict) else value)
        yield from sorted("\n".join(_describe(item, seen, depth + 1)) for item in items)
    else:
        for part in _parts(value):
            yield from _describe(part, seen, depth + 1)


def _parts(value: object) -> Iterator[object]:
    if isinstance(value, type | FunctionType) and _is_from_library(value):
        module, name = value.__module__, value.__qualname__
        is_ours = str(module).partition(".")[0] == "zipai"
        yield from (_FIRST_MODULES.get(name.partition(".")[0], module) if is_ours else module, name)
    elif isinstance(value, FunctionType):
        yield from (value.__code__, value.__defaults__, value.__kwdefaults__)
        yield from (value.__globals__.get(name) for name in _names(value.__code__))
        yield from _closed_over(value)
    elif isinstance(value, CodeType):
        yield from (value.co_code, value.co_names, value.co_consts)
    elif isinstance(value, type):
        yield from (*value.__bases__, *_attributes(value))
    elif isinstance(value, ModuleType):
        yield _file_digests(own_sources(value))
    elif isinstance(value, MethodType):
        yield from (value.__func__, value.__self__)
    elif isinstance(value, partial):
        yield from (value.func, value.args, value.keywords)
    elif isinstance(value, tuple | list):
        yield from value
    else:
        yield from (type(value), *_contents(value))


def _contents(instance: object) -> Iterator[object]:
    kind = type(instance)
    if not _is_from_library(kind):
        yield from _attributes(instance)
        yield from (getattr(instance, name, None) for name in getattr(kind, "__slots__", ()))
    elif isinstance(instance, os.PathLike):
        yield os.fspath(instance)
    elif kind.__module__ == "numpy" and (tobytes := getattr(instance, "tobytes", None)):
        yield _digest(tobytes())
    elif kind.__module__ in ("builtins", "functools"):
        yield from (getattr(instance, name, None) for name in ("__wrapped__", "fget", "func"))


def _attributes(owner: object) -> list[tuple[str, object]]:
    attributes = getattr(owner, "__dict__", {})
    return [(name, attributes[name]) for name in sorted(attributes) if name not in _BOOKKEEPING]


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
