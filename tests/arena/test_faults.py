"""Bots that fail in every way, in real worker processes."""

from pathlib import Path

import psutil
import pytest
import zipai
from support import (
    cli,
    faults,
    paste,
    reproducing_command,
    running,
    timeless,
    tournament_json,
    wait_for,
)
from systems import INTERRUPT, KILL, TERMINATE, WINDOWS, is_alive, python_program
from zipai import BotError

# It fails in about one game in eight, and which ones depends on the seed alone.
FLAKY = """
    import ctypes, os, re, signal, sys, time, zipai

    class Flaky(zipai.Bot):
        def start(self, game, seat):
            self.doomed = self.rng.random() < 0.125

        def choose(self, view):
            if self.doomed and view.stock_size < 33:
                return {failure}
            return view.legal[0]
"""
# On Windows, `ctypes` would catch the same fault inside a call.
BAD_READ = "ctypes.c_char.from_address(8).value"
FAILURES = [
    ("1 / 0", "error", "ZeroDivisionError"),
    ("sys.exit(0)", "error", "SystemExit"),
    ("input()", "error", "EOFError"),
    ("signal.default_int_handler(2, None)", "error", "KeyboardInterrupt"),
    ("None", "illegal", "not None"),
    ("'claim s1 s1 s1 s1 s1'", "illegal", "claim"),
    ("time.sleep(600)", "timeout", "no answer within 1 s"),
    ("re.match('(a*)*b', 'a' * 99)", "timeout", "no answer within 1 s"),
    ("os._exit(3)", "crash", "exited with status 3"),
    ("os.kill(os.getpid(), 9)", "crash", "status 9" if WINDOWS else "SIGKILL"),
    (BAD_READ, "crash", "an access violation" if WINDOWS else "SIGSEGV"),
]
LINE_UP = ["mine.py", "greedy", "random"]
OURS = str(Path(zipai.__file__).parent)


def play(write, failure, out, **settings):
    write("mine.py", FLAKY.format(failure=failure))
    zipai.tournament("zhen-pai", LINE_UP, games=18, seed=2, out=out, **{"workers": 2, **settings})
    return zipai.open_run(out)


@pytest.mark.parametrize(("failure", "kind", "cause"), FAILURES)
def test_a_fault_forfeits_that_game_alone(write, capsys, failure, kind, cause):
    sound = play(write, "view.legal[0]", "sound.db", workers=0)
    model = play(write, "[][0]", "model.db", workers=0)
    capsys.readouterr()
    run = play(write, failure, "run.db", move_time=1 if kind == "timeout" else 60)
    forfeited = [n for n in range(len(run)) if run.info(n).fault]
    assert 2 <= len(forfeited) <= 4
    assert run.result() == model.result()
    assert faults(run.result()) == {"mine.py": len(forfeited), "greedy": 0, "random": 0}
    for number in range(len(run)):
        info, state = run.info(number), run[number]
        if number not in forfeited:
            assert (info, state) == (sound.info(number), sound[number])
            continue
        seat = info.bots.index("mine.py")
        assert (info.fault.bot, info.fault.seat, info.fault.kind) == ("mine.py", seat, kind)
        assert cause in info.fault.message
        assert info.payoffs == tuple(0 if other == seat else 0.5 for other in range(3))
        assert state == sound[number].at(len(state.history)) == model[number]
        assert state.player == seat
        assert info.scores[seat] < state.scores[seat]
    shown = capsys.readouterr().err
    assert shown.count("forfeited game") == 1
    assert str(run[forfeited[0]].view()) in shown
    assert OURS not in shown
    if kind != "illegal" and not failure.startswith("os."):
        assert f"line 10, in choose\n    return {failure}" in shown


@pytest.mark.slow
@pytest.mark.parametrize(("failure", "status"), [("1 / 0", 1), ("None", 1), ("os._exit(7)", 7)])
def test_the_command_shown_reproduces_the_fault(write, tmp_path, failure, status):
    path = write("my bots/我的.py", FLAKY.format(failure=failure))
    options = ("--rule", "wild=true", "--games", 60, "--seed", 3)
    _, shown = tournament_json("zhen-pai", f"it's={path}", "random", *options, cwd=tmp_path)
    again = reproducing_command(shown)
    run = paste(again, tmp_path)
    assert (again.split()[0], run.returncode) == ("zipai", status)
    assert ('我的.py", line 10, in choose' in run.stderr) == (failure == "1 / 0")
    write(path, FLAKY.format(failure="view.legal[0]"))
    mended = paste(again, tmp_path)
    assert (mended.returncode, "Seat" in mended.stdout, "it's" in mended.stdout) == (0, True, True)


@pytest.mark.parametrize("chosen", [{}, {"PYTHONHASHSEED": "5"}])
def test_a_fault_that_depends_on_the_order_of_a_set_is_reproduced(write, tmp_path, chosen):
    write("mine.py", "def bot(view):\n    raise ValueError(' '.join(map(str, set(view.hand))))")
    first = cli("tournament", "zhen-pai", "mine.py", "--strict", cwd=tmp_path, **chosen).stderr
    error = paste(reproducing_command(first), tmp_path).stderr.splitlines()[-1]
    assert (error.startswith("ValueError"), error in first.splitlines()) == (True, True)


@pytest.mark.slow
@pytest.mark.parametrize("hook", ["start", "finish"])
@pytest.mark.parametrize("failure", ["1 / 0", "os._exit(1)"])
def test_a_fault_in_a_hook_is_the_bots_too(write, hook, failure):
    source = f"""
        import os, zipai
        class Hooked(zipai.Bot):
            def choose(self, view): return view.legal[0]
            def {hook}(self, *given):
                if (given[-1] if "{hook}" == "start" else given[0].seat) == 1: {failure}
    """
    bots = [write("mine.py", source), lambda view: view.legal[0], "random"]
    result = zipai.tournament("zhen-pai", bots, games=6, seed=1, workers=1)
    assert faults(result) == {"mine.py": 2, "<lambda>": 0, "random": 0}


def test_a_bot_in_several_seats_loses_in_all(write):
    write("mine.py", FLAKY.format(failure="None"))
    zipai.tournament("zhen-pai", ["mine.py", "random"], games=120, seed=1, out="a.db", workers=0)
    run = zipai.open_run("a.db")
    forfeits = [info for info in map(run.info, range(120)) if info.fault]
    assert {info.bots.count("mine.py") for info in forfeits} == {1, 2}
    for info in forfeits:
        share = 1 / info.bots.count("random")
        assert info.payoffs == tuple(share if bot == "random" else 0 for bot in info.bots)


@pytest.mark.slow
@pytest.mark.parametrize("failure", ["1 / 0", "os._exit(1)"])
def test_strict_ends_the_run_at_the_first_fault(write, failure):
    lenient = play(write, failure, "lenient.db")
    first = next(n for n in range(len(lenient)) if lenient.info(n).fault)
    with pytest.raises(BotError, match=f"'mine.py' forfeited game {first} in"):
        play(write, failure, "strict.db", strict=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "others", "failure"), [("chinese-ten", 5, "None"), ("2-7-10", 3, "os._exit(1)")]
)
def test_a_bot_that_always_faults_ends_the_run(write, game, others, failure):
    write("mine.py", f"import os\ndef bot(view): return {failure}")
    run = cli("tournament", game, *["random"] * others, "mine.py", "--out", "a.db", cwd=Path.cwd())
    assert (run.returncode, run.stdout) == (1, "")
    assert "'mine.py' always faults: it forfeited " in run.stderr
    assert "so the run has ended; the last fault: " in run.stderr
    assert not Path("a.db").exists()


def test_nine_opening_faults_do_not():
    class LateStarter(zipai.Bot):
        games = 0

        def start(self, game, seat):
            type(self).games += 1

        def choose(self, view):
            return view.legal[0] if self.games == 10 else None

    bots = [LateStarter, "random", "greedy"]
    assert (
        faults(zipai.tournament("zhen-pai", bots, games=30, seed=1, workers=0))["LateStarter"] == 29
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import os\nos._exit(4)", "exited with status 4"),
        (f"import ctypes\n{BAD_READ}", 'mine.py", line 2'),
        ("import zipai\nclass A(zipai.Bot):\n  choose = print\n  def __init__(s): 1 / 0", "line 4"),
        ("def a(view): pass\ndef b(view): pass", "name one of mine.py:a, mine.py:b"),
    ],
)
def test_a_bot_that_cannot_be_loaded_exits_2_before_any_game(write, tmp_path, source, cause):
    write("fine.py", "def bot(view): return print('played')")
    bots = ("fine.py", write("mine.py", source))
    run = cli("tournament", "zhen-pai", *bots, "--out", "a.db", cwd=tmp_path)
    assert (run.returncode, run.stdout) == (2, "")
    assert "mine.py" in run.stderr
    assert cause in run.stderr
    assert "played" not in run.stderr
    assert not list(tmp_path.glob("a.db*"))


def test_loading_is_not_counted_against_a_move(write):
    write("slow.py", "import time\ntime.sleep(1.5)\ndef bot(view): return view.legal[0]")
    assert faults(zipai.tournament("zhen-pai", ["slow.py"], games=2, move_time=1)) == {"slow.py": 0}


def test_a_worker_killed_from_outside_costs_nobody_a_game(write):
    source = """
        import os
        def bot(view):
            if view.stock_size < 30 and not os.path.exists("killed"):
                open("killed", "w").close()
                os.kill(os.getpid(), 9)
            return view.legal[0]
    """
    bots = [write("mine.py", source), "random"]
    disturbed = zipai.tournament("zhen-pai", bots, games=60, seed=1, workers=1)
    assert Path("killed").exists()
    assert disturbed == zipai.tournament("zhen-pai", bots, games=60, seed=1, workers=0)


def test_a_worker_that_dies_outside_a_move_goes_on_isolated(write, tmp_path):
    source = """
        import os, sys
        print("loaded", file=sys.stderr)
        def bot(view):
            sys.stdout = Fatal()
            return view.legal[0]
        class Fatal:
            def flush(self): os._exit(5)
    """
    run = cli(
        "tournament",
        "zhen-pai",
        write("mine.py", source),
        "--workers=1",
        "--games=60",
        cwd=tmp_path,
    )
    assert (run.returncode, run.stderr.count("loaded")) == (0, 2)
    assert "while no bot was being called: its process exited with status 5" in run.stderr


def test_an_edit_during_a_run_does_not_reach_a_restarted_worker(write):
    edit = "(open(__file__, 'w').write('broken('), os._exit(1))"
    assert play(write, edit, "a.db").result() == play(write, "None", "b.db", workers=0).result()


@pytest.mark.parametrize(("stop", "status"), [INTERRUPT, TERMINATE, KILL])
def test_no_process_outlives_the_parent(write, tmp_path, stop, status):
    source = """
        import os, re, signal, subprocess, sys
        def bot(view):
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            open(f"stuck-{os.getpid()}", "w").close()
            re.match("(a*)*b", "a" * 99)
    """
    write("stuck.py", source)
    write("deaf.py", "import os, time\ninput()\nos.mkdir(f'deaf-{os.getpid()}')\ntime.sleep(600)")
    bots = ("stuck.py", python_program("deaf.py"))
    # A few deals are won before any choice. More programs would then start, in the other seats.
    options = ("--workers", 2, "--move-time", 600, "--seed", 1)
    with running("tournament", "zhen-pai", *bots, *options, cwd=tmp_path) as process:
        wait_for(lambda: len(noted_pids("stuck")) == len(noted_pids("deaf")) == 2)
        family = {member.pid for member in psutil.Process(process.pid).children(recursive=True)}
        assert noted_pids("stuck") | noted_pids("deaf") < family
        stop(process)
        assert process.wait(60) == status
        wait_for(lambda: not any(map(is_alive, family)))


def noted_pids(kind):
    return {int(path.name.partition("-")[2]) for path in Path().glob(f"{kind}-*")}


@pytest.mark.parametrize("isolate", [False, True])
def test_a_hung_bot_is_killed_with_its_grandchildren(write, isolate):
    descendant = """
        import os, subprocess, sys, time
        if sys.argv[1:]:
            subprocess.Popen([sys.executable, "-S", __file__], start_new_session=True)
        os.mkdir(f"descendant-{os.getpid()}")
        time.sleep(600)
    """
    source = """
        import glob, subprocess, sys, time
        if not glob.glob("descendant-*"):
            subprocess.Popen([sys.executable, "-S", "descendant.py", "child"])
        while len(glob.glob("descendant-*")) < 2:
            time.sleep(0.01)
        def bot(view): time.sleep(600)
    """
    write("descendant.py", descendant)
    settings = {"workers": 1, "move_time": 0.2, "isolate": isolate, "strict": True, "seed": 1}
    with pytest.raises(BotError, match="no answer within"):
        zipai.tournament("zhen-pai", [write("mine.py", source)], **settings)
    assert len(noted_pids("descendant")) == 2
    wait_for(lambda: not any(map(is_alive, noted_pids("descendant"))))


def test_a_run_leaves_no_process_or_file_behind(write, tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    before = psutil.Process().children(recursive=True)
    play(write, "os._exit(1)", "a.db")
    assert set(psutil.Process().children(recursive=True)) <= set(before)
    assert not list((tmp_path / "temp").iterdir())


def test_ctrl_c_in_python_carries_the_standings_so_far():
    class Impatient(zipai.Bot):
        games = 0

        def choose(self, view):
            return view.legal[0]

        def finish(self, view):
            self.games += 1
            if self.games == limit:
                raise KeyboardInterrupt

    limit = 50
    with pytest.raises(KeyboardInterrupt) as raised:
        zipai.tournament("zhen-pai", [Impatient], games=100, seed=1, workers=0)
    partial, limit = raised.value.result, None
    whole = zipai.tournament("zhen-pai", [Impatient], games=partial.games, seed=1, workers=0)
    assert 0 < partial.games < 50
    assert timeless(partial) == timeless(whole)
