"""OpenSpiel's moves a second on its fastest card games. It has none of ours.

Bot games count players' decisions as moves, as zipai does. The Python loop also counts each card
dealt, since OpenSpiel deals through the same call; that favours OpenSpiel.
"""

import random
from collections.abc import Callable
from typing import Any

import pyspiel
from timing import rate

GAMES = ("hearts", "crazy_eights")


class FirstMove(pyspiel.Bot):  # type: ignore[misc]
    def step(self, state: Any) -> Any:
        return state.legal_actions()[0]

    def restart_at(self, state: Any) -> None:
        pass


def python_loop() -> float:
    return max(_python_loop(pyspiel.load_game(name)) for name in GAMES)


def python_bots() -> float:
    return max(_bots(pyspiel.load_game(name), lambda _: FirstMove()) for name in GAMES)


def native_bots() -> float:
    def random_bot(seat: int) -> Any:
        return pyspiel.make_uniform_random_bot(seat, seat)

    return max(_bots(pyspiel.load_game(name), random_bot) for name in GAMES)


def _python_loop(game: Any) -> float:
    choice = random.Random(1).choice

    def play(_: int) -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            moves += 1
            state.apply_action(choice(state.legal_actions()))
        return moves

    return rate(play)


def _bots(game: Any, bot_for: Callable[[int], Any]) -> float:
    bots = [bot_for(seat) for seat in range(game.num_players())]

    def play(seed: int) -> Any:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return state

    samples = 200
    moves = sum(step.player >= 0 for seed in range(samples) for step in play(seed).full_history())
    return float(moves / samples * rate(lambda seed: bool(play(seed))))
