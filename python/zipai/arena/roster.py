"""A run's entries with their source files, read once when the run begins."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from zipai._errors import BotError
from zipai.arena.settings import Settings
from zipai.bots.entry import Entry, read_entries
from zipai.bots.spec import Spec

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

    from zipai.bots.code.bundle import Bundle
    from zipai.bots.code.sources import Sources


class Roster:
    """No bot's code is run here. Its imports are lazy, since built-ins need none of them."""

    def __init__(self, bots: Iterable[object], settings: Settings) -> None:
        self._sandbox, self._remote = settings.sandbox, settings.executor is not None
        self._copies: TemporaryDirectory[str] | None = None
        self.entries = read_entries(bots, champion=settings.against, keep_problems=True)
        #: The folders that the entries came from.
        self.origins = [Path(e.bot.source).parent for e in self.entries if isinstance(e.bot, Spec)]
        self.sources: list[Sources | None] = [None] * len(self.entries)
        for index, entry in enumerate(self.entries):
            try:
                if not entry.builtin and not entry.problem:
                    self.entries[index], self.sources[index] = self._read(entry, index)
            except BotError as error:
                self.entries[index] = replace(entry, problem=str(error))

    @property
    def plugins(self) -> list[str]:
        return [entry.name for entry in self.entries if not entry.builtin]

    @property
    def problems(self) -> dict[str, str]:
        return {entry.name: entry.problem for entry in self.entries if entry.problem}

    def bundles(self) -> "list[Bundle]":
        from zipai.bots.code.bundle import pack

        # Neither another machine nor the sandbox can import the user's own modules.
        by_value = self._remote or self._sandbox
        pairs = zip(self.entries, self.sources, strict=True)
        return [pack(entry, sources, remote=by_value) for entry, sources in pairs]

    def close(self) -> None:
        if self._copies:
            self._copies.cleanup()

    def _read(self, entry: Entry, index: int) -> "tuple[Entry, Sources | None]":
        from zipai.bots.code.sources import find_sources, script_word

        spec = entry.bot
        if not isinstance(spec, Spec):
            return entry, find_sources(spec)
        has_file = spec.is_file or (spec.command and script_word(spec) is not None)
        if not spec.is_submission and not (self._sandbox and has_file):
            return entry, find_sources(spec)
        from zipai.bots.code.folders import open_submission

        is_copied = self._sandbox or not Path(spec.source).expanduser().is_dir()
        copy = self._folder_for_copies() / str(index) if is_copied else None
        spec, sources = open_submission(spec, copy, with_data=self._remote)
        return replace(entry, bot=spec), sources

    def _folder_for_copies(self) -> Path:
        from tempfile import TemporaryDirectory

        if not self._copies:
            # Windows cannot remove a file that a bot or a virus scanner has open.
            self._copies = TemporaryDirectory(prefix="zipai-", ignore_cleanup_errors=True)
        return Path(self._copies.name)
