"""A bot in a process of its own: lines to and from it, within its limits of time and memory."""

import os
import signal
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from zipai._children import KILLED, Child, describe_exit
from zipai._errors import cannot_load
from zipai.bots.child_pipes import Pipes
from zipai.bots.clock import Clock, tick_for
from zipai.bots.errors import BotFault, CannotLoad
from zipai.bots.relay import Lines, Relay
from zipai.bots.usage import MemoryWatch, first_inside_sandbox
from zipai.types import FaultKind

if TYPE_CHECKING:
    from zipai.bots.sandbox import Sandbox

#: How long a process may take to exit by itself, in seconds.
PATIENCE = 2.0
_MAX_LINE = 1 << 20
_NEWLINE = ord("\n")


def _ignore(*arguments: object) -> None:
    pass


@dataclass(frozen=True)
class Oversight:
    """How a run oversees its bots. By default there are no limits, and nothing is recorded."""

    move_time: float | None = None
    load_time: float | None = None
    #: Whether `load_time` is only the default, and not the user's choice.
    is_default_load_time: bool = False
    #: In megabytes.
    memory: int | None = None
    #: Variables to add to a process's environment.
    environment: Mapping[str, str] | None = None
    #: Takes a bot's name and lines that it has printed. `None` leaves them on standard error.
    output: Callable[[str, bytes], None] | None = None
    #: Called when a process has loaded.
    on_loaded: Callable[[], None] = _ignore
    #: Takes a bot's name and a fault that happened between its games.
    on_idle_fault: Callable[[str, BotFault], None] = _ignore
    sandbox: "Sandbox | None" = None

    def folder_for(self, own: str | None) -> str | None:
        """The working directory of a bot with this folder of its own. In the sandbox, only that."""
        return own if own or self.sandbox else os.getcwd()


@dataclass
class Launch:
    """How to start a bot's processes."""

    name: str
    command: Sequence[str]
    folder: str | None
    oversight: Oversight = Oversight()
    #: Called before each start. It raises if the bot's files have changed.
    check_files: Callable[[], None] = _ignore


class BotProcess:
    """It is loading until its first line. After a `BotFault` it has been killed."""

    def __init__(self, launch: Launch) -> None:
        launch.check_files()
        oversight = launch.oversight
        self._launch, self._owner = launch, os.getpid()
        self._tick, self._unread = tick_for(oversight.move_time), b""
        self._tick_milliseconds = round(1000 * self._tick)
        self.is_loaded, self.is_ended = False, False
        self._relay: Relay | None = None
        options: dict[str, Any] = {"cwd": launch.folder}
        command = launch.command
        if oversight.sandbox:
            command = oversight.sandbox.command(command, launch.folder)
            options = {"env": oversight.sandbox.environment(oversight.environment or {})}
        elif oversight.environment:
            options["env"] = {**os.environ, **oversight.environment}
        if oversight.output:
            self._relay = Relay(Lines(partial(oversight.output, launch.name)).write)
            options["stderr"] = self._relay.write_end
        # The bot's end stays open here while it loads, so that what it has not read is kept.
        childs_end, to_child = os.pipe()
        try:
            self._child = Child(command, stdin=childs_end, **options)
        except OSError as error:
            os.close(childs_end)
            os.close(to_child)
            # Some messages of Windows have a gap for the file's name.
            cause = str(error.strerror).replace("%1", "it")
            raise self._cannot_load(f"cannot run {launch.command[0]}: {cause}") from None
        finally:
            if self._relay:
                self._relay.start()
        self._pipes = Pipes(to_child, self._child.output.fileno(), childs_end)
        #: The process that runs the bot. In the sandbox, it is known once the bot has loaded.
        self.bot_pid = self.pid
        self._memory = oversight.memory and MemoryWatch(self._child, oversight.memory)
        self._load_clock = self._new_clock(oversight.load_time)

    @property
    def pid(self) -> int:
        return self._child.process.pid

    @property
    def exit_status(self) -> int | None:
        return self._child.process.returncode

    @property
    def is_usable(self) -> bool:
        """False in a forked copy too, which must leave the process to its parent."""
        return not self.is_ended and self._owner == os.getpid()

    def ask(self, message: bytes) -> bytes:
        """Sends a message, and returns the next line that is not blank."""
        if self._unread or not self.is_loaded:
            self.send(message)
            return self._read_line(b"")
        sent, data = self._pipes.exchange(message, self._tick_milliseconds)
        if data and data[-1] != _NEWLINE:
            # Many programs write the newline by itself. That is too common to start a clock for.
            data += self._pipes.read(self._tick) or b""
        if data and data.find(_NEWLINE) == len(data) - 1 and not data.isspace():
            return data
        if sent < len(message):
            self.send(message[sent:])
        return self._read_line(data or b"")

    def send(self, message: bytes) -> None:
        """If the process has died, the next `ask` says so."""
        if (sent := self._pipes.write(message)) < len(message):
            clock = self._clock()
            while sent < len(message) and self._child.process.poll() is None:
                self._check_limits(clock)
                sent += self._pipes.write(message[sent:], self._tick)

    def check_memory(self, *, thoroughly: bool = False) -> None:
        if self._memory and self._memory.is_exceeded(thoroughly=thoroughly):
            limit = self._launch.oversight.memory
            raise self._fault("memory", f"it held more than {limit:,} MB of memory")

    def check_idle(self) -> None:
        """Between games: reports and ends a process that has crashed or grown too large."""
        try:
            if self._child.process.poll() is None:
                self.check_memory()
            elif self._child.process.returncode:
                raise self._crash()
            else:
                self.close(0)
        except BotFault as fault:
            self._launch.oversight.on_idle_fault(self._launch.name, fault)

    def close(self, patience: float = PATIENCE) -> int | None:
        """The end of its input asks it to exit. Returns its status, unless it had to be killed."""
        if not self.is_usable:
            return None
        self.is_ended = True
        self._pipes.close_input()
        if not self.is_loaded:
            self._pipes.stop_counting()
        status = self._child.end(patience)
        if self._relay:
            self._relay.finish()
        return None if status == KILLED else status

    def _read_line(self, data: bytes) -> bytes:
        clock, data = self._clock(), self._unread + data
        while True:
            line, newline, rest = (data := data.lstrip()).partition(b"\n")
            if len(line) - line.endswith(b"\r") > _MAX_LINE:
                raise self._fault("illegal", "it wrote a line beyond the limit of 1 MiB")
            if newline and self._is_answer(line):
                break
            if newline:
                data = rest
                continue
            self._check_limits(clock)
            # After it exits, its own children may still hold its output open.
            has_exited = self._child.process.poll() is not None
            more = self._pipes.read(self._pipes.lag if has_exited else self._tick)
            if more == b"" or (more is None and has_exited):
                if line:
                    break
                raise self._crash()
            data += more or b""
        self._unread = rest
        if not self.is_loaded:
            self._pipes.stop_counting()
            self.is_loaded = True
            self._on_loaded()
        return line

    def _is_answer(self, line: bytes) -> bool:
        """Whether `ask` returns the line, or goes on waiting."""
        return True

    def _on_loaded(self) -> None:
        self.check_memory(thoroughly=True)
        if self._launch.oversight.sandbox:
            self.bot_pid = first_inside_sandbox(self.pid)
        self._launch.oversight.on_loaded()

    def _clock(self) -> Clock | None:
        oversight = self._launch.oversight
        return self._new_clock(oversight.move_time) if self.is_loaded else self._load_clock

    def _new_clock(self, limit: float | None) -> Clock | None:
        return None if limit is None else Clock(limit, self._tick, self.bot_pid, self._relay)

    def _check_limits(self, clock: Clock | None) -> None:
        self.check_memory()
        if clock and clock.is_up():
            raise self._timeout()

    def _timeout(self) -> BotFault | CannotLoad:
        oversight = self._launch.oversight
        if self.is_loaded:
            return self._fault("timeout", f"no answer within {oversight.move_time:g} s")
        return self._fault("timeout", f"it took over {oversight.load_time:g} seconds to load")

    def _crash(self) -> BotFault | CannotLoad:
        self.close()
        return self._fault("crash", f"its process {self._describe_exit()}")

    def _describe_exit(self) -> str:
        status = self._child.process.wait()
        # Like a shell, bubblewrap reports a signal as 128 plus its number.
        is_signal = self._launch.oversight.sandbox and 128 < status <= 128 + signal.NSIG
        return describe_exit(128 - status if is_signal else status)

    def _fault(self, kind: FaultKind, message: str) -> BotFault:
        self.close(0)
        return BotFault(kind, message)

    def _cannot_load(self, cause: str) -> CannotLoad:
        name = self._launch.name
        return CannotLoad({name: cannot_load(name, cause)})
