"""Prints the vector environment's speed and size, as ratios to their baselines."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np
import peer
import zipai
from numpy.typing import NDArray
from runs import python_peak_megabytes
from tables import cells, columns, heading, print_tables, row
from timing import one_core
from zipai.envs import VecEnv

GAMES = 1024
STEPS = 400


def random_moves(game: str) -> list[NDArray[np.intp]]:
    """Chosen beforehand, so that only the environment is timed."""
    env, rng, moves = VecEnv(game, GAMES, seed=1), np.random.default_rng(1), []
    step = env.reset()
    for _ in range(STEPS):
        rows, ids = np.divmod(np.flatnonzero(step.masks), step.masks.shape[1])
        counts = np.bincount(rows)
        moves.append(ids[counts.cumsum() - counts + rng.integers(counts)])
        step = env.step(moves[-1])
    return moves


def steps_a_second(
    game: str, moves: list[NDArray[np.intp]], clock: Callable[[], float] = time.perf_counter
) -> float:
    env = VecEnv(game, GAMES, seed=1)
    # Each result is held until the next one is there, as in a learner's loop.
    step, start = env.reset(), clock()
    for ids in moves:
        step = env.step(ids)
    return len(step.dones) * len(moves) / (clock() - start)


def peak_memory(steps: int) -> float:
    loop = (
        f"from zipai.envs import VecEnv; env = VecEnv('2-7-10', {GAMES}); step = env.reset()\n"
        f"for _ in range({steps}): step = env.step(step.masks.argmax(axis=1))"
    )
    return python_peak_megabytes("-c", loop)


def steps() -> None:
    heading("`VecEnv.step`, steps a second", "zipai", "OpenSpiel")
    with one_core():
        for game in zipai.games():
            row(game, partial(steps_a_second, game, random_moves(game)), peer.python_loop, 3)


def memory() -> None:
    columns("Peak memory", "300,000 steps", "3,000,000 steps")
    cells("MB", peak_memory(300), peak_memory(3000))


if __name__ == "__main__":
    print_tables(steps, memory)
