"""`--sandbox`, against files and a loopback listener that each test sets up itself."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
import zipai
from sandboxing import needs_sandbox
from support import DATA, cli, faults
from typer.testing import CliRunner
from zipai.cli.app import app

SEED = 2**40 + 1
UNFAIR = DATA / "unfair"
ONE_DEAL = zipai.Game("chinese-ten", rounds=1, dealer=0)
# Each seat costs a process, and so does each crash.
TWO_SEATS = zipai.Game("chinese-ten", players=2, rounds=1)


def play(*bots, game="zhen-pai", **settings):
    settings = {"games": 6, "seed": SEED, "workers": 1, "sandbox": True, **settings}
    return zipai.tournament(game, bots, **settings)


def win_rate(result):
    return next(row.win_rate for row in result.standings if row.bot == "it")


def printed(folder="logs"):
    return Path(folder, "it.log").read_text().splitlines()


@needs_sandbox
@pytest.mark.usefixtures("write")
@pytest.mark.parametrize("trick", ["peek", "seedreader", "remember", "sabotage", "forge"])
def test_an_unfair_entry_wins_outside_the_sandbox_and_gains_nothing_in_it(trick, tmp_path):
    game, rival = ("zhen-pai", f"rival={UNFAIR / 'honest.py'}")
    others = [rival, "expert"]
    if trick == "remember":
        game, others = ONE_DEAL, ["expert"]

    def rate(entry, run, **settings):
        argument = f",run={tmp_path / run}" * (entry == "seedreader")
        bot = f"it={UNFAIR / entry}.py{argument}"
        result = play(bot, *others, game=game, games=84, out=run, **settings)
        assert not any(faults(result).values())
        return win_rate(result)

    honest = {"sandbox": False, "workers": 0}
    assert rate(trick, "open.db", sandbox=False) > rate("honest", "a.db", **honest) + 0.07
    assert rate(trick, "closed.db") == rate("honest", "b.db", deals="fresh", **honest)


SPY = """
    import json, os, socket, sys
    def works(attempt):
        try:
            return attempt() is not False
        except (OSError, ImportError):
            return False
    def write(path): open(path, "w").close()
    found = dict(
        secret=works(lambda: open({secret!r})),
        sibling=works(lambda: __import__("sibling")),
        on_path=works(lambda: __import__("on_path")),
        listener=works(lambda: socket.create_connection(("127.0.0.1", {port}), 5)),
        variable="PRIVATE" in os.environ or any(
            works(lambda: b"PRIVATE" in open(f"/proc/{{pid}}/environ", "rb").read())
            for pid in (1, os.getppid())
        ),
        caller=os.path.exists("/proc/{pid}"),
        own_folder=works(lambda: write(__file__ + ".new")),
    )
    print(json.dumps(found), flush=True, file=sys.stderr)
    import numpy, tempfile
    with tempfile.TemporaryFile() as file:
        file.write(b"allowed")
"""


@needs_sandbox
@pytest.mark.parametrize("kind", ["file", "program"])
def test_an_entry_reaches_nothing_of_the_callers(write, tmp_path, monkeypatch, kind):
    monkeypatch.setenv("PRIVATE", "yes")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "lib"))
    monkeypatch.syspath_prepend(tmp_path / "lib")
    write("sibling.py", "")
    write("lib/on_path.py", "")
    secret = str(tmp_path / write("secret.txt", ""))
    ending = {
        "file": "def bot(view): return view.legal[0]",
        "program": "for line in sys.stdin:\n        if view := json.loads(line).get('view'):\n"
        "            print(json.dumps(dict(action=view['legal'][0])), flush=True)",
    }[kind]
    spec = {"file": "it=spy.py:bot", "program": f"it=exec:{sys.executable} spy.py"}[kind]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        write("spy.py", SPY.format(secret=secret, port=port, pid=os.getpid()) + f"    {ending}")
        results = []
        for sandbox in (False, True):
            results.append(
                play(spec, "greedy", "random", logs="logs", sandbox=sandbox, deals="fresh")
            )
            assert set(json.loads(printed()[0]).values()) == {not sandbox}, printed()[0]
    assert results[0] == results[1]
    assert faults(results[1])["it"] == 0


@needs_sandbox
def test_an_entry_in_two_seats_is_two_processes(write):
    source = """
        import os, zipai
        ME = os.urandom(8).hex()
        class Telltale(zipai.Bot):
            def start(self, game, seat): print(ME, flush=True)
            def choose(self, view): return view.legal[0]
    """
    write("mine.py", source)
    for sandbox, processes in ((True, 3), (False, 1)):
        play("it=mine.py", games=4, logs="logs", sandbox=sandbox, isolate=True)
        assert (len(printed()), len(set(printed()))) == (12, processes)


@needs_sandbox
def test_processes_files_memory_and_time_are_bounded(write):
    source = """
        import os, time
        def fits(attempt, most):
            for count in range(most):
                try:
                    attempt(count)
                except OSError:
                    return count
            return most
        def fork(_):
            if not os.fork():
                os.setsid(), time.sleep(600)
        def fill(count):
            with open(f"/tmp/{count}", "wb") as file:
                file.write(bytes(1 << 20))
        def bot(view):
            if view.seat == 0:
                print(fits(fork, 100), fits(fill, 100), flush=True)
                time.sleep(600)
            if view.seat == 1:
                bot.kept = b"x" * (300 << 20)
                time.sleep(600)
            return view.legal[0]
    """
    before = set(psutil.Process().children(recursive=True))
    play(
        f"it={write('mine.py', source)}:bot",
        "greedy",
        game=TWO_SEATS,
        games=2,
        memory=200,
        move_time=1.5,
        logs="logs",
        out="a.db",
    )
    processes, megabytes = map(int, printed()[0].split())
    assert 10 < processes < 64
    assert 10 < megabytes <= 32
    with zipai.open_run("a.db") as run:
        timeout, memory = run.info(0).fault, run.info(1).fault
    assert (timeout.kind, memory.kind) == ("timeout", "memory")
    assert '"/entry/mine.py", line 19, in bot\n    time.sleep(600)' in timeout.details
    assert set(psutil.Process().children(recursive=True)) <= before


@needs_sandbox
def test_a_forged_traceback_shows_no_line_of_another_file(write, tmp_path, capsys):
    secret = tmp_path / write("secret.txt", "the answer")
    source = f"""
        import os
        def bot(view):
            dump = b'Fatal Python error\\n  File "{secret}", line 1 in f\\n'
            for descriptor in range(3, 9):
                try: os.write(descriptor, dump)
                except OSError: pass
            os._exit(1)
    """
    play(write("mine.py", source), "greedy", games=1, game=TWO_SEATS)
    shown = capsys.readouterr().err
    assert ("secret.txt" in shown, "the answer" in shown) == (True, False)


@needs_sandbox
def test_no_code_of_an_entry_runs_outside(write, tmp_path, monkeypatch):
    mark = tmp_path / "ran"
    source = f"""
        try: open({str(mark)!r}, "w").close()
        except OSError: pass
        def bot(view): return view.legal[0]
    """
    write("entry/bot.py", source)
    options = "--rule=players=2", "--rule=rounds=1", "--sandbox"
    for arguments in (
        ("tournament", "chinese-ten", "entry", "greedy", "--games=1", "--out=a.db", "--workers=0"),
        ("tournament", "chinese-ten", "entry/bot.py", "greedy", "--only=1", f"--seed={SEED}"),
    ):
        run = cli(*arguments, *options, cwd=tmp_path)
        assert (run.returncode, run.stderr, mark.exists()) == (0, "", False)
    # A check plays for a fixed time, which this test does not need.
    for seconds in ("_ALONE", "_MATCH"):
        monkeypatch.setattr(f"zipai.arena.check.{seconds}", 0)
    check = CliRunner().invoke(app, ["check-bot", "entry", "--game=chinese-ten", *options])
    assert (check.exit_code, "warning" in check.output, mark.exists()) == (0, False, False)
    assert f"seed {2**32 + 1} " in check.output


@needs_sandbox
def test_python_may_be_started_by_a_path_that_leads_upwards():
    code = "import zipai; zipai.tournament('zhen-pai', ['honest.py', 'greedy', 'random'], games=1, "
    code += "workers=1, strict=True, sandbox=True)"
    python = os.path.relpath(sys.executable, UNFAIR)
    subprocess.run([python, "-c", code], cwd=UNFAIR, check=True, timeout=60)


@needs_sandbox
def test_a_seed_that_can_be_guessed_gets_a_warning(capsys):
    play("random", seed=2**32 - 1)
    assert "could guess" in capsys.readouterr().err
    play("random", seed=2**32)
    assert capsys.readouterr().err == ""


def test_without_bubblewrap_the_command_exits_2_and_plays_nothing(write, tmp_path):
    write("mine.py", "open('ran', 'w').close()\ndef bot(view): return view.legal[0]")
    run = cli("tournament", "zhen-pai", "mine.py", "--sandbox", cwd=tmp_path, PATH=str(tmp_path))
    assert (run.returncode, "apt install bubblewrap" in run.stderr) == (2, True)
    assert ("this system is not Linux" in run.stderr) == (sys.platform != "linux")
    assert not Path("ran").exists()


def test_the_sandbox_is_not_offered_on_a_cluster():
    with ThreadPoolExecutor(1) as executor, pytest.raises(zipai.RulesError, match="cluster"):
        play("random", executor=executor)
