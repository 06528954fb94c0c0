"""What Windows does in its own way: programs, their names, and its two shells."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import zipai
from packages import installed_script
from support import cli, environment, paste, reproducing_command
from systems import command_line, not_under_wine, only_on_windows

on_windows = only_on_windows("it needs the programs of Windows")

PLAYER = """
    import json, sys
    for line in sys.stdin:
        if view := json.loads(line).get("view"):
            print(json.dumps({"action": view["legal"][-1]}), flush=True)
"""


def play(bot, **settings):
    settings = {"games": 6, "seed": 1, "workers": 1, "strict": True, **settings}
    return zipai.tournament("zhen-pai", [bot, "greedy", "random"], **settings)


def it(view):
    return view.legal[-1]


def make_program(write, file):
    """Returns the arguments that it needs. The `.exe` is a copy of cmd.exe."""
    write("player.py", PLAYER)
    run_player = command_line(sys.executable, "-S", "-m", "player")
    if file.endswith(".bat"):
        write(file, f"@{run_player}\r\n")
        return ""
    shutil.copy(os.environ["COMSPEC"], file)
    return f"/c {run_player}"


@on_windows
@pytest.mark.parametrize(
    ("file", "typed"), [("bot.exe", "bot.exe"), ("bot.exe", "bot"), ("bot.bat", r".\bot.bat")]
)
def test_a_program_in_the_working_folder_is_part_of_the_run(write, file, typed):
    spec = f"it=exec:{typed} {make_program(write, file)}"
    assert play(spec, out="a.db") == play(it, workers=0)
    with open(file, "ab") as program:
        program.write(b"\r\n")
    with pytest.raises(zipai.RecordError, match=f"file {file}"):
        play(spec, out="a.db", games=12)


@on_windows
def test_a_program_in_the_working_folder_travels(write):
    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *task):
            Path("bot.exe").unlink(missing_ok=True)
            return super().submit(*task)

    spec = f"it=exec:bot.exe {make_program(write, 'bot.exe')}"
    with Elsewhere(1) as executor:
        assert play(spec, executor=executor) == play(it, workers=0)


@only_on_windows("only on Windows can a process survive a bad read")
@pytest.mark.parametrize("isolate", [False, True])
def test_an_exception_that_is_handled_is_no_crash_and_hides_no_later_fault(write, isolate):
    source = """
        import contextlib, ctypes, time
        def _survive():
            with contextlib.suppress(OSError):
                ctypes.string_at(8)
        _survive()
        def bot(view):
            _survive()
            if view.seat == 1:
                time.sleep(600)
            return view.legal[0]
    """
    with pytest.raises(zipai.BotError, match="seat 1: no answer") as raised:
        play(write("mine.py", source), isolate=isolate, move_time=1)
    assert "in bot\n    time.sleep(600)" in str(raised.value)


def test_no_code_peeks_at_a_pipe():
    """On Windows a peek waits behind a pending read. Wine lets it pass, so no run shows it."""
    sources = [path.read_bytes() for path in Path(zipai.__file__).parent.rglob("*.py")]
    assert sources
    assert not any(b"PeekNamedPipe" in source for source in sources)


def fault_with_awkward_words(write):
    """What a run shows, and the error in it. The error depends on the hash seed."""
    write("a & b.py", "def bot(view, word): raise ValueError(word, hash(word))")
    spec = 'a & b.py,word="it\'s $5"'
    run = cli("tournament", "zhen-pai", spec, "--strict", cwd=Path.cwd(), PYTHONHASHSEED="5")
    error = next(line for line in run.stderr.splitlines() if line.startswith("ValueError"))
    assert "it's $5" in error
    return run.stderr, error


def test_the_reproducing_command_can_be_pasted_into_the_systems_shell(write, tmp_path):
    shown, error = fault_with_awkward_words(write)
    assert error in paste(reproducing_command(shown), tmp_path).stderr


@on_windows
@not_under_wine("Wine has no PowerShell")
def test_the_reproducing_command_can_be_pasted_into_powershell(write):
    shown, error = fault_with_awkward_words(write)
    write("again.ps1", shown.partition("Or, in PowerShell:\n")[2])
    path = os.pathsep.join([os.path.dirname(installed_script()), os.environ["PATH"]])
    again = ["powershell", "-NoProfile", "-ExecutionPolicy", "Bypass", "-File", "again.ps1"]
    run = subprocess.run(again, env=environment(PATH=path), capture_output=True, timeout=120)
    assert error.encode() in run.stderr
