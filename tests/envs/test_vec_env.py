"""The native vector environment."""

import _thread
import copy
import pickle
import random
import threading
from dataclasses import astuple

import numpy as np
import pytest
import zipai
from support import GAMES
from zipai import Game
from zipai.envs import VecEnv

each_mode = pytest.mark.parametrize("opponents", [None, "random"])


def random_ids(step, rng):
    return [rng.choice(np.flatnonzero(mask).tolist()) for mask in step.masks]


def run(env, steps, first=None):
    """Each step's arrays, under a policy that looks at its own row alone."""
    step = first or env.reset()
    seen = [astuple(step)]
    for number in range(steps):
        counts = step.masks.cumsum(axis=1)
        step = env.step((counts > number % counts[:, -1:]).argmax(axis=1))
        seen.append(astuple(step))
    return seen


def alike(one, other, rows=slice(None)):
    pairs = [pair for a, b in zip(one, other, strict=True) for pair in zip(a, b, strict=True)]
    return all(np.array_equal(a[rows], b[rows]) for a, b in pairs)


def assert_shows(step, row, state):
    assert step.players[row] == state.player
    assert (step.observations[row] == state.view().tensor()).all()
    assert np.flatnonzero(step.masks[row]).tolist() == [move.id for move in state.legal]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_self_play_agrees_move_for_move_with_states_of_the_same_seeds(game):
    env, rng, seeds = VecEnv(game, 3, seed=1), random.Random(1), set()
    step = env.reset()
    states = [game.start(env.game_state(row).seed) for row in range(len(env))]
    while len(seeds) < 4:
        ids = random_ids(step, rng)
        for row, state in enumerate(states):
            assert_shows(step, row, state)
            state.apply(ids[row])
        step = env.step(ids)
        for row, state in enumerate(states):
            assert step.dones[row] == state.over
            assert (step.rewards[row] == np.float32(state.payoffs)).all()
            if state.over:
                assert state.seed not in seeds
                seeds.add(state.seed)
                states[row] = game.start(env.game_state(row).seed)


@pytest.mark.parametrize("game", [*map(Game, zipai.games()), Game("2-7-10", target=1)], ids=repr)
def test_against_opponents_each_game_is_the_one_that_play_gives(game):
    opponents = ["random"] + ["greedy"] * (game.players - 2)
    env, seats = VecEnv(game, 2, seed=2, opponents=opponents), []
    step = env.reset()
    while len(seats) < 30:
        before, states = step, [env.game_state(row) for row in range(len(env))]
        step = env.step(before.masks.argmax(axis=1))
        for row, state in enumerate(states):
            assert_shows(before, row, state)
            if not step.dones[row]:
                assert (step.players[row], step.rewards[row].any()) == (state.player, False)
                continue
            bots = [lambda view: view.legal[0], *opponents]
            whole = zipai.play(game, bots[-state.player :] + bots[: -state.player], state.seed)
            assert whole.at(len(state.history)) == state
            assert (step.rewards[row] == np.float32(whole.payoffs)).all()
            seats.append(state.player)
    assert set(seats) == set(range(game.players))


@each_mode
def test_only_the_seed_and_a_rows_own_moves_decide_its_games(opponents):
    def made(n=50, seed=1, **more):
        return VecEnv("zhen-pai", n, seed=seed, opponents=opponents, **more)

    alone = run(made(), 80)
    assert sum(dones.sum() for *_, dones in alone) > 25
    assert alike(alone, run(made(threads=3), 80))
    assert alike(alone, run(made(n=7), 80), rows=slice(7))
    assert not alike(alone, run(made(seed=2), 80))
    used = made(seed=None)
    assert alike(run(used, 5), run(made(seed=used.seed), 5))
    assert alike(alone, run(used, 80, used.reset(seed=1)))
    assert not alike(alone, run(used, 80))


def test_python_threads_with_an_environment_each_get_the_same_results():
    results = []
    work = lambda: results.append(run(VecEnv("2-7-10", 64, seed=1), 40))  # noqa: E731
    threads = [threading.Thread(target=work) for _ in range(3)]
    for action in threading.Thread.start, threading.Thread.join:
        list(map(action, threads))
    work()
    assert [alike(result, results[-1]) for result in results] == [True] * 4


def test_returned_arrays_are_the_callers_own():
    env = VecEnv("chinese-ten", 8, seed=1)
    first = env.reset()
    kept, ids = astuple(first), first.masks.argmax(axis=1)
    second = env.step(ids)
    ids = second.masks.argmax(axis=1)
    second.masks[:] = False
    run(env, 5, env.step(ids))
    del env
    assert alike([kept], [astuple(first)])
    assert [(array.shape, array.dtype.name) for array in kept] == [
        ((8, 283), "float32"),
        ((8, 104), "bool"),
        ((8,), "int64"),
        ((8, 4), "float32"),
        ((8,), "bool"),
    ]


@pytest.mark.parametrize(
    ("ids", "complaint"),
    [
        ([0, 0, 253], "row 2: 'discard s1' is not legal: a turn starts with a draw"),
        (np.array([0, 526, 0]), "row 1: an id must be from 0 to 525, not 526"),
        (np.array([0, -1, 0]), "row 1: .* not -1"),
        (np.array([0, 0, 65536]), "row 2: .* not 65536"),
        (np.array([0, 2**64 - 1, 0], np.uint64), "row 1: .* not 18446744073709551615"),
        ([0, 0, 10**30], "row 2: .* not 1000"),
        ([0, False, 0], "row 1: .* not False"),
        ([0, 0, 0.0], "row 2: .* not 0.0"),
        ([0, None, 0], "row 1: .* not None"),
        ([0, [0], 0], r"row 1: .* not \[0\]"),
        (np.zeros(3), "row 0: .* not 0.0"),
        (np.zeros(3, bool), "row 0: .* not False"),
        ([0, 0], r"\(3,\), not \(2,\): row 2 has none"),
        ([0] * 4, "there is no row 3"),
        (np.zeros((3, 1), int), r"not \(3, 1\): row 0 is not a single id"),
        (0, "row 0 has none"),
        (None, "row 0 has none"),
    ],
)
def test_a_bad_step_names_the_row_and_moves_no_game(ids, complaint):
    env = VecEnv("2-7-10", 3, seed=1)
    first = env.reset()
    with pytest.raises(zipai.IllegalMove, match=complaint):
        env.step(ids)
    assert alike(run(env, 3, first), run(VecEnv("2-7-10", 3, seed=1), 3))


@pytest.mark.parametrize(
    "ids",
    [
        *(np.zeros(3, kind) for kind in ("i1", "u2", ">i4", "u8")),
        np.zeros((3, 2), int)[:, 0],
        (0, np.int32(0), Game("2-7-10").action("draw")),
    ],
)
def test_ids_may_be_of_any_integer_type(ids):
    env = VecEnv("2-7-10", 3)
    env.reset()
    env.step(ids)
    assert [env.game_state(row).history for row in range(3)] == [("draw",)] * 3


@each_mode
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike_and_apart(clone, opponents):
    env = VecEnv("zhen-pai", 5, opponents=opponents)
    assert alike(run(clone(env), 3), run(clone(env), 3))
    step = zipai.envs.Step(*run(env, 70)[-1])
    twin = clone(env)
    assert alike(run(twin, 70, step), run(env, 70, step))
    assert alike(run(twin, 3), run(env, 3))


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda: VecEnv("2-7-10", 0), "from 1 to 65536, not 0"),
        (lambda: VecEnv("2-7-10", 65537), "from 1 to 65536"),
        (lambda: VecEnv("2-7-10", True), "not True"),
        (lambda: VecEnv("2-7-10", 1, seed=-1), "seed must be"),
        (lambda: VecEnv("2-7-10", 1, threads=0), "threads must be"),
        (lambda: VecEnv("2-7-10", 1, opponents="gredy"), "greedy"),
        (lambda: VecEnv("2-7-10", 1, opponents=[]), "not 0"),
        (lambda: VecEnv("2-7-10", 1, opponents=lambda view: 0), "must be built in"),
        (lambda: VecEnv("2-7-10", 1).step([0]), r"reset\(\)"),
    ],
)
def test_mistakes_are_named(mistake, complaint):
    with pytest.raises(zipai.ZipaiError, match=complaint):
        mistake()


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_opponents_that_search_and_the_interpreter_runs_meanwhile(threads):
    env = VecEnv("chinese-ten", 64, opponents="ismcts:iterations=1000000", threads=threads)
    # The timer's thread could not run if the step held the interpreter lock.
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        env.reset()
    with pytest.raises(zipai.RulesError, match=r"reset\(\)"):
        env.step([0] * 64)


@pytest.mark.parametrize("bot", ["expert", "ismcts:iterations=10"])
def test_bots_that_think_are_opponents_too(bot):
    one, other = (VecEnv("zhen-pai", 9, seed=1, opponents=bot, threads=n) for n in (1, 2))
    steps = run(one, 5)
    assert alike(steps, run(other, 5))
    assert not alike(steps, run(VecEnv("zhen-pai", 9, seed=1, opponents="greedy"), 5))


def test_the_largest_has_a_different_game_in_every_row():
    observations = VecEnv("chinese-ten", 65536, seed=1).reset().observations
    assert len({row.tobytes() for row in observations}) == 65536
