"""The worker's side of a Python bot that plays in a process of its own."""

import hashlib
import json
import os
import pickle
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from zipai._core import View, ViewWriter
from zipai._errors import BotError, cannot_load
from zipai.arena.faults import shortened
from zipai.arena.job import Job
from zipai.arena.workers import isolated_main as protocol
from zipai.arena.workers.boot import python_command
from zipai.arena.workers.dumps import DUMP_SECONDS, request_dump
from zipai.bots.code.bundle import Bundle
from zipai.bots.code.sources import PinnedFiles
from zipai.bots.errors import BotFault, CannotLoad
from zipai.bots.process import PATIENCE, BotProcess, Launch, Oversight
from zipai.bots.sandbox import ENTRY_FOLDER
from zipai.bots.seated import Seat
from zipai.bots.tracebacks import from_dump, source_line
from zipai.types import FaultKind

# How `faulthandler` begins a dump.
_FATAL_ERROR, _WINDOWS_EXCEPTION = b"Fatal Python error", b"Windows fatal exception"
_ANSWER_STARTS = b"0123456789[{"
_LARGEST_DUMP = 1 << 20


def seat_isolated(
    bundle: Bundle, job: Job, oversight: Oversight, current_game: Callable[[], object]
) -> Sequence[Seat]:
    """Starts the bot's process. Raises `BotError` if the bot cannot be loaded."""
    # In the sandbox, an entry in two seats of a game must not see both hands.
    copies = job.game.players if oversight.sandbox else 1
    bots = [_IsolatedBot(bundle, job, oversight) for _ in range(copies)]
    bot = bots[0]
    try:
        bot.process()
    except BotFault as fault:
        heading = cannot_load(bundle.entry.name)
        cause = f"{str(fault).removeprefix(heading)}\n{fault.traceback}".rstrip()
        raise BotError(heading + shortened(cause)) from None
    return [_IsolatedSeat(bots, seat, job, current_game) for seat in range(job.game.players)]


def _request(kind: int, seat: int, data: bytes = b"") -> bytes:
    return protocol.HEAD.pack(kind, seat, len(data)) + data


def _whole_view(view: View) -> bytes:
    return ViewWriter().write(b"", view)[4:]


class _PythonProcess(BotProcess):
    """Python writes its traceback to the answer pipe when it crashes, or when it is signalled."""

    #: The dump of an exception of Windows, until an answer shows that the bot has survived it.
    _exception = b""

    def read_answer(self, line: bytes) -> Any:
        """Reads any answer. Raises `BotFault` if it tells of a fault."""
        if line.startswith(_FATAL_ERROR):
            raise self._crash(line)
        try:
            answer = json.loads(line)
            if not isinstance(answer, dict) or "kind" not in answer:
                return answer
            message, traceback = str(answer["message"]), str(answer["traceback"])
        except (ValueError, KeyError, RecursionError):
            raise self.garbled() from None
        if answer.get("out_of_memory") and (limit := self._launch.oversight.memory):
            self.close(0)
            raise BotFault("memory", f"it asked for more than {limit:,} MB of memory", traceback)
        self.check_memory()
        raise BotFault("illegal" if answer["kind"] == "illegal" else "error", message, traceback)

    def garbled(self) -> BotFault:
        return self._fault("crash", "it wrote to the pipe that zipai uses for its answers")

    def _is_answer(self, line: bytes) -> bool:
        # Python also dumps an exception that a library then handles, as when a DLL is missing.
        if sys.platform == "win32" and line.startswith(_WINDOWS_EXCEPTION):
            self._exception = line
        elif line[0] in _ANSWER_STARTS:
            self._exception = b""
        elif 0 < len(self._exception) < _LARGEST_DUMP:
            self._exception += (b"\n  " if line.startswith(b"File") else b"\n") + line
        return not self._exception

    def _timeout(self) -> BotFault | CannotLoad:
        dump = b""
        if self.is_loaded or not self._launch.oversight.sandbox:
            request_dump(self._child, self.bot_pid)
            dump = self._read_dump()
        return self._with_dump(super()._timeout(), dump)

    def _crash(self, start: bytes = b"") -> BotFault | CannotLoad:
        dump = self._exception + start + b"\n" + self._read_dump()
        return self._with_dump(super()._crash(), dump)

    def _read_dump(self) -> bytes:
        dump, deadline = self._unread, time.monotonic() + DUMP_SECONDS
        while time.monotonic() < deadline and len(dump) < _LARGEST_DUMP:
            more = self._pipes.read(0.03 + self._pipes.lag)
            if more == b"" or (more is None and dump):
                break
            dump += more or b""
        return dump

    def _with_dump(self, fault: BotFault | CannotLoad, dump: bytes) -> BotFault | CannotLoad:
        if isinstance(fault, BotFault):
            fault.traceback = from_dump(dump.decode(errors="replace"), self._read_source_line)
        return fault

    def _read_source_line(self, file: str, number: int) -> str:
        """A sandboxed bot can write any path into a dump, so only its own files are read."""
        if self._launch.oversight.sandbox:
            name, folder = os.path.relpath(file or "/", ENTRY_FOLDER), self._launch.folder
            if not folder or name.startswith("..") or "\0" in name:
                return ""
            file = os.path.join(folder, name)
        return source_line(file, number)


class _IsolatedBot:
    """One entry's process, which is started again after it has ended."""

    def __init__(self, bundle: Bundle, job: Job, oversight: Oversight) -> None:
        command, folder = python_command(protocol.__name__), oversight.folder_for(bundle.folder)
        files = bundle.sources.by_path if bundle.sources else {}
        self._files = PinnedFiles(bundle.entry.name, files)
        if sandbox := oversight.sandbox:
            command = python_command(protocol.__name__, sandbox.import_path, only_roots=True)
            # The files of any other entry are not there to be checked.
            bundle = bundle.moved_to(ENTRY_FOLDER) if folder else replace(bundle, sources=None)
        self._launch = Launch(bundle.entry.name, command, folder, oversight)
        #: The game in which it last took a seat.
        self.game: object = None
        setup = job.game, bundle, job.boards.games_per_board, oversight.move_time, oversight.memory
        self._load_request = _request(protocol.LOAD, 0, pickle.dumps(setup))
        #: By the line that names it.
        self.actions = {b"%d\n" % action.id: action for action in job.game.actions}
        #: How a batch of this block ended its process. The rest of the block is then asked view by
        #: view, since every later batch might cost a restart or a time-out too.
        self.failed_batch: tuple[FaultKind, str] | None = None
        self.watches_memory = oversight.memory is not None
        self.running: _PythonProcess | None = None
        #: The optional methods that the bot has.
        self.has: set[str] = set()

    def process(self) -> _PythonProcess:
        """If the bot cannot be loaded again, that is a fault in the game that needs it."""
        if self.running and not self.running.is_ended:
            return self.running
        process = self.running = _PythonProcess(self._launch)
        answer = process.read_answer(process.ask(self._load_request))
        if not isinstance(answer, dict):
            raise process.garbled()
        if not isinstance(has := answer.get("has"), list):
            process.close()
            if answer.get("changed"):
                # That ends the whole run, so the bot's word is not enough.
                self._files.check()
            message, _, traceback = str(answer.get("cannot_load")).partition("\n")
            raise BotFault("error", message, traceback)
        self.has = set(map(str, has))
        return process


class _IsolatedSeat:
    def __init__(
        self, bots: list[_IsolatedBot], seat: int, job: Job, current_game: Callable[[], object]
    ) -> None:
        """If there are several `bots`, it takes the first that has no seat in the game yet."""
        self._bots, self._seat, self._job, self._current_game = bots, seat, job, current_game
        self._bot = bot = bots[0]
        self._actions = bot.actions
        self._choose_head = bytes([protocol.CHOOSE, seat])
        self._process, self._writer, self._unsent = bot.process(), ViewWriter(), b""
        self.finish = self._finish if "finish" in bot.has or bot.watches_memory else None
        self.choose_batch = self._choose_batch if "choose_batch" in bot.has else None
        self.choose_among = self._choose_among if "choose_among" in bot.has else None

    def start(self, seed: int) -> None:
        bot = self._bot
        if len(self._bots) > 1:
            game = self._current_game()
            bot = self._bot = next(bot for bot in self._bots if bot.game != game)
            bot.game = game
        if bot.running and not bot.running.is_ended:
            bot.running.check_idle()
        self._process, self._writer = bot.process(), ViewWriter()
        kind = protocol.START if "start" in bot.has else protocol.START_UNANSWERED
        self._unsent = _request(kind, self._seat, seed.to_bytes(8, "little"))
        if kind == protocol.START:
            self._ask(b"")

    def choose(self, view: View) -> object:
        request, process = self._writer.write(self._choose_head, view), self._process
        if self._unsent or process.is_ended:
            return self._ask(request)
        line = process.ask(request)
        return self._actions.get(line) or process.read_answer(line)

    def forget_games(self) -> None:
        self._bot.failed_batch = None
        if self._bot.running and not self._bot.running.is_ended:
            with suppress(BotFault):
                self._bot.running.send(_request(protocol.FORGET, self._seat))

    def dismiss(self, *, gently: bool) -> None:
        for bot in self._bots:
            if bot.running:
                bot.running.close(PATIENCE if gently else 0)

    def _finish(self, view: View) -> None:
        if "finish" in self._bot.has:
            self._ask(self._writer.write(bytes([protocol.FINISH, self._seat]), view))
        if not self._process.is_ended:
            self._process.check_memory()

    def _choose_batch(self, seed: int, views: Sequence[View]) -> object:
        if self._job.settings.sandbox:
            # The seed counts the moves so far, and some of those are secret.
            digest = hashlib.sha256(f"{self._job.seed} {seed}".encode()).digest()
            seed = int.from_bytes(digest[:6], "little")
        bot, is_many = self._bot, len(views) > 1
        if is_many and bot.failed_batch:
            raise BotFault(*bot.failed_batch)
        try:
            return self._ask_alone(protocol.CHOOSE_BATCH, (seed, [*map(_whole_view, views)]))
        except BotFault as fault:
            if is_many and self._process.is_ended:
                bot.failed_batch = fault.kind, str(fault)
            raise

    def _choose_among(self, number: int, seed: int, view: View) -> object:
        return self._ask_alone(protocol.CHOOSE_AMONG, (number, seed, _whole_view(view)))

    def _ask_alone(self, kind: int, arguments: object) -> object:
        """For a request that does not depend on earlier ones."""
        self._process, self._unsent = self._bot.process(), b""
        answer = self._ask(_request(kind, self._seat, pickle.dumps(arguments)))
        self._process.check_memory()
        return answer

    def _ask(self, request: bytes) -> object:
        process = self._process
        if process.is_ended:
            raise BotFault("crash", "its process ended during the game")
        if self._unsent:
            request, self._unsent = self._unsent + request, b""
        line = process.ask(request)
        return self._actions.get(line) or process.read_answer(line)
