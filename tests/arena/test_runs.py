"""The run file: writing, resuming, reading, exporting and replaying."""

import csv
import io
import json
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import zipai
from support import DATA, cli, command, environment, running, timeless, tournament_json, wait_for
from systems import INTERRUPT, TERMINATE, interrupt, needs_limits
from zipai import RecordError, open_run, tournament

pytestmark = pytest.mark.usefixtures("write")

BOTS = ["greedy", "random"]
SLOW = """
    import time
    def bot(view):
        time.sleep(0.0002)
        return view.legal[0]
"""


def here(*arguments):
    return cli(*arguments, cwd=Path.cwd())


def stored_games(path="a.db"):
    try:
        with open_run(path) as run:
            return len(run)
    except RecordError:
        return 0


def sql(statement, *values, path="a.db"):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


@pytest.mark.parametrize("name", zipai.games())
def test_a_run_holds_every_game(name):
    result = tournament(name, ["greedy", *["random"] * 4], games=240, seed=2**64 - 1, out="a.db")
    run = open_run("a.db")
    assert (run.result(), run.result().seconds, len(run)) == (result, result.seconds, 240)
    won = dict.fromkeys((row.bot for row in result.standings), 0.0)
    for number, state in enumerate(run):
        info = run.info(number)
        assert (state.over, state.scores, state.payoffs) == (True, info.scores, info.payoffs)
        assert (info.fault, info["bots"]) == (None, info.bots)
        for bot, payoff in zip(info.bots, info.payoffs, strict=True):
            won[bot] += payoff
    assert won == pytest.approx({row.bot: row.win_rate * row.games for row in result.standings})
    assert sum(len(state.history) for state in run) == result.moves
    assert run[-1] == run[239]
    with pytest.raises(IndexError, match="has 240"):
        run[240]


def test_the_same_call_resumes_and_more_games_extend(write):
    write("mine.py", "def bot(view):\n    open('played', 'w').close()\n    return view.legal[0]")
    bots = ["mine.py", "random"]
    short = tournament("zhen-pai", bots, games=60, out="a.db", workers=0)
    Path("played").unlink()
    assert tournament("zhen-pai", bots, games=60, out="a.db") == short
    assert not Path("played").exists()
    for games in (600, 30):
        unbroken = tournament("zhen-pai", bots, games=games, seed=short.seed, workers=0)
        assert tournament("zhen-pai", bots, games=games, out=Path("a.db")) == unbroken
    assert stored_games() == 600


def test_gaps_left_by_workers_that_were_behind_are_filled():
    whole = tournament("zhen-pai", BOTS, games=30_000, seed=1, out="a.db")
    firsts = [first for (first,) in sql("SELECT first FROM shards")]
    sql("DELETE FROM shards WHERE first IN (?, ?)", firsts[2], firsts[-2])
    sql("UPDATE run SET boards = ?", firsts[2])
    assert stored_games() == 6 * firsts[2]
    assert tournament("zhen-pai", BOTS, games=30_000, out="a.db") == whole
    assert open_run("a.db").result() == whole


@pytest.mark.parametrize(("bot", "games"), [("greedy", 300_000), ("slow.py", 600)])
def test_a_killed_run_resumes_to_the_unbroken_result(write, tmp_path, bot, games):
    write("slow.py", SLOW)
    arguments = ("zhen-pai", f"it={bot}", "random", "--out", "a.db")
    for _ in range(3):
        before = stored_games()
        with running("tournament", *arguments, "--games", 10**9, cwd=tmp_path):
            wait_for(lambda before=before: stored_games() > before)
    games = max(games, stored_games() + 60)
    resumed, _ = tournament_json(*arguments, "--games", games, cwd=tmp_path)
    write("slow.py", "def bot(view): return view.legal[0]")
    unbroken = tournament("zhen-pai", [f"it={bot}", "random"], games=games, seed=resumed["seed"])
    assert resumed == timeless(unbroken) == timeless(open_run("a.db").result())


def test_a_commit_that_a_kill_cut_short_is_undone():
    result = tournament("zhen-pai", BOTS, games=60_000, seed=1, out="a.db")
    script = (
        "import os, sqlite3; database = sqlite3.connect('a.db');"
        "database.execute('PRAGMA cache_size = 1');"
        "database.execute('UPDATE shards SET outcomes = zeroblob(9), moves = zeroblob(999999)');"
        "os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    assert Path("a.db-journal").exists()
    assert open_run("a.db").result() == result


@pytest.mark.parametrize(("stop", "status"), [INTERRUPT, TERMINATE])
def test_a_signal_shows_the_standings_so_far_and_saves_them(write, tmp_path, stop, status):
    arguments = ("zhen-pai", write("slow.py", SLOW), "random", "--games", 10**9, "--out", "a.db")
    with running("tournament", *arguments, "--json", cwd=tmp_path) as process:
        # A shard is stored just before it is counted, so this waits for a second one.
        first = wait_for(stored_games)
        wait_for(lambda: stored_games() > first)
        stop(process)
        shown, complaint = process.communicate(timeout=60)
    assert process.returncode == status
    assert complaint == "zipai: the same command resumes a.db\nzipai: interrupted\n"
    partial = json.loads(shown)
    assert 0 < partial["games"] <= stored_games()
    again = tournament("zhen-pai", ["slow.py", "random"], games=partial["games"], out="a.db")
    assert timeless(partial) == timeless(again)


def test_a_second_writer_exits_2_and_the_first_goes_on(write, tmp_path):
    arguments = (
        "tournament",
        "zhen-pai",
        write("slow.py", SLOW),
        "--games",
        10**9,
        "--out",
        "a.db",
    )
    with running(*arguments, "--workers", 1, cwd=tmp_path) as first:
        wait_for(stored_games)
        second, before = here(*arguments), stored_games()
        assert (second.returncode, second.stdout) == (2, "")
        assert "another process is writing it" in second.stderr
        wait_for(lambda: stored_games() > before)
        assert first.poll() is None


@needs_limits
def test_a_full_disk_exits_1_and_can_be_resumed():
    import resource

    arguments = ("tournament", "zhen-pai", *BOTS, "--games", 60_000, "--seed", 1, "--out", "a.db")
    full = subprocess.run(
        # With more workers, later boards could fill the disk before the first one is finished.
        command(*arguments, "--workers", 1),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000)),
        capture_output=True,
        text=True,
    )
    assert (full.returncode, full.stdout, len(full.stderr.splitlines())) == (1, "", 1)
    assert "the same command resumes it" in full.stderr
    assert 0 < stored_games() < 60_000
    resumed, _ = tournament_json(*arguments[1:], cwd=Path.cwd())
    assert resumed == timeless(tournament("zhen-pai", BOTS, games=60_000, seed=1))


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"game": "2-7-10"}, "its game is zhen-pai, not 2-7-10"),
        ({"game": zipai.Game("zhen-pai", wild=True)}, "wild=false, not true"),
        ({"seed": 2}, "its seed is 1, not 2"),
        ({"moves": False}, "--no-moves"),
        ({"bots": ["it=v1/bot.py"]}, "its bots are it, other, not it"),
        ({"bots": ["it=v1/bot.py", "other=random"]}, r"'other' has changed \(spec\)"),
        ({"bots": ["it=v1/bot.py,n=1", "other=greedy"]}, r"'it' has changed \(spec\)"),
        ("bot.py", "file bot.py"),
        ("late.py", "file late.py"),
        ("tools/__init__.py", "file tools/__init__.py"),
        ("tools/deep.py", "file tools/deep.py"),
    ],
)
def test_whatever_would_change_the_games_is_refused_by_name(write, change, named):
    write("v1/bot.py", "def bot(view, n=0):\n    import late\n    return view.legal[n]\n")
    write("v1/late.py", "import tools\n")
    write("v1/tools/__init__.py", "from . import deep\n")
    write("v1/tools/deep.py", "")
    first = {"game": "zhen-pai", "bots": ["it=v1/bot.py", "other=greedy"], "seed": 1}
    first |= {"games": 6, "workers": 0, "out": "a.db"}
    tournament(**first)
    write("v1/unrelated.py", "")
    Path("v1/bot.py").write_bytes(Path("v1/bot.py").read_bytes().replace(b"\n", b"\r\n"))
    tournament(**first | {"games": 12, "by": "score", "move_time": 5})
    saved = Path("a.db").read_bytes()
    if isinstance(change, str):
        Path("v1", change).write_text(Path("v1", change).read_text() + "EDITED = True")
    with pytest.raises(RecordError, match=named):
        tournament(**first | (change if isinstance(change, dict) else {}))
    assert Path("a.db").read_bytes() == saved


def test_another_version_of_a_built_in_is_refused():
    shutil.copy(DATA / "runs" / "released" / "built-ins-zhen-pai.db", "a.db")
    sql("""UPDATE run SET settings = replace(settings, 'in version": "', 'in version": "9')""")
    with pytest.raises(RecordError, match=r"'greedy' has changed \(built-in version\)"):
        tournament("zhen-pai", ["expert", *BOTS], games=24, out="a.db")


def test_a_python_object_is_known_by_its_code_and_data():
    def make(weights=(0,), offset=0, body="view.legal[self.weights[0] + OFFSETS['a']]"):
        names = {"__name__": "__main__", "OFFSETS": {"a": offset}}
        exec(f"class Mine:\n  def choose(self, view): self.last = view.deal; return {body}", names)
        bot = names["Mine"]()
        bot.weights = list(weights)
        return bot

    def run(bot, games):
        return tournament("zhen-pai", [bot], games=games, out="a.db", workers=0).games

    used = make()
    assert [run(used, 2), run(used, 4), run(make(), 6), run(used, 8)] == [2, 4, 6, 8]
    for change in ({"weights": [1]}, {"offset": 1}, {"body": "view.legal[0]"}):
        with pytest.raises(RecordError, match="'Mine' has changed"):
            run(make(**change), 9)


def test_an_imported_object_is_known_by_its_modules_siblings_too(write, monkeypatch, tmp_path):
    write("run_bot.py", "def bot(view):\n    import run_utils\n    return view.legal[0]")
    write("run_utils.py", "")
    monkeypatch.syspath_prepend(tmp_path)
    bots = [__import__("run_bot").bot]
    tournament("zhen-pai", bots, games=2, out="a.db", workers=1)
    write("run_utils.py", "EDITED = True")
    with pytest.raises(RecordError, match=r"file run_utils\.py"):
        tournament("zhen-pai", bots, games=4, out="a.db")


def test_a_query_left_open_pauses_the_run_but_not_ctrl_c(tmp_path):
    arguments = ("tournament", "zhen-pai", "random", "--games=1e9", "--no-moves", "--out=a.db")
    with running(*arguments, "--workers=1", cwd=tmp_path) as process:
        wait_for(stored_games)
        with closing(sqlite3.connect("a.db", timeout=60)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM run")
            assert "waiting for another program" in process.stderr.readline()
            interrupt(process)
            assert process.wait(60) == 130
    assert open_run("a.db").result().games > 0


def foreign_database():
    sql("PRAGMA journal_mode = WAL")
    sql("CREATE TABLE run (anything)")


def later_format():
    tournament("zhen-pai", BOTS, games=6, out="a.db")
    sql("PRAGMA user_version = 3")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Path("a.db").write_text("x"), "not a zipai run"),
        (lambda: Path("a.db").write_text("my thesis\n" * 999), "not a zipai run"),
        (foreign_database, "not a zipai run"),
        (later_format, "format 3"),
    ],
)
def test_any_other_file_is_refused_and_left_untouched(tmp_path, make, cause):
    make()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for use in (lambda: open_run("a.db"), lambda: tournament("zhen-pai", BOTS, out="a.db")):
        with pytest.raises(RecordError, match=cause):
            use()
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_damaged_run_gives_an_error_and_never_wrong_games():
    tournament("zhen-pai", BOTS, games=120, seed=1, out="a.db", workers=1)
    saved, games, noise = Path("a.db").read_bytes(), list(open_run("a.db")), random.Random(1)
    refused = 0
    for attempt in range(150):
        damaged = bytearray(saved if attempt % 10 else saved[: noise.randrange(1, len(saved))])
        for place in (noise.randrange(len(damaged)) for _ in range(3)):
            damaged[place] ^= 1 << noise.randrange(8)
        Path("b.db").write_bytes(damaged)
        try:
            with open_run("b.db") as run:
                assert list(run) == games[: run.result().games]
        except RecordError:
            refused += 1
    assert 30 < refused < 150


def test_without_moves_there_are_results_but_no_states():
    tournament("zhen-pai", BOTS, games=60, seed=1, out="all.db")
    tournament_json(
        "zhen-pai", *BOTS, "--games=60", "--seed=1", "--out=a.db", "--no-moves", cwd="."
    )
    run, whole = open_run("a.db"), open_run("all.db")
    assert (run.result(), run.info(59)) == (whole.result(), whole.info(59))
    with pytest.raises(RecordError, match="no moves"):
        run[0]
    assert here("export", "a.db", "--format", "jsonl").returncode == 2


@pytest.mark.parametrize("sample", ["format-1", "format-2"])
def test_the_sample_of_each_format_opens_whole(sample):
    shutil.copy(DATA / "runs" / f"{sample}.db", "a.db")
    expected = json.loads((DATA / "runs" / f"{sample}.json").read_text(encoding="utf-8"))
    run = open_run("a.db")
    infos = map(run.info, range(len(run)))
    assert expected["games"] == [
        [list(i.bots), list(i.scores), list(i.payoffs), str(i.fault), " ".join(map(str, s.history))]
        for i, s in zip(infos, run, strict=True)
    ]
    assert expected["win_rates"] == {row.bot: row.win_rate for row in run.result().standings}


def test_csv_has_a_row_per_game_and_seat_and_keeps_names_as_text():
    def flaky(view):
        return None if view.seat == 0 and view.stock_size < 30 else view.legal[0]

    names = ["=1+1", "@SUM(A1)", '-"a",\n高手', "+1"]
    bots = [type(name, (), {"choose": staticmethod(flaky)}) for name in names]
    tournament("zhen-pai", [*bots, "random"], games=60, seed=1, out="a.db", workers=0)
    exported = subprocess.check_output(
        command("export", "a.db", "--format", "csv"), env=environment(PYTHONIOENCODING="ascii")
    )
    rows, run = list(csv.DictReader(io.StringIO(exported.decode()))), open_run("a.db")
    assert {row["bot"] for row in rows} == {"random", *(f"'{name}" for name in names)}
    assert [(int(row["game"]), int(row["seat"])) for row in rows] == [
        (game, seat) for game in range(60) for seat in range(3)
    ]
    for row in rows:
        info, seat = run.info(int(row["game"])), int(row["seat"])
        assert row["bot"].removeprefix("'") == info.bots[seat]
        assert (int(row["score"]), float(row["payoff"])) == (info.scores[seat], info.payoffs[seat])
        assert row["fault"] == ("illegal" if info.fault and seat == 0 else "")
    assert any(row["fault"] for row in rows)


def test_jsonl_has_a_record_per_game():
    tournament("2-7-10", BOTS, games=60, out="a.db")
    lines = here("export", "a.db", "--format", "jsonl").stdout.splitlines()
    assert list(map(zipai.State.from_json, lines)) == list(open_run("a.db"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_replay_shows_a_game_of_a_run_or_a_record_however_it_was_saved(encoding):
    tournament("zhen-pai", BOTS, games=6, out="a.db")
    spaced = json.dumps(json.loads(open_run("a.db")[5].to_json()), indent=2)
    Path("game.json").write_text(spaced, encoding=encoding, newline="\r\n")
    from_run, from_record = here("replay", "a.db", 5), here("replay", "game.json")
    unnamed = [line for line in from_run.stdout.splitlines() if not line.endswith(tuple(BOTS))]
    assert unnamed == from_record.stdout.splitlines()
    assert len(unnamed) > 30


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay a.db", "from 0 to 5"),
        ("replay a.db 6", "no game 6"),
        ("replay missing.json", "cannot read missing.json"),
        ("replay notes.txt", "record"),
        ("replay notes.txt 0", "not a zipai run"),
        ("export missing.db", "no such file"),
        ("export a.db --format json", "did you mean 'jsonl'"),
        ("tournament zhen-pai random --out .", "not a file"),
    ],
)
def test_a_mistake_exits_2_and_makes_no_file(write, tmp_path, arguments, cause):
    tournament("zhen-pai", BOTS, games=6, out="a.db")
    write("notes.txt", "hello")
    run = here(*arguments.split())
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert cause in run.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"a.db", "notes.txt"}
