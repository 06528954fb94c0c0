"""A forked child process can use the package, whatever the other threads were doing."""

import faulthandler
import os
import signal
import sys
import threading
import time
import traceback
from contextlib import contextmanager, suppress

import pytest
import zipai
from apart import apart
from systems import needs_fork
from test_threads import last, program, unless_in_use
from zipai import Game

pytestmark = [needs_fork, pytest.mark.slow]


def fork(work):
    """Returns a function that waits for the forked child, and checks that its work succeeded."""
    if pid := os.fork():

        def wait():
            assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 0

        return wait
    try:
        faulthandler.register(signal.SIGALRM, chain=True)
        signal.alarm(60)
        work()
        os._exit(0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


@contextmanager
def meanwhile(work):
    """Runs the work once, then repeats it in another thread, where it must not fail."""
    work()
    done, failed = threading.Event(), []

    def repeat():
        try:
            while not done.is_set():
                work()
        except BaseException as error:
            failed.append(error)

    (thread := threading.Thread(target=repeat)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()
    assert not failed


def repeats_in_copies(work, copies):
    """The work gives the same result in children forked while another thread is running it."""
    expected = work()

    def check():
        assert work() == expected

    with meanwhile(check):
        for _ in range(copies):
            time.sleep(0.003)
            fork(check)()


@apart
def test_during_a_search():
    views = [Game(name).start(1).view() for name in zipai.games()]
    repeats_in_copies(lambda: [zipai.hint(view, iterations=50, seed=1) for view in views], 3)


@apart
def test_during_the_first_search_of_all():
    """The first call computes the tables that later calls share."""
    view, hint = Game("chinese-ten", players=2).start(1).view(), zipai.hint

    def first_search():
        (thread := threading.Thread(target=lambda: hint(view, iterations=12))).start()
        waits = [fork(lambda: hint(view, iterations=12)) for _ in range(4)]
        for wait in (thread.join, *waits):
            wait()

    for _ in range(3):
        fork(first_search)()


@pytest.mark.parametrize(("bot", "workers"), [("greedy", 2), (last, 0), (last, 1)])
@apart
def test_during_a_tournament(bot, workers):
    settings = {"games": 60, "seed": 1, "workers": workers}
    repeats_in_copies(lambda: zipai.tournament("zhen-pai", [bot, "random"], **settings), 2)


@apart
def test_while_a_bot_is_being_packed_or_loaded():
    class Slow:
        def __reduce__(self):
            busy.set()
            time.sleep(0.2)
            return zipai.load_bot, ("greedy",)

        def choose(self, view):
            return last(view)

    def attempt(work):
        # The child is forked while the file is only partly run.
        with suppress(zipai.BotError):
            work()

    with open("slow.py", "w") as file:
        file.write("import sys, time\nsys.busy.set()\ntime.sleep(0.2)\ndef bot(view): return 0")
    busy = sys.busy = threading.Event()
    for work in (
        lambda: zipai.tournament("zhen-pai", [Slow()], games=1),
        lambda: zipai.load_bot("slow.py"),
    ):
        busy.clear()
        (thread := threading.Thread(target=work)).start()
        busy.wait()
        fork(lambda work=work: attempt(work))()
        thread.join()


@apart
def test_while_a_run_is_read():
    zipai.tournament("zhen-pai", ["greedy", "random"], games=60, out="a.db")
    run = zipai.open_run("a.db")
    repeats_in_copies(lambda: (run.result(), zipai.open_run("a.db")[7]), 20)


@apart
def test_while_a_run_is_written():
    def extend():
        games.append(games[-1] + 6)
        zipai.tournament("zhen-pai", ["greedy", "random"], games=games[-1], out="a.db")

    def write_another():
        zipai.tournament("zhen-pai", ["random"], games=1, out=f"{os.getpid()}.db")

    games = [0]
    with meanwhile(extend):
        for _ in range(5):
            fork(write_another)()
    assert zipai.open_run("a.db").result().games == games[-1]


@apart
def test_while_a_vec_env_steps():
    from zipai.envs import VecEnv

    def begin():
        return VecEnv("2-7-10", 300, seed=1, threads=2).reset().observations.tobytes()

    def use_shared():
        with unless_in_use():
            assert len(shared.reset().players) == 300

    repeats_in_copies(begin, 2)
    shared = VecEnv("2-7-10", 300, opponents="expert", threads=2)
    with meanwhile(shared.reset):
        fork(use_shared)()


@apart
def test_a_copy_runs_a_program_of_its_own():
    bot = zipai.load_bot(program())

    def ask():
        view = Game("chinese-ten", dealer=0).start(os.getpid()).view()
        for _ in range(20):
            assert bot.choose(view) == last(view)

    with meanwhile(ask):
        for _ in range(2):
            fork(ask)()
    ask()


@apart
def test_a_copy_that_lives_on_does_not_hold_up_a_program_that_was_starting():
    spec, (until_closed, held) = program(), os.pipe()

    def live_on():
        os.close(held)
        os.read(until_closed, 1)

    with meanwhile(lambda: zipai.play("zhen-pai", [spec, "random", "random"], seed=1)):
        waits = [time.sleep(0.002) or fork(live_on) for _ in range(30)]
    os.close(held)
    for wait in waits:
        wait()


@apart
def test_copies_pick_seeds_of_their_own():
    game, (seeds, told) = Game("zhen-pai"), os.pipe()
    game.start()
    for _ in range(3):
        fork(lambda: os.write(told, b"%d " % game.start().seed))()
    assert len({game.start().seed, *map(int, os.read(seeds, 100).split())}) == 4
