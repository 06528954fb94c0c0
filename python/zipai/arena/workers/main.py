"""The main program of a worker process: loads the bots, and plays the games it is asked for."""

import copy
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from zipai._core import CallMarker, Journal
from zipai._errors import BotError
from zipai.arena.job import Job
from zipai.arena.workers.boot import set_limits, take_streams
from zipai.arena.workers.channel import Loading, receive, send
from zipai.arena.workers.dumps import dump_tracebacks_to
from zipai.arena.workers.host import Host, Surroundings, is_timed
from zipai.arena.workers.labels import LabelWriter
from zipai.arena.workers.shared_files import open_shared
from zipai.bots.seated import Player, Seat


def main() -> None:
    requests, replies = take_streams()
    reply, pid = partial(send, replies), os.getpid()
    with requests, suppress(EOFError, BrokenPipeError), replies:
        job, bundles, isolated, (marker, journal, dump) = receive(requests)
        dump_tracebacks_to(open_shared(dump, os.O_WRONLY))
        set_limits()
        labels = LabelWriter(job.names)

        def announce(name: str | None) -> None:
            labels.set_owner(name)
            reply(Loading(name))

        shared = CallMarker(marker, job.game, is_timed(job)), Journal(journal, job.game)
        host = Host(job, bundles, Surroundings(shared[0], labels.write, reply, announce, shared[1]))
        host.printing.renew_streams()
        try:
            host.load(isolated=isolated)
            labelling = _labelling(job, host, labels)
            answer: object = host.batched
            # A bot that forks may let the copy return here.
            while os.getpid() == pid:
                host.printing.flush_streams()
                labels.set_owner(None)
                reply(answer)
                first_game, end, label_all = receive(requests)
                answer = host.play(first_game, end, labelling if label_all else None)
        except BotError as error:
            reply(error)
        finally:
            host.close(gently=True)


def _labelling(job: Job, host: Host, labels: LabelWriter) -> list[Player]:
    """The same players, but each call first marks its entry as the owner of all output.

    That costs more than a quick bot's move, so the parent asks for it only when it is needed.
    """

    def wrap(name: str, call: Callable[..., object]) -> Callable[..., object]:
        def labelled(*arguments: object) -> object:
            labels.set_owner(name)
            return call(*arguments)

        return labelled

    def wrap_seat(name: str, seat: Seat | None) -> Any:
        twin = copy.copy(seat)
        for method in ("start", "choose", "finish", "choose_batch", "choose_among"):
            if call := getattr(seat, method):
                setattr(twin, method, wrap(name, call))
        return twin

    return [
        [wrap_seat(name, seat) for seat in player]
        if name in host.residents and not isinstance(player, str)
        else player
        for name, player in zip(job.names, host.players, strict=True)
    ]
