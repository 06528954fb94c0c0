"""Targets for a league's file and the server's store."""

import asyncio
import io
import json
import shutil
import sqlite3
import zlib
from contextlib import closing, redirect_stderr, suppress
from pathlib import Path

import zipai
from support import DATA
from zipai.arena.settings import Settings
from zipai.report import write_report

from fuzz import mutate
from fuzz.cases import accepted, changed, damage, storable


def league_files(rng):
    _change(
        rng, DATA / "leagues" / "format-1.db", ["league", "entries", "batches", "games", "logs"]
    )
    with closing(sqlite3.connect(DATA / "leagues" / "format-1.db")) as sample:
        header = json.loads(sample.execute("SELECT json FROM league").fetchone()[0])
    game = zipai.Game(header["game"], **header["rules"])
    Path("empty").mkdir(exist_ok=True)
    with suppress(zipai.RecordError):
        write_report("store.db", "pages")
    by = rng.choice(["wins", "score"])
    with redirect_stderr(io.StringIO()):
        ladder = zipai.league(game, "empty", out="store.db", games=1, by=by, sandbox=False)
    assert json.dumps(ladder.to_dict(), allow_nan=False)


def server_stores(rng):
    _change(rng, DATA / "stores" / "format-1.db", ["tables"])
    with redirect_stderr(io.StringIO()) as log:
        asyncio.run(_use_store())
    if log.getvalue():
        raise zipai.RecordError("a table was left out")


def _change(rng, sample, tables):
    """Changes bytes, a cell or a row. Or it changes JSON, and puts the row's checksum right."""
    for leftover in Path().glob("store.db*"):
        leftover.unlink()
    shutil.copyfile(sample, "store.db")
    if rng.random() < 0.2:
        return damage(rng, "store.db")
    with closing(sqlite3.connect("store.db", isolation_level=None)) as database:
        database.execute("PRAGMA synchronous = OFF")
        table, database.row_factory = rng.choice(tables), sqlite3.Row
        row = dict(rng.choice(database.execute(f"SELECT rowid AS at, * FROM {table}").fetchall()))
        database.execute(f"DELETE FROM {table} WHERE rowid = ?", [row.pop("at")])
        texts = [column for column in ("json", "info", "room") if column in row]
        if texts and rng.random() < 0.8:
            column = rng.choice([texts[0], *texts])
            row[column] = json.dumps(changed(rng, json.loads(row[column])))
            row["crc"] = zlib.crc32("".join(map(row.get, texts)).encode())
        else:
            column = rng.choice(list(row))
            row[column] = storable(mutate.value(rng, row[column]))
        if rng.random() < 0.95:
            with suppress(sqlite3.IntegrityError):
                marks = ", ".join("?" * len(row))
                database.execute(f"REPLACE INTO {table} VALUES ({marks})", list(row.values()))


async def _use_store():
    """Starts the server's app with no socket, and makes a move at each table."""
    from zipai.web.app import make_app
    from zipai.web.lobby import Lobby
    from zipai.web.opponents import Opponents
    from zipai.web.plugins import CommandLineBots
    from zipai.web.store import Store

    with closing(Store("store.db")) as store, closing(CommandLineBots((), Settings())) as bots:
        with redirect_stderr(io.StringIO()):
            keys = [key for info, _ in store.tables() for key, _ in info.viewers()]
        with accepted(), closing(Lobby(Opponents(bots), store, seed=1, max_games=9)) as lobby:
            lobby.resume_timers()
            app = make_app(lobby)
            for key in keys:
                if (table := await _ask(app, f"/api/tables/{key}")).get("turn") is not None:
                    move = {"turn": table["turn"], "action": "draw"}
                    await _ask(app, f"/api/tables/{key}/moves", move)


async def _ask(app, path, body=None):
    """The app raises whatever would be an internal error of the server."""
    sent = []

    async def receive():
        return {"type": "http.request", "body": json.dumps(body).encode()}

    async def send(message):
        sent.append(message.get("body", b""))

    scope = {"type": "http", "method": "POST" if body else "GET", "path": path, "query_string": b""}
    await app(scope | {"headers": [(b"content-type", b"application/json")]}, receive, send)
    return json.loads(b"".join(sent) or "{}")
