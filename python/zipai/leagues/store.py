"""A league's file. `docs/reference/formats.md` gives the format."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from datetime import date
from typing import Any, TypedDict

from zipai._core import Game
from zipai._databases import APPLICATION_IDS, check_marks, read_marks
from zipai._errors import RecordError, ZipaiError, in_play
from zipai._forks import no_fork
from zipai._typed_json import read_typed
from zipai.leagues.totals import Totals, is_possible
from zipai.leagues.versions import ANCHOR, Competitor, KeptGame, most_kept
from zipai.types import Order

FORMAT = 1
#: How much of what a version prints is kept.
KEPT_BYTES = 100_000

_BUSY_SECONDS = 30
_DAMAGE = ValueError, TypeError, LookupError, OverflowError, RecursionError, sqlite3.Error
_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_IDS['league']}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE league (id INTEGER PRIMARY KEY, json TEXT NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE entries (id INTEGER PRIMARY KEY, json TEXT NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE batches (id INTEGER PRIMARY KEY, json TEXT NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE games (id INTEGER PRIMARY KEY, json TEXT NOT NULL, crc INTEGER NOT NULL,"
    " version INTEGER NOT NULL, kind TEXT NOT NULL, batch INTEGER)",
    "CREATE INDEX games_of_version ON games (version, kind)",
    "CREATE TABLE logs (version INTEGER PRIMARY KEY, output BLOB NOT NULL)",
)


class Limits(TypedDict):
    sandbox: bool
    move_time: float
    load_time: float
    memory: int | None


@dataclass
class Header:
    game: Game
    by: Order
    #: The last update's folder, as an absolute path.
    folder: str
    #: Those of the last update.
    limits: Limits
    #: How many batches have been begun. Each has its number as its id.
    batches: int = 0
    #: Whether the versions' figures include every stored batch.
    is_rated: bool = False


def is_league(path: str) -> bool:
    return read_marks(path).kind == "league"


class Store:
    """A writer always has a transaction open, which keeps other writers out. A reader works on a
    copy, so that it never holds up an update."""

    #: `None` in a new file.
    header: Header | None

    def __init__(self, path: str, *, writing: bool) -> None:
        self.path, self._is_new = path, writing and not os.path.lexists(path)
        self._absolute_path = os.path.abspath(path)
        self._check_file(writing)
        try:
            with no_fork():
                self._database = sqlite3.connect(
                    self._absolute_path, timeout=0.2, isolation_level=None
                )
        except sqlite3.Error as error:
            raise RecordError(f"cannot open the league {path}: {error}") from None
        try:
            self._take_lock() if writing else self._take_copy()
            self._read()
        except BaseException:
            self._database.close()
            raise

    def batches(self) -> dict[int, Totals]:
        known = {version.id for each in self.competitors for version in each.versions}
        with self._reading():
            batches = {id: read_typed(Totals, row) for id, row in self._rows("batches")}
            if not all(known.issuperset(batch.players) for batch in batches.values()):
                raise ValueError("a batch has a player that is not in the league")
            if not all(
                self.header and is_possible(own, self.header.game) for own in batches.values()
            ):
                raise ValueError("a batch has totals that no games can give")
        return batches

    def games(self, version: int) -> list[KeptGame]:
        with self._reading():
            rows = self._rows("games", "version = ?", version)
            games = [read_typed(KeptGame, row) for _, row in rows]
            if not all(map(self._is_of_this_league, games)):
                raise ValueError("a game has a player or a seat that is not in the league")
        return games

    def log(self, version: int) -> bytes:
        rows = self._execute("SELECT CAST(output AS BLOB) FROM logs WHERE version = ?", version)
        return bytes(rows[0][0]) if rows else b""

    def put_batch(self, id: int, totals: Totals) -> None:
        self._execute("REPLACE INTO batches VALUES (?, ?, ?)", id, *_checked(asdict(totals)))

    def drop_batch(self, id: int, except_games_of: int) -> None:
        self._execute("DELETE FROM batches WHERE id = ?", id)
        self._execute("DELETE FROM games WHERE batch = ? AND version != ?", id, except_games_of)

    def add_game(self, game: KeptGame, batch: int) -> None:
        """Keeps it, unless the version has enough games of that kind."""
        key = game.version, game.kind
        ((kept,),) = self._execute(
            "SELECT count(*) FROM games WHERE version = ? AND kind = ?", *key
        )
        if kept < most_kept(game.kind):
            row = *_checked(asdict(game)), *key, batch
            self._execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?)", *row)

    def add_log(self, version: int, output: bytes) -> None:
        if len(log := self.log(version)) < KEPT_BYTES:
            self._execute("REPLACE INTO logs VALUES (?, ?)", version, (log + output)[:KEPT_BYTES])

    def forget_details(self, version: int) -> None:
        """Drops a version's log and kept games. Its totals stay."""
        for table in ("games", "logs"):
            self._execute(f"DELETE FROM {table} WHERE version = ?", version)

    def save_competitors(self) -> None:
        """Writes those that have changed."""
        for id, competitor in enumerate(self.competitors):
            if (row := _checked(asdict(competitor))) != self._saved.get(id):
                self._execute("REPLACE INTO entries VALUES (?, ?, ?)", id, *row)
                self._saved[id] = row

    def commit(self) -> None:
        """Saves the header, and all that was written since the last commit."""
        assert self.header
        game = self.header.game
        header = _checked(vars(self.header) | {"game": game.name, "rules": dict(game.rules)})
        if self._execute("SELECT json, crc FROM league") != [header]:
            self._execute("REPLACE INTO league VALUES (0, ?, ?)", *header)
        if self._database.in_transaction:  # Ctrl-C may have cut the last call short.
            self._execute("COMMIT")
        self._is_new = False
        self._execute("BEGIN IMMEDIATE")
        if self._execute("PRAGMA data_version") != self._data_version:
            raise RecordError(
                f"cannot write the league {self.path}: another process has written it"
            )

    def close(self) -> None:
        """Drops what was not committed. A new file without a commit is removed."""
        with no_fork():
            self._database.close()
        if self._is_new:
            with suppress(OSError):
                os.remove(self._absolute_path)

    def _check_file(self, writing: bool) -> None:
        path = self.path
        if not os.path.isdir(os.path.dirname(self._absolute_path)):
            raise RecordError(f"cannot open the league {path}: its folder does not exist")
        if self._is_new or (writing and os.path.isfile(path) and not os.path.getsize(path)):
            return
        check_marks(path, read_marks(path), "league", FORMAT)

    def _take_lock(self) -> None:
        try:
            with no_fork():
                self._database.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            cause = "another process is writing it" if "locked" in str(error) else error
            raise RecordError(f"cannot write the league {self.path}: {cause}") from None
        self._execute(f"PRAGMA busy_timeout = {1000 * _BUSY_SECONDS}")
        self._data_version = self._execute("PRAGMA data_version")
        if not self._execute("SELECT 1 FROM sqlite_master"):
            for statement in _SCHEMA:
                self._execute(statement)

    def _take_copy(self) -> None:
        # The empty name is a temporary database, which SQLite keeps on disk if it is large.
        with self._reading(), no_fork(), closing(self._database) as original:
            self._database = sqlite3.connect("")
            original.backup(self._database)

    def _read(self) -> None:
        with self._reading():
            self.header = None
            for _, row in self._rows("league"):
                self.header = _header(**row)
            rows = dict(self._rows("entries"))
            self._saved = {id: _checked(row) for id, row in rows.items()}
            self.competitors = [read_typed(Competitor, rows[id]) for id in range(len(rows))]
            self._check_competitors()

    def _is_of_this_league(self, game: KeptGame) -> bool:
        seats = self.header and self.header.game.players
        names = {each.name for each in self.competitors}
        return 0 <= game.seat < len(game.bots) == seats and names.issuperset(game.bots)

    def _check_competitors(self) -> None:
        ids = sorted(version.id for each in self.competitors for version in each.versions)
        if ids != [*range(len(ids))] or not all(each.versions for each in self.competitors):
            raise ValueError("some of its versions are missing")
        has_anchor = any(each.is_builtin and each.name == ANCHOR for each in self.competitors)
        if (self.header or self.competitors) and not (self.header and has_anchor):
            raise ValueError(f"its settings or the rating of {ANCHOR} are missing")

    def _rows(self, table: str, where: str = "1", *values: object) -> Iterator[tuple[int, Any]]:
        query = f"SELECT id, CAST(json AS BLOB), crc FROM {table} WHERE {where} ORDER BY id"
        for id, text, crc in self._execute(query, *values):
            if zlib.crc32(text) != crc:
                raise ValueError(f"row {id} of its {table} does not match its checksum")
            yield id, json.loads(text)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except RecordError:
            raise
        except _DAMAGE as error:
            raise RecordError(f"the league {self.path} is damaged: {error}") from None

    def _execute(self, sql: str, *values: object) -> list[Any]:
        try:
            with no_fork():
                return self._database.execute(sql, values).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if sql.startswith("SELECT"):
                raise RecordError(f"cannot read the league {self.path}: {error}") from None
            advice = "Once that is fixed, the same command goes on"
            raise in_play(ZipaiError(f"cannot write {self.path}: {error}. {advice}.")) from None


def _checked(value: object) -> tuple[str, int]:
    text = json.dumps(value, separators=(",", ":"), default=date.isoformat)
    return text, zlib.crc32(text.encode())


def _header(game: str, rules: dict[str, Any], **rest: Any) -> Header:
    return read_typed(Header, {"game": Game(game, **rules), **rest})
