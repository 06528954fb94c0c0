import json
import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
import zipai
from packages import installed_script
from support import ROOT, cli, command, environment, timeless
from systems import not_on_windows

TOURNAMENT = ("tournament", "2-7-10")


def test_json_is_the_python_result():
    rules = ("--rule", "target=10", "--rule", "wild=true")
    run = cli(*TOURNAMENT, "greedy", "random", *rules, "--games", 600, "--seed", 5, "--json")
    game = zipai.Game("2-7-10", target=10, wild=True)
    expected = zipai.tournament(game, ["greedy", "random"], games=600, seed=5)
    assert (run.returncode, run.stderr) == (0, "")
    assert timeless(json.loads(run.stdout)) == timeless(expected)


def test_options_are_read_as_people_type_them():
    rules = ("--rule", "Max-Deals = 3", "--rule", "wild=Yes", "--rule", "target＝１０")
    for games in ("1,200", "1_200", "12e2"):
        run = cli("tournament", "二七十", "Random", *rules, "--games", games, "--json")
        result = json.loads(run.stdout)
        assert result["games"] == 1200
        assert result["rules"] == zipai.Game("2-7-10", max_deals=3, wild=True, target=10).rules


def test_the_table_fits_80_columns_and_keeps_names_as_text():
    names = ["[bold]x[/bold]", "a-very-long-name-" * 4, "\x1b[31mred"]
    bots = [f"{name}=random" for name in names]
    run = cli("tournament", "chinese-ten", *bots, "--games", 36, "--seed", 2**64 - 1)
    assert max(map(len, run.stdout.splitlines())) <= 80
    assert "\x1b" not in run.stdout
    assert "…" not in run.stdout
    for text in (names[0], "\\x1b[31mred", str(2**64 - 1), "Win rate by seat"):
        assert text in run.stdout


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize(
    "arguments", [(*TOURNAMENT, "高手=greedy", "random"), ("rules", "2710"), ("games",), ("bots",)]
)
def test_output_survives_a_console_that_is_not_utf8(arguments, encoding):
    run = cli(*arguments, PYTHONIOENCODING=encoding)
    assert (run.returncode, run.stderr) == (0, "")
    assert len(run.stdout) > 100


def test_games_bots_and_help():
    assert all(name in cli("games").stdout for name in zipai.games())
    assert all(name in cli("bots").stdout for name in ("random", "greedy", "mine.py"))
    assert "tournament" in cli().stdout
    assert "--workers" in cli("tournament", "--help").stdout
    assert "..." not in cli("--help").stdout.partition("Commands:")[2]


def test_the_script_has_the_packages_version():
    shown = subprocess.check_output([installed_script(), "--version"], text=True)
    assert shown == f"zipai {version('zipai')}\n" == f"zipai {zipai.__version__}\n"


@pytest.mark.parametrize("name", zipai.games())
def test_rules_name_every_option_and_mark_the_rulings(name):
    page = cli("rules", name).stdout
    assert all(word in page for word in (*zipai.Game(name).rules, "(ruling)"))
    assert max(map(len, page.splitlines())) <= 80


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("tournament", "2-7-11", "random"), "did you mean '2-7-10'"),
        ((*TOURNAMENT, "gredy"), "did you mean 'greedy'"),
        ((*TOURNAMENT, "nowhere.py"), "no file nowhere.py"),
        ((*TOURNAMENT, *["random"] * 65), "limit is 64"),
        (TOURNAMENT, "BOT"),
        *(
            ((*TOURNAMENT, "random", *options.split()), cause)
            for options, cause in [
                ("--rule tagret=3", "did you mean 'target'"),
                ("--rule target=many", "target must be a whole number"),
                ("--rule wild", "KEY=VALUE"),
                ("--rule wild=true --rule wild=false", "twice"),
                ("--games 0", "games must be"),
                ("--games -5", "--games"),
                ("--games 1000000001", "to 1000000000"),
                ("--games 1,5", "--games"),
                ("--seed -1", "seed must be"),
                ("--workers 257", "to 256"),
                ("--move-time 0", "positive, finite"),
                ("--move-time nan", "positive, finite"),
                ("--move-time inf", "positive, finite"),
                ("--only 3", "needs the run's --seed"),
                ("--out nowhere/run.db", "folder does not exist"),
                ("--by luck", "choose from wins, score"),
                ("--gmaes 5", "--games"),
            ]
        ),
        (("rules", "poker"), "no game 'poker'"),
        (("tournamnet",), "tournament"),
        (("check-bot", "paohuzi", "mine.py"), "write --game paohuzi"),
    ],
)
def test_a_mistake_exits_2_with_a_line_or_two(arguments, cause):
    run = cli(*arguments)
    assert (run.returncode, run.stdout) == (2, "")
    assert cause in run.stderr
    assert len(run.stderr.splitlines()) <= 2


@pytest.mark.parametrize(
    ("typed", "command"), [("compare 2710 greedy", "zipai compare"), ("comapre", "zipai")]
)
def test_bad_usage_points_to_the_help_that_explains_it(typed, command):
    assert cli(*typed.split()).stderr.endswith(f"Try '{command} --help'.\n")


def test_what_a_bot_prints_stays_out_of_the_json(write, tmp_path):
    source = """
        import os
        print("loading")

        def bot(view):
            print("hm")
            os.write(1, b" raw ")
            return view.legal[0]
    """
    write("loud.py", source)
    run = cli(*TOURNAMENT, "loud.py", "--games", 2, "--json", cwd=tmp_path)
    assert json.loads(run.stdout)["games"] == 2
    assert set(run.stderr.split()) == {"loud.py:", "loading", "hm", "raw"}


@pytest.mark.parametrize("failure", ["1 / 0", "exit(0)"])
def test_a_bot_that_fails_exits_1_with_its_own_traceback(write, tmp_path, failure):
    write("broken.py", f"def bot(view):\n    return {failure}")
    run = cli(*TOURNAMENT, "broken.py", "greedy", cwd=tmp_path)
    assert (run.returncode, run.stdout) == (1, "")
    assert 'broken.py", line 2, in bot' in run.stderr
    assert str(Path(zipai.__file__).parent) not in run.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ("rules", "2-7-10"),
        (*TOURNAMENT, "random", "--json"),
        ("export", "tests/data/runs/format-1.db", "--format", "jsonl"),
    ],
)
def test_a_closed_pipe_gets_no_traceback(arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command(*arguments), cwd=ROOT, env=environment(), **pipes) as run:
        run.stdout.close()
        assert run.stderr.read() == b""
    assert run.returncode == 0


@not_on_windows("cmd.exe cannot close a stream")
@pytest.mark.parametrize(("redirection", "status"), [(">&-", 0), ("2>&-", 0), (">/dev/full", 1)])
@pytest.mark.parametrize("style", [(), ("--json",)])
def test_a_closed_or_full_stream_gets_no_traceback(redirection, status, style):
    if status and sys.platform != "linux":
        pytest.skip("only Linux has /dev/full")
    line = f"{shlex.join(command(*TOURNAMENT, 'random', *style))} {redirection}"
    run = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (run.returncode, len(run.stderr.splitlines())) == (status, status)


def test_a_narrow_terminal_loses_no_name_or_digit():
    wide, narrow = (
        cli(*TOURNAMENT, "greedy", "random", "--seed", 1, COLUMNS=columns).stdout
        for columns in ("80", "40")
    )
    assert next(line for line in wide.splitlines() if line.startswith("greedy")) in narrow


def test_the_script_finds_a_module_in_the_current_folder(write):
    write("pkg/mine.py", "def bot(view): return view.legal[0]")
    arguments = [*TOURNAMENT, "pkg.mine:bot", "--games", "1"]
    assert b"pkg.mine:bot" in subprocess.check_output([installed_script(), *arguments])
