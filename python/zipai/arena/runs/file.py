"""Reads a run file. `docs/reference/formats.md` gives the format."""

import math
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, cast

from zipai._core import check_number
from zipai._databases import Marks, check_marks
from zipai._errors import RecordError
from zipai._forks import no_fork
from zipai._values import read_stored_json
from zipai.arena.faults import Fault
from zipai.arena.job import Shard
from zipai.arena.runs.header import Header, stored_text
from zipai.arena.settings import MAX_GAMES
from zipai.arena.timings import Timing
from zipai.types import FaultKind

FORMAT = 2
# How long to wait for a writer's commit.
_BUSY_SECONDS = 30


class RunFileError(RecordError):
    """An error whose message already names the run's file."""


def check_is_run(path: str) -> None:
    """Reads the file without locks or recovery, which could change another program's database."""
    if not os.path.isfile(path):
        problem = "it is not a file" if os.path.exists(path) else "there is no such file"
        raise RecordError(f"cannot open the run {path}: {problem}")
    try:
        with no_fork(), closing(sqlite3.connect(f"{_uri(path)}?immutable=1", uri=True)) as database:
            # In the middle of a commit the header can be ahead of the file's size.
            database.execute("PRAGMA writable_schema = ON")
            (application,) = database.execute("PRAGMA application_id").fetchone()
            (version,) = database.execute("PRAGMA user_version").fetchone()
    except sqlite3.OperationalError as error:
        raise RecordError(f"cannot open the run {path}: {error}") from None
    except (sqlite3.Error, UnicodeDecodeError):
        application = version = 0
    check_marks(path, Marks(application, version), "run", FORMAT)


def _uri(path: str) -> str:
    uri = Path(path).absolute().as_uri()
    # SQLite wants a Windows network path's server in the path, and not as the host.
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


class RunFile:
    header: Header
    #: How many boards, from the first on, are stored without a gap.
    boards: int
    seconds: float
    format: int
    timings: dict[str, Timing]
    #: Whether its bots had to be given processes of their own.
    was_isolated: bool

    def __init__(self, path: str, mode: str = "rw") -> None:
        """Even a reader opens it for writing if it can, to let SQLite undo a partial commit."""
        self.path, self._lock = path, threading.RLock()
        try:
            with no_fork():
                self._database = sqlite3.connect(
                    f"{_uri(path)}?mode={mode}",
                    timeout=_BUSY_SECONDS,
                    isolation_level=None,
                    check_same_thread=False,
                    uri=True,
                )
        except sqlite3.Error as error:
            raise RecordError(f"cannot open the run {path}: {error}") from None

    def read_header(self) -> bool:
        """Reads the settings and the extent, unless the file is still empty."""
        if self._is_empty():
            return False
        with self.reading():
            ((text, boards, seconds, *rest),) = self._query("SELECT * FROM run")
            self.format = 2 if rest else 1
            notes, stored_checksum = rest or ("{}", None)
            if rest and header_checksum(text, notes) != stored_checksum:
                raise ValueError("its settings do not match their checksum")
            self.header, self.seconds = Header.from_json(text, self.format), float(seconds)
            self._read_notes(read_stored_json(notes))
            self.boards = check_number("its boards", boards, 0, MAX_GAMES)
            if not 0 <= self.seconds < math.inf:
                raise ValueError(f"it cannot have taken {self.seconds} seconds")
        return True

    def _read_notes(self, notes: dict[str, Any]) -> None:
        timings = dict.items(notes.get("timings", {}))
        self.timings = {name: Timing(*map(int, timing)) for name, timing in timings}
        self.was_isolated = bool(notes.get("isolated"))

    def fault_kinds(self) -> set[str]:
        return {kind for (kind,) in self._query("SELECT DISTINCT kind FROM faults")}

    def shard_at(self, first: int, *, with_moves: bool = False) -> Shard | None:
        """The shard that starts with this board."""
        columns = f"boards, outcomes, outcomes_crc, {'moves' if with_moves else 'NULL'}, moves_crc"
        rows = self._query(f"SELECT {columns} FROM shards WHERE first = ?", first)
        if not rows:
            return None
        boards, outcomes, outcomes_crc, moves, moves_crc = rows[0]
        with self.reading():
            intact = checksum(first, boards, outcomes) == outcomes_crc and boards > 0
            if not intact or (with_moves and checksum(first, boards, moves) != moves_crc):
                raise ValueError(f"the games from board {first} on do not match their checksum")
            self.header.job.boards.check(boards, outcomes)
        per_board = self.header.job.boards.games_per_board
        faults = self.faults(first * per_board, (first + boards) * per_board)
        return Shard(first, boards, outcomes, moves, faults)

    def shard_with(self, board: int, *, with_moves: bool = False) -> Shard:
        ((first,),) = self._query("SELECT max(first) FROM shards WHERE first <= ?", board)
        shard = None if first is None else self.shard_at(first, with_moves=with_moves)
        if shard is None or shard.first < 0 or shard.end <= board:
            raise RunFileError(f"the run {self.path} is damaged: board {board} is missing")
        return shard

    def shards(self, *, with_moves: bool = False) -> Iterator[Shard]:
        position = 0
        while position < self.boards:
            shard = self.shard_with(position, with_moves=with_moves)
            if shard.first < position:
                raise RunFileError(f"the run {self.path} is damaged: two shards overlap")
            yield shard
            position = shard.end

    def faults(self, first: int, end: int) -> tuple[Fault, ...]:
        """The faults in a range of games."""
        columns = "game, seat, kind, message, details"
        rows = self._query(f"SELECT {columns} FROM faults WHERE game >= ? AND game < ?", first, end)
        with self.reading():
            return tuple(self._fault(*row) for row in rows)

    def disconnect(self) -> None:
        with no_fork(), self._lock:
            self._database.close()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turns any error from damaged data into a `RecordError`."""
        try:
            yield
        except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
            if isinstance(error, RunFileError):
                raise
            raise RunFileError(f"the run {self.path} is damaged: {error}") from None

    def _fault(self, game: int, seat: int, kind: object, message: object, details: object) -> Fault:
        job = self.header.job
        seat = check_number("a fault's seat", seat, 0, job.game.players - 1)
        told = cast(FaultKind, stored_text(kind)), stored_text(message)
        shown = None if details is None else stored_text(details)
        return Fault(game, job.name_at(game, seat), seat, *told, shown)

    def _is_empty(self) -> bool:
        return not self._query("SELECT 1 FROM sqlite_master")

    def _query(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._execute(sql, *values)
        except sqlite3.Error as error:
            # Python 3.10 loses an error message that quotes bytes which are not text.
            cause = str(error) or "it is damaged"
            raise RunFileError(f"cannot read the run {self.path}: {cause}") from None

    def _execute(self, sql: str, *values: object) -> list[Any]:
        try:
            # SQLite has locks of its own, some of them for the whole process.
            with no_fork(), self._lock:
                return self._database.execute(sql, values).fetchall()
        except (UnicodeDecodeError, OverflowError):
            # From an error message that quotes the file's bytes, or from a number read there.
            raise sqlite3.DatabaseError("it is damaged") from None


def header_checksum(settings: str, notes: str) -> int:
    return zlib.crc32(b"\n".join(map(str.encode, (settings, notes))))


def checksum(first: int, boards: int, content: bytes) -> int:
    return zlib.crc32(content, zlib.crc32(f"{first} {boards}".encode()))
