"""`zipai serve` when things go wrong: a kill, a bad store, a bad plugin."""

import asyncio
import json
import os
import random
import shutil
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPException

import psutil
import pytest
import zipai
from serving import Link, moves, play_on, serving
from support import DATA, cli, wait_for
from systems import WINDOWS, command_line, interrupt, kill, only_on_linux
from zipai.arena.settings import Settings
from zipai.web import opponents
from zipai.web.answers import Refusal
from zipai.web.plugins import CommandLineBots
from zipai.web.table import Table
from zipai.web.table_info import TableInfo

pytestmark = pytest.mark.slow

FRIENDS = [None, None, "random"]


def moved_to(server, links):
    return {viewer: Link(server, link.key) for viewer, link in links.items()}


def looks(links):
    return {viewer: link.look() for viewer, link in links.items()}


def test_a_game_goes_on_through_kills_as_if_there_had_been_none(tmp_path):
    settings = {"rules": {"deals": 2}, "names": ["Ann", "小明", None], "pause": 0}
    with serving("--seed", 5) as server:
        steady = server.open_table("paohuzi", FRIENDS, **settings)
        play_on(steady, random.Random(1).choice)
        expected = list(steady[1].listen())[1:]

    command, choose, frames = (
        ("--seed", 5, "--store", tmp_path / "s.db"),
        random.Random(1).choice,
        [],
    )
    links = before = None
    for most in (5, 7, 10**6):
        with serving(*command) as server:
            links = moved_to(server, links or server.open_table("paohuzi", FRIENDS, **settings))
            assert before in (None, looks(links))
            stream = links[1].listen(Last_Event_ID=str(len(frames)))
            play_on(links, choose, most)
            before = looks(links)
            frames += [event for event in stream.until(before[1]["next"]) if event[0] == "frame"]
    assert frames == expected
    with serving(*command) as server:
        assert looks(moved_to(server, links)) == before
    assert WINDOWS or os.stat(tmp_path / "s.db").st_mode & 0o077 == 0


@pytest.mark.parametrize("stop", [interrupt, kill])
def test_a_stop_in_the_middle_of_play_loses_no_acknowledged_move(tmp_path, stop):
    def play(link, acknowledged):
        with suppress(OSError, json.JSONDecodeError, HTTPException):
            while True:
                table = link.look()
                move = {"turn": table["turn"], "action": moves(table)[-1]}
                if (status := link.ask("/moves", move)[0]) != 503:
                    assert status == 200
                    acknowledged.append(1)

    counts = [[] for _ in range(4)]
    with ThreadPoolExecutor(4) as pool, serving("--store", tmp_path / "s.db") as server:
        seats, rules = [None, "random", "random"], {"target": 1000, "max_deals": 1000}
        links = [server.open_table("2-7-10", seats, rules=rules)[0] for _ in counts]
        played = [pool.submit(play, *pair) for pair in zip(links, counts, strict=True)]
        wait_for(lambda: min(map(len, counts)) > 10 or any(one.done() for one in played))
        stop(server.process)
        server.process.wait(60)
    assert [one.result() for one in played] == [None] * 4
    with serving("--store", tmp_path / "s.db") as server:
        for link, count in zip(links, counts, strict=True):
            assert Link(server, link.key).look()["turn"] - len(count) in (0, 1)


def test_a_table_takes_no_move_once_the_server_is_stopping():
    async def on_the_event_loop():
        room = zipai.Room("zhen-pai", FRIENDS, seed=1)
        table = Table(TableInfo.new(FRIENDS), room, opponents.SlowBots(None, {}, room), None)
        table.open(print)
        table.close()
        with pytest.raises(Refusal, match="stopping"):
            table.play(0, 0, "draw")
        assert room.turn(0) == 0

    asyncio.run(on_the_event_loop())


def test_a_timer_runs_again_after_a_kill_though_nobody_comes_back(tmp_path):
    path = tmp_path / "s.db"
    with serving("--store", path) as server:
        links = server.open_table("zhen-pai", FRIENDS, timer=1)
        looks(links)
    log = path.with_name("s.db-wal")
    with serving("--store", path) as server:
        before = log.read_bytes()
        wait_for(lambda: log.read_bytes() != before)
        assert Link(server, links[0].key).listen().next("frame", lambda frame: frame["turn"])


def test_the_sample_store_opens(tmp_path):
    shutil.copy(DATA / "stores" / "format-1.db", tmp_path)
    with serving("--store", tmp_path / "format-1.db") as server:
        links = server.links(["playing-0", "playing-1"], "playing-spectator")
        table = links[1].look()
        assert (table["names"], table["turn"]) == (["小明", "You", "Crane"], 2)
        assert (table["bots"][2], table["timer"], table["rules"]["preset"]) == (
            "expert",
            600,
            "loudi",
        )
        play_on(links, lambda legal: legal[0], most=3)
        assert Link(server, "finished-0").look()["ending"]["seed"] == "8"


def test_a_file_that_is_something_else_or_in_use_is_refused_and_unchanged(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE tables (x)")
    later = shutil.copy(DATA / "stores" / "format-1.db", tmp_path / "later.db")
    with closing(sqlite3.connect(later)) as database:
        database.execute("PRAGMA user_version = 2")
    complaints = {
        "notes.txt": "not a zipai store",
        "other.db": "not a zipai store",
        "later.db": "format 2",
        "used.db": "another process",
        "nowhere/s.db": "No such file",
        ".": "not a zipai store",
    }
    with serving("--store", tmp_path / "used.db") as server:
        before = {file: file.read_bytes() for file in tmp_path.iterdir()}
        for name, complaint in complaints.items():
            run = cli("serve", "--port", 0, "--store", name, cwd=tmp_path)
            assert (run.returncode, complaint in run.stderr) == (2, True), run.stderr
        assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
        server.open_table("zhen-pai", FRIENDS)


def test_a_damaged_table_costs_no_other(tmp_path):
    path = shutil.copy(DATA / "stores" / "format-1.db", tmp_path)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE tables SET room = room || ' ' WHERE id = 'finished-spectator'")
    with serving("--store", path, stderr=subprocess.PIPE) as server:
        assert "damaged" in server.process.stderr.readline()
        assert [Link(server, key).ask()[0] for key in ("finished-0", "playing-0")] == [404, 200]


def test_the_store_keeps_only_the_tables_that_the_server_keeps(tmp_path):
    with serving("--store", tmp_path / "s.db", "--max-games", 2) as server:
        for _ in range(5):
            game = server.start("chinese-ten", rules={"rounds": 1})
            server.play_out(game, lambda legal: legal[0])
    with closing(sqlite3.connect(tmp_path / "s.db")) as database:
        assert database.execute("SELECT count(*) FROM tables").fetchall() == [(2,)]


@only_on_linux("only Linux can limit the files of a running process")
def test_a_move_that_cannot_be_stored_is_refused_and_can_be_made_later(tmp_path):
    with serving("--store", tmp_path / "s.db", stderr=subprocess.PIPE) as server:
        links, process = server.open_table("zhen-pai", FRIENDS), psutil.Process(server.process.pid)
        looks(links)
        before, limits = looks(links), process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
        assert links[0].ask("/moves", {"turn": 0, "action": "draw"})[0] == 503
        assert links[0].ask("/name", {"name": "Ann"})[0] == 503
        assert "cannot write" in server.process.stderr.readline()
        assert looks(links) == before
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
        links[0].move("draw")


FAILURES = {
    "hang": ("time.sleep(600)", "no answer within 1 s"),
    "exit": ("os._exit(3)", "exited with status 3"),
    "segfault": ("faulthandler._sigsegv()", "exited" if WINDOWS else "SIGSEGV"),
    "illegal": ("return view.game.actions[-1]", "legal"),
}


def test_a_plugin_that_hangs_or_crashes_costs_only_its_own_seat(write, tmp_path):
    for name, (line, _) in FAILURES.items():
        write(f"{name}.py", f"import faulthandler, os, time\ndef bot(view):\n    {line}\n")
    write("quitter.py", "input()\n")
    specs = [
        f"program=exec:{command_line(sys.executable, 'quitter.py')}",
        *(f"{name}={name}.py" for name in FAILURES),
    ]
    causes = {"program": "exited", **{name: cause for name, (_, cause) in FAILURES.items()}}
    with serving(*specs, "--move-time", 1, cwd=tmp_path, stderr=subprocess.PIPE) as server:
        family = partial(psutil.Process(server.process.pid).children, recursive=True)
        # On Windows, a console and a virtual environment each add a process.
        own = set(family()) if WINDOWS else set()
        for name, cause in causes.items():
            status, answer = server.ask("games", {"game": "zhen-pai", "seat": 1, "bots": [name]})
            assert (status, "seat 0 failed" in answer["error"]) == (502, True)
            assert any(cause in line for line in server.process.stderr)
        links = server.open_table("zhen-pai", ["segfault", None, None], rules={"max_deals": 1})
        assert links[None].listen().next("seats", lambda seats: seats["replaced"] == [0])
        play_on(links, lambda legal: legal[-1])
        wait_for(lambda: set(family()) <= own)


def test_a_stored_game_waits_for_its_plugin_which_is_told_of_the_start_and_the_end(write, tmp_path):
    write(
        "mine.py",
        """
        import zipai
        class Mine(zipai.Bot):
            def start(self, game, seat): print("start", seat)
            def choose(self, view): return view.legal[0]
            def finish(self, view): print("finish", view.over)
        """,
    )
    with serving("mine=mine.py", "--store", "s.db", cwd=tmp_path) as server:
        links = server.open_table("chinese-ten", [None, "mine"], rules={"players": 2, "rounds": 1})
        play_on(links, lambda legal: legal[0], most=3)
    with serving("--store", "s.db", cwd=tmp_path) as server:
        status, answer = moved_to(server, links)[0].ask()
        assert (status, "'mine'" in answer["error"]) == (503, True)
    with serving("mine=mine.py", "--store", "s.db", cwd=tmp_path) as server:
        play_on(links := moved_to(server, links), lambda legal: legal[0])
        assert links[0].look()["replaced"] == []
        assert [server.process.stdout.readline() for _ in range(2)] == [
            "start 1\n",
            "finish True\n",
        ]


def test_a_reader_that_takes_nothing_delays_nobody():
    with serving(stderr=subprocess.PIPE) as server, socket.socket() as stuck:
        seats, rules = [None, "random", "random"], {"deals": 1000}
        links = server.open_table("paohuzi", seats, rules=rules)
        # With small segments, the system's buffers for this connection stay small too.
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        with suppress(OSError, AttributeError):  # Not every system lets a program choose.
            stuck.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 256)
        stuck.connect(("127.0.0.1", server.port))
        path = f"/api/tables/{links[None].key}/events"
        stuck.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        own = links[0].listen()
        while len(own.frames) < 600:
            frame = own.next("frame", lambda frame: frame["scene"]["moves"])
            move = {"turn": frame["turn"], "action": frame["scene"]["moves"][0]["action"]}
            assert links[0].ask("/moves", move)[0] == 200
        interrupt(server.process)
        assert server.process.wait(60) == 130
        assert "Traceback" not in server.process.stderr.read()


def test_idle_plugins_make_way_for_others_and_are_started_again(write, monkeypatch):
    write("mine.py", "def mine(view):\n    return view.legal[0]")
    monkeypatch.setattr(opponents, "MAX_RUNNING_PLUGINS", 2)
    room = zipai.Room("paohuzi", [None] * 3, seed=1)
    view, earlier = room.view(0), set(psutil.Process().children())

    def running():
        children = set(psutil.Process().children()) - earlier
        with suppress(psutil.Error):
            return sum("isolated_main" in " ".join(child.cmdline()) for child in children)

    async def on_the_event_loop():
        offered = opponents.Opponents(CommandLineBots(["mine.py"], Settings()))
        tables = [opponents.SlowBots(offered, {0: "mine.py"}, room) for _ in range(3)]
        chosen = await asyncio.gather(*(bots.choose(view) for bots in tables))
        assert [*chosen, await tables[0].choose(view)] == [view.legal[0]] * 4
        wait_for(lambda: running() == 2)
        for bots in tables:
            bots.end()
        wait_for(lambda: running() == 0)

    asyncio.run(on_the_event_loop())
