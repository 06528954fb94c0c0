"""What runs on a cluster's workers. It keeps a worker process between the shards of a run."""

import os
import pickle
import shutil
import tempfile
import threading
from pathlib import Path

from zipai import _core
from zipai._errors import RulesError, ZipaiError
from zipai._forks import ProcessLock
from zipai.arena.job import Shard
from zipai.arena.venues.local import play_builtins
from zipai.arena.venues.processes import PATIENCE
from zipai.arena.workers.supervisor import Supervisor

# Nothing tells a cluster's workers that a run is over, so they notice that it has gone quiet.
_IDLE_SECONDS = 3.0

_idle: dict["_Host", threading.Timer] = {}
_lock = ProcessLock()


def play(
    version: str, run: str, work: bytes, first: int, end: int, attempt: int
) -> Shard | ZipaiError:
    """Other versions of zipai call this too, so its name and first argument must stay.

    Our own errors are returned: raised, they would be logged and retried as the cluster's.
    """
    if version != _core.VERSION:
        theirs = f"the cluster's workers have zipai {_core.VERSION}"
        return RulesError(f"{theirs}, but this is version {version}; install the same on all")
    host = _take(run)
    try:
        host = host or _Host(run, work)
        return host.play(first, end)
    except ZipaiError as error:
        return error
    finally:
        if host:
            _keep(host)


def release(run: str) -> None:
    while host := _take(run):
        host.close()


class _Host:
    def __init__(self, run: str, work: bytes) -> None:
        self.run = run
        self._job, bundles, folder = pickle.loads(work)
        self._builtins = [bundle.entry.builtin for bundle in bundles]
        self._copies = Path(tempfile.gettempdir(), f"zipai-{os.urandom(16).hex()}")
        self._supervisor = None
        if all(self._builtins):
            return
        try:
            bundles = [bundle.delivered(self._copies, str(n)) for n, bundle in enumerate(bundles)]
            folder = folder if os.path.isdir(folder) else None
            self._supervisor = Supervisor(self._job, bundles, folder)
            self._supervisor.load()
        except BaseException:
            self.close()
            raise

    def play(self, first: int, end: int) -> Shard:
        if self._supervisor:
            return self._supervisor.play(first, end)
        return play_builtins(self._job, self._builtins, first, end)

    def close(self) -> None:
        if self._supervisor:
            self._supervisor.close(PATIENCE)
        shutil.rmtree(self._copies, ignore_errors=True)


def _take(run: str) -> _Host | None:
    with _lock():
        host = next((host for host in _idle if host.run == run), None)
        if host:
            _idle.pop(host).cancel()
        return host


def _keep(host: _Host) -> None:
    def expire() -> None:
        with _lock():
            if _idle.get(host) is not timer:
                return
            del _idle[host]
        host.close()

    timer = threading.Timer(_IDLE_SECONDS, expire)
    timer.daemon = True
    with _lock():
        _idle[host] = timer
    timer.start()
