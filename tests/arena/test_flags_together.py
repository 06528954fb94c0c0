"""The commands' flags together with resuming, Dask and `--json`.

Only `DECISIVE` flags may change a result. So the right result is that of a plain, unbroken, local
run with just those.
"""

import json
import sqlite3
import zipfile
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import zipai
from sandboxing import needs_sandbox
from support import cli, running, wait_for
from systems import interrupt, kill, need_dask

pytestmark = pytest.mark.slow

# It prints in three ways, and sometimes faults. With a pause, it can be stopped in the middle.
BOT = """
import os, sys, time, zipai
print("loading")
class It(zipai.Bot):
    def __init__(self, nerve=0.5):
        self.nerve = nerve
    def start(self, game, seat):
        print("[printed")
        print("to standard error", file=sys.stderr)
        os.write(1, b"{{written\\n")
        time.sleep({pause})
    def choose(self, view):
        if self.rng.random() < {fault_rate}:
            raise ValueError("a fault")
        return view.legal[-(self.rng.random() < self.nerve)]
"""
ARGUMENTS = {
    "tournament": "zhen-pai it={bot} random --games={games} --out=run.db",
    "compare": "zhen-pai it={bot} random --max-games={games} --out=run.db",
    "league": "zhen-pai entries --with=random --games={games} --out=run.db --no-sandbox",
    "diff": "zhen-pai it={bot} greedy --games=2",
    "tune": "zhen-pai it={bot} nerve=0:1.0 --games=120",
    "check-bot": "it={bot} --game=zhen-pai",
}
DECISIVE = ["--deals=fresh", "--against=greedy", "--adjust-luck"]
WATCHED = ["--load-time=100", "--logs=logs", "--timings"]
#: By name: the bot's form, and the flags.
SETUPS = {
    "plain": ("it.py", ["--workers=1"]),
    "in-process": ("it.py", [*WATCHED, "--workers=0"]),
    "isolated": ("it.zip", [*WATCHED, "--isolate", "--memory=900", "--workers=2"]),
    "sandboxed": ("it", [*WATCHED, "--sandbox", "--workers=1"]),
}
LACKING = {
    "league": ("--against", "--workers"),  # Its line-ups depend on the number of workers.
    "diff": ("--adjust-luck",),
    "check-bot": ("--against", "--adjust-luck", "--logs", "--workers", "--seed"),
}
GAMES = 60


class Command:
    def __init__(self, name, setup, folder, pause=0.0):
        self._name, self._folder = name, Path(folder)
        self._bot, flags = SETUPS[setup]
        flags = [*flags, *DECISIVE, f"--seed={2**40}", "--json"]
        self._flags = [flag for flag in flags if not flag.startswith(LACKING.get(name, ()))]
        source = BOT.format(pause=pause, fault_rate=0.004 * (name != "check-bot"))
        path = self._folder / ("entries" if name == "league" else "") / self._bot
        (path if self._bot == "it" else path.parent).mkdir(parents=True, exist_ok=True)
        if path.suffix == ".zip":
            with zipfile.ZipFile(path, "w") as archive:
                archive.writestr("it/bot.py", source)
        else:
            (path / "bot.py" if path.is_dir() else path).write_text(source, encoding="utf-8")

    def words(self, games=GAMES):
        own = ARGUMENTS[self._name].format(bot=self._bot, games=games).split()
        return [self._name, *own, *self._flags, *["--workers=1"] * (self._name == "league")]

    def run(self, *more, games=GAMES):
        """The result, which must be all that the command writes to standard output."""
        done = cli(*self.words(games), *more, cwd=self._folder)
        assert done.returncode == 0, done.stderr
        result = json.loads(done.stdout)
        assert ('"timings"' in done.stdout) == ("--timings" in self._flags)
        if "--logs=logs" in self._flags:
            assert any(b"[printed" in log.read_bytes() for log in self._folder.glob("logs/*"))
            assert "[printed" not in done.stderr
        return {key: result[key] for key in result if key not in ("seconds", "timings", "spec")}

    def stop_midway(self, stop, *more):
        """Stops the command once it has stored something new."""
        before = self._stored()
        with running(*self.words(), *more, cwd=self._folder, stderr=None) as process:
            wait_for(lambda: self._stored() > before or process.poll() is not None)
            stop(process)
            output, _ = process.communicate(timeout=90)
        assert isinstance(json.loads(output or "{}"), dict)

    def games(self):
        with zipai.open_run(self._folder / "run.db") as run:
            return [(state, run.info(number)) for number, state in enumerate(run)]

    def _stored(self):
        table = "batches" if self._name == "league" else "shards"
        address = f"{(self._folder / 'run.db').as_uri()}?mode=ro"
        with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
            return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
        return 0


@cache
def expected(name):
    """The result, and for a run its games."""
    with TemporaryDirectory() as folder:
        command = Command(name, "plain", folder)
        return command.run(), command.games() if name in ("tournament", "compare") else None


@pytest.fixture(scope="module")
def dask():
    need_dask()
    from distributed import LocalCluster

    places = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **places) as cluster:
        yield f"--scheduler={cluster.scheduler_address}"


@pytest.mark.parametrize("name", ["tournament", "compare"])
def test_a_run_is_extended_stopped_and_resumed_here_and_on_dask(name, tmp_path, dask):
    command = Command(name, "isolated", tmp_path, pause=0.1)
    command.run(games=6)
    command.stop_midway(kill, *[dask] * (name == "tournament"))
    command.stop_midway(interrupt, *[dask] * (name == "compare"))
    assert (command.run(dask), command.games()) == expected(name)


@needs_sandbox
def test_a_sandboxed_run_resumes_but_not_on_dask(tmp_path, dask):
    command = Command(name := "compare", "sandboxed", tmp_path, pause=0.05)
    command.stop_midway(kill)
    refused = cli(*command.words(), dask, cwd=tmp_path)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "the sandbox is not offered on a cluster" in refused.stderr
    assert (command.run(), command.games()) == expected(name)


@pytest.mark.parametrize(
    ("name", "setup"),
    [
        *((name, "in-process") for name in ("tournament", "diff", "tune")),
        *(pytest.param(name, "sandboxed", marks=needs_sandbox) for name in ("league", "diff")),
    ],
)
def test_where_a_bot_runs_changes_no_result(name, setup, tmp_path):
    assert Command(name, setup, tmp_path).run() == expected(name)[0]


def test_tuning_on_dask_changes_no_result(tmp_path, dask):
    assert Command("tune", "isolated", tmp_path).run(dask) == expected("tune")[0]


def test_a_stopped_league_gives_every_entry_its_games(tmp_path):
    command = Command("league", "isolated", tmp_path, pause=0.05)
    command.stop_midway(kill)
    command.stop_midway(interrupt)
    ladder = command.run()["ladder"]
    assert [(row["status"], row["games"] >= GAMES) for row in ladder] == [("playing", True)] * 4


def test_a_check_takes_a_contests_flags(tmp_path):
    result = Command("check-bot", "isolated", tmp_path).run()
    assert (result["passed"], result["games"][0]["repeatable"]) == (True, True)
