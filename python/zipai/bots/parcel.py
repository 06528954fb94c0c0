"""Packs a bot for another process, or another machine, and unpacks it there."""

import os
import pickle
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType

from zipai._errors import BotError
from zipai.bots import files
from zipai.bots.entry import Entry
from zipai.bots.finding import loading
from zipai.bots.sources import Sources, find_module, is_installed, script_word
from zipai.bots.spec import Spec

# cloudpickle keeps its list of modules to copy in a global.
_PICKLING = threading.Lock()


@dataclass(frozen=True)
class Parcel:
    #: If the bot is an object, this holds its pickle instead.
    entry: Entry
    sources: Sources | None
    #: Which word of a program's command names its file.
    script: int | None = None

    def unpack(self) -> Entry:
        entry, sources = self.entry, self.sources
        if isinstance(entry.bot, bytes):
            with loading(entry.name):
                return replace(entry, bot=pickle.loads(entry.bot))
        if sources:
            files.pinned.update({sources.root / name: text for name, text in sources.files.items()})
        return entry

    def delivered(self, copies: Path, name: str) -> "Parcel":
        """On another machine: uses the bot's files where they are the same, else writes copies."""
        sources, spec = self.sources, self.entry.bot
        if sources is None or not isinstance(spec, Spec):
            return self
        if not all(_holds(sources.root / file, text) for file, text in sources.files.items()):
            copies.mkdir(0o700, exist_ok=True)
            folder = copies.resolve() / name
            sources = replace(sources, root=folder)
            for file, text in sources.files.items():
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                (folder / file).write_bytes(text)
            (folder / sources.main).chmod(0o700)
        main = str(sources.root / sources.main)
        if spec.is_file:
            spec = replace(spec, source=main)
        elif spec.command:
            words = enumerate(spec.command)
            command = tuple(main if index == self.script else word for index, word in words)
            spec = replace(spec, command=command)
        return replace(self, entry=replace(self.entry, bot=spec), sources=sources)

    @property
    def is_program(self) -> bool:
        return isinstance(self.entry.bot, Spec) and bool(self.entry.bot.command)

    @property
    def import_root(self) -> Path | None:
        """Where to import it from, if it was named as a module."""
        spec = self.entry.bot
        is_module = isinstance(spec, Spec) and not spec.is_file and not spec.command
        return self.sources.root if self.sources and is_module else None


def pack(entry: Entry, sources: Sources | None, *, remote: bool) -> Parcel:
    if isinstance(spec := entry.bot, Spec):
        return Parcel(entry, sources, script_word(spec) if spec.command else None)
    try:
        return Parcel(replace(entry, bot=_pickled(entry.bot, remote)), None)
    except Exception as error:
        raise BotError(
            f"bot {entry.name!r} cannot be sent to a worker process ({error}); give its class "
            "instead, and make what cannot be pickled in __init__, or pass workers=0"
        ) from error


def _pickled(bot: object, remote: bool) -> bytes:
    import cloudpickle

    with _PICKLING:
        already = cloudpickle.list_registry_pickle_by_value()
        copied = [module for module in _unimportable(remote) if module.__name__ not in already]
        try:
            for module in copied:
                cloudpickle.register_pickle_by_value(module)
            return bytes(cloudpickle.dumps(bot))
        finally:
            for module in copied:
                cloudpickle.unregister_pickle_by_value(module)


def _unimportable(remote: bool) -> Iterator[ModuleType]:
    """The user's own modules that a worker cannot import, so that their code must go along."""
    libraries = {"zipai", "__main__", *sys.stdlib_module_names}
    for name, module in sorted(sys.modules.copy().items()):
        if type(module) is not ModuleType or vars(module).get("__name__") != name:
            continue
        file, top = vars(module).get("__file__"), name.partition(".")[0]
        if top in libraries or not str(file).endswith(".py"):
            continue
        if is_installed(str(file)):
            libraries.add(top)
        else:
            # One still being imported has started this run, and would start it again there.
            is_running = getattr(module.__spec__, "_initializing", False)
            if remote or is_running or not _is_found(top):
                yield module


def _is_found(top: str) -> bool:
    found = find_module(top)
    return found is not None and found.origin == getattr(sys.modules.get(top), "__file__", None)


def _holds(path: Path, content: bytes) -> bool:
    return os.access(path, os.R_OK) and path.is_file() and path.read_bytes() == content
