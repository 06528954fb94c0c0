"""Time counts only while a bot could run, and loading has a limit of its own."""

import json
import os
import sys
import time
from pathlib import Path

import psutil
import pytest
import zipai
from support import cli, faults, running, wait_for
from systems import is_alive, only_on_linux, python_program
from zipai import BotError

pytestmark = pytest.mark.slow

PROGRAM = """
    import json, os, sys, time
    for line in sys.stdin:
        message = json.loads(line)
        {each}
        if view := message.get("view"):
            print(json.dumps({{"action": view["legal"][0]}}), flush=True)
"""
EXEC = f"it={python_program('it.py')}"
QUICK = "--games", 6, "--seed", 1, "--workers", 1, "--move-time", 1, "--json"
# Each of these waits in one call, until the test lets it go on.
WAITS = """
    import os, time
    calls = []
    def wait():
        calls.append(1)
        while len(calls) == 3 and not os.path.exists("go"):
            open("waiting", "w").close()
            time.sleep(0.01)
"""


def play(bot, **settings):
    settings = {"games": 6, "seed": 1, "workers": 1, **settings}
    return zipai.tournament("zhen-pai", [bot, "random", "greedy"], **settings)


@pytest.mark.parametrize("bot", [["it=mine.py"], ["it=mine.py", "--isolate"], [EXEC]])
def test_a_pause_is_not_counted(write, tmp_path, bot):
    write("waits.py", WAITS)
    write("mine.py", "import waits\ndef bot(view): return waits.wait() or view.legal[0]")
    write("it.py", PROGRAM.format(each="import waits; waits.wait()"))
    with running("tournament", "zhen-pai", *bot, *QUICK, cwd=tmp_path) as run:
        wait_for(Path("waiting").exists)
        family = [parent := psutil.Process(run.pid), *parent.children(recursive=True)]
        for member in family:
            member.suspend()
        time.sleep(1.2)
        for member in family:
            member.resume()
        time.sleep(0.1)
        write("go", "")
        shown, complaints = run.communicate(timeout=60)
    assert (faults(json.loads(shown)), complaints) == ({"it": 0}, "")


@pytest.mark.parametrize("isolate", [(), ("--isolate",)])
def test_output_that_nobody_reads_is_not_counted(write, tmp_path, isolate):
    source = """
        import os
        def bot(view):
            if not os.path.exists("printing"):
                open("printing", "w").close()
                print(("x" * 99 + "\\n") * 6000)
            return view.legal[0]
    """
    write("mine.py", source)
    with running("tournament", "zhen-pai", "it=mine.py", *QUICK, *isolate, cwd=tmp_path) as run:
        wait_for(Path("printing").exists)
        time.sleep(1.4)
        shown, printed = run.communicate(timeout=60)
    assert faults(json.loads(shown)) == {"it": 0}
    assert set(printed.splitlines()) == {f"it: {'x' * 99}", "it: "}


def test_a_hung_program_is_killed_inside_a_wrapper_with_its_own_group(write):
    hang = "'view' in message and len(seen := seen + [1]) == 2 and hang()"
    source = f"""
    import os, time
    seen = []
    def hang():
        if not os.path.exists("pid"):
            print(os.getpid(), file=open("pid", "w"), flush=True)
            time.sleep(600)
    {PROGRAM.format(each=hang)}"""
    write("it.py", source)
    child = [sys.executable, "-S", "it.py"]
    write("wrap.py", f"import subprocess\nsubprocess.run({child}, start_new_session=True)")
    assert faults(play(f"it={python_program('wrap.py')}", move_time=0.5))["it"] == 1
    pid = int(Path("pid").read_text())
    wait_for(lambda: not is_alive(pid))


def test_a_program_may_load_after_reading_start(write):
    load = "os.path.exists('loaded') or (time.sleep(1), open('loaded', 'w').close())"
    write("it.py", PROGRAM.format(each=load))
    assert faults(play(EXEC, move_time=0.5))["it"] == 0


@pytest.mark.parametrize(("bot", "isolate"), [("it.py", False), ("it.py", True), (EXEC, False)])
def test_loading_has_a_limit(write, bot, isolate):
    write("it.py", "import time\ntime.sleep(600)")
    with pytest.raises(BotError, match=r"cannot load bot .* over 0\.3 seconds to load"):
        play(bot, load_time=0.3, isolate=isolate)


@pytest.mark.parametrize("isolate", [False, True])
def test_bots_are_told_the_move_time_unless_they_have_their_own(write, isolate):
    source = """
        import zipai
        class Told(zipai.Bot):
            def __init__(self): assert self.move_time == 7
            def choose(self, view): return view.legal[int(self.move_time) - 7]
        class Own(zipai.Bot):
            move_time = "mine"
            def choose(self, view): return view.legal[["mine"].index(self.move_time)]
    """
    write("mine.py", source)
    write("it.py", PROGRAM.format(each="assert message.get('start', {}).get('move_time', 7) == 7"))
    bots = ["mine.py:Told", "mine.py:Own", EXEC]
    settings = {"games": 6, "workers": 1, "move_time": 7, "strict": True, "isolate": isolate}
    assert zipai.tournament("zhen-pai", bots, **settings).games == 6
    assert zipai.Bot().move_time is None


@only_on_linux("only Linux has os.sched_setaffinity")
def test_more_workers_than_cores_get_a_warning_under_a_tight_limit(write, capsys):
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        play(lambda view: view.legal[0], workers=2, move_time=1)
    finally:
        os.sched_setaffinity(0, cores)
    assert "more workers (2) than cores (1)" in capsys.readouterr().err


def test_check_bot_stops_at_its_first_time_out(write, tmp_path):
    write("mine.py", "import time\ndef bot(view):\n    print('asked')\n    time.sleep(600)")
    run = cli("check-bot", "mine.py", "--move-time", 0.3, "--json", cwd=tmp_path)
    found = json.loads(run.stdout)
    assert (run.returncode, found["passed"], run.stderr.count("mine.py: asked")) == (1, False, 1)
    assert [game["fault"]["kind"] for game in found["games"]] == ["timeout"]
