"""Each entry answers for its own doings alone."""

import sys
from collections import Counter
from pathlib import Path

import pytest
import zipai
from support import faults, paste, reproducing_command, tournament_json
from systems import not_under_wine, python_program

FIRST = "def bot(view): return view.legal[0]"


def play(*bots, game="zhen-pai", **settings):
    return zipai.tournament(game, bots, **{"games": 12, "seed": 1, "workers": 1, **settings})


@pytest.mark.parametrize("game", zipai.games())
def test_an_isolated_bot_sees_and_does_the_same(write, game):
    source = """
        import zipai, zlib
        class Curious(zipai.Bot):
            def start(self, game, seat):
                self.seen = seat
            def choose(self, view):
                self.seen = zlib.crc32(repr(view.to_dict()).encode(), self.seen)
                return view.legal[(self.seen + self.rng.randrange(9)) % len(view.legal)]
            def finish(self, view):
                assert zlib.crc32(repr(view.to_dict()).encode()) % 8
    """
    bots = write("mine.py", source), "greedy"
    assert play(*bots, game=game, isolate=True) == play(*bots, game=game, workers=0)


def test_an_isolated_bot_gets_the_same_batches(write):
    source = """
        import zipai
        class Batched(zipai.Bot):
            def choose_batch(self, views):
                return [view.legal[len(views) % len(view.legal)] for view in views]
    """
    bots = write("mine.py", source), lambda view: view.legal[-1]
    assert play(*bots, isolate=True) == play(*bots, workers=0)


def test_only_the_game_of_the_first_crash_is_played_again(write):
    source = """
        import os, zipai
        class Crashing(zipai.Bot):
            def start(self, game, seat):
                with open("begun", "a") as log:
                    print(self.rng.random(), file=log)
                if len(open("begun").readlines()) in (5, 9, 10):
                    os._exit(1)
            def choose(self, view): return view.legal[0]
    """
    result = play(write("mine.py", source), "greedy", "random", out="a.db")
    begun = Counter(Path("begun").read_text().split())
    assert list(begun.values()) == [1, 1, 1, 1, 2, *[1] * 7]
    assert faults(result) == {"mine.py": 2, "greedy": 0, "random": 0}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("habit", "need"),
    [
        ("os.chdir('/')", "open('culprit.py').close()"),
        ("warnings.simplefilter('error')", "warnings.warn('harmless')"),
        ("os.environ['GO'] = '1'", "'GO' in os.environ and os._exit(1)"),
    ],
)
def test_a_neighbour_costs_no_game(write, habit, need):
    for name, line in (("culprit.py", habit), ("innocent.py", need)):
        write(name, f"import os, warnings\ndef bot(view):\n    {line}\n    return view.legal[0]")
    assert set(faults(play("culprit.py", "innocent.py", "greedy")).values()) == {0}


@pytest.mark.slow
def test_a_resumed_run_stays_isolated(write):
    source = """
        import os
        def bot(view):
            print(os.getpid(), file=open("pids", "a"), flush=True)
            if not os.path.exists("crashed"):
                open("crashed", "w").close()
                os._exit(1)
            return view.legal[0]
    """
    bots = f"a={write('mine.py', source)}", "b=mine.py"
    play(*bots, games=6, out="a.db")
    Path("pids").unlink()
    play(*bots, games=12, out="a.db")
    assert len(set(Path("pids").read_text().split())) == 2


@pytest.mark.parametrize("workers", [0, 1])
def test_two_entries_of_one_file_share_no_globals(write, workers):
    write("state.py", "places = set()")
    source = """
        import state
        places = set()
        def bot(view, place):
            for seen in (places, state.places):
                seen.add(place)
                assert seen == {place}
            return view.legal[place]
    """
    write("mine.py", source)
    assert play("mine.py,place=0", "mine.py,place=-1", workers=workers, strict=True).games == 12


@pytest.mark.slow
def test_a_leak_forfeits_and_the_bot_starts_afresh(write, tmp_path):
    source = """
        import zipai
        kept = []
        class Leaky(zipai.Bot):
            def start(self, game, seat): kept.append(b"x" * 30_000_000)
            def choose(self, view): return view.legal[0]
    """
    bots = write("leaky.py", source), write("sound.py", FIRST), "greedy"
    options = "--memory", 100, "--games", 12, "--seed", 1, "--workers", 1, "--out", "a.db"
    result, shown = tournament_json("zhen-pai", *bots, *options, cwd=tmp_path)
    assert 2 <= faults(result)["leaky.py"] == sum(faults(result).values()) <= 4
    with zipai.open_run("a.db") as run:
        assert {info.fault.kind for info in map(run.info, range(12)) if info.fault} == {"memory"}
    again = paste(reproducing_command(shown), tmp_path)
    assert (again.returncode, "more than 100 MB" in again.stderr) == (1, True)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS does not limit an allocation")
@not_under_wine("Wine does not enforce a Job Object's limit on memory")
def test_a_huge_allocation_is_refused_before_it_is_filled(write):
    write("big.py", "def bot(view): return bytes(3 << 30)")
    with pytest.raises(zipai.BotError, match="asked for more than 100 MB"):
        play("big.py", memory=100, strict=True)


def test_the_memory_of_a_bots_children_counts(write):
    source = """
        import subprocess, sys
        def bot(view):
            grow = "import time; kept = b'x' * 200_000_000; time.sleep(600)"
            subprocess.run([sys.executable, "-S", "-c", grow])
    """
    with pytest.raises(zipai.BotError, match="held more than 100 MB"):
        play(write("big.py", source), memory=100, move_time=100, strict=True)


def test_a_programs_memory_is_limited_too(write):
    write("big.py", "import sys\nsys.stdin.readline()\nkept = b'x' * 200_000_000\nsys.stdin.read()")
    with pytest.raises(zipai.BotError, match="more than 100 MB"):
        play(python_program("big.py"), memory=100, strict=True)


CHATTY = """
    import os
    print("{name} loads")
    def bot(view):
        print("{name} prints \\x1b[2J")
        os.write(1, b"{name} writes\\n")
        return view.legal[0]
"""


@pytest.mark.parametrize("isolate", [(), ("--isolate",)])
def test_each_line_bears_its_bots_name_and_no_control_character(write, tmp_path, isolate):
    bots = [f"\x1b{name}={write(f'{name}.py', CHATTY.format(name=name))}" for name in "ab"]
    _, shown = tournament_json(
        "zhen-pai", *bots, "--games=6", "--workers=1", *isolate, cwd=tmp_path
    )
    texts = "loads", r"prints \x1b[2J", "writes"
    assert set(shown.splitlines()) == {rf"\x1b{n}: {n} {text}" for n in "ab" for text in texts}


def test_logs_hold_each_entrys_own_output_and_timings_count_its_calls(write, capfd):
    bots = [f"{name}={write(f'{name}.py', CHATTY.format(name=name))}" for name in "ab"]
    result = play(*bots, "greedy", logs="logs", timings=True)
    assert capfd.readouterr() == ("", "")
    assert sorted(result.timings) == ["a", "b"]
    for name, timing in result.timings.items():
        asked = f"{name} prints \x1b[2J\n{name} writes\n" * timing["calls"]
        assert Path(f"logs/{name}.log").read_text() == f"{name} loads\n{asked}"
        assert 0 < timing["mean_ms"] <= timing["max_ms"]


def test_a_log_keeps_the_first_ten_megabytes(write):
    write("loud.py", f"print('x' * 11_000_000)\n{FIRST}")
    play("a/../b=loud.py", games=1, logs="logs", workers=0)
    assert [log.stat().st_size for log in Path("logs").iterdir()] == [10_000_000]


def test_a_log_never_has_the_name_of_a_device_of_windows(write):
    play(f"nul={write('mine.py', FIRST)}", games=1, logs="logs", workers=0)
    assert [log.name for log in Path("logs").iterdir()] == ["_nul.log"]


def test_the_folder_for_logs_is_made_for_built_ins_too(write):
    play("greedy", logs="logs")
    assert list(Path("logs").iterdir()) == []
