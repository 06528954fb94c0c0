"""What runs on a cluster's workers. It keeps a worker process between the shards of a run."""

import os
import pickle
import shutil
import sys
import tempfile
import threading
import time
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

from zipai import _core
from zipai._errors import RulesError, ZipaiError
from zipai._forks import ProcessLock
from zipai.arena.job import Shard
from zipai.arena.luck import adjusted
from zipai.arena.output import Collected, Labelled
from zipai.arena.venues.local import play_builtins
from zipai.arena.workers.supervisor import Supervisor

# Nothing tells a cluster's workers that a run is over, so they notice that it has gone quiet.
_IDLE_SECONDS = 3.0
_OUTPUT_SECONDS = 0.05

_idle: dict["_Station", threading.Timer] = {}
_lock = ProcessLock()


def version() -> str:
    """All that must be the same on every machine for the results to be the same."""
    names = [name for name, _ in _core.builtin_bots()]
    versions = [[_core.builtin_version(name, game) for game in _core.games()] for name in names]
    built_ins = zlib.crc32(repr((names, versions)).encode())
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return f"{_core.VERSION} (Python {python}, built-ins {built_ins:08x})"


def play(client_version: str, *task: Any) -> Shard | ZipaiError:
    """Other versions of zipai call this too, so its name and first argument must stay.

    Our own errors are returned. If they were raised, the cluster would log them and try again.
    """
    if client_version != version():
        theirs = f"the cluster's workers have zipai {version()}"
        return RulesError(f"{theirs}, but this is {client_version}; install the same on all")
    run, work, first, end, isolated, _ = task
    station = _take(run)
    try:
        station = station or _Station(run, work, isolated)
        return station.play(first, end, isolated)
    except ZipaiError as error:
        return error
    finally:
        if station:
            _keep(station)


def release(run: str) -> None:
    while station := _take(run):
        station.close()


class _Station:
    """What one thread of a cluster keeps of a run."""

    def __init__(self, run: str, work: bytes, isolated: bool) -> None:
        self.run = run
        self._job, bundles, folder = pickle.loads(work)
        self._builtins = [bundle.entry.builtin for bundle in bundles]
        self._copies = Path(tempfile.gettempdir(), f"zipai-{os.urandom(16).hex()}")
        self._supervisor = None
        self._logs = Collected() if self._job.settings.logs else None
        if all(self._builtins):
            return
        try:
            bundles = [bundle.delivered(self._copies, str(n)) for n, bundle in enumerate(bundles)]
            folder = folder if os.path.isdir(folder) else None
            self._supervisor = Supervisor(self._job, bundles, self._logs or Labelled(), folder)
            if isolated:
                self._supervisor.isolate()
            self._supervisor.load()
        except BaseException:
            self.close()
            raise

    def play(self, first: int, end: int, isolated: bool) -> Shard:
        job, shard = self._job, self._play(first, end, isolated)
        return adjusted(_core.Luck(job.boards), shard) if job.settings.adjust_luck else shard

    def _play(self, first: int, end: int, isolated: bool) -> Shard:
        if not self._supervisor:
            return play_builtins(self._job, self._builtins, first, end)
        if isolated:
            self._supervisor.isolate()
        shard = self._supervisor.play(first, end)
        if self._logs is None:
            return shard
        # The last lines are still passing through pipes.
        time.sleep(_OUTPUT_SECONDS)
        return replace(shard, output=self._logs.take())

    def close(self) -> None:
        if self._supervisor:
            self._supervisor.close(self._supervisor.patience)
        shutil.rmtree(self._copies, ignore_errors=True)


def _take(run: str) -> _Station | None:
    with _lock():
        station = next((station for station in _idle if station.run == run), None)
        if station:
            _idle.pop(station).cancel()
        return station


def _keep(station: _Station) -> None:
    def expire() -> None:
        with _lock():
            if _idle.get(station) is not timer:
                return
            del _idle[station]
        station.close()

    timer = threading.Timer(_IDLE_SECONDS, expire)
    timer.daemon = True
    with _lock():
        _idle[station] = timer
    timer.start()
