"""An `exec:` bot: the messages that it is sent, and the answers that it may give."""

import json
import os
import reprlib
import shutil
import weakref
from collections.abc import Sequence

from zipai._core import Action, Event, Game, View
from zipai._errors import BotError
from zipai._forks import ProcessLock
from zipai.bots.base import Bot
from zipai.bots.pipes import Launch, Pipes, ProgramFault


def program_bot(name: str, command: Sequence[str], move_time: float | None) -> type[Bot]:
    """A class whose instances each run the command, from their first game on."""
    path = shutil.which(command[0])
    if path is None:
        raise BotError(f"cannot load bot {name!r}: there is no program {command[0]!r} to run")
    launch = Launch(name, [os.path.abspath(path), *command[1:]], os.getcwd(), move_time)
    return type("Program", (Program,), {"launch": launch})


class Program(Bot):
    launch: Launch

    def __init__(self) -> None:
        self._pipes: Pipes | None = None
        self._opening: dict[str, object] = {}
        #: The events of this game that the program has been told.
        self._told: tuple[Event, ...] = ()
        self._has_played = False
        # Held for a whole exchange, so that no thread takes another's answer.
        self._lock = ProcessLock()

    def start(self, game: Game, seat: int) -> None:
        # JavaScript reads 53 bits exactly.
        seed = self.rng.getrandbits(53)
        with self._lock():
            self._opening = {"game": game.name, "rules": game.rules, "seat": seat, "seed": seed}
            self._begin()

    def choose(self, view: View) -> Action:
        with self._lock():
            return self._choose(view)

    def _choose(self, view: View) -> Action:
        is_running = self._pipes and not self._pipes.is_inherited
        if view.events[: len(self._told)] != self._told or not is_running:
            # Its owner went back, or on to another game.
            self.start(view.game, view.seat)
        try:
            return self._ask(view)
        except ProgramFault as fault:
            # One that died at the end of its last game has done nothing wrong in this one.
            innocent = fault.kind == "crash" and self._has_played and not self._told
            self._zipai_end(gently=False)
            if not innocent:
                raise
        self._begin()
        return self._choose(view)

    def finish(self, view: View) -> None:
        with self._lock():
            self._send({"finish": view.to_dict()})
            self._has_played = True

    def __getstate__(self) -> dict[str, object]:
        """A copy starts a program of its own."""
        return vars(self) | {"_pipes": None, "_close": None, "_has_played": False}

    def _zipai_end(self, *, gently: bool) -> None:
        if self._pipes and not self._pipes.is_inherited:
            if not gently:
                self._pipes.kill()
            self._close()
        self._pipes, self._has_played = None, False

    def _begin(self) -> None:
        self._told = ()
        self._send({"start": self._opening})

    def _send(self, message: object) -> Pipes:
        if self._pipes is None or self._pipes.is_inherited:
            self._pipes = Pipes(self.launch)
            self._close = weakref.finalize(self, self._pipes.close)
        self._pipes.write(json.dumps(message).encode())
        return self._pipes

    def _ask(self, view: View) -> Action:
        line = self._send({"view": view._to_dict(len(self._told))}).read()
        self._told = view.events
        try:
            return view._check(_read_answer(line))
        except ProgramFault:
            raise
        except ValueError as error:
            # It may be out of step, so it is started again as after any other fault.
            raise ProgramFault("illegal", str(error)) from None


def _read_answer(line: bytes) -> object:
    try:
        return json.loads(line)["action"]
    except (ValueError, RecursionError, TypeError, KeyError):
        shown = reprlib.Repr()
        shown.maxstring = 100
        answer = shown.repr(line.decode(errors="replace").strip())
        raise ProgramFault(
            "illegal", f'the program wrote {answer}, not a line like {{"action": "draw"}}'
        ) from None
