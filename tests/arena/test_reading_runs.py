"""Reading the games of a stored run, in order and at random."""

import random

import pytest
import zipai
from support import cli
from zipai.arena.runs import cache


@pytest.fixture(params=zipai.games())
def run(request, tmp_path):
    """A run of several shards. In two of the games, a move's id can take two bytes."""
    for games in (30, 300):
        bots = ["random", "greedy"]
        zipai.tournament(request.param, bots, games=games, seed=1, workers=1, out=tmp_path / "a.db")
    with zipai.open_run(tmp_path / "a.db") as run:
        yield run


def test_every_way_of_reading_gives_the_exported_games(run, tmp_path):
    exported = cli("export", tmp_path / "a.db", "--format", "jsonl").stdout
    expected = [*map(zipai.State.from_json, exported.splitlines())]
    assert len(expected) == len(run)
    assert [*run] == expected
    for number in random.Random(1).sample(range(len(run)), len(run)):
        state, info = run[number], run.info(number)
        assert state == expected[number]
        assert (state.legal, state.scores, state.payoffs) == ((), info.scores, info.payoffs)
    assert run[-1].view(0) == expected[-1].view(0)


def test_games_are_right_when_the_shards_do_not_fit_in_memory(run, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_BYTES", 3000)
    expected = [*run]
    numbers = random.Random(1).choices(range(len(run)), k=100)
    assert [run[number] for number in numbers] == [expected[number] for number in numbers]
