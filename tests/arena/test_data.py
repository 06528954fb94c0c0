"""Tables, training rows, slices and exports agree with the games read one by one."""

import csv
import gc
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import fields

import numpy as np
import pyarrow.parquet
import pytest
import zipai
from support import GAMES, cli
from zipai import RecordError, RulesError, State, open_run, tournament
from zipai.arena.runs.file import checksum

pytestmark = pytest.mark.slow

NAME = '=高手,"a"'


def flaky(view):
    return None if view.seat == 0 and view.stock_size < 25 else view.legal[0]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    """A run with forfeits, in several shards."""
    path = tmp_path_factory.mktemp("data") / "run.db"
    bots = [type(NAME, (), {"choose": staticmethod(flaky)}), "random", "greedy", "expert"]
    for games in (6, 30, 60):
        tournament("zhen-pai", bots, games=games, seed=1, out=path, workers=0)
    return path


@pytest.fixture
def run(path):
    with open_run(path) as run:
        yield run


def game_rows(run, numbers):
    per_board = len(run) // run.result().boards
    return [
        {
            "game": number,
            "board": number // per_board,
            "seat": seat,
            "bot": bot,
            "score": info.scores[seat],
            "payoff": info.payoffs[seat],
            "fault": info.fault.kind if info.fault and info.fault.seat == seat else None,
        }
        for number, info in zip(numbers, map(run.info, numbers), strict=True)
        for seat, bot in enumerate(info.bots)
    ]


def moves(run, numbers):
    for number in numbers:
        last, info = run[number], run.info(number)
        state = last.at(0)
        for index, action in enumerate(last.history):
            yield number, index, state.view(), action, info
            state.apply(action)


def move_rows(run, numbers):
    return [
        {
            "game": number,
            "number": index,
            "seat": view.seat,
            "bot": info.bots[view.seat],
            "action": str(action),
            "forced": len(view.legal) == 1,
        }
        for number, index, view, action, info in moves(run, numbers)
    ]


def check_decisions(batches, run, numbers):
    rows = [
        (
            view.tensor(),
            np.bincount([move.id for move in view.legal], minlength=len(view.game.actions)),
            action.id,
            number,
            view.seat,
            info.bots[view.seat],
            np.float32(info.payoffs[view.seat]),
            info.scores[view.seat],
        )
        for number, _, view, action, info in moves(run, numbers)
        if len(view.legal) > 1
    ]
    for field, column in zip(fields(zipai.DecisionBatch), zip(*rows, strict=True), strict=True):
        found = np.concatenate([getattr(batch, field.name) for batch in batches])
        assert np.array_equal(found, column), field.name


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_game_becomes_rows(game, tmp_path):
    tournament(game, ["random"], games=2, seed=1, out=tmp_path / "a.db", workers=1)
    with open_run(tmp_path / "a.db") as run:
        check_decisions(list(run.decisions()), run, range(2))
        assert run.to_arrow("moves").to_pylist() == move_rows(run, range(2))
        assert run.to_arrow("games").to_pylist() == game_rows(run, range(2))


@pytest.mark.parametrize("size", [1, 7, 10**12])
def test_batches_are_full_across_games_and_shards(run, size):
    batches = list(run.decisions(size))
    assert all(len(batch) == size for batch in batches[:-1])
    check_decisions(batches, run, range(60))


@pytest.mark.parametrize(
    "part", [slice(5, 33), slice(-4, None), slice(1, 999, 29), slice(50, 2, -7), slice(3, 9, 2**70)]
)
def test_a_slice_has_those_games_alone(run, part):
    numbers = range(60)[part]
    assert run[part] == list(run)[part] != run[:1]
    assert (run[part].numbers, run[part][-1]) == (numbers, run[numbers[-1]])
    assert run[:][part] == run[part]
    assert run[part].to_arrow("games").to_pylist() == game_rows(run, sorted(numbers))
    assert run[part].to_arrow("moves").to_pylist() == move_rows(run, sorted(numbers))
    check_decisions(list(run[part].decisions(50)), run, sorted(numbers))


def test_an_empty_slice_has_no_rows_and_the_same_columns(run):
    assert list(run[5:5].decisions()) == list(run[5:5]) == []
    assert run[5:5].to_arrow("moves") == run.to_arrow("moves").slice(0, 0)


def test_decisions_keep_their_run_open(path):
    batches = open_run(path).decisions()
    gc.collect()
    assert next(batches).games[-1] == 59


@pytest.mark.parametrize("table", ["games", "moves"])
def test_parquet_and_csv_hold_the_same_table(run, path, tmp_path, table):
    rows = {"games": game_rows, "moves": move_rows}[table](run, range(60))
    for name in ("a.parquet", "a.csv"):
        done = cli("export", path, "--table", table, "--out", tmp_path / name)
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    stored = pyarrow.parquet.read_table(tmp_path / "a.parquet")
    assert stored == run.to_arrow(table)
    assert stored.to_pylist() == rows

    def cell(value):
        return {"None": "", "True": "true", "False": "false", NAME: f"'{NAME}"}.get(value, value)

    text = (tmp_path / "a.csv").read_text("utf-8")
    assert text.startswith("\ufeffgame,")
    assert list(csv.DictReader(text[1:].splitlines())) == [
        {key: cell(str(value)) for key, value in row.items()} for row in rows
    ]


def test_a_line_of_jsonl_is_a_record_with_its_bots_and_result(run, path, tmp_path):
    assert cli("export", path, "--format", "jsonl", "--out", tmp_path / "a").returncode == 0
    lines = (tmp_path / "a").read_text("utf-8").splitlines()
    assert list(map(State.from_json, lines)) == list(run)
    for number, line in enumerate(map(json.loads, lines)):
        info = run.info(number)
        assert (line["number"], line["board"]) == (number, number // 6)
        assert all(tuple(line[key]) == info[key] for key in ("bots", "scores", "payoffs"))
        keys = ("seat", "kind", "message")
        assert line["fault"] == (info.fault and {key: getattr(info.fault, key) for key in keys})
    assert any(json.loads(line)["fault"] for line in lines)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--format parquet", "--out"),
        ("--table move --out kept.csv", "did you mean 'moves'"),
        ("--table moves --out kept.csv", "--no-moves"),
        ("--out a.db", "is a run"),
        ("--out missing/a.csv", "no folder missing"),
    ],
)
def test_a_refused_export_changes_no_file(tmp_path, arguments, cause):
    tournament("zhen-pai", ["random"], games=3, out=tmp_path / "a.db", moves=False, workers=1)
    (tmp_path / "kept.csv").write_text("kept")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    done = cli("export", "a.db", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True), done.stderr
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_bad_request_is_refused_before_any_row_is_read(run, tmp_path):
    with pytest.raises(RulesError, match="batch_size must be a whole number"):
        run.decisions(0)
    with pytest.raises(RulesError, match="no table 'seats'"):
        run.to_arrow("seats")
    tournament("zhen-pai", ["random"], games=3, out=tmp_path / "a.db", moves=False, workers=1)
    with open_run(tmp_path / "a.db") as bare:
        assert len(bare.to_arrow("games")) == 9
        with pytest.raises(RecordError, match="no moves"):
            bare.decisions()


def test_an_illegal_stored_move_is_damage_and_leaves_no_half_file(tmp_path):
    tournament("zhen-pai", ["random"], games=1, seed=1, out=tmp_path / "a.db", workers=1)
    with closing(sqlite3.connect(tmp_path / "a.db")) as database, database:
        ((stored,),) = database.execute("SELECT moves FROM shards")
        wrong = bytes(len(stored))
        database.execute("UPDATE shards SET moves=?, moves_crc=?", (wrong, checksum(0, 1, wrong)))
    with open_run(tmp_path / "a.db") as run, pytest.raises(RecordError, match="move 1 of game 0"):
        next(run.decisions())
    done = cli("export", "a.db", "--table=moves", "--out=a.parquet", cwd=tmp_path)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert os.listdir(tmp_path) == ["a.db"]


def test_without_pyarrow_the_error_names_the_extra(path, tmp_path):
    code = "import sys; sys.modules['pyarrow'] = None; from zipai.cli import main; main()"
    command = [sys.executable, "-c", code, "export", path, "--out", "a.parquet"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert (done.returncode, "zipai[data]" in done.stderr, os.listdir(tmp_path)) == (2, True, [])
