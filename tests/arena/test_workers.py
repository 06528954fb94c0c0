"""Every way to give a bot reaches the worker processes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import zipai
from packages import need
from support import ROOT, cli, environment, faults, running, tournament_json

# Each way of writing it plays the same moves.
SCRIPT = """
    import functools, json, zipai
    PLACE = -1

    class Last(zipai.Bot):
        def __init__(self, place=PLACE): self.place = place
        def choose(self, view): return view.legal[self.place]

    def pick(view, place): return view.legal[place]

    bots = [Last, Last(-1), lambda view: view.legal[PLACE], functools.partial(pick, place=-1)]
    result = zipai.tournament("zhen-pai", [*bots, zipai.load_bot(Last), Last().choose], games=72)
    print(json.dumps([(row.faults, row.win_rate) for row in result.standings]))
"""


@pytest.mark.parametrize("how", [["script.py"], ["-"], ["-c", "import script"]])
def test_bots_from_an_unguarded_script_a_prompt_or_a_module_being_imported(write, how):
    source = Path(write("script.py", SCRIPT)).read_text()
    output = subprocess.check_output([sys.executable, *how], input=source, text=True, timeout=120)
    assert json.loads(output) == [[0, 1 / 3]] * 6


def test_a_bot_from_a_module_that_only_this_process_has(write, monkeypatch):
    module = type(sys)("made_by_hand")
    module.__file__ = write("elsewhere/other_name.py", "")
    exec("def bot(view): return view.legal[0]", vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    assert faults(zipai.tournament("zhen-pai", [module.bot], games=2)) == {"bot": 0}


def test_two_versions_each_run_their_own_siblings(write, tmp_path):
    for folder, place in (("旧 v1", 0), ("新 v2", -1)):
        write(f"{folder}/utils.py", f"PLACE = {place}")
        write(
            f"{folder}/bot.py",
            "def bot(view):\n    import utils\n    return view.legal[utils.PLACE]",
        )
        write(f"plain{place}.py", f"def bot(view): return view.legal[{place}]")
    options = ("--games", 60, "--seed", 1)
    nested, _ = tournament_json(
        "2-7-10", "a=旧 v1/bot.py", "b=新 v2/bot.py", *options, cwd=tmp_path
    )
    plain, _ = tournament_json("2-7-10", "a=plain0.py", "b=plain-1.py", *options, cwd=tmp_path)
    assert nested == plain
    assert nested["standings"][0]["win_rate"] > 1 / 3


def test_results_are_the_same_on_any_number_of_workers():
    bots = [ROOT / "examples" / "collector.py", lambda view: view.legal[0], "random", "greedy"]
    first, *others = (
        zipai.tournament("2-7-10", bots, games=600, seed=1, workers=n) for n in (0, 1, 3)
    )
    assert others == [first] * 2


def test_sets_of_cards_come_out_alike_in_every_worker():
    def bot(view):
        return next(iter(set(view.legal)))

    one, two = (zipai.tournament("zhen-pai", [bot], games=50, seed=1, workers=n) for n in (1, 2))
    assert one == two


@pytest.mark.slow
def test_the_example_plugin_installs_and_is_found_by_name(tmp_path):
    need("flit_core", "pip")
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-index",
        "--no-build-isolation",
    ]
    subprocess.run([*install, "--target", tmp_path, ROOT / "examples" / "plugin"], check=True)
    found = {"PYTHONPATH": str(tmp_path)}
    bots = ("hoarder", "timid=hoarder:nerve=0", "--games", 300, "--out", tmp_path / "a.db")
    result, _ = tournament_json("2-7-10", *bots, **found)
    assert list(faults(result).items()) == [("hoarder", 0), ("timid", 0)]
    assert "zipai_hoarder:Hoarder" in cli("bots", **found).stdout
    assert "did you mean 'hoarder'" in cli("tournament", "2-7-10", "horder", **found).stderr
    with open(tmp_path / "zipai_hoarder.py", "a") as source:
        source.write("# upgraded\n")
    assert "file zipai_hoarder.py" in cli("tournament", "2-7-10", *bots, **found).stderr


def test_a_run_among_built_ins_imports_nothing_heavy():
    code = "import sys, zipai; zipai.tournament('2710', ['random'], games=9); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, env=environment())
    assert not {"cloudpickle", "distributed", "rich", "sqlite3", "typer"} & set(loaded.split())


def standings(*bots, workers=1):
    options = ("--games", 60, "--seed", 1, "--workers", workers)
    return tournament_json("zhen-pai", *bots, *options, cwd=Path.cwd())[0]["standings"]


@pytest.mark.slow
@pytest.mark.parametrize("workers", [0, 1])
@pytest.mark.parametrize(
    "habit",
    [
        "os.chdir(os.path.dirname(__file__))",
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
        "sys.stdout.close(), sys.stderr.detach()",
        "atexit.register(print, 'bye')",
    ],
)
def test_one_bots_habits_do_not_reach_the_others(write, habit, workers):
    source = """
        import atexit, io, os, sys
        sys.path.insert(0, os.path.join(os.path.dirname(__file__), "lib"))
        import utils
        {}
        def bot(view): return print("高手") or view.legal[utils.PLACE]
    """
    for folder, place in (("v1", 0), (".", -1)):
        write(f"{folder}/bot.py", source.format(habit))
        write(f"{folder}/lib/utils.py", f"PLACE = {place}")
    plain = [type("a", (), {"choose": lambda _, view: view.legal[0]})]
    plain.append(type("b", (), {"choose": lambda _, view: view.legal[-1]}))
    expected = zipai.tournament("zhen-pai", plain, games=60, seed=1, workers=0)
    assert standings("a=v1/bot.py", "b=bot.py", workers=workers) == expected.to_dict()["standings"]


def test_a_bot_that_fails_with_stdout_closed_costs_no_other_a_game(write):
    write("talker.py", "def bot(view): return print() or view.legal[0]")
    source = """
        import io, sys
        def bot(view):
            if view.stock_size < 15 and view.seat == 0:
                with io.StringIO() as sys.stdout: 1 / 0
            return view.legal[0]
    """
    found = faults({"standings": standings(write("closer.py", source), "talker.py")})
    assert (found["closer.py"] > 0, found["talker.py"]) == (True, 0)


def test_printing_to_a_closed_pipe_is_no_fault(write, tmp_path):
    write("talker.py", "def bot(view): return print('hm') or view.legal[0]")
    with running("tournament", "zhen-pai", "talker.py", "--games=9", "--json", cwd=tmp_path) as run:
        run.stderr.close()
        assert faults(json.load(run.stdout)) == {"talker.py": 0}


def test_the_command_orders_sets_alike_with_no_workers(write):
    write("mine.py", "def bot(view): return next(iter(set(view.legal)))")
    assert standings("mine.py", "random", workers=0) == standings("mine.py", "random")


def test_a_cell_keeps_its_lines_and_its_caches(write):
    cell = (
        "import functools, zipai\n"
        "@functools.cache\n"
        "def deep(n): return deep(n - 1) if n else 1 / n\n"
        "zipai.tournament('zhen-pai', [lambda view: deep(2)], games=1)\n"
    )
    notebook = (
        f"import linecache; cell = {cell!r};"
        "linecache.cache['<cell 1>'] = (0, None, cell.splitlines(True), '<cell 1>');"
        "exec(compile(cell, '<cell 1>', 'exec'))"
    )
    shown = subprocess.run([sys.executable, "-c", notebook], capture_output=True, text=True).stderr
    assert '"<cell 1>", line 3, in deep\n    def deep(n): return' in shown
    assert "ZeroDivisionError" in shown


def test_a_module_edited_during_a_run_ends_it_rather_than_mix_two_bots(write, tmp_path):
    write("mine.py", "import os\ndef bot(view): open(__file__, 'a').write('#'), os._exit(1)")
    run = cli("tournament", "zhen-pai", "mine:bot", "--workers", 1, cwd=tmp_path)
    assert (run.returncode, "has changed since the run began" in run.stderr) == (1, True)
