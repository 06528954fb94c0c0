"""Runs that the first release wrote, with each kind of bot, still open and resume."""

import importlib
import json
import shutil
import sys

import pytest
import zipai
from support import DATA

SAMPLES = DATA / "runs" / "released"
# What that release gave for 48 games. Each sample holds the first of them.
EXPECTED = json.loads((SAMPLES / "after-48-games.json").read_text(encoding="utf-8"))


@pytest.fixture
def runs(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    # `ismcts` has changed in these games since, and goes on as it was.
    searches = {
        f"search-{game}": (game, ["ismcts:iterations=200", "greedy"])
        for game in ("zhen-pai", "paohuzi")
    }
    yield importlib.import_module("kinds").RUNS | searches
    del sys.modules["kinds"]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_released_run_resumes_to_the_released_result(runs, name):
    if name == "objects" and sys.version_info[:2] != (3, 11):
        pytest.skip("a fingerprint of bytecode holds for one version of Python")
    game, bots = runs[name]
    with zipai.open_run(f"{name}.db") as run:
        before = [(run.info(number), state) for number, state in enumerate(run)]
    move_time = 0.5 if name == "time-outs" else 10
    result = zipai.tournament(
        game, bots, games=48, out=f"{name}.db", move_time=move_time, workers=1
    )
    found = {row.bot: [row.win_rate, row.mean_score, row.faults] for row in result.standings}
    assert found == EXPECTED[name]
    with zipai.open_run(f"{name}.db") as run:
        assert 12 <= len(before) < len(run)
        assert [(run.info(number), run[number]) for number in range(len(before))] == before
        assert run.result() == result


def test_a_run_keeps_the_first_search_when_it_is_resumed_again(runs):
    game, bots = runs["search-zhen-pai"]
    for games in (24, 48):
        result = zipai.tournament(game, bots, games=games, out="search-zhen-pai.db", workers=1)
    found = {row.bot: [row.win_rate, row.mean_score, row.faults] for row in result.standings}
    assert found == EXPECTED["search-zhen-pai"]
    assert zipai.tournament(game, bots, games=48, seed=1, workers=1).moves != result.moves
