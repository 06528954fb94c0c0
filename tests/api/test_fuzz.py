"""The first cases of each target of `make fuzz`, and what longer runs have found."""

import json
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

import pytest
import zipai
from fuzz.channel import HOSTILE
from fuzz.targets import TARGETS, attempt
from serving import Link, serving
from support import DATA
from zipai import BotError, Game, RecordError
from zipai.report import write_report


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


# These start processes or write reports, so they get fewer cases.
SLOW = {"bot_answers": 12, "league_files": 20, "server_stores": 20}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in TARGETS]
)
def test_changed_input_is_refused_or_works(name):
    accepted = {attempt(name, case) for case in range(SLOW.get(name, 100))}
    assert accepted == {True, False}


def test_a_pickled_view_is_refused_under_other_rules():
    restore, (_, sealed) = Game("chinese-ten", players=4).start(1).view().__reduce__()
    with pytest.raises(RecordError, match="damaged"):
        restore(Game("chinese-ten", players=2), sealed)


def play(games=1):
    return zipai.tournament("zhen-pai", ["random"], games=games, seed=1, out="a.db")


def store(first, boards, outcomes):
    crc = zlib.crc32(f"{first} {boards}".encode() + bytes(outcomes))
    row = f"{first}, {boards}, {crc}, NULL, x'{bytes(outcomes).hex()}', NULL"
    return f"REPLACE INTO shards VALUES ({row});"


# Seat 0 won after 50 moves, with scores of 8, 5 and 5.
WON = [1, 50, 16, 10, 10]


def change(script):
    play()
    with closing(sqlite3.connect("a.db")) as database:
        database.executescript(script)


def test_a_shard_written_as_the_docs_say_is_read():
    change(store(0, 1, WON))
    assert zipai.open_run("a.db").info(0).scores == (8, 5, 5)


@pytest.mark.parametrize(
    "script",
    [
        store(0, 2**63 - 1, WON),
        store(0, 1, WON * 2),
        store(0, 1, [8, *WON[1:]]),
        store(0, 1, [*WON[:4], 100]),
        "DELETE FROM shards;" + store(-1, 2, WON * 2),
        "UPDATE run SET boards = 3;" + store(0, 2, WON * 2) + store(1, 2, WON * 2),
        f"UPDATE run SET boards = {2**63 - 1}",
        "UPDATE run SET boards = -1",
        "UPDATE run SET seconds = 1e999",
        "INSERT INTO faults VALUES (0, -1, 'error', '', NULL)",
        "INSERT INTO faults VALUES (0, 0, x'00', '', NULL)",
        "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = 'CREATE ' || x'ba'",
    ],
    ids=lambda script: script[-40:],
)
def test_a_run_that_cannot_have_come_about_is_refused(script):
    change(script)
    with pytest.raises(RecordError, match="damaged"):
        zipai.open_run("a.db").result()


def zipped(files):
    with zipfile.ZipFile("ann.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return "ann.zip"


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["a/" * 1500 + "x"], "the path 'a/a/.* is too long"),
        ([f"{top}/{'a/' * 99}x" for top in range(101)], "it has too many folders"),
        ([f".git/{number:900}" for number in range(9000)], "it has too many files"),
    ],
    ids=["deep", "many folders", "a huge index"],
)
def test_a_zip_whose_names_would_take_gigabytes_or_hours_is_refused(names, cause):
    with pytest.raises(BotError, match=f"^cannot load bot 'ann.zip': {cause}"):
        zipai.load_bot(zipped(dict.fromkeys(["bot.py", *names], "")))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"a." * 5000 + b"a = 1", "the limit is 8,000 bytes"),
        (rb'command = "bin\bot.exe"', "control character; write each backslash in a path as /"),
        (rb'command = "C:\Python\python.exe bot.py"', "write each backslash in a path as /"),
        ('# 程序\ncommand = "node bot.js"'.encode("gbk"), "save it as UTF-8"),
        ("command = “node bot.js”".encode(), 'line 1.*a line like command = "node bot.js"'),
    ],
    ids=["a long key", "an escape", "no escape", "gbk", "curly quotes"],
)
def test_a_bad_toml_is_refused_with_the_cure(content, cause):
    with pytest.raises(BotError, match=cause):
        zipai.load_bot(zipped({"bot.toml": content}))


def play_hostile(greeting=b"", line=b""):
    Path("it.py").write_text(HOSTILE.format(greeting=greeting, lines=[line]), "utf-8")
    settings = {"games": 12, "seed": 1, "workers": 1, "isolate": True, "strict": True}
    return zipai.tournament("zhen-pai", ["it.py", "greedy"], **settings)


@pytest.mark.slow
def test_a_bot_cannot_end_a_run_or_blame_a_rival_in_its_greeting():
    forged = {"changed": True, "cannot_load": "cannot load bot 'greedy': \ud800" + "x" * 10**5}
    with pytest.raises(BotError, match=r"^cannot load bot 'it\.py': cannot load") as refusal:
        play_hostile(greeting=json.dumps(forged).encode() + b"\n")
    assert len(str(refusal.value).encode()) < 21_000


@pytest.mark.slow
def test_a_forged_dump_is_a_crash_whatever_files_it_names():
    Path("hex.py").write_text("# coding: hex\n")
    frames = [b'  File "%s", line 1 in f\n' % name for name in (b"hex.py", b"\0", rb"\ud800")]
    with pytest.raises(BotError, match=r"forfeited game \d+ in seat \d: its process"):
        play_hostile(line=b"".join([b"Fatal Python error\n", *frames]))


def forge(sample, table, columns, where, old, new):
    """A copy of a sample in which one row has other text, and the checksum of that."""
    shutil.copyfile(DATA / sample / "format-1.db", "a.db")
    with closing(sqlite3.connect("a.db")) as database, database:
        database.create_function("crc32", 1, lambda text: zlib.crc32(text.encode()))
        changes = ", ".join(f"{column} = replace({column}, :old, :new)" for column in columns)
        database.execute(f"UPDATE {table} SET {changes} WHERE {where}", {"old": old, "new": new})
        database.execute(f"UPDATE {table} SET crc = crc32({' || '.join(columns)})")


@pytest.mark.parametrize(
    ("table", "old", "new"),
    [
        ("league", '"move_time":', '"other":'),
        ("entries", '"is_retired":false', '"is_retired":"no"'),
        ("entries", '"name":"greedy"', '"name":"other"'),
        ("batches", '"faults":[', '"faults":[0,'),
        ("batches", '"boards":', '"boards":-'),
        ("games", '"seat":', '"seat":9'),
    ],
)
def test_a_league_that_cannot_have_come_about_is_refused(table, old, new):
    forge("leagues", table, ["json"], "1", old, new)
    with pytest.raises(RecordError, match=r"a\.db is damaged"):
        write_report("a.db", None)


def test_a_league_whose_sums_of_squares_are_too_small_is_still_reported():
    forge("leagues", "batches", ["json"], "1", '"products":[[', '"products":[[-')
    assert "greedy" in write_report("a.db", None).read_text("utf-8")


@pytest.mark.slow
def test_a_stored_table_with_a_pause_but_no_secret_questions_is_left_out():
    forge("stores", "tables", ["info", "room"], "id LIKE 'finished%'", '"pause":0', '"pause":1')
    with serving("--store", Path("a.db").resolve()) as server:
        assert [Link(server, key).ask()[0] for key in ("playing-0", "finished-0")] == [200, 404]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new"),
    [('"format": 1', '"format": 2'), ('"names":[', '"names":[null,'), ('"pause":', '"other":')],
)
def test_a_stored_table_that_cannot_be_read_stops_no_other(old, new):
    forge("stores", "tables", ["info", "room"], "id = 'playing-spectator'", old, new)
    with serving("--store", Path("a.db").resolve()) as server:
        assert [Link(server, key).ask()[0] for key in ("playing-0", "finished-0")] == [404, 200]
