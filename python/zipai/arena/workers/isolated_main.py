"""The main program of an isolated bot's process. It gets views, and answers with ids.

A request is a kind, a seat, a length and that many bytes. An answer is one line: an id, or JSON.
The worker never unpickles what comes from here.
"""

import json
import os
import pickle
import struct
from contextlib import suppress
from typing import IO

from zipai._core import Game, View, ViewReader, answer_ids
from zipai._errors import BotError, CardError, IllegalMove
from zipai.arena.faults import classify, traceback_of
from zipai.arena.stdio import Printing
from zipai.arena.workers.boot import set_limits, take_streams
from zipai.arena.workers.dumps import dump_tracebacks_to
from zipai.bots.batching import seat_everywhere
from zipai.bots.errors import BotFault, SourceChanged
from zipai.bots.factory import load
from zipai.bots.process import Oversight
from zipai.bots.seated import Seated, dismiss
from zipai.bots.usage import refuse_huge_allocations

HEAD = struct.Struct("<BBI")
# A request that gets no answer is sent together with the next one.
LOAD, CHOOSE, START, START_UNANSWERED, FINISH, CHOOSE_BATCH, CHOOSE_AMONG, FORGET = range(8)
DONE = b"{}\n"


def main() -> None:
    requests, replies = take_streams()
    printing = Printing(_print)
    printing.renew_streams()
    dump_tracebacks_to(replies.fileno())
    set_limits()
    with requests, suppress(BrokenPipeError), replies:
        _, _, size = HEAD.unpack(requests.read(HEAD.size))
        game, bundle, per_board, move_time, memory = pickle.loads(requests.read(size))
        if memory:
            refuse_huge_allocations(memory)
        try:
            factory = load(bundle.unpack(), Oversight(move_time=move_time))
            seats = seat_everywhere(factory, game, per_board)
        except BotError as error:
            is_changed = isinstance(error, SourceChanged)
            replies.write(_line({"cannot_load": str(error), "changed": is_changed}))
            return
        printing.renew_streams()
        hooks = ("finish", "choose_batch", "choose_among")
        has = [name for name in hooks if getattr(seats[0], name)]
        replies.write(_line({"has": has + ["start"] * seats[0].has_start_hook}))
        replies.flush()
        _serve(game, seats, requests, replies.fileno(), printing)
        dismiss([seats], gently=True)


def _serve(
    game: Game, seats: list[Seated], requests: IO[bytes], replies: int, printing: Printing
) -> None:
    readers, forks = [ViewReader(game) for _ in seats], list[bool]()
    read, unpack, write = requests.read, HEAD.unpack, os.write
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: forks.append(True))
    # Each action is one object that lives as long as the process.
    answers = {id(action): b"%d\n" % action.id for action in game.actions}
    while head := read(6):
        kind, seat, size = unpack(head)
        try:
            if kind == CHOOSE:
                view = readers[seat].read(read(size))
                move = seats[seat].choose(view)
                # The worker checks that an action is legal. Anything else is read here.
                answer = answers.get(id(move)) or b"%d\n" % _legal_id(view, move)
            else:
                answer = _answer_other(game, seats, readers, kind, seat, read(size))
        except BaseException as error:
            printing.renew_streams()
            answer = _fault_line(error)
        # A bot that forks may let the copy return here.
        if forks:
            return
        while answer and kind != START_UNANSWERED:
            answer = answer[write(replies, answer) :]


def _answer_other(
    game: Game, seats: list[Seated], readers: list[ViewReader], kind: int, seat: int, data: bytes
) -> bytes:
    seated = seats[seat]
    if kind in (START, START_UNANSWERED):
        readers[seat] = ViewReader(game)
        if seated.start:
            seated.start(int.from_bytes(data, "little"))
    elif kind == FINISH and seated.finish:
        seated.finish(readers[seat].read(data))
    elif kind == CHOOSE_BATCH and seated.choose_batch:
        seed, written = pickle.loads(data)
        views = [ViewReader(game).read(view) for view in written]
        return _line(answer_ids(game, seated.choose_batch(seed, views), len(views)))
    elif kind == CHOOSE_AMONG and seated.choose_among:
        number, seed, written = pickle.loads(data)
        view = ViewReader(game).read(written)
        return b"%d\n" % _legal_id(view, seated.choose_among(number, seed, view))
    elif kind == FORGET:
        seated.forget_games()
        return b""
    return DONE


def _legal_id(view: View, answer: object) -> int:
    try:
        return view._check(answer).id
    except (IllegalMove, CardError) as error:
        raise BotFault("illegal", str(error)) from None


def _fault_line(error: BaseException) -> bytes:
    kind, message = classify(error)
    fault = {"kind": kind, "message": message, "traceback": traceback_of(error)}
    return _line(fault | {"out_of_memory": isinstance(error, MemoryError)})


def _line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"


def _print(data: bytes) -> None:
    with suppress(OSError):
        while data:
            data = data[os.write(2, data) :]
