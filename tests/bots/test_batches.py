"""Bots with `choose_batch`."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import zipai
from support import cli, faults, paste, reproducing_command, tournament_json
from zipai.envs import gym_env

pytestmark = pytest.mark.slow


def last_move(view):
    return view.legal[-1]


class LastMoves(zipai.Bot):
    def choose_batch(self, views):
        return np.array([view.legal[-1].id for view in views])


class Dicer(zipai.Bot):
    def choose(self, view):
        return self.rng.choice(view.legal)


class Follower(Dicer):
    """It fails if it is shown another game between `start` and `finish`."""

    def start(self, game, seat):
        self.events = ()

    def choose(self, view):
        assert view.events[: len(self.events)] == self.events
        self.events = view.events
        return super().choose(view)


# Its moves depend on everything about the batch, and it logs each one.
SENSITIVE = """
    import json, os, zipai

    class Sensitive(zipai.Bot):
        def choose_batch(self, views):
            with open(f"batches-{os.getpid()}.log", "a") as log:
                print(json.dumps([hash(view) for view in views]), file=log)
            salt = len(views) + sum(len(view.legal) for view in views) + self.rng.randrange(99)
            return [view.legal[(salt + n) % len(view.legal)] for n, view in enumerate(views)]
"""

# It fails at a few of its views, whatever batch they are in.
FLAKY = """
    import os, time, zipai

    class Flaky(zipai.Bot):
        def {method}(self, given):
            {body}

        def pick(self, view):
            if view.stock_size == 30 and view.hand[0] == "s1":
                return {failure}
            return {move}
"""


def flaky(write, failure, method="choose_batch", move="view.legal[0]"):
    body = "return self.pick(given)" if method == "choose" else "return [*map(self.pick, given)]"
    return write("mine.py", FLAKY.format(method=method, body=body, failure=failure, move=move))


@pytest.fixture
def played(write):
    """Plays a stored run, and gives its games with their bots and faults."""
    names = (f"run-{number}.db" for number in range(99))

    def played(bots, games, game="zhen-pai", out=None, **settings):
        out, settings = out or next(names), {"workers": 0, "seed": 1, **settings}
        zipai.tournament(game, bots, games=games, out=out, **settings)
        run = zipai.open_run(out)
        infos = map(run.info, range(len(run)))
        return [(run[n], i.payoffs, i.fault and i.fault.seat) for n, i in enumerate(infos)]

    return played


def logged():
    logs = list(Path().glob("batches-*.log"))
    lines = Counter(line for log in logs for line in log.read_text().splitlines())
    for log in logs:
        log.unlink()
    return lines


@pytest.mark.parametrize("game", zipai.games())
@pytest.mark.parametrize(
    "others",
    [[], ["random"], [Dicer, last_move], [Follower], ["random", Dicer, Follower, "greedy"]],
    ids=["alone", "built-in", "python", "hooks", "league"],
)
def test_batches_change_no_game(played, game, others):
    games = played([LastMoves, *others], 40, game)
    assert games == played([last_move, *others], 40, game)
    assert not any(fault is not None for *_, fault in games)


def test_batches_are_large_and_hold_a_real_choice_from_each_of_many_boards():
    sizes = []

    class Checker(LastMoves):
        def start(self, game, seat):
            raise AssertionError

        finish = choose = start

        def choose_batch(self, views):
            assert all(len(view.legal) > 1 for view in views)
            # Every seat is shown the opening table, which tells the boards apart.
            tables = [next(e.cards for e in view.events if e.kind == "show") for view in views]
            assert len(set(tables)) == len(views)
            sizes.append(len(views))
            return super().choose_batch(views)

    game = zipai.Game("chinese-ten", players=2, rounds=1)
    zipai.tournament(game, [Checker, Dicer], games=256, seed=1, workers=0, strict=True)
    assert max(sizes) == 64
    assert sum(sizes) / len(sizes) > 20


def test_batches_and_results_do_not_depend_on_the_workers(write, played):
    bots = [write("mine.py", SENSITIVE), Dicer]
    games, batches = played(bots, 300), logged()
    assert max(len(json.loads(batch)) for batch in batches) == 32
    assert (played(bots, 300, workers=3), logged()) == (games, batches)
    with ThreadPoolExecutor(2) as executor:
        assert (played(bots, 300, workers=None, executor=executor), logged()) == (games, batches)


def test_a_longer_run_begins_with_the_shorter_ones_games_and_an_extended_run_is_the_same(
    write, played
):
    bots = [write("mine.py", SENSITIVE), Dicer]
    whole = played(bots, 240)
    for games in 6, 42, 120, 240:
        assert played(bots, games, out="growing.db") == whole[:games]


def test_the_rng_is_reseeded_for_each_batch():
    draws = []

    class Drawer(LastMoves):
        def choose_batch(self, views):
            draws.append(self.rng.random())
            for _ in range(waste):
                self.rng.random()
            return super().choose_batch(views)

    for waste in 0, 3:  # noqa: B007
        zipai.tournament("zhen-pai", [Drawer], games=16, seed=1, workers=0)
    assert draws[: len(draws) // 2] == draws[len(draws) // 2 :]
    assert len(set(draws)) == len(draws) // 2


@pytest.mark.parametrize(
    ("failure", "kind"),
    [
        ("1 / 0", "error"),
        ("None", "illegal"),
        ("'discard w'", "illegal"),
        ("time.sleep(600)", "timeout"),
        ("os._exit(3)", "crash"),
    ],
)
def test_a_fault_forfeits_its_own_game_alone(write, played, capsys, failure, kind):
    model = played([flaky(write, "1 / 0", "choose"), "random"], 18)
    forfeited = [number for number, (*_, fault) in enumerate(model) if fault is not None]
    assert 1 <= len(forfeited) <= 3
    capsys.readouterr()
    bots, move_time = [flaky(write, failure), "random"], 1 if kind == "timeout" else 60
    assert played(bots, 18, out="run.db", workers=1, move_time=move_time) == model
    assert {zipai.open_run("run.db").info(number).fault.kind for number in forfeited} == {kind}
    shown = capsys.readouterr().err
    assert (shown.count("view by view"), shown.count("forfeited game")) == (1, 1)
    assert f"forfeited game {forfeited[0]} " in shown


@pytest.mark.parametrize("failure", ["1 / 0", "os._exit(3)"])
def test_a_fault_of_another_bot_at_the_table_is_that_bots(write, played, failure):
    model = played([flaky(write, "1 / 0", "choose"), last_move], 18)
    assert any(fault is not None for *_, fault in model)
    assert played([flaky(write, failure, "choose"), LastMoves], 18, workers=1) == model


def test_strict_ends_at_the_first_fault_and_ignores_games_beyond_the_run(write, played):
    bots = [flaky(write, "1 / 0"), "random"]
    first = next(n for n, (*_, fault) in enumerate(played(bots, 96)) if fault is not None)
    assert len(played(bots, first // 6 * 6, strict=True)) >= 6
    with pytest.raises(zipai.BotError, match=f"forfeited game {first} in"):
        played(bots, 96, strict=True)


@pytest.mark.parametrize("failure", ["1 / 0", "os._exit(3)", "[]"])
def test_a_batch_that_fails_only_as_a_batch_costs_no_game(write, played, capsys, failure):
    source = f"""
        import os, zipai
        class Small(zipai.Bot):
            def choose_batch(self, views):
                return {failure} if len(views) > 1 else [views[0].legal[-1]]
    """
    model = played([last_move, "random"], 120)
    assert played([write("mine.py", source), "random"], 120, workers=1, strict=True) == model
    assert capsys.readouterr().err.count("tried again view by view") == 1


@pytest.mark.parametrize(
    ("answers", "complaint"),
    [("[]", "fewer"), ("iter(int, 1)", "more"), ("None", "None"), ("'draw'", "'draw'")],
)
def test_a_bot_that_never_answers_rightly_ends_the_run(write, answers, complaint):
    source = f"import zipai\nclass Wrong(zipai.Bot):\n choose_batch = lambda self, views: {answers}"
    with pytest.raises(zipai.BotError, match=f"always faults.*each view, not {complaint}"):
        zipai.tournament("zhen-pai", [write("mine.py", source), "random"], workers=0)
    with pytest.raises(zipai.IllegalMove, match=f"each view, not {complaint}"):
        zipai.play("zhen-pai", ["mine.py"] * 3)


def test_ctrl_c_in_a_batch_stops_the_run_at_once():
    calls = []

    class Interrupted(zipai.Bot):
        def choose_batch(self, views):
            calls.append(views)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        zipai.tournament("zhen-pai", [Interrupted], workers=0)
    assert len(calls) == 1


@pytest.mark.parametrize(("failure", "status"), [("1 / 0", 1), ("os._exit(7)", 7)])
def test_the_command_shown_reproduces_a_fault_that_batches_led_to(write, tmp_path, failure, status):
    move = "self.rng.choice(view.legal)"
    bots = flaky(write, f"print(view.hand, flush=True) or {failure}", move=move), "random"
    result, shown = tournament_json("zhen-pai", *bots, "--games", 30, "--seed", 1, cwd=tmp_path)
    assert faults(result)["mine.py"] > 0
    again = reproducing_command(shown)
    run = paste(again, tmp_path)
    hand = [line for line in run.stderr.splitlines() if line.startswith("(Card")][-1]
    assert (run.returncode, f"hand      {' '.join(hand.split(chr(39))[1::2])}\n" in shown) == (
        status,
        True,
    )
    flaky(write, move, move=move)
    assert paste(again, tmp_path).returncode == 0


class Duck:
    def choose_batch(self, views):
        return (str(view.legal[-1]) for view in views)


@pytest.mark.parametrize(
    "bot", [LastMoves, LastMoves(), Duck, Duck()], ids=["bot", "instance", "duck", "duck-instance"]
)
def test_a_bot_with_only_choose_batch_plays_everywhere(played, bot):
    assert zipai.play("2-7-10", [bot] * 3, 1) == zipai.play("2-7-10", [last_move] * 3, 1)
    assert played([bot, "random"], 6) == played([last_move, "random"], 6)
    view = zipai.Game("chinese-ten").start(1).view()
    assert zipai.load_bot(bot).choose(view) is view.legal[-1]
    envs = gym_env("chinese-ten", bot), gym_env("chinese-ten", last_move)
    for env in envs:
        env.step(env.reset(seed=1)[1]["action_mask"].argmax())
    assert envs[0].game_state == envs[1].game_state


def test_check_bot_passes_it(write, tmp_path):
    run = cli("check-bot", write("mine.py", SENSITIVE), "--game", "zhen-pai", cwd=tmp_path)
    assert run.returncode == 0, run.stdout + run.stderr
