"""Where a run puts what its bots print."""

import os
import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import Protocol

from zipai._errors import RulesError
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


class LogFiles:
    """A file for each entry, with the first `LOG_BYTES` of its output."""

    def __init__(self, folder: str, names: Iterable[str], *, append: bool) -> None:
        self._paths: dict[str, str] = {}
        self._room: dict[str, int] = {}
        self._lock = threading.Lock()
        try:
            os.makedirs(folder, exist_ok=True)
            for name, file in log_names(names).items():
                path = self._paths[name] = os.path.join(os.path.abspath(folder), file)
                with open(path, "ab" if append else "wb") as log:
                    self._room[name] = LOG_BYTES - log.tell()
        except OSError as error:
            raise RulesError(f"cannot write logs in {folder}: {error.strerror}") from None

    def write(self, name: str, data: bytes) -> None:
        with self._lock:
            if (room := self._room.get(name, 0)) > 0:
                self._room[name] -= len(data)
                with suppress(OSError), open(self._paths[name], "ab") as log:
                    log.write(data[:room])


class Limited:
    """Passes on the first `LOG_BYTES` of each entry's output."""

    def __init__(self, output: Output) -> None:
        self._output = output
        self._sizes: dict[str, int] = {}

    def write(self, name: str, data: bytes) -> None:
        if (size := self._sizes.get(name, 0)) < LOG_BYTES:
            # Its name stands before each line, so that counts too.
            size = self._sizes[name] = size + len(data) + data.count(b"\n") * (len(name) + 2)
            self._output.write(name, data + b"(no more is shown)\n" * (size >= LOG_BYTES))


class Collected:
    """Keeps the first `limit` bytes of each entry's output in memory, until they are taken."""

    def __init__(self, limit: int = LOG_BYTES) -> None:
        self._limit, self._lock = limit, threading.Lock()
        self._sizes: dict[str, int] = {}
        self._kept: dict[str, bytearray] = {}

    def write(self, name: str, data: bytes) -> None:
        with self._lock:
            if (size := self._sizes.get(name, 0)) < self._limit:
                self._sizes[name] = size + len(data)
                self._kept.setdefault(name, bytearray()).extend(data[: self._limit - size])

    def take(self) -> tuple[tuple[str, bytes], ...]:
        with self._lock:
            kept, self._kept = self._kept, {}
        return tuple((name, bytes(data)) for name, data in kept.items())


def output_for(settings: Settings, plugins: Iterable[str], *, append: bool = False) -> Output:
    if settings.logs is not None:
        return LogFiles(settings.logs, plugins, append=append)
    return Limited(Labelled()) if settings.sandbox else Labelled()


def log_names(names: Iterable[str]) -> dict[str, str]:
    return {name: f"{stem}.log" for name, stem in file_stems(names).items()}


def file_stems(names: Iterable[str], taken: Iterable[str] = ()) -> dict[str, str]:
    """For each name, a different file name that is safe on every system."""
    stems: dict[str, str] = {}
    used = set(taken)
    for name in names:
        stem = first = re.sub(r"[^\w.=,+-]+|^[.-]", "_", name)[:60] or "_"
        if re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", stem):
            stem = first = f"_{stem}"
        number = 1
        while stem.casefold() in used:
            number += 1
            stem = f"{first}-{number}"
        used.add(stem.casefold())
        stems[name] = stem
    return stems
