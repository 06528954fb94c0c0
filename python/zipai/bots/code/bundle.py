"""Packs a bot for another process, or another machine, and unpacks it there."""

import pickle
from dataclasses import dataclass, replace
from pathlib import Path

from zipai._errors import BotError
from zipai.bots.code.finding import loading
from zipai.bots.code.sources import PinnedFiles, Sources, find_sources, script_word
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
    def is_python(self) -> bool:
        return not (self.entry.builtin or self.entry.problem or self.is_program)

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
