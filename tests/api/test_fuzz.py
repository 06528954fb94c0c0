"""The first cases of each target of `make fuzz`, and what longer runs have found."""

import sqlite3
import zlib
from contextlib import closing

import pytest
import zipai
from fuzz.targets import TARGETS, attempt
from zipai import Game, RecordError


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", TARGETS)
def test_changed_input_is_refused_or_works(name):
    accepted = {attempt(name, case) for case in range(100)}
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
