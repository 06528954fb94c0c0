"""The main program of a worker process: loads the bots, and plays the shards it is asked for."""

import faulthandler
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import IO

from zipai._core import CallMarker
from zipai._errors import BotError
from zipai.arena.workers.channel import receive, send
from zipai.arena.workers.host import Host
from zipai.arena.workers.stdio import Printing
from zipai.bots.code.bundle import Bundle
from zipai.bots.entry import Entry


def main() -> None:
    requests, replies = _take_streams()
    printing, pid = Printing(), os.getpid()
    printing.renew_streams()
    with requests, suppress(EOFError, BrokenPipeError), replies:
        job, bundles, marker_path, dump_path = receive(requests)
        _dump_tracebacks_to(dump_path)
        _set_limits()
        try:
            table = Host(
                job, _announced(bundles, replies), printing, CallMarker(marker_path, job.game)
            )
            reply: object = table.batched
            # A bot that forks may let the copy return here.
            while os.getpid() == pid:
                printing.flush_streams()
                send(replies, reply)
                reply = table.play(*receive(requests))
        except BotError as error:
            send(replies, error)


def _take_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Moves the channel out of the bots' way: they read nothing, and print to standard error."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return requests, replies


def _dump_tracebacks_to(path: str) -> None:
    """On a crash or when asked, even from inside C code."""
    descriptor = os.open(path, os.O_WRONLY)
    faulthandler.enable(descriptor, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, descriptor, all_threads=False)


def _set_limits() -> None:
    if sys.platform != "win32":
        import resource

        # A bot that crashes often must not fill the disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Each program holds two descriptors a seat, and macOS allows 256 at first.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 1024), hard))


def _announced(bundles: Sequence[Bundle], replies: IO[bytes]) -> Iterator[Entry]:
    for bundle in bundles:
        send(replies, bundle.entry.name)
        yield bundle.unpack()
