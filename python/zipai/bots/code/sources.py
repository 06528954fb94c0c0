"""The files that a bot's code comes from, found by reading its imports without running it."""

import ast
import os
import re
import site
import sys
import sysconfig
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from zipai._errors import BotError, cannot_load
from zipai.bots.code.importer import is_copy
from zipai.bots.errors import SourceChanged
from zipai.bots.spec import Spec

_SCRIPTS = {".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".php", ".lua", ".sh", ".r", ".jl"}
if sys.platform == "win32":
    _SCRIPTS |= {".bat", ".cmd", ".ps1"}
_LARGE_FILE = 1 << 20
# A word in a script that may be the path of another script, as in `require("./tools")`.
_PATH = re.compile(rb"(?:\./)[\w./-]+|[\w./-]+\.\w+")


@dataclass(frozen=True)
class Sources:
    root: Path
    #: Contents by path from the root, with `/` between folders. The bot's own file is first.
    files: dict[str, bytes]
    #: For a folder or a zip: the digest of each file that is not code.
    data: dict[str, str] = field(default_factory=dict)

    @property
    def main(self) -> str:
        return next(iter(self.files))

    @property
    def by_path(self) -> dict[Path, bytes]:
        """The code, which must not change during a run."""
        files = self.files.items()
        return {self.root / name: content for name, content in files if name not in self.data}

    def __reduce__(self) -> tuple[object, ...]:
        """A `Path` from Windows cannot be unpickled on a cluster of Linux machines."""
        return _sources, (str(self.root), self.files, self.data)


def _sources(root: str, files: dict[str, bytes], data: dict[str, str]) -> Sources:
    return Sources(Path(root), files, data)


class PinnedFiles:
    """Files that must stay as they were when a run began."""

    def __init__(self, name: str, contents: Mapping[Path, bytes]) -> None:
        self._name, self._contents = name, contents
        self._stamps: dict[Path, object] = {}

    def are_unchanged(self) -> bool:
        try:
            for path, content in self._contents.items():
                status = path.stat()
                # A large program is read again only if it may have been written.
                stamp = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
                if self._stamps.get(path) != stamp and path.read_bytes() != content:
                    return False
                if len(content) > _LARGE_FILE:
                    self._stamps[path] = stamp
        except OSError:
            return False
        return True

    def check(self) -> None:
        if not self.are_unchanged():
            raise SourceChanged(f"the source of bot {self._name!r} has changed since the run began")


def find_sources(spec: object) -> Sources | None:
    """A file's or a module's source with the siblings that it imports, or a program's script."""
    if not isinstance(spec, Spec):
        return own_sources(sys.modules.get(str(getattr(spec, "__module__", ""))))
    if spec.is_submission:
        return None
    try:
        if spec.command:
            word = script_word(spec)
            return None if word is None else _from_file(Path(spec.command[word]))
        return _from_file(Path(spec.source)) if spec.is_file else _from_module(spec.source)
    except OSError as error:
        cause = f"cannot read {error.filename}: {error.strerror}"
        raise BotError(cannot_load(spec.name, cause)) from None


def own_sources(module: ModuleType | None) -> Sources | None:
    """The sources of a user's module. The main script is left out: most of it is not the bot."""
    file = getattr(module, "__file__", None)
    if module is None or not file or module.__name__ == "__main__" or is_installed(file):
        return None
    if is_copy(module.__name__):
        return None
    return _from_module(module.__name__)


def is_code(name: str) -> bool:
    return Path(name).suffix.lower() in _SCRIPTS


def script_word(spec: Spec) -> int | None:
    """Which word of a command is the bot itself, and not its interpreter or a file of data."""
    if spec.folder:
        return None
    for index, word in enumerate(spec.command):
        if Path(word).suffix.lower() in {*_SCRIPTS, ".jar"} and os.path.isfile(word):
            return index
    program = spec.command[0]
    is_own = os.path.dirname(program) and os.path.isfile(program) and not is_installed(program)
    return 0 if is_own else None


def is_installed(file: str | Path) -> bool:
    """Whether a file belongs to Python, a package in this environment, or zipai."""
    return any(map(Path(file).resolve().is_relative_to, _installed_folders()))


def find_module(name: str) -> ModuleSpec | None:
    """Where a top-level name would be imported from, whatever is in `sys.modules`."""
    specs = (finder.find_spec(name, None) for finder in sys.meta_path)
    return next(filter(None, specs), None)


@cache
def _installed_folders() -> list[Path]:
    folders = [*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), *site.getsitepackages()]
    folders += [site.getusersitepackages(), os.path.dirname(os.path.realpath(sys.executable))]
    return [Path(folder).resolve() for folder in folders] + [Path(__file__).resolve().parents[2]]


def _from_file(path: Path) -> Sources:
    path = path.expanduser().resolve()
    return _gather(path.parent, [path], only=None)


def _from_module(name: str) -> Sources | None:
    top = name.partition(".")[0]
    spec = find_module(top)
    place = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    if not place or not os.path.exists(place):
        return None
    root = Path(place).absolute().parent
    files = list(_files_of(root, name))[::-1]
    # For an installed package, the other packages in its folder are libraries, not siblings.
    return _gather(root, files, only=top if is_installed(root) else None) if files else None


def _gather(root: Path, paths: list[Path], only: str | None) -> Sources:
    files: dict[str, bytes] = {}
    for path in paths:
        relative = path.relative_to(root)
        if relative.as_posix() in files:
            continue
        source = files[relative.as_posix()] = path.read_bytes()
        for name in _imports(source, relative.parts[:-1]) if path.suffix.lower() == ".py" else ():
            top = name.partition(".")[0]
            if top not in sys.stdlib_module_names and top != "zipai" and only in (None, top):
                paths.extend(_files_of(root, name))
        if path.suffix.lower() in _SCRIPTS - {".py"} or source.startswith(b"#!/bin/"):
            paths.extend(_scripts_named(source, path.parent, root))
    return Sources(root, files)


def _scripts_named(source: bytes, folder: Path, root: Path) -> Iterator[Path]:
    """The other scripts under `root` that a script names, such as the one that a wrapper runs."""
    if sys.platform == "win32":
        # In a batch file, `%~dp0` is its own folder.
        source = source.replace(b"%~dp0", b"./").replace(b"\\", b"/")
    for word in sorted(set(_PATH.findall(source))):
        name = word.decode().lstrip("/")
        for path in (folder / name, folder / f"{name}.js"):
            is_script = path.suffix.lower() in _SCRIPTS and os.path.isfile(path)
            if is_script and path.resolve().is_relative_to(root):
                yield path.resolve()


def _files_of(folder: Path, name: str) -> Iterator[Path]:
    """The files that importing a dotted name would run."""
    for part in name.split("."):
        if not part.isidentifier():
            return
        folder /= part
        options = (folder / "__init__.py", folder.with_name(f"{part}.py"))
        yield from [file for file in options if os.path.isfile(file)][:1]


def _imports(source: bytes, package: tuple[str, ...]) -> Iterator[str]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # Loading the bot will say what is wrong.
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=module, names=names, level=level):
                base = package[: max(0, len(package) + 1 - level)] if level else ()
                for alias in names:
                    yield ".".join(filter(None, (*base, module, alias.name)))
            case ast.Call(
                func=ast.Name(id=called) | ast.Attribute(attr=called),
                args=[ast.Constant(value=str(name)), *_],
            ) if called in ("import_module", "__import__"):
                yield name
