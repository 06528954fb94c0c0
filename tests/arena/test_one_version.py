"""One run holds one version of each bot, under one set of limits."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import zipai
from support import DATA, environment, timeless
from systems import python_program
from zipai import BotError, RecordError

pytestmark = pytest.mark.slow

BY_HASH = "def bot(view): return view.legal[hash(str(view.hand)) % len(view.legal)]"


def play(*bots, **settings):
    return zipai.tournament("zhen-pai", bots, **{"games": 6, "seed": 1, "workers": 1, **settings})


def test_a_program_edited_during_a_run_ends_it(write):
    source = """
        import json, sys
        for line in sys.stdin:
            if "finish" in (message := json.loads(line)):
                print("# Another version.", file=open(__file__, "a"), flush=True)
                break
            if view := message.get("view"):
                print(json.dumps({"action": view["legal"][0]}), flush=True)
    """
    with pytest.raises(BotError, match="has changed since the run began"):
        play(python_program(write("it.py", source)), "greedy", "random")


def test_another_move_time_is_refused_only_after_a_time_out(write):
    source = """
        import os, time
        def bot(view):
            if os.path.exists("hang"):
                os.remove("hang")
                time.sleep(600)
            return view.legal[0]
    """
    write("mine.py", source)
    play("mine.py", games=1, out="a.db", move_time=9)
    write("hang", "")
    play("mine.py", games=2, out="a.db", move_time=0.5, isolate=True)
    with pytest.raises(RecordError, match=r"time-outs under --move-time 0\.5, not 9"):
        play("mine.py", games=3, out="a.db", move_time=9)


def test_a_released_run_with_time_outs_gets_only_a_warning(tmp_path, monkeypatch, capsys):
    shutil.copytree(DATA / "runs" / "released", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect("time-outs.db")) as database:
        stored = json.loads(database.execute("SELECT settings FROM run").fetchone()[0])
    bots = [bot["spec"] for bot in stored["bots"]]
    assert zipai.tournament(stored["game"], bots, games=1, out="time-outs.db", move_time=9).games
    assert "will mix two limits: it has time-outs under --move-time 0.5" in capsys.readouterr().err


def test_a_run_keeps_its_hash_seed(write, monkeypatch):
    bots = write("mine.py", BY_HASH), "greedy"
    monkeypatch.setenv("PYTHONHASHSEED", "5")
    whole = play(*bots, games=24)
    play(*bots, out="a.db")
    monkeypatch.setenv("PYTHONHASHSEED", "6")
    with pytest.raises(RecordError, match="PYTHONHASHSEED=5, not 6"):
        play(*bots, games=24, out="a.db")
    monkeypatch.delenv("PYTHONHASHSEED")
    assert play(*bots, games=24, out="a.db") == whole != play(*bots, games=24)


@pytest.mark.parametrize("workers", ["0", "1"])
def test_the_hash_seed_holds_when_python_ignores_the_environment(write, workers):
    bots = write("mine.py", BY_HASH), "greedy"
    options = "--games", "6", "--seed", "1", "--workers", workers, "--json"
    command = [sys.executable, "-E", "-m", "zipai", "tournament", "zhen-pai", *bots, *options]
    shown = subprocess.check_output(command, env=environment())
    assert timeless(json.loads(shown)) == timeless(play(*bots))


def test_damaged_settings_are_noticed(write):
    play("greedy", seed=12345, out="a.db")
    file = Path("a.db")
    file.write_bytes(file.read_bytes().replace(b'"12345"', b'"12344"'))
    with pytest.raises(RecordError, match="settings do not match their checksum"):
        zipai.open_run(file)
