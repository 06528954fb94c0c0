"""Throughput of single operations from Python, for pytest-benchmark."""

import itertools
import pickle
from collections.abc import Callable

import pytest
import zipai
from first_move import first_move

Benchmark = Callable[..., object]

pytestmark = pytest.mark.parametrize("game", [*map(zipai.Game, zipai.games())], ids=zipai.games())

FULL_HANDS = {
    "chinese-ten": "AH 9S 2C 8D 3H 7C 4S 6D 5H 5C KD KS",
    "2-7-10": "s1 s2 s2 s2 s3 s5 s5 s7 s9 s10 b2 b4 b4 b4 b4 b5 b6 b7 b9 b10",
    "zhen-pai": "s1 s2 s2 s3 s5 s5 s7 s9 b2 b4 b4 b5 b6 b7 b9 b10",
    "paohuzi": "s1 s2 s2 s2 s3 s5 s5 s7 s9 s10 b2 b4 b4 b4 b5 b5 b6 b7 b9 b10",
}


def finished(game: zipai.Game) -> zipai.State:
    return zipai.play(game, ["greedy"] * game.players, seed=1)


def midway(game: zipai.Game) -> zipai.State:
    state = finished(game)
    return state.at(len(state.history) // 2)


@pytest.mark.benchmark(group="shuffle and deal")
def test_start(benchmark: Benchmark, game: zipai.Game) -> None:
    seeds = itertools.count()
    benchmark(lambda: game.start(next(seeds)))


@pytest.mark.benchmark(group="meld detection")
def test_sets(benchmark: Benchmark, game: zipai.Game) -> None:
    assert benchmark(game.sets, [zipai.Card(text) for text in FULL_HANDS[game.name].split()])


@pytest.mark.benchmark(group="scoring: replaying and scoring a whole game")
def test_scoring(benchmark: Benchmark, game: zipai.Game) -> None:
    state = finished(game)
    moves = len(state.history)
    assert benchmark(lambda: state.at(moves).scores) == state.scores


@pytest.mark.benchmark(group="1,000 whole games on one core")
@pytest.mark.parametrize("bot", ["random", "greedy", first_move])
def test_games(benchmark: Benchmark, game: zipai.Game, bot: str) -> None:
    benchmark(zipai.tournament, game, [bot], games=1000, seed=1, workers=1)


@pytest.mark.benchmark(group="Python calls")
@pytest.mark.parametrize("call", ["legal", "view", "copy", "to_dict", "pickle"])
def test_call(benchmark: Benchmark, game: zipai.Game, call: str) -> None:
    state = midway(game)
    calls = {
        "legal": lambda: state.legal,
        "view": state.view,
        "copy": state.copy,
        "to_dict": state.view().to_dict,
        "pickle": lambda: pickle.loads(pickle.dumps(state)),
    }
    benchmark(calls[call])
