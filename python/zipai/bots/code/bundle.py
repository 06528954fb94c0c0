"""Packs a bot for another process, or another machine, and unpacks it there."""

import os
import pickle
from dataclasses import dataclass, replace
from pathlib import Path

from zipai._errors import BotError
from zipai.bots.code.finding import loading
from zipai.bots.code.sources import PinnedFiles, Sources, find_sources, script_word
from zipai.bots.code.submission import write_submission
from zipai.bots.entry import Entry
from zipai.bots.spec import Spec


@dataclass(frozen=True)
class Bundle:
    #: If the bot is an object, this holds its pickle instead.
    entry: Entry
    sources: Sources | None
    #: Which word of a program's command names its file.
    script: int | None = None
    #: A folder to import from before any other.
    import_root: Path | None = None

    @property
    def is_program(self) -> bool:
        return isinstance(self.entry.bot, Spec) and bool(self.entry.bot.command)

    @property
    def folder(self) -> str | None:
        return self.entry.bot.folder if isinstance(self.entry.bot, Spec) else None

    @property
    def is_python(self) -> bool:
        """Whether it can run inside a worker. One with a working directory of its own cannot."""
        return not (self.entry.builtin or self.entry.problem or self.is_program or self.folder)

    def moved_to(self, folder: str) -> "Bundle":
        """For an entry with a folder: the same entry, with that folder in another place."""
        spec, sources = self.entry.bot, self.sources
        assert isinstance(spec, Spec)
        assert sources
        source = spec.source if spec.command else os.path.join(folder, sources.main)
        entry = replace(self.entry, bot=replace(spec, source=source, folder=folder))
        return replace(self, entry=entry, sources=replace(sources, root=Path(folder)))

    def unpack(self) -> Entry:
        """A worker may start late in a run, and must still load the same version of the bot."""
        entry = self.entry
        if self.sources:
            entry = replace(entry, pinned=self.sources.by_path)
            # A file is run from its pinned contents. Anything else is read from the disk.
            if not (isinstance(entry.bot, Spec) and entry.bot.is_file):
                PinnedFiles(entry.name, self.sources.by_path).check()
        if not isinstance(entry.bot, bytes):
            return entry
        with loading(entry.name):
            return replace(entry, bot=pickle.loads(entry.bot))

    def delivered(self, copies: Path, name: str) -> "Bundle":
        """On another machine: uses the bot's files where they are the same, else writes copies."""
        sources, spec = self.sources, self.entry.bot
        if sources is None or not isinstance(spec, Spec):
            return self
        if spec.folder:
            write_submission(sources.files, copies / name)
            copies.chmod(0o700)
            return self.moved_to(str((copies / name).resolve()))
        is_module = not spec.is_file and not spec.command
        if is_module and (theirs := find_sources(spec)) and theirs.files == sources.files:
            sources = theirs
        if not PinnedFiles(self.entry.name, sources.by_path).are_unchanged():
            copies.mkdir(0o700, exist_ok=True)
            sources = replace(sources, root=copies.resolve() / name)
            _write(sources)
        if is_module:
            return replace(self, sources=sources, import_root=sources.root)
        main = str(sources.root / sources.main)
        words = (main if at == self.script else word for at, word in enumerate(spec.command))
        spec = replace(spec, source=main if spec.is_file else spec.source, command=tuple(words))
        return replace(self, entry=replace(self.entry, bot=spec), sources=sources)


def pack(entry: Entry, sources: Sources | None, *, remote: bool) -> Bundle:
    if entry.problem:
        return Bundle(entry, None)
    if isinstance(spec := entry.bot, Spec):
        return Bundle(entry, sources, script_word(spec) if spec.command else None)
    from zipai.bots.code.pickling import pickled  # cloudpickle is slow to import.

    try:
        entry = replace(entry, bot=pickled(entry.bot, remote=remote))
    except Exception as error:
        raise BotError(
            f"bot {entry.name!r} cannot be sent to a worker process ({error}); give its class "
            "instead, and make what cannot be pickled in __init__"
        ) from error
    # For another machine, the pickle holds the code.
    return Bundle(entry, None if remote else sources)


def _write(sources: Sources) -> None:
    for name, text in sources.files.items():
        (sources.root / name).parent.mkdir(parents=True, exist_ok=True)
        (sources.root / name).write_bytes(text)
    (sources.root / sources.main).chmod(0o700)
