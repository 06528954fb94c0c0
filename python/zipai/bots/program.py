"""An `exec:` bot: the messages that it is sent, and the answers that it may give."""

import json
import os
import reprlib
import shutil
import sys
import weakref
from typing import Any

from zipai._children import describe_exit
from zipai._core import Action, Game, ProgramLines, View, usual_answer
from zipai._errors import BotError, cannot_load
from zipai._forks import ProcessLock
from zipai.bots.base import Bot
from zipai.bots.code.sources import PinnedFiles
from zipai.bots.entry import Entry
from zipai.bots.errors import BotFault
from zipai.bots.process import PATIENCE, Oversight
from zipai.bots.program_process import ProgramLaunch, ProgramProcess
from zipai.bots.spec import Spec, windows_program


def program_bot(entry: Entry, spec: Spec, oversight: Oversight | None) -> type[Bot]:
    """A class whose instances each run the command, from their first game on."""
    name, oversight = entry.name, oversight or Oversight()
    try:
        words = [_find_program(spec, oversight), *spec.command[1:]]
    except BotError as error:
        raise BotError(cannot_load(name, error)) from None
    launch = ProgramLaunch(name, words, oversight.folder_for(spec.folder), oversight)
    if entry.pinned:
        launch.check_files = PinnedFiles(name, entry.pinned).check
    return type("Program", (Program,), {"launch": launch})


def _find_program(spec: Spec, oversight: Oversight) -> str:
    if sys.platform == "win32":
        return _find_on_windows(spec.command[0], spec.folder or "")
    program, sandbox = spec.command[0], oversight.sandbox
    in_folder = os.path.join(spec.folder or "", program)
    if spec.folder and not os.path.isabs(program) and shutil.which(in_folder):
        return os.path.join(".", program) if sandbox else os.path.abspath(in_folder)
    if sandbox:
        path = shutil.which(program, path=sandbox.search_path)
        if path is None or not sandbox.can_see(path):
            raise BotError(f"there is no program {program!r} to run in the sandbox")
        return path
    if path := shutil.which(program if not os.path.dirname(program) else in_folder):
        return os.path.abspath(path)
    if not os.path.isfile(in_folder):
        raise BotError(f"there is no program {program!r} to run")
    if not os.access(in_folder, os.X_OK):
        raise BotError(f"{program} is not executable; run chmod +x on it")
    raise BotError(f"{program} is not on the PATH; write it as ./{program}")


def _find_on_windows(program: str, own_folder: str) -> str:
    if program == "python3":
        return sys.executable  # Windows has no such program, or only a link to its Store.
    for folder in (own_folder, *(() if os.path.dirname(program) else os.get_exec_path())):
        if path := windows_program(os.path.join(folder.strip('"'), program)):
            return os.path.abspath(path)
    if os.path.isfile(os.path.join(own_folder, program)):
        advice = "put its interpreter first, as in 'exec:node bot.js'"
        raise BotError(f"Windows cannot run {program} by itself; {advice}")
    raise BotError(f"there is no program {program!r} to run")


class Program(Bot):
    launch: ProgramLaunch

    def __init__(self) -> None:
        self._process: ProgramProcess | None = None
        self._finalizer: weakref.finalize[..., Program] | None = None
        self._start_line = b""
        self._lines = ProgramLines()
        #: Whether its process has finished a game, and not yet answered in this one.
        self._may_have_left = False
        # Held for a whole exchange, so that no thread takes another's answer.
        self._lock = ProcessLock()

    def start(self, game: Game, seat: int) -> None:
        # JavaScript reads 53 bits exactly.
        seed, move_time = self.rng.getrandbits(53), self.launch.oversight.move_time
        start = {"game": game.name, "rules": game.rules, "seat": seat, "seed": seed}
        line = json.dumps({"start": start | {"move_time": move_time}})
        with self._lock():
            self._start_line = f"{line}\n".encode()
            if self._process and self._process.is_usable:
                self._process.check_idle()
            self._begin()

    def choose(self, view: View) -> Action:
        with self._lock():
            line = self._lines.view(view)
            if not line or not self._process or not self._process.is_usable:
                # Its owner has undone moves, or gone on to another game.
                self.start(view.game, view.seat)
                line = self._first_line(view)
            try:
                return self._ask(view, line)
            except BotFault as fault:
                if fault.kind != "crash" or not self._may_have_left:
                    raise
                # It ended at the end of its last game, so it has done nothing wrong in this one.
                if self._running().exit_status:
                    self.launch.oversight.on_idle_fault(self.launch.name, fault)
            self._begin()
            return self._ask(view, self._first_line(view))

    def finish(self, view: View) -> None:
        with self._lock():
            if self._process and self._process.is_usable:
                self._process.send(self._lines.finish(view))
                self._process.check_memory()
                self._may_have_left = True

    def __getstate__(self) -> dict[str, object]:
        """A copy starts a program of its own."""
        return {name: vars(self)[name] for name in ("rng", "_zipai_seed") if name in vars(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        Program.__init__(self)

    def _zipai_end(self, *, gently: bool) -> None:
        status = self._process.close(PATIENCE if gently else 0) if self._process else None
        if status and gently and self._may_have_left:
            fault = BotFault("crash", f"the program {describe_exit(status)}")
            self.launch.oversight.on_idle_fault(self.launch.name, fault)

    def _running(self) -> ProgramProcess:
        assert self._process
        return self._process

    def _begin(self) -> None:
        if self._process is None or not self._process.is_usable:
            self._process, self._may_have_left = ProgramProcess(self.launch), False
            self._close_later()
        self._lines.restart()
        self._process.send_start(self._start_line)

    def _close_later(self) -> None:
        """Ends the current process when this object is collected, or when Python exits."""
        if self._finalizer:
            self._finalizer.detach()
        self._finalizer = weakref.finalize(self, self._running().close)

    def _first_line(self, view: View) -> bytes:
        line = self._lines.view(view)
        assert line, "any view can be the first after a start"
        return line

    def _ask(self, view: View, line: bytes) -> Action:
        process = self._running()
        answer = process.ask(line)
        self._may_have_left = False
        try:
            return usual_answer(view, answer) or view._check(_read_answer(answer))
        except ValueError as error:
            # Its answers may be out of step with the views, so it is started again.
            process.close(0)
            raise BotFault("illegal", str(error)) from None


def _read_answer(line: bytes) -> object:
    try:
        return json.loads(line)["action"]
    except (ValueError, RecursionError, TypeError, KeyError):
        shown = reprlib.Repr()
        shown.maxstring = 100
        answer = shown.repr(line.decode(errors="replace").strip())
        raise ValueError(
            f'the program wrote {answer}, not a line like {{"action": "draw"}}'
        ) from None
