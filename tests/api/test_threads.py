"""One object used from several threads may raise, but nothing crashes, hangs or is corrupted."""

import pickle
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import zipai
from apart import apart
from support import finish
from systems import command_line
from zipai import Game, State, View

pytestmark = pytest.mark.slow

PROGRAM = """
import json, sys
for line in sys.stdin:
    if view := json.loads(line).get("view"):
        print(json.dumps({"action": view["legal"][-1]}), flush=True)
"""


def last(view):
    return view.legal[-1]


def program():
    Path("last.py").write_text(PROGRAM)
    return f"exec:{command_line(sys.executable, '-S', 'last.py')}"


def together(work, threads=4):
    """The result of `work(number)` in each thread. They start together, and switch very often."""
    sys.setswitchinterval(1e-5)
    gate = threading.Barrier(threads)

    def begin(number):
        gate.wait()
        return work(number)

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(begin, range(threads)))


@contextmanager
def unless_in_use():
    try:
        yield
    except RuntimeError as error:
        if "borrowed" not in str(error):
            raise
        time.sleep(0.001)


class SlowId:
    """Lets other threads run while `apply` is reading it."""

    def __init__(self, action):
        self.id = action.id

    def __index__(self):
        time.sleep(0)
        return self.id


@apart
def test_one_state_ends_as_a_legal_game_with_every_move_that_was_taken():
    for name in zipai.games():
        state = Game(name).start(1)

        def work(number, state=state):
            choice, made = random.Random(number).choice, 0
            while True:
                with unless_in_use(), suppress(zipai.IllegalMove):
                    if (copy := pickle.loads(pickle.dumps(state))).over:
                        return made
                    assert str(state.at(len(copy.history))) == str(copy)
                    assert state.view(0).events
                    state.apply(SlowId(choice(copy.legal)))
                    made += 1

        assert sum(together(work)) == len(state.history)
        assert State.from_json(state.to_json()).scores == state.scores


@apart
def test_one_view_gives_every_thread_the_same_while_its_game_goes_on():
    for name in zipai.games():
        state = Game(name).start(1)
        view = state.view()

        def work(number, state=state, view=view):
            finish(state if number == 0 else view.sample(1), number)
            assert View.from_dict(view.to_dict()) == view
            hint = zipai.hint(view, iterations=40, seed=1)
            return view.game.rules, view.events, view.tensor().tolist(), view.sample(2), hint

        assert together(work) == [work(1)] * 4


@apart
def test_one_vec_env_refuses_a_second_thread_and_stays_whole():
    from zipai.envs import VecEnv

    env = VecEnv("2-7-10", 200, seed=1, opponents="greedy", threads=2)

    def work(number):
        for _ in range(10):
            with unless_in_use(), suppress(zipai.ZipaiError):
                env.step(env.reset().masks.argmax(1))
            with unless_in_use(), suppress(zipai.ZipaiError):
                assert env.game_state(number).legal
                assert len(pickle.loads(pickle.dumps(env))) == 200

    together(work)
    fresh = VecEnv("2-7-10", 200, seed=1, opponents="greedy")
    assert (env.reset(seed=1).observations == fresh.reset().observations).all()


@apart
def test_one_run_is_read_by_all_until_one_closes_it():
    for games in (6, 12, 30):
        result = zipai.tournament("zhen-pai", ["greedy", "random"], games=games, out="a.db")
    run = zipai.open_run("a.db")
    expected = [(run[game], run.info(game)) for game in range(30)]

    def read(number):
        for game in random.Random(number).choices(range(30), k=60):
            assert (run[game], run.info(game)) == expected[game]
        return run.result()

    def read_or_close(number):
        with suppress(zipai.RecordError):
            read(number) if number else run.close()

    assert together(read) == [result] * 4
    together(read_or_close)


@apart
def test_one_loaded_bot_gives_each_thread_a_move_for_its_own_view():
    views = [Game("chinese-ten", dealer=0).start(seed).view() for seed in range(4)]
    for spec in ("ismcts:iterations=20", last, program()):
        bot = zipai.load_bot(spec)
        chosen = together(lambda number, bot=bot: {bot.choose(views[number]) for _ in range(10)})
        for moves, view in zip(chosen, views, strict=True):
            assert moves <= set(view.legal[0 if "ismcts" in str(spec) else -1 :])


@apart
def test_one_file_is_loaded_by_all():
    Path("slow.py").write_text("import time\ntime.sleep(0.05)\ndef bot(view): return view.legal[0]")
    view = Game("chinese-ten").start(1).view()
    assert together(lambda _: zipai.load_bot("slow.py").choose(view)) == [view.legal[0]] * 4


@apart
def test_tournaments_at_once_agree():
    def play(number):
        return zipai.tournament("zhen-pai", [last, "greedy"], games=60, seed=1, workers=number % 2)

    assert together(play) == [play(0)] * 4


@apart
def test_tournaments_that_overlap_leave_the_streams_as_they_were():
    began, ended = [threading.Event(), threading.Event()], threading.Event()

    def play(number):
        def bot(view):
            began[number].set()
            (ended if number else began[1]).wait()
            return last(view)

        if number:
            began[0].wait()
        zipai.tournament("zhen-pai", [bot], games=1, workers=0)
        ended.set()

    streams = sys.stdout, sys.stderr
    together(play, threads=2)
    assert (sys.stdout, sys.stderr) == streams


@apart
def test_a_thread_may_be_printing_when_a_tournament_in_the_foreground_ends():
    playing, printing, ended = (threading.Event() for _ in range(3))

    class SlowText:
        def __str__(self):
            printing.set()
            return str(ended.wait())

    def bot(view):
        playing.set()
        printing.wait()
        return last(view)

    def work(number):
        if number:
            playing.wait()
            print(SlowText(), "and more")
        else:
            zipai.tournament("zhen-pai", [bot], games=1, workers=0)
            ended.set()

    together(work, threads=2)


@apart
def test_python_may_exit_while_threads_think():
    from zipai.envs import VecEnv

    view, deep = Game("2-7-10").start(1).view(), "ismcts:iterations=300"
    env = VecEnv("2-7-10", 5000, opponents=deep)
    for work in (lambda: zipai.hint(view, iterations=10**6), env.reset):
        (thread := threading.Thread(target=work, daemon=True)).start()
        time.sleep(0.05)
        assert thread.is_alive()

    class SlowToGo:
        def __del__(self, sleep=time.sleep):
            sleep(0.3)

    # The threads check for Ctrl-C while the interpreter shuts down.
    sys.slow_to_go = SlowToGo()
