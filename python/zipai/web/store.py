"""The file of `--store`. `docs/reference/formats.md` gives the format."""

import json
import os
import sqlite3
import zlib
from contextlib import suppress
from dataclasses import asdict

from zipai import RecordError
from zipai._databases import APPLICATION_IDS, check_marks, read_marks
from zipai._typed_json import read_typed
from zipai.web.answers import Refusal
from zipai.web.log import log
from zipai.web.table_info import TableInfo

FORMAT = 1

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_IDS['store']}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE tables (id TEXT PRIMARY KEY, info TEXT NOT NULL, room TEXT NOT NULL,"
    " crc INTEGER NOT NULL)",
)
_PUT = (
    "INSERT INTO tables VALUES (?, ?, ?, ?) ON CONFLICT (id)"
    " DO UPDATE SET info = excluded.info, room = excluded.room, crc = excluded.crc"
)
_BUSY_SECONDS = 1


class Store:
    """Holds the file's lock until it is closed. A write that has returned survives a kill."""

    def __init__(self, path: str) -> None:
        self._path, self._is_failing = path, False
        file = os.path.abspath(os.path.expanduser(path))
        self._check_file(file)
        try:
            self._database = sqlite3.connect(file, timeout=_BUSY_SECONDS, isolation_level=None)
        except sqlite3.Error as error:
            raise RecordError(f"cannot open the store {path}: {error}") from None
        try:
            self._prepare()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            self._database.close()
            cause = "another process is using it" if "locked" in str(error) else error
            raise RecordError(f"cannot open the store {path}: {cause}") from None

    def tables(self) -> list[tuple[TableInfo, str]]:
        """Each table with its room's JSON, oldest first. A damaged one is reported and left out."""
        query = "SELECT CAST(info AS BLOB), CAST(room AS BLOB), crc FROM tables ORDER BY rowid"
        try:
            rows = self._database.execute(query).fetchall()
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise RecordError(f"the store {self._path} is damaged: {error}") from None
        whole = []
        for info, room, crc in rows:
            with suppress(ValueError, TypeError, OverflowError, RecursionError):
                if zlib.crc32(info + room) == crc:
                    whole.append((read_typed(TableInfo, json.loads(info)), room.decode()))
        if damaged := len(rows) - len(whole):
            log(f"{damaged} of the tables in {self._path} are damaged, and cannot be played")
        return whole

    def put(self, info: TableInfo, room: str) -> None:
        text = json.dumps(asdict(info), separators=(",", ":"))
        self._write(_PUT, info.spectator, text, room, zlib.crc32((text + room).encode()))

    def remove(self, info: TableInfo) -> None:
        self._write("DELETE FROM tables WHERE id = ?", info.spectator)

    def close(self) -> None:
        self._database.close()

    def _check_file(self, file: str) -> None:
        path = self._path
        try:
            # Only its owner may read it, because it holds every key and every hand.
            os.close(os.open(file, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        except OSError as error:
            if not os.path.lexists(file):
                raise RecordError(f"cannot create the store {path}: {error.strerror}") from None
        if os.path.isfile(file) and not os.access(file, os.R_OK | os.W_OK):
            raise RecordError(f"cannot open the store {path}: permission denied")
        if os.path.isfile(file) and not os.path.getsize(file):
            return
        check_marks(path, read_marks(file), "store", FORMAT)

    def _prepare(self) -> None:
        execute = self._database.execute
        execute("PRAGMA locking_mode = EXCLUSIVE")
        execute("BEGIN EXCLUSIVE")
        if not execute("SELECT 1 FROM sqlite_master").fetchall():
            for statement in _SCHEMA:
                execute(statement)
        # The format must reach the main file before the log is on: it is read without SQLite.
        execute("COMMIT")
        execute("PRAGMA journal_mode = WAL")
        # A commit reaches the system at once, and the disk later. No table waits for the disk.
        execute("PRAGMA synchronous = NORMAL")

    def _write(self, statement: str, *values: object) -> None:
        try:
            self._database.execute(statement, values)
        except sqlite3.Error as error:
            if not self._is_failing:
                log(f"cannot write {self._path}: {error}. Moves are refused until that is fixed.")
            self._is_failing = True
            raise Refusal(503, "server:cannot_store") from None
        self._is_failing = False
