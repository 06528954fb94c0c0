"""Imports bot files.

Each folder becomes a private package with an `__import__` of its own. So `import utils` finds the
bot's sibling whenever it runs, and two folders may use the same module names.
"""

import builtins
import importlib.util
import itertools
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from zipai._forks import ProcessLock

_numbers = itertools.count()
_folders: dict[Path, "_Folder"] = {}
#: What a worker runs in place of these files, so that an edit made during a run changes nothing.
pinned: dict[Path, bytes] = {}


def import_file(path: Path) -> ModuleType:
    """Runs the file once, and again after it or a sibling that it uses has changed."""
    path = path.resolve()
    folder = _folders.get(path.parent)
    if folder is None or folder.has_changed():
        folder = _folders[path.parent] = _Folder(path.parent, folder)
    with folder.by_name():
        return folder.load(path)


def siblings_by_name(module: str) -> AbstractContextManager[None]:
    """`by_name` for the folder of this module, if it came from a bot file."""
    package = module.partition(".")[0]
    folder = next((folder for folder in [*_folders.values()] if folder.package == package), None)
    return folder.by_name() if folder else nullcontext()


class _Folder:
    def __init__(self, path: Path, outdated: "_Folder | None") -> None:
        self.path = path
        self._usual_path: set[str] = outdated._usual_path if outdated else set(sys.path)
        self.package = f"_zipai_bots_{next(_numbers)}"
        self.builtins = {**vars(builtins), "__import__": self._import}
        self.sources: dict[Path, bytes] = {}
        self._siblings: dict[str, bool] = {}
        # The plain names lent to siblings, while `by_name` lasts.
        self._lent: list[str] | None = None
        self._lending = ProcessLock()
        spec = ModuleSpec(self.package, None, is_package=True)
        spec.submodule_search_locations = self._roots = [str(path)]
        sys.modules[self.package] = importlib.util.module_from_spec(spec)
        sys.meta_path.insert(0, self)
        # Forgets this folder's cached listings. `importlib.invalidate_caches` is not thread-safe.
        for cached in [*sys.path_importer_cache]:
            if Path(cached).is_relative_to(path):
                sys.path_importer_cache.pop(cached, None)

    def has_changed(self) -> bool:
        return any(not p.is_file() or p.read_bytes() != old for p, old in [*self.sources.items()])

    @contextmanager
    def by_name(self) -> Iterator[None]:
        """Meanwhile any code finds the siblings by their plain names, as unpickling needs."""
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

    def load(self, file: Path) -> ModuleType:
        name = f"{self.package}.{file.stem.replace('.', '-')}"
        if name not in sys.modules:
            loader = _Loader(name, str(file), self)
            spec = ModuleSpec(name, loader, origin=str(file))
            spec.has_location = True
            module = sys.modules[name] = importlib.util.module_from_spec(spec)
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
        """Python asks this for every import. The folder's own modules get its loader."""
        if not name.startswith(f"{self.package}."):
            lends = self._lent is not None and self._is_sibling(name)
            return ModuleSpec(name, _PlainName(self)) if lends else None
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


class _PlainName(Loader):
    def __init__(self, folder: _Folder) -> None:
        self.folder = folder

    def exec_module(self, module: ModuleType) -> None:
        self.folder.lend_name(module.__name__)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, folder: _Folder) -> None:
        super().__init__(name, path)
        self.folder = folder

    def get_code(self, fullname: str) -> CodeType:
        """Never from cached bytecode, which can miss an edit made within the same second."""
        path = Path(self.path)
        if (source := pinned.get(path)) is None:
            source = self.folder.sources[path] = path.read_bytes()
        return compile(source, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self.folder.builtins
        super().exec_module(module)
