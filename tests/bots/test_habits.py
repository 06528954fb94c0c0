"""A bot can do what an ordinary Python program does."""

import json
from pathlib import Path

import pytest
import zipai
from support import cli, faults
from systems import WINDOWS, python_program
from zipai import BotError

FIRST = "def bot(view): return view.legal[0]"


def play(*bots, **settings):
    settings = {"games": 6, "seed": 1, "workers": 1, "strict": True, **settings}
    return zipai.tournament("zhen-pai", bots, **settings)


def test_a_bots_pickle_loads_in_any_place_and_under_any_name(write):
    write("one/model.py", "class Weights: pass")
    source = """
        import pathlib, pickle
        from model import Weights
        class _Memo: pass
        cache = pathlib.Path("cache")
        if not cache.exists():
            cache.write_bytes(pickle.dumps((Weights(), _Memo())))
        def bot(view):
            assert [*map(type, pickle.loads(cache.read_bytes()))] == [Weights, _Memo]
            return view.legal[0]
    """
    mine, other = write("one/mine.py", source), write("two/other.py", FIRST)
    for bots in ([mine, other], [other, mine], [f"renamed={mine}", mine]):
        assert play(*bots).games == 6
    assert play(f"apart={mine}", isolate=True).games == 6


@pytest.mark.parametrize("isolate", [False, True])
def test_a_bot_can_use_a_spawned_pool(write, isolate):
    write("tools.py", "def double(number): return 2 * number")
    source = """
        import multiprocessing, tools, zipai
        def _half(number): return number // 2
        class Pooled(zipai.Bot):
            pool = None
            def choose(self, view):
                Pooled.pool = pool = self.pool or multiprocessing.get_context("spawn").Pool(1)
                return view.legal[pool.apply(_half, [pool.apply(tools.double, [1])])]
    """
    assert play(write("mine.py", source), games=1, isolate=isolate, move_time=60).games == 1


@pytest.mark.parametrize("isolate", [False, True])
def test_a_bot_gets_to_flush_its_files_at_a_verdict(write, isolate):
    source = """
        import atexit
        notes = open("notes", "w")
        atexit.register(lambda: (notes.write("the end"), notes.close()))
        def bot(view): return view.legal[0]
    """
    write("mine.py", source)
    assert zipai.compare("2-7-10", "expert", "mine.py", seed=1, workers=1, isolate=isolate).games
    assert Path("notes").read_text() == "the end"


@pytest.mark.parametrize("games", [1, 3])
def test_a_programs_crash_in_finish_is_reported(write, capsys, games):
    source = """
        import json, sys
        for line in sys.stdin:
            if "finish" in (message := json.loads(line)):
                sys.exit(3)
            if view := message.get("view"):
                print(json.dumps({"action": view["legal"][0]}), flush=True)
    """
    bot = f"it={python_program(write('it.py', source))}"
    assert faults(play(bot, games=games, strict=False)) == {"it": 0}
    shown = capsys.readouterr().err
    assert shown.count("'it' failed in `finish`") == shown.count("status 3") == 1


def test_a_file_that_starts_a_tournament_of_itself_is_told_so(write):
    write("mine.py", f"import zipai\n{FIRST}\nzipai.tournament('zhen-pai', ['mine.py'], workers=1)")
    with pytest.raises(BotError, match="starts a tournament of itself"):
        play("mine.py")


@pytest.mark.parametrize("workers", [0, 1])
def test_all_entries_that_cannot_load_are_named_at_once(write, workers):
    write("sound.py", FIRST)
    write("typo.py", "def bot(view:")
    write("needs.py", "import not_installed")
    write("plain.sh", "#!/bin/sh")
    write("quits.py", "raise SystemExit(3)")
    broken = ["typo.py", "missing.py", "needs.py", "exec:./plain.sh"]
    with pytest.raises(BotError, match="5 bots cannot be loaded") as raised:
        play("sound.py", *broken, f"quitter={python_program('quits.py')}", workers=workers)
    for said in (*broken, "quitter", "put its interpreter first" if WINDOWS else "chmod +x"):
        assert said in str(raised.value)
    assert "sound.py" not in str(raised.value)


def test_check_bot_takes_a_contests_settings(write, tmp_path):
    write("mine.py", "def bot(view): return view.legal[0] if 'w' not in view.unseen else None")
    run = cli("check-bot", "mine.py", "--game=zhen-pai", "--rule=wild=true", "--json", cwd=tmp_path)
    found = json.loads(run.stdout)
    assert (run.returncode, found["passed"], found["games"][0]["legal"]) == (1, False, False)


def test_check_bot_shows_scores_and_timings(write, tmp_path):
    write("mine.py", FIRST)
    run = cli("check-bot", "mine.py", "--game=2-7-10", "--by=score", "--timings", cwd=tmp_path)
    lines = {line[2:18].strip(): line[18:] for line in run.stdout.splitlines()}
    assert (run.returncode, "calls" in lines["Timings"]) == (0, True)
    assert " points to " in lines["Against expert"]


def test_check_bot_gives_json_for_a_bot_that_cannot_load(write, tmp_path):
    run = cli("check-bot", write("mine.py", "import not_installed"), "--json", cwd=tmp_path)
    found = json.loads(run.stdout)
    assert (run.returncode, found["passed"], "not_installed" in found["error"]) == (2, False, True)
