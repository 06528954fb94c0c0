"""Imports bot files.

Each entry gets its own copy of its file and siblings: a private package with its own `__import__`.
So `import utils` finds the bot's sibling whenever it runs, two folders may use the same module
names, and two entries of one file share no globals.
"""

import builtins
import importlib.util
import itertools
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType, ModuleType

from zipai._forks import ProcessLock

_PARENT = "zipai.bots.copies"
# A module of a copy: its package, and the rest of its name. The first release numbered them.
_COPY = re.compile(rf"({re.escape(_PARENT)}\.\w+|_zipai_bots_\d+)(\..*|)")

_LOCK = ProcessLock()
_by_package: dict[str, "_Copy"] = {}
# The newest copy for each file and entry.
_latest: dict[tuple[Path, str], "_Copy"] = {}
# By folder: `sys.path` before any bot from there had changed it.
_usual_paths: dict[Path, set[str]] = {}


def is_copy(module: str) -> bool:
    """Whether this is the name of a module that came from a bot file."""
    return _COPY.fullmatch(module) is not None


def import_file(path: Path, entry: str, pinned: Mapping[Path, bytes]) -> ModuleType:
    """Runs the file once for each entry, and again after it or a sibling that it uses has changed.

    The package's name depends only on the path and the entry, so that the bot's pickles and caches
    load in its next run. `pinned` has contents to use in place of those on the disk.
    """
    path = path.resolve()
    with _LOCK():
        copy = _latest.get((path, entry))
        if copy is None or copy.has_changed(pinned):
            # `hashlib` would load OpenSSL, which adds 4 MB to each isolated bot.
            digest = f"{zlib.crc32(ascii((str(path), entry)).encode()):08x}"
            names = (f"{_PARENT}.bot_{digest}_{number}" for number in itertools.count())
            copy = _latest[path, entry] = _Copy(
                next(n for n in names if n not in sys.modules), path
            )
            os.environ[_variable(copy.package)] = str(path)
        copy.pinned = pinned
    with copy.by_name():
        return copy.load()


def siblings_by_name(module: str) -> AbstractContextManager[None]:
    """`by_name` for the copy that holds this module, if it came from a bot file."""
    copy = _by_package.get(found[1]) if (found := _COPY.fullmatch(module)) else None
    return copy.by_name() if copy else nullcontext()


def _variable(package: str) -> str:
    """The environment variable that tells a child process the path of this package's file."""
    return f"ZIPAI_{package.rpartition('.')[2].upper()}"


class _Copy:
    def __init__(self, package: str, file: Path) -> None:
        self.package, self.file, self.path = package, file, file.parent
        self._main = f"{package}.{file.stem.replace('.', '-')}"
        self._usual_path = _usual_paths.setdefault(self.path, set(sys.path))
        self.builtins = {**vars(builtins), "__import__": self._import}
        self.pinned: Mapping[Path, bytes] = {}
        self.sources: dict[Path, bytes] = {}
        self._siblings: dict[str, bool] = {}
        # The plain names that siblings have been given, while `by_name` lasts.
        self._lent: list[str] | None = None
        self._lending = ProcessLock()
        self.spec = ModuleSpec(package, None, is_package=True)
        self.spec.submodule_search_locations = self._roots = [str(self.path)]
        sys.modules[package] = importlib.util.module_from_spec(self.spec)
        _by_package[package] = self
        sys.meta_path.insert(0, self)
        # Forgets this folder's cached listings. `importlib.invalidate_caches` is not thread-safe.
        for cached in [*sys.path_importer_cache]:
            if Path(cached).is_relative_to(self.path):
                sys.path_importer_cache.pop(cached, None)

    def has_changed(self, pinned: Mapping[Path, bytes]) -> bool:
        def read(path: Path) -> bytes | None:
            return pinned[path] if path in pinned else path.read_bytes() if path.is_file() else None

        return any(read(path) != old for path, old in [*self.sources.items()])

    @contextmanager
    def by_name(self) -> Iterator[None]:
        """In this block any code finds the siblings by their plain names, as `pickle` needs."""
        with self._lending():
            outer, self._lent = self._lent, []
            try:
                yield
            finally:
                for name in self._lent:
                    sys.modules.pop(name, None)
                self._lent = outer

    def lend_name(self, name: str) -> None:
        if self._lent is not None:
            self._lent.append(name)
            sys.modules[name] = importlib.import_module(f"{self.package}.{name}")

    def _main_spec(self) -> ModuleSpec:
        loader = _Loader(self._main, str(self.file), self)
        spec = ModuleSpec(self._main, loader, origin=str(self.file))
        spec.has_location = True
        return spec

    def load(self) -> ModuleType:
        name = self._main
        if name not in sys.modules:
            loader = _Loader(name, str(self.file), self)
            module = sys.modules[name] = importlib.util.module_from_spec(self._main_spec())
            try:
                loader.exec_module(module)
            except BaseException:
                del sys.modules[name]
                self._siblings.clear()
                raise
        return sys.modules[name]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python asks this for every import. The copy's own modules get its loader."""
        if not name.startswith(f"{self.package}."):
            lends = self._lent is not None and self._is_sibling(name)
            return ModuleSpec(name, _PlainName(self)) if lends else None
        if name == self._main:
            return self._main_spec()
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self)
        return spec

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        if not level and name in sys.modules and (found := _COPY.fullmatch(name)):
            other = _by_package.get(found[1])
            if other and other is not self and other.file == self.file:
                _redirect_once(name, self.package + found[2])
        if level or not self._is_sibling(name):
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(f"{self.package}.{name}", globals, locals, fromlist)
        if name not in sys.modules:
            self.lend_name(name)
        return module if fromlist else sys.modules[f"{self.package}.{name.partition('.')[0]}"]

    def _is_sibling(self, name: str) -> bool:
        top = name.partition(".")[0]
        if top not in self._siblings:
            self._siblings[top] = bool(top) and self._holds(top)
        return self._siblings[top]

    def _holds(self, name: str) -> bool:
        # A bot may be called `random.py` and still import `random`.
        if name in sys.stdlib_module_names or name == "zipai":
            return False
        # A folder of its own that the bot has put on `sys.path` is private too.
        added = (Path(entry).resolve() for entry in sys.path if entry not in self._usual_path)
        own = [str(folder) for folder in added if folder.is_relative_to(self.path)]
        self._roots += [folder for folder in own if folder not in self._roots]
        spec = PathFinder.find_spec(name, self._roots)
        if spec is None:
            return False
        # As in Python itself, a folder without `__init__.py` yields to an installed package.
        return spec.origin is not None or not _is_installed(name)


def _is_installed(name: str) -> bool:
    spec = PathFinder.find_spec(name)
    return spec is not None and spec.origin is not None


def _calling_copy() -> _Copy | None:
    """The copy whose code is nearest on the stack."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if isinstance(copy := getattr(frame.f_builtins.get("__import__"), "__self__", None), _Copy):
            return copy
        frame = frame.f_back
    return None


def _stand_in(name: str, find: Callable[[], str | None]) -> ModuleType:
    """A module whose attributes are those of the module that `find` names at the time."""

    def attribute(wanted: str) -> object:
        if wanted.startswith("__") or (real := find()) is None:
            raise AttributeError(wanted)
        return getattr(importlib.import_module(real), wanted)

    module = ModuleType(name)
    vars(module).update(__getattr__=attribute, __path__=[])
    return module


def _redirect_once(name: str, own_name: str) -> None:
    """Gives a bot its own class when it loads a pickle from another entry of the same file.

    `pickle` imports a module, takes it from `sys.modules`, and then reads one attribute.
    """
    theirs = sys.modules[name]

    def find() -> str:
        sys.modules[name] = theirs
        return own_name

    sys.modules[name] = _stand_in(name, find)


class _OtherCopies(Loader):
    """Finds the modules of a copy that this process has not loaded. A pickle names them."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if not (found := _COPY.fullmatch(name)) or found[1] in _by_package:
            return None
        if _calling_copy():
            return ModuleSpec(name, self, is_package=True)
        # A bot has started this process, as `multiprocessing` does.
        file = os.environ.get(_variable(name))
        return _Copy(name, Path(file)).spec if file else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        """The bot was moved or renamed since it wrote the pickle, so its own modules are meant."""
        rest = _COPY.sub(r"\2", spec.name)
        return _stand_in(
            spec.name, lambda: copy.package + rest if (copy := _calling_copy()) else None
        )

    def exec_module(self, module: ModuleType) -> None:
        pass


sys.meta_path.append(_OtherCopies())


class _PlainName(Loader):
    def __init__(self, copy: _Copy) -> None:
        self.copy = copy

    def exec_module(self, module: ModuleType) -> None:
        self.copy.lend_name(module.__name__)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, copy: _Copy) -> None:
        super().__init__(name, path)
        self.copy = copy

    def get_code(self, fullname: str) -> CodeType:
        """Never from cached bytecode, which can miss an edit made within the same second."""
        path = Path(self.path)
        pinned = self.copy.pinned
        source = self.copy.sources[path] = pinned[path] if path in pinned else path.read_bytes()
        return compile(source, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self.copy.builtins
        super().exec_module(module)
