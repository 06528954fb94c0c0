"""The PettingZoo and Gymnasium environments."""

import copy
import doctest
import pickle
import random
import subprocess
import sys
import warnings
from contextlib import suppress
from functools import partial

import gymnasium
import numpy as np
import psutil
import pytest
import zipai
import zipai.envs
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from support import ROOT
from systems import command_line
from zipai import Game
from zipai.envs import aec_env, gym_env

GAMES = [*map(Game, zipai.games()), Game("chinese-ten", players=2), Game("2-7-10", wild=True)]
each_game = pytest.mark.parametrize("game", GAMES, ids=repr)
each_clone = pytest.mark.parametrize(
    "clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["copy", "pickle"]
)


class Dicer(zipai.Bot):
    def choose(self, view):
        return self.rng.choice(view.legal)


def allowed(mask):
    return np.flatnonzero(mask).tolist()


def play_aec(env, seed=0, moves=10_000):
    """Plays at random, and gives all that the agents saw."""
    choice, seen = random.Random(seed).choice, []
    for agent in env.agent_iter(moves):
        observation, reward, terminated, _, _ = env.last()
        seen.append((agent, observation["observation"].tobytes(), reward, terminated))
        env.step(None if terminated else choice(allowed(observation["action_mask"])))
    return seen


def play_gym(env, seed=0, moves=10_000):
    choice, seen = random.Random(seed).choice, []
    while len(seen) < moves and env.action_masks().any():
        observation, reward, terminated, truncated, info = env.step(
            choice(allowed(env.action_masks()))
        )
        assert allowed(info["action_mask"]) == allowed(env.action_masks())
        assert (terminated, truncated) == (env.game_state.over, False)
        seen.append((observation.tobytes(), reward, info["seat"]))
    return seen


@each_game
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("error")
def test_pettingzoos_own_checks_pass(game):
    api_test(aec_env(game), num_cycles=200)
    seed_test(partial(aec_env, game))


@each_game
@pytest.mark.parametrize("opponents", ["greedy", "ismcts:iterations=2", Dicer])
def test_gymnasiums_own_check_passes(game, opponents):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", "the learner forfeited")
        check_env(gym_env(game, opponents))


@each_game
def test_agents_see_their_views_and_get_their_payoffs(game):
    env, state, paid = aec_env(game), game.start(5), {}
    env.reset(seed=5)
    for agent in env.agent_iter():
        for seat, other in enumerate(env.possible_agents):
            assert (env.observe(other)["observation"] == state.view(seat).tensor()).all()
            assert allowed(env.observe(other)["action_mask"]) == [
                move.id for move in state.view(seat).legal
            ]
        if state.over:
            paid[agent] = env.last()[1]
            env.step(None)
        else:
            assert (agent, env.last()[1]) == (f"player_{state.player}", 0)
            move = random.Random(len(state.history)).choice(state.legal)
            state.apply(move)
            env.step(move.id)
    assert paid == dict(zip(env.possible_agents, state.payoffs, strict=True))


@each_game
def test_an_action_succeeds_exactly_when_the_mask_allows_it(game):
    aec, gym = aec_env(game), gym_env(game, strict=True)
    aec.reset(seed=1)
    gym.reset(seed=1)
    for _ in range(3):
        for env, mask in (aec, aec.last()[0]["action_mask"]), (gym, gym.action_masks()):
            before, accepted = env.game_state, []
            for action in range(len(mask)):
                try:
                    (copy.deepcopy(env) if mask[action] else env).step(np.int64(action))
                    accepted.append(action)
                except zipai.IllegalMove:
                    pass
            assert (accepted, env.game_state) == (allowed(mask), before)
            env.step(accepted[-1])
        if not gym.action_masks().any():
            gym.reset()


def test_an_illegal_move_forfeits_the_learners_game_and_says_why():
    env = gym_env("chinese-ten")
    env.reset(seed=1)
    for not_an_id in -1, 104, 1.0, True, None:
        with pytest.raises(zipai.IllegalMove, match="id from 0 to 103"):
            env.step(not_an_id)
    with pytest.warns(UserWarning, match="forfeited"):
        _, reward, terminated, _, info = env.step(np.array(103))
    assert (reward, terminated, info["action_mask"].any()) == (0, True, False)
    assert "no card is waiting" in info["illegal_move"]
    with pytest.raises(zipai.RulesError, match=r"reset\(\)"):
        env.step(0)


@each_game
def test_the_learner_moves_round_the_table_and_is_paid_for_its_own_seat(game):
    env, seats = gym_env(game, "random"), set()
    for seed in range(20):
        observation, info = env.reset(seed=seed)
        assert env.game_state.player == info["seat"]
        assert (observation == env.game_state.view().tensor()).all()
        *earlier, (_, reward, seat) = play_gym(env, seed)
        assert (seat, reward) == (info["seat"], env.game_state.payoffs[seat])
        assert not any(reward for _, reward, _ in earlier)
        seats.add(seat)
    assert seats == set(range(game.players))


def test_a_win_that_an_opponents_move_completes_is_paid():
    env, paid = gym_env(Game("chinese-ten", rounds=1), "random"), 0
    for seed in range(20):
        env.reset(seed=seed)
        *_, (_, reward, seat) = play_gym(env, seed)
        paid += reward * (env.game_state.at(len(env.game_state.history) - 1).player != seat)
    assert paid > 0


def test_games_that_end_before_the_learners_first_decision_are_skipped():
    env, ends = gym_env(Game("2-7-10", target=1)), 0
    env.reset(seed=1)
    for _ in range(50):
        _, info = env.reset()
        assert env.game_state.player == info["seat"]
        ends += len(play_gym(env)) == 2
    assert ends > 5


def test_each_opponent_sits_where_it_is_listed_and_gets_its_hooks():
    class Logger(Dicer):
        def __init__(self, name):
            self.name = name

        def start(self, game, seat):
            log.append((self.name, "start", seat))

        def finish(self, view):
            log.append((self.name, "finish", view.seat))

    log, env = [], gym_env("zhen-pai", [Logger("left"), Logger("right")])
    for seed in range(4):
        log.clear()
        seat = env.reset(seed=seed)[1]["seat"]
        play_gym(env)
        places = {"left": (seat + 1) % 3, "right": (seat + 2) % 3}
        assert log == [(n, hook, at) for hook in ("start", "finish") for n, at in places.items()]


def test_an_opponents_error_passes_through_and_ends_the_game():
    env = gym_env("chinese-ten", lambda view: 1 / (len(view.hand) == 6) and view.legal[0])
    env.reset(seed=1)
    with pytest.raises(ZeroDivisionError):
        play_gym(env)
    assert not env.action_masks().any()


@pytest.mark.parametrize("opponents", ["random", Dicer, Dicer()], ids=["built-in", "class", "one"])
def test_a_seed_fixes_this_game_and_the_next(opponents):
    def two_games(env, play, seed):
        env.reset(seed=seed)
        first = play(env)
        env.reset()
        return first, play(env)

    for env, play in (gym_env("2-7-10", opponents), play_gym), (aec_env("2-7-10"), play_aec):
        games = two_games(env, play, 3)
        assert games[0] != games[1]
        assert two_games(env, play, 4) != games == two_games(env, play, 3)


@each_clone
@pytest.mark.parametrize(
    ("make", "play"),
    [
        (aec_env, play_aec),
        (partial(gym_env, opponents="random"), play_gym),
        (partial(gym_env, opponents=[Dicer, lambda view: view.legal[-1]]), play_gym),
        (partial(gym_env, opponents=f"{ROOT / 'examples/collector.py'},daring=0.5"), play_gym),
    ],
    ids=["aec", "built-in", "python", "file"],
)
def test_a_copy_in_mid_game_plays_on_alike_and_apart(clone, make, play):
    env = make("2-7-10")
    env.reset(seed=2)
    play(env, moves=4)
    twin, stray = clone(env), clone(env)
    play(stray, 5)
    assert play(twin) == play(env) != []
    twin.reset()
    env.reset()
    assert play(twin) == play(env)


def test_a_pickle_takes_a_files_bot_along_to_another_process():
    env = gym_env("2-7-10", f"{ROOT / 'examples/collector.py'},daring=0.5")
    env.reset(seed=2)
    code = (
        "import pickle, sys; env = pickle.load(sys.stdin.buffer)\n"
        "while not env.step(env.action_masks().argmax())[2]: pass\n"
        "print(env.game_state.to_json())"
    )
    there = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(env))
    while not env.step(env.action_masks().argmax())[2]:
        pass
    assert zipai.State.from_json(there) == env.game_state


@each_clone
def test_a_program_can_be_an_opponent_and_ends_with_the_environment(write, clone):
    source = """
        import json, sys
        for line in sys.stdin:
            if view := json.loads(line).get("view"):
                print(json.dumps({"action": view["legal"][-1]}), flush=True)
    """
    env = gym_env(
        "chinese-ten", f"exec:{command_line(sys.executable, write('last_move.py', source))}"
    )
    env.reset(seed=1)
    play_gym(env, moves=3)
    twin = clone(env)
    assert play_gym(twin) == play_gym(env)

    def programs():
        return [child for child in psutil.Process().children() if "last_move" in words_of(child)]

    assert len(programs()) == 6
    env.close()
    twin.close()
    assert programs() == []


def words_of(process):
    with suppress(psutil.Error):
        return " ".join(process.cmdline())
    return ""


def test_rendering(capsys):
    aec, gym = aec_env("zhen-pai", render_mode="ansi"), gym_env("zhen-pai", render_mode="human")
    aec.reset(seed=1)
    assert aec.render() == str(Game("zhen-pai").start(1))
    assert capsys.readouterr().out == ""
    gym.reset(seed=1)
    assert capsys.readouterr().out.rstrip() == str(gym.game_state.view())


def test_gymnasium_makes_them_by_name_and_in_vectors():
    envs = gymnasium.make_vec("zipai.envs:zipai/zhen-pai-v0", 2, "sync", opponents="random")
    _, info = envs.reset(seed=1)
    observations, *_ = envs.step(info["action_mask"].argmax(axis=1))
    assert observations in envs.observation_space


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda: aec_env("zen-pai"), "zhen-pai"),
        (lambda: aec_env("2-7-10", render_mode="rgb_array"), "'ansi', 'human' or None"),
        (lambda: aec_env("2-7-10").step(0), r"reset\(\)"),
        (lambda: aec_env("2-7-10").reset(seed=-1), "seed must be"),
        (lambda: aec_env("2-7-10").observe("player_3"), "no agent 'player_3'"),
        (lambda: gym_env("2-7-10").step(0), r"reset\(\)"),
        (lambda: gym_env("2-7-10").reset(seed=True), "seed must be"),
        (lambda: gym_env("2-7-10", "gredy"), "greedy"),
        (lambda: gym_env("2-7-10", ["greedy"] * 3), "each of the 2, not 3"),
        (lambda: gym_env("2-7-10", None), "not a bot"),
    ],
)
def test_mistakes_are_named(mistake, complaint):
    with pytest.raises(zipai.ZipaiError, match=complaint):
        mistake()


def test_without_the_extra_the_import_says_how_to_install_it():
    code = "import sys; sys.modules['pettingzoo'] = None; import zipai.envs"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "needs pettingzoo" in run.stderr
    assert 'pip install "zipai[rl]"' in run.stderr


@pytest.mark.parametrize("name", ["Step", "VecEnv", "aec_env", "gym_env", "tensor_layout"])
def test_each_entry_point_has_an_example_that_runs(name):
    runner = doctest.DocTestRunner()
    for examples in doctest.DocTestFinder().find(getattr(zipai.envs, name), globs={}):
        runner.run(examples)
    assert (runner.failures, runner.tries > 0) == (0, True)
