"""The main program of a worker process: loads the bots, and plays the shards it is asked for."""

import faulthandler
import io
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import IO

from zipai._core import Slate
from zipai._errors import BotError
from zipai.arena.channel import receive, send
from zipai.arena.table import Table
from zipai.bots.entry import Entry
from zipai.bots.parcel import Parcel


def main() -> None:
    requests, replies = _take_streams()
    with requests, suppress(EOFError, BrokenPipeError), replies:
        job, parcels, slate_path, dump_path = receive(requests)
        _dump_tracebacks_to(dump_path)
        try:
            table = Table(job, _announced(parcels, replies), Slate(slate_path, job.game))
        except BotError as error:
            return send(replies, error)
        reply, pid = None, os.getpid()
        # A bot that forks may let the copy return here.
        while os.getpid() == pid:
            _flush_prints()
            send(replies, reply)
            reply = table.play(*receive(requests))


def _take_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Moves the channel out of the bots' way: they read nothing, and print to standard error."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    return requests, replies


def _flush_prints() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()


def _dump_tracebacks_to(path: str) -> None:
    """On a crash or when asked, even from inside C code."""
    descriptor = os.open(path, os.O_WRONLY)
    faulthandler.enable(descriptor, all_threads=False)
    if sys.platform != "win32":
        import resource

        faulthandler.register(signal.SIGUSR1, descriptor, all_threads=False)
        # A bot that crashes often must not fill the disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _announced(parcels: Sequence[Parcel], replies: IO[bytes]) -> Iterator[Entry]:
    for parcel in parcels:
        send(replies, parcel.entry.name)
        yield parcel.unpack()
