"""Where a run puts what its bots print."""

import os
import re
import threading
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol

from zipai._errors import RulesError
from zipai._files import is_windows_device
from zipai.arena.settings import Settings
from zipai.arena.stdio import real_stderr
from zipai.text.escaping import printable, printable_lines

LOG_BYTES = 10_000_000


class Output(Protocol):
    def write(self, name: str, data: bytes) -> None:
        """Takes what an entry has printed. Any thread may call it, and it never raises."""


class Labelled:
    """Standard error, with the entry's name before each line, and control characters as text."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        # The entry whose last line is not finished.
        self._unfinished: str | None = None

    def write(self, name: str, data: bytes) -> None:
        label = f"{printable(name)}: "
        text = printable_lines(data.decode(errors="backslashreplace").replace("\r\n", "\n"))
        with self._lock, suppress(OSError, ValueError, AttributeError):
            start = {None: label, name: ""}.get(self._unfinished, f"\n{label}")
            body = text.removesuffix("\n")
            self._unfinished = name if body == text else None
            stream = real_stderr()
            stream.write(start + body.replace("\n", f"\n{label}") + text[len(body) :])
            stream.flush()


class _Allowance:
    """Counts each entry's output, so that only its first `limit` bytes are kept."""

    def __init__(self, limit: int = LOG_BYTES) -> None:
        self._limit, self._used = limit, Counter[str]()

    def spend(self, name: str, size: int) -> int:
        """Returns how much was left before."""
        left = max(0, self._limit - self._used[name])
        self._used[name] += size
        return left


class LogFiles:
    """A file for each entry, with the first `LOG_BYTES` of its output."""

    def __init__(self, folder: str, names: Iterable[str], *, append: bool) -> None:
        self._paths: dict[str, str] = {}
        self._allowance, self._lock = _Allowance(), threading.Lock()
        try:
            os.makedirs(folder, exist_ok=True)
            for name, stem in file_stems(names).items():
                path = self._paths[name] = os.path.join(os.path.abspath(folder), f"{stem}.log")
                with open(path, "ab" if append else "wb") as log:
                    self._allowance.spend(name, log.tell())
        except OSError as error:
            raise RulesError(f"cannot write logs in {folder}: {error.strerror}") from None

    def write(self, name: str, data: bytes) -> None:
        with self._lock:
            if name in self._paths and (left := self._allowance.spend(name, len(data))):
                with suppress(OSError), open(self._paths[name], "ab") as log:
                    log.write(data[:left])


class Limited:
    """Passes on each entry's output, as far as the write that reaches `LOG_BYTES`."""

    def __init__(self, output: Output) -> None:
        self._output, self._allowance = output, _Allowance()

    def write(self, name: str, data: bytes) -> None:
        # Its name stands before each line, so that counts too.
        size = len(data) + data.count(b"\n") * (len(name) + 2)
        if left := self._allowance.spend(name, size):
            self._output.write(name, data + b"(no more is shown)\n" * (size >= left))


class Collected:
    """Keeps the first `limit` bytes of each entry's output in memory, until they are taken."""

    def __init__(self, limit: int = LOG_BYTES) -> None:
        self._allowance, self._lock = _Allowance(limit), threading.Lock()
        self._kept: dict[str, bytearray] = {}

    def write(self, name: str, data: bytes) -> None:
        with self._lock:
            if left := self._allowance.spend(name, len(data)):
                self._kept.setdefault(name, bytearray()).extend(data[:left])

    def take(self) -> tuple[tuple[str, bytes], ...]:
        with self._lock:
            kept, self._kept = self._kept, {}
        return tuple((name, bytes(data)) for name, data in kept.items())


def output_for(settings: Settings, plugins: Iterable[str], *, append: bool = False) -> Output:
    if settings.logs is not None:
        return LogFiles(settings.logs, plugins, append=append)
    return Limited(Labelled()) if settings.sandbox else Labelled()


def file_stems(names: Iterable[str], taken: Iterable[str] = ()) -> dict[str, str]:
    """For each name, a different file name that is safe on every system."""
    stems: dict[str, str] = {}
    used = set(taken)
    for name in names:
        stem = first = re.sub(r"[^\w.=,+-]+|^[.-]", "_", name)[:60] or "_"
        if is_windows_device(stem):
            stem = first = f"_{stem}"
        number = 1
        while stem.casefold() in used:
            number += 1
            stem = f"{first}-{number}"
        used.add(stem.casefold())
        stems[name] = stem
    return stems
