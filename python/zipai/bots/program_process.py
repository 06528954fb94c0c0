"""The process of an `exec:` program. It counts as loading until its first answer."""

import time
from contextlib import suppress
from dataclasses import dataclass

from zipai.bots.clock import Clock
from zipai.bots.errors import BotFault, CannotLoad
from zipai.bots.process import PATIENCE, BotProcess, Launch
from zipai.bots.usage import processor_seconds

# A program that has read its first view, and then does nothing for this long, is not loading.
_IDLE_SECONDS = 10.0
_IDLE_PROCESSOR_SECONDS = 0.2
_FLUSH_HINT = "(is the program's output flushed?)"


@dataclass
class ProgramLaunch(Launch):
    """Also what the program's processes have shown so far."""

    has_read: bool = False
    #: How long it takes to load, once that is known.
    load_seconds: float | None = None


class ProgramProcess(BotProcess):
    _launch: ProgramLaunch

    def __init__(self, launch: ProgramLaunch) -> None:
        super().__init__(launch)
        self._written, self._is_asked = 0, False
        # The clock when it had read its first view, and the clock and its processor time when it
        # was last seen to work.
        self._asked_at: float | None = None
        self._busy_at = 0.0, 0.0

    def send_start(self, line: bytes) -> None:
        """The first line is read alone, which shows whether the program loads after reading it."""
        is_first = not self._written and not self.is_loaded
        self.send(line)
        while is_first and self._load_clock and self._is_input_unread():
            self._check_limits(self._load_clock)
            if self._child.process.poll() is not None or self._unread:
                return
            if (early := self._pipes.read(0.002)) == b"":
                return
            self._unread = early or b""

    def send(self, message: bytes) -> None:
        if not self.is_loaded:
            self._written += len(message)
            self._is_asked = message.startswith(b'{"view"')
        super().send(message)

    def _is_input_unread(self) -> bool:
        return self._pipes.unread_bytes() > 0

    def _has_read_any(self) -> bool:
        """For a program that has ended."""
        deadline = time.monotonic() + self._pipes.lag
        while self._pipes.unread_bytes() >= self._written:
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.01)
        return True

    def _on_loaded(self) -> None:
        launch = self._launch
        launch.has_read = True
        if self._load_clock:
            launch.load_seconds = max(launch.load_seconds or 0, self._load_clock.spent)
        super()._on_loaded()

    def _check_limits(self, clock: Clock | None) -> None:
        super()._check_limits(clock)
        if clock and not self.is_loaded and self._is_asked and self._is_hung(clock):
            limit = self._launch.oversight.move_time
            raise self._fault("timeout", f"no answer within {limit:g} s {_FLUSH_HINT}")

    def _is_hung(self, clock: Clock) -> bool:
        """Whether a program that has not answered its first view is clearly no longer loading."""
        launch, now = self._launch, clock.spent
        if self._is_input_unread():
            return False
        if self._asked_at is None:
            self._asked_at, self._busy_at, launch.has_read = now, (now, 0.0), True
        move_time = launch.oversight.move_time or 0
        if launch.load_seconds is not None:
            return now - self._asked_at > move_time + 3 * launch.load_seconds + 1
        if not launch.oversight.is_default_load_time or now - self._asked_at < 1:
            return False
        if (used := processor_seconds(self._child)) is None:
            return False
        if used - self._busy_at[1] > _IDLE_PROCESSOR_SECONDS:
            self._busy_at = now, used
        if now - self._busy_at[0] <= max(move_time, _IDLE_SECONDS):
            return False
        launch.load_seconds = self._busy_at[0]
        return True

    def _timeout(self) -> BotFault | CannotLoad:
        fault = super()._timeout()
        if self._launch.load_seconds is None:
            return self._cannot_load(f"{fault} and answer {_FLUSH_HINT}")
        return BotFault("timeout", f"{fault} {_FLUSH_HINT}")

    def _crash(self) -> BotFault | CannotLoad:
        launch, process = self._launch, self._child.process
        with suppress(Exception):
            process.wait(PATIENCE)
        if not launch.has_read and process.returncode is not None:
            launch.has_read = self._has_read_any()
        self.close(0)
        cause = f"the program {self._describe_exit()}"
        if process.returncode and not launch.has_read:
            return self._cannot_load(f"{cause} at once")
        return BotFault("crash", cause)
