"""Brings a league's competitors and versions into line with its folder."""

import errno
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path

from zipai import _core
from zipai._core import Game
from zipai._errors import BotError, ZipaiError, in_play
from zipai.bots.entry import BUILTINS, Entry, builtin_entry
from zipai.bots.spec import Spec, read_spec
from zipai.leagues.folder import copy_entry, read_entry_files, stamp
from zipai.leagues.store import Store
from zipai.leagues.versions import ALWAYS_PLAYING, Competitor, Version


def read_builtins(specs: Iterable[str]) -> dict[str, Entry]:
    """`greedy`, `expert` and those that the user adds, by name."""
    if isinstance(specs, str) or not isinstance(specs, Iterable):
        raise BotError(f"with_bots must be a list, as in ['random'], not {_core.short_repr(specs)}")
    builtins: dict[str, Entry] = {}
    for spec in (*ALWAYS_PLAYING, *specs):
        if not isinstance(spec, str) or read_spec(spec).source.lower() not in BUILTINS:
            raise BotError(
                f"--with adds a built-in ({', '.join(BUILTINS)}), not {_core.short_repr(spec)}; "
                "put any other bot in the folder"
            )
        entry = builtin_entry(read_spec(spec), spec)
        if builtins.setdefault(entry.name, entry).builtin != entry.builtin:
            raise BotError(f"two built-ins have the name {entry.name!r}")
    return builtins


class Enrolment:
    def __init__(
        self, store: Store, game: Game, builtins: Mapping[str, Entry], found: dict[str, list[Path]]
    ) -> None:
        self._store, self._game, self._builtins, self._found = store, game, builtins, found
        self._known = {(each.name, each.is_builtin): each for each in store.competitors}
        self._versions = sum(len(each.versions) for each in store.competitors)

    def look(self) -> None:
        """Notes who has joined, changed or left. It reads only the files that may have changed."""
        for (name, is_builtin), competitor in self._known.items():
            competitor.is_retired = name not in (self._builtins if is_builtin else self._found)
        for name, entry in self._builtins.items():
            competitor = self._competitor(name, is_builtin=True)
            spec = competitor.source = str(entry.builtin)
            self._note(competitor, f"{spec} {_core.builtin_version(spec, self._game.name)}")
        for name, paths in self._found.items():
            competitor = self._competitor(name, is_builtin=False)
            competitor.source, competitor.clash = paths[0].name, self._clash(name, paths)
            if competitor.clash and competitor.versions:
                continue
            if competitor.stamp is None or competitor.stamp != stamp(paths[0]):
                self._read(competitor)

    def copy(self, copies: Path) -> dict[int, Entry]:
        """Copies every entry that can play, and returns the field by the ids of its versions."""
        field = {}
        for number, competitor in enumerate(self._store.competitors):
            name = competitor.name
            if competitor.status != "playing":
                continue
            if competitor.is_builtin:
                field[competitor.current.id] = self._builtins[name]
            elif files := self._read(competitor):
                try:
                    path = copy_entry(self._found[name][0], files, copies / str(number))
                except BotError as error:
                    # A full disk is not the entry's fault, so it must not be marked as broken.
                    if getattr(error.__context__, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                        raise in_play(ZipaiError(f"cannot copy {name!r}: {error}")) from None
                    competitor.current.reason = str(error)
                    continue
                spec = Spec(name, str(path), is_submission=path.is_dir())
                field[competitor.current.id] = Entry(name, spec)
        return field

    def retry_broken(self) -> None:
        """Gives each broken version another chance, as if it had just been read."""
        for competitor in self._store.competitors:
            if competitor.status == "broken" and competitor.current.reason:
                competitor.current.reason, competitor.stamp = None, None
                self._store.forget_details(competitor.current.id)

    def _competitor(self, name: str, *, is_builtin: bool) -> Competitor:
        if (name, is_builtin) not in self._known:
            self._store.competitors.append(Competitor(name, is_builtin))
            self._known[name, is_builtin] = self._store.competitors[-1]
        return self._known[name, is_builtin]

    def _clash(self, name: str, paths: list[Path]) -> str | None:
        if name.lower() in BUILTINS or name in self._builtins:
            return "it has the name of a built-in bot: rename it"
        if len(paths) > 1:
            return f"{' and '.join(path.name for path in paths)} have the same name: keep one"
        return None

    def _read(self, competitor: Competitor) -> dict[str, bytes] | None:
        path = self._found[competitor.name][0]
        competitor.stamp = stamp(path)
        digest, files = read_entry_files(path)
        self._note(competitor, digest)
        if isinstance(files, BotError):
            competitor.current.reason = str(files)
            return None
        return files

    def _note(self, competitor: Competitor, digest: str) -> None:
        """Adds a version if the digest is not that of the current one."""
        if competitor.versions:
            if competitor.current.digest == digest:
                return
            self._store.forget_details(competitor.current.id)
            if self._store.header and not self._store.header.is_rated:
                competitor.current.figures = None  # A killed update has left them out of date.
        number, today = len(competitor.versions) + 1, date.today()
        competitor.versions.append(Version(self._versions, number, digest, today))
        self._versions += 1
