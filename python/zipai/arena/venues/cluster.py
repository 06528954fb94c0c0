"""The venue beyond this machine: Dask, or any other `concurrent.futures` executor."""

import logging
import os
import pickle
import time
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from zipai import _core
from zipai._errors import RulesError, ZipaiError, in_play, missing_extra
from zipai.arena.fault_log import warn
from zipai.arena.faults import Notice
from zipai.arena.job import Job, Shard
from zipai.arena.output import Output
from zipai.arena.settings import MAX_WORKERS, usable_cores
from zipai.arena.venues import remote
from zipai.bots.code.bundle import Bundle

_RETRIES = 2
_CONNECT_SECONDS = 5
_RECOUNT_SECONDS = 2


class Cluster:
    def __init__(self, job: Job, bundles: Sequence[Bundle], output: Output) -> None:
        executor: Any = job.settings.executor
        self._output, self._isolated = output, job.settings.isolate
        if hasattr(executor, "get_executor"):
            executor = executor.get_executor(pure=False)
        if not callable(getattr(executor, "submit", None)):
            kind = type(executor).__name__
            raise RulesError(f"executor must be a Dask client or a futures executor, not a {kind}")
        self._executor: Executor = executor
        self._client = getattr(executor, "_client", None)
        self._workers = job.settings.workers
        self._slots, self._counted = getattr(executor, "_max_workers", usable_cores()), 0.0
        self._run, self._work = uuid.uuid4().hex, pickle.dumps((job, bundles, os.getcwd()))
        self._tasks: set[Future[Any]] = set()
        self._closed = False

    @property
    def in_flight(self) -> int:
        return 2 * min(max(1, self._workers or self._count_slots()), MAX_WORKERS)

    def open(self) -> bool:
        """An empty shard shows whether the bots can be loaded there."""
        if not self._count_slots():
            warn("waiting for the scheduler to have a worker")
        trial = self.submit(0, 0)
        while not wait([trial], timeout=0.1).done:
            pass
        return trial.result().batched

    def submit(self, first: int, end: int) -> "Future[Shard]":
        shard: Future[Shard] = Future()
        self._attempt(shard, first, end, 0)
        return shard

    def close(self, *, gently: bool) -> list[Notice]:
        self._closed = True
        for task in list(self._tasks):
            task.cancel()
        # An executor of threads has its workers here.
        remote.release(self._run)
        return []

    def _count_slots(self) -> int:
        """Dask's workers may come and go."""
        if self._client is not None and time.monotonic() - self._counted > _RECOUNT_SECONDS:
            self._counted = time.monotonic()
            if self._client.status == "running":
                with suppress(Exception):
                    self._slots = sum(self._client.nthreads().values())
        return int(self._slots)

    def _attempt(self, shard: "Future[Shard]", first: int, end: int, attempt: int) -> None:
        def settle(task: "Future[Any]") -> None:
            self._tasks.discard(task)
            error = "the work was cancelled" if task.cancelled() else task.exception()
            if error is None:
                self._deliver(shard, task.result())
            elif attempt < _RETRIES and not self._closed and not task.cancelled():
                self._attempt(shard, first, end, attempt + 1)
            else:
                shard.set_exception(_failure(error))

        # The attempt's number keeps Dask from answering out of its cache.
        arguments = remote.version(), self._run, self._work, first, end, self._isolated, attempt
        try:
            task = self._executor.submit(remote.play, *arguments)
        except Exception as error:
            return shard.set_exception(_failure(error))
        self._tasks.add(task)
        task.add_done_callback(settle)

    def _deliver(self, shard: "Future[Shard]", answer: Shard | ZipaiError) -> None:
        if not isinstance(answer, Shard):
            return shard.set_exception(answer)
        self._isolated |= answer.isolated
        for name, printed in answer.output:
            self._output.write(name, printed)
        shard.set_result(replace(answer, output=()))


def _failure(error: object) -> ZipaiError:
    cause = str(error).strip().partition("\n")[0] or type(error).__name__
    needs = (
        f"its scheduler must be running, and zipai {_core.VERSION} installed on all its machines"
    )
    return in_play(ZipaiError(f"the cluster failed: {cause}\nIt needs this: {needs}."))


@contextmanager
def connect(address: str) -> Iterator[Executor]:
    """The executor of the Dask scheduler at this address."""
    try:
        from distributed import Client
    except ImportError:
        raise RulesError(missing_extra("--scheduler", "Dask", "cluster")) from None
    if not address.strip():
        raise RulesError("--scheduler takes an address, like tcp://127.0.0.1:8786")
    # Dask logs a traceback for each failure, which the run reports in its own words.
    for logger in ("distributed", "distributed.client", "tornado", "asyncio"):
        logging.getLogger(logger).setLevel(logging.CRITICAL + 1)
    try:
        client = Client(address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise RulesError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        yield client.get_executor(pure=False)
    finally:
        with suppress(Exception):
            client.close(timeout=1)
