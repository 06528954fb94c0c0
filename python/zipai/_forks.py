"""Locks that are safe across `fork`, which copies a held lock but not the thread that holds it."""

import functools
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING


class ProcessLock:
    """`with lock():` is re-entrant, and a forked process starts with it released."""

    def __init__(self) -> None:
        self._by_process: dict[int, AbstractContextManager[object]] = {}

    def __call__(self) -> AbstractContextManager[object]:
        locks, process = self._by_process, os.getpid()
        return locks.get(process) or locks.setdefault(process, threading.RLock())

    def __reduce__(self) -> tuple[object, ...]:
        return ProcessLock, ()


if TYPE_CHECKING or sys.version_info >= (3, 12):
    cached_property = functools.cached_property
else:

    class cached_property(functools.cached_property):
        """Before Python 3.12, all instances share one lock. This version has none."""

        def __get__(self, instance: object, owner: object = None) -> object:
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))


_gate = threading.RLock()
# The threads that are within `no_fork`.
_within: list[int] = []


@contextmanager
def no_fork() -> Iterator[None]:
    """Makes another thread's `fork` wait. For short work that the child must not find half done."""
    if (thread := threading.get_ident()) in _within:
        yield
        return
    try:
        with _gate:
            _within.append(thread)
        yield
    finally:
        if thread in _within:
            _within.remove(thread)


def _close_gate() -> None:
    _gate.acquire()
    while set(_within) - {threading.get_ident()}:
        time.sleep(0.001)


if sys.platform != "win32":
    os.register_at_fork(
        before=_close_gate, after_in_parent=_gate.release, after_in_child=_gate.release
    )
