"""Runs on other executors, and on a real Dask cluster on this machine's loopback."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import psutil
import pytest
import zipai
from support import cli, faults, running, timeless, tournament_json, wait_for
from systems import need_dask, not_under_wine
from zipai import tournament

pytestmark = pytest.mark.slow

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
FLAKY = """
    import os, zipai
    class Flaky(zipai.Bot):
        def choose(self, view):
            import utils
            if self.rng.random() < 0.002:
                os._exit(1) if view.seat == 0 else 1 / 0
            return view.legal[utils.PLACE]
"""


@contextmanager
def dask(folder, *arguments):
    line = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
    with subprocess.Popen(line, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            kill(process)


def kill(process):
    """Also kills the worker that a nanny has started."""
    if process.poll() is None:
        for member in [process, *psutil.Process(process.pid).children()]:
            with suppress(psutil.NoSuchProcess):
                member.kill()


@contextmanager
def scheduler(folder):
    with dask(folder, "scheduler", "--port", "0", "--scheduler-file", "where.json") as process:
        file = folder / "where.json"
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        yield process, json.loads(file.read_text())["address"]


def worker(folder, address):
    return dask(folder, "worker", address, "--nthreads", "1", "--local-directory", ".")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    need_dask()
    from distributed import Client

    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        process, address = stack.enter_context(scheduler(folder))
        workers = [stack.enter_context(worker(folder, address)) for _ in range(2)]
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=90)
        client.processes = [process, *workers]
        yield client


@pytest.fixture
def versions(write):
    for name, place in (("v1", 0), ("v2", -1)):
        write(f"{name}/bot.py", FLAKY)
        write(f"{name}/utils.py", f"PLACE = {place}")
    return ["v1/bot.py", "v2/bot.py", "greedy"]


def test_built_ins_give_the_local_result(cluster):
    arguments = ("2-7-10", "greedy", "random", "--games", 20_000, "--seed", 1)
    address = cluster.scheduler.address
    assert tournament_json(*arguments, "--scheduler", address) == tournament_json(*arguments)


def test_files_and_their_siblings_travel_with_the_work(cluster, versions):
    local = tournament("zhen-pai", versions, games=240, seed=1)
    assert faults(local)["v1/bot.py"] > 0

    class Elsewhere:
        """As on another machine, the files are not there when the work arrives."""

        def submit(self, *task):
            for folder in ("v1", "v2"):
                shutil.rmtree(folder, ignore_errors=True)
            return cluster.get_executor().submit(*task)

    assert tournament("zhen-pai", versions, games=240, seed=1, executor=Elsewhere()) == local


def test_the_nannys_hash_seed_does_not_reach_the_bots(cluster):
    def by_hash(view):
        return view.legal[hash(str(view.hand)) % len(view.legal)]

    def play(**where):
        return tournament("zhen-pai", [by_hash, "random"], games=60, seed=1, **where)

    assert "0" not in cluster.run(os.getenv, "PYTHONHASHSEED").values()
    assert play(executor=cluster) == play(workers=1)


def test_logs_and_timings_come_back_from_isolated_bots(cluster, write):
    write("mine.py", "def bot(view): return print('asked') or view.legal[0]")
    settings = {"isolate": True, "timings": True, "logs": "logs", "workers": 1}
    result = tournament("zhen-pai", ["mine.py"], games=1, seed=1, executor=cluster, **settings)
    assert Path("logs/mine.py.log").read_text() == "asked\n" * result.timings["mine.py"]["calls"]


def test_a_module_that_travels_comes_before_the_workers_own(cluster, write, tmp_path):
    write("shared_bot.py", "def bot(view): return view.legal[0]")
    cluster.run(exec, "open('shared_bot.py', 'w').write('def bot(view): pass')", {})
    arguments = (
        "zhen-pai",
        "shared_bot:bot",
        "--games",
        2,
        "--scheduler",
        cluster.scheduler.address,
    )
    assert faults(tournament_json(*arguments, cwd=tmp_path)[0]) == {"shared_bot:bot": 0}


def test_a_function_from_a_module_that_the_workers_lack(cluster):
    def play(**where):
        return tournament("zhen-pai", [last_move, "random"], games=60, seed=1, **where)

    assert play(executor=cluster) == play(workers=0)


def last_move(view):
    return view.legal[-1]


def test_a_bot_that_cannot_be_loaded_there_exits_2(cluster, write, tmp_path):
    write("mine.py", "import not_installed")
    address = cluster.scheduler.address
    run = cli("tournament", "zhen-pai", "mine.py", "gone.py", "--scheduler", address, cwd=tmp_path)
    assert (run.returncode, "No module named 'not_installed'" in run.stderr) == (2, True)
    assert "there is no file gone.py" in run.stderr


def test_another_version_on_the_workers_is_named(cluster):
    cluster.run(exec, "import zipai; zipai._core.VERSION = '0.0.0'", {})
    try:
        run = cli("tournament", "zhen-pai", "random", "--scheduler", cluster.scheduler.address)
    finally:
        cluster.run(exec, f"import zipai; zipai._core.VERSION = {zipai.__version__!r}", {})
    assert (run.returncode, len(run.stderr.splitlines())) == (2, 1)
    assert f"have zipai 0.0.0, but this is {zipai.__version__}" in re.sub(
        r" \(Python .*?\)", "", run.stderr
    )


def test_a_scheduler_that_cannot_be_reached_is_a_clear_error():
    need_dask()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        run = cli("tournament", "zhen-pai", "random", "--scheduler", address)
    assert (run.returncode, len(run.stderr.splitlines())) == (2, 1)
    assert f"cannot reach a Dask scheduler at {address}" in run.stderr


@pytest.mark.parametrize(
    "pool",
    [
        lambda: ThreadPoolExecutor(2),
        pytest.param(
            lambda: ProcessPoolExecutor(2, get_context("spawn")),
            marks=not_under_wine("under Wine, Python's process pool hangs on a pipe of its own"),
        ),
    ],
)
def test_any_executor_serves(versions, pool):
    with pool() as executor:
        result = tournament("zhen-pai", versions, games=60, seed=1, executor=executor)
    assert result == tournament("zhen-pai", versions, games=60, seed=1)


# It waits in one position until told to go on, so that the run is surely under way.
WAITING = """
    import os, time
    def bot(view):
        if view.hand[0] == "s3" and not os.path.exists("go"):
            open(f"waiting-{os.getpid()}", "w").close()
            while not os.path.exists("go"):
                time.sleep(0.02)
        return view.legal[0]
"""
LONG = ("zhen-pai", "mine.py", "random", "--games", 1200, "--seed", 1, "--move-time", 99)


# These two break the cluster, so they come last.
def test_a_killed_dask_worker_changes_no_result(cluster, write, tmp_path):
    write("mine.py", WAITING)
    victim, address = cluster.processes[1], cluster.scheduler.address
    with running("tournament", *LONG, "--json", "--scheduler", address, cwd=tmp_path) as run:
        family = partial(psutil.Process(victim.pid).children, recursive=True)
        wait_for(lambda: any(Path(f"waiting-{member.pid}").exists() for member in family()))
        kill(victim)
        write("go", "")
        shown, _ = run.communicate(timeout=120)
    assert timeless(json.loads(shown)) == tournament_json(*LONG, cwd=tmp_path)[0]


def test_a_lost_scheduler_exits_1(cluster, write, tmp_path):
    write("mine.py", WAITING)
    with running(
        "tournament", *LONG, "--scheduler", cluster.scheduler.address, cwd=tmp_path
    ) as run:
        wait_for(lambda: list(tmp_path.glob("waiting-*")))
        cluster.close()
        cluster.processes[0].kill()
        _, complaint = run.communicate(timeout=120)
    assert (run.returncode, "Traceback" in complaint) == (1, False), complaint
    assert "the cluster failed" in complaint
