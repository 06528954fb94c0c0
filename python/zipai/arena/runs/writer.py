"""Writes a run file as play goes on."""

import json
import os
import sqlite3
import sys
import time
from contextlib import suppress

from zipai._databases import APPLICATION_IDS
from zipai._errors import RecordError, ZipaiError, in_play
from zipai.arena.fault_log import warn
from zipai.arena.job import Shard
from zipai.arena.runs.file import FORMAT, RunFile, check_is_run, checksum, header_checksum
from zipai.arena.runs.header import Header
from zipai.arena.timings import Timing

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_IDS['run']}",
    "CREATE TABLE run (settings TEXT NOT NULL, boards INTEGER NOT NULL, seconds REAL NOT NULL)",
    "CREATE TABLE shards (first INTEGER PRIMARY KEY, boards INTEGER NOT NULL,"
    " outcomes_crc INTEGER NOT NULL, moves_crc INTEGER, outcomes BLOB NOT NULL, moves BLOB)",
    "CREATE TABLE faults (game INTEGER PRIMARY KEY, seat INTEGER NOT NULL, kind TEXT NOT NULL,"
    " message TEXT NOT NULL, details TEXT)",
    "INSERT INTO run VALUES ('', 0, 0)",
)
# A new file is made in format 1 too, so that each change of the tables is written once.
_UPGRADE = (
    "ALTER TABLE run ADD COLUMN notes TEXT",
    "ALTER TABLE run ADD COLUMN checksum INTEGER",
    f"PRAGMA user_version = {FORMAT}",
)
_COMMIT_SECONDS = 0.25
_COMMIT_BYTES = 4 << 20
_NOTICE_SECONDS = 2
_SQLITE_BUSY = 5


def _is_locked(error: sqlite3.Error) -> bool:
    # Python 3.10 does not give the error's code.
    code = getattr(error, "sqlite_errorcode", None)
    return "locked" in str(error) if code is None else code & 0xFF == _SQLITE_BUSY


class RunWriter(RunFile):
    """It always has a write transaction open, which keeps other writers out."""

    def __init__(self, path: str, wanted: Header) -> None:
        """Raises `RecordError`, with the file untouched, unless it is new or can be continued."""
        self._created = not os.path.lexists(path)
        if not os.path.isdir(os.path.dirname(os.path.abspath(path))):
            raise RecordError(f"cannot write the run {path}: its folder does not exist")
        if os.path.exists(path) and (not os.path.isfile(path) or os.path.getsize(path)):
            check_is_run(path)
        super().__init__(path, "rwc")
        try:
            self._take_lock()
            self._adopt(wanted)
        except BaseException:
            self.disconnect()
            raise
        self._unsaved: list[Shard] = []
        self._saved_at, self._holds_games = time.monotonic(), False
        self._is_hurried, self._absolute_path = False, os.path.abspath(path)
        self._boards_found = self.boards
        self._end: int | None = None

    def gaps(self, position: int, total: int) -> list[tuple[int, int]]:
        """The ranges of boards between these two that are not stored."""
        stored = []
        if not self._is_empty():
            query = "SELECT first, boards FROM shards WHERE first >= ? AND first < ? ORDER BY first"
            stored = self._query(query, position, total)
        gaps = []
        with self.reading():
            for first, boards in (*stored, (total, 0)):
                if position < first:
                    gaps.append((position, first))
                position = first + boards
        return gaps

    def shard_at(self, first: int, *, with_moves: bool = False) -> Shard | None:
        return None if self._is_empty() else super().shard_at(first, with_moves=with_moves)

    def add(self, shards: list[Shard], seconds: float, timings: dict[str, Timing]) -> None:
        """Saves the shards soon. Call it often, also with no shards."""
        self._unsaved += shards
        self.seconds, self.timings = seconds, timings
        # Isolation that the user asked for is not kept.
        if not self.header.job.settings.isolate:
            self.was_isolated |= any(shard.isolated for shard in shards)
        size = sum(len(shard.outcomes) + len(shard.moves or b"") for shard in self._unsaved)
        is_due = time.monotonic() - self._saved_at > _COMMIT_SECONDS or size > _COMMIT_BYTES
        if self._unsaved and (is_due or not self._holds_games or not self.boards):
            self.commit()

    def end_at(self, boards: int) -> None:
        """Drops what was played beyond these boards, unless an earlier invocation played it."""
        if boards <= self._boards_found:
            return
        self.commit()
        job = self.header.job
        last = self.shard_with(boards - 1, with_moves=job.keep_moves)
        games = (boards - last.first) * job.boards.games_per_board
        outcomes_end, moves_end = job.boards.extent(last.outcomes, last.moves, games)
        outcomes, moves = last.outcomes[:outcomes_end], last.moves and last.moves[:moves_end]
        self._unsaved, self._end = [Shard(last.first, boards - last.first, outcomes, moves)], boards
        self.commit()

    def commit(self) -> None:
        """Safe to repeat, which happens if Ctrl-C interrupts it."""
        try:
            self._write()
        except sqlite3.Error as error:
            self._unsaved.clear()
            advice = "Once that is fixed, the same command resumes it"
            raise in_play(ZipaiError(f"cannot write {self.path}: {error}. {advice}.")) from None
        self._holds_games |= bool(self._unsaved)
        self._unsaved, self._saved_at = [], time.monotonic()

    def close(self, *, void: bool) -> None:
        """A new file is not kept if it has no games, or if they are `void`."""
        self._is_hurried = isinstance(sys.exc_info()[1], KeyboardInterrupt)
        try:
            if self._unsaved:
                with suppress(sqlite3.Error):
                    self._execute("ROLLBACK")
                self.commit()
        finally:
            self.disconnect()
            if self._created and (void or not self._holds_games):
                for suffix in ("", "-journal"):
                    with suppress(OSError):
                        os.remove(self._absolute_path + suffix)

    def _take_lock(self) -> None:
        """A writer releases the lock for an instant at each commit, so this takes it twice."""
        execute = self._execute
        try:
            execute("PRAGMA busy_timeout = 20")
            execute("BEGIN IMMEDIATE")
            if not self._created:
                execute("ROLLBACK")
                time.sleep(0.1)
                execute("BEGIN IMMEDIATE")
            execute("PRAGMA cache_spill = OFF")
            self._version = execute("PRAGMA data_version")
        except sqlite3.Error as error:
            cause = "another process is writing it" if _is_locked(error) else error
            raise RecordError(f"cannot write the run {self.path}: {cause}") from None

    def _adopt(self, wanted: Header) -> None:
        if not self.read_header():
            self.header, self.boards, self.seconds = wanted, 0, 0.0
            self.format, self.timings, self.was_isolated = FORMAT, {}, False
            return
        self._created = False
        stored, kinds = self.header, self.fault_kinds()
        wanted = stored.completing(wanted)
        differences = list(stored.differences(wanted, self.format))
        limits = list(stored.limit_differences(wanted, kinds))
        if not stored.job.is_first_release:
            differences, limits = differences + limits, []
        if differences:
            causes = "; ".join(differences)
            raise RecordError(f"cannot continue {self.path}: {causes}. Name another file.")
        for cause in limits:
            warn(f"warning: {self.path} will mix two limits: {cause}")
        self.header = wanted
        self.was_isolated |= not kinds.isdisjoint({"timeout", "crash"}) and self.format == 1

    def _write(self) -> None:
        execute = self._execute
        self._hold_lock()
        if self._is_empty():
            for statement in _SCHEMA:
                execute(statement)
        if execute("PRAGMA user_version") != [(FORMAT,)]:
            for statement in _UPGRADE:
                execute(statement)
        per_board = self.header.job.boards.games_per_board
        for shard in self._unsaved:
            first, boards, moves = shard.first, shard.boards, shard.moves
            moves_crc = None if moves is None else checksum(first, boards, moves)
            head = first, boards, checksum(first, boards, shard.outcomes), moves_crc
            execute("REPLACE INTO shards VALUES (?, ?, ?, ?, ?, ?)", *head, shard.outcomes, moves)
            for fault in (fault for fault in shard.faults if fault.game < shard.end * per_board):
                told = fault.kind, fault.message, fault.details
                execute("REPLACE INTO faults VALUES (?, ?, ?, ?, ?)", fault.game, fault.seat, *told)
        if self._end is not None:
            self.boards = self._end
            execute("DELETE FROM shards WHERE first >= ?", self.boards)
            execute("DELETE FROM faults WHERE game >= ?", self.boards * per_board)
        following = "SELECT boards FROM shards WHERE first = ? AND boards > 0"
        while rows := execute(following, self.boards):
            self.boards += rows[0][0]
        settings = self.header.to_json()
        notes = json.dumps({"timings": self.timings, "isolated": self.was_isolated})
        row = settings, self.boards, self.seconds, notes, header_checksum(settings, notes)
        execute(
            "UPDATE run SET settings = ?, boards = ?, seconds = ?, notes = ?, checksum = ?", *row
        )
        self._patiently("COMMIT")
        self._hold_lock()

    def _hold_lock(self) -> None:
        if not self._database.in_transaction:
            self._patiently("BEGIN IMMEDIATE")
        if self._execute("PRAGMA data_version") != self._version:
            self._unsaved.clear()
            raise RecordError(f"cannot write the run {self.path}: another process has written it")

    def _patiently(self, statement: str) -> None:
        """Waits for other programs' locks in short steps, so that Ctrl-C works meanwhile."""
        started, is_told = time.monotonic(), False
        while True:
            try:
                self._execute(statement)
                return
            except sqlite3.OperationalError as error:
                if not _is_locked(error):
                    raise
            waited = time.monotonic() - started
            if self._is_hurried and waited > _COMMIT_SECONDS:
                raise KeyboardInterrupt
            if waited > _NOTICE_SECONDS and not is_told:
                warn(f"waiting for another program to let go of {self.path}")
                is_told = True
