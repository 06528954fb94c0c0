"""Shows the first fault of each bot and kind, and ends a run that should not go on."""

import sys
from collections.abc import Callable
from contextlib import suppress

from zipai._errors import BotError, ZipaiError, in_play
from zipai._shell import as_typed
from zipai._values import rule_texts
from zipai.arena.faults import Fault
from zipai.arena.job import OPENING_GAMES, Job
from zipai.arena.settings import DEFAULT_MOVE_TIME


class FaultLog:
    def __init__(self, job: Job, specs: list[str | None]) -> None:
        self._job, self._specs = job, specs
        self._shown: set[tuple[str, str]] = set()
        self._opening: list[Fault] = []
        self.found_hopeless = False

    def hear(self, fault: Fault) -> None:
        """Takes faults in the order of their games."""
        job = self._job
        if job.settings.strict:
            raise in_play(BotError(self._account(fault)))
        self._show_once(fault.bot, fault.kind, lambda: self._account(fault))
        if job.is_opening(fault):
            self._opening.append(fault)
            if job.ends_run(self._opening):
                self.found_hopeless = True
                raise self._hopeless(fault)

    def hear_retry(self, bot: str, cause: str) -> None:
        """No fault may come of it, and then only this tells why the run is slow."""
        note = f"bot {bot!r} failed in batched play, which is tried again view by view"
        self._show_once(bot, "retry", lambda: f"{note}: {cause}")

    def _show_once(self, bot: str, kind: str, text: Callable[[], str]) -> None:
        if (bot, kind) not in self._shown:
            self._shown.add((bot, kind))
            with suppress(OSError):
                print(f"zipai: {text()}\n", file=sys.stderr, flush=True)

    def _hopeless(self, last: Fault) -> ZipaiError:
        cause = f"faulted in each of its first {OPENING_GAMES} games, so the run has ended"
        return in_play(BotError(f"bot {last.bot!r} {cause}; the last fault: {last.message}"))

    def _account(self, fault: Fault) -> str:
        if None in self._specs:
            again = f"zipai.tournament(game, bots, games={fault.game + 1}, seed={self._job.seed}, "
            again += "workers=0, strict=True)"
        else:
            again = command(self._job, self._specs, "--workers", "0", "--only", str(fault.game))
        return "\n".join(filter(None, (str(fault), fault.details, f"\nTo reproduce it:\n{again}")))


def command(job: Job, specs: list[str | None], *options: str) -> str:
    """The command that plays the job's games."""
    bots = [spec or name for spec, name in zip(specs, job.names, strict=True)]
    flags = ["--seed", str(job.seed)]
    for rule in rule_texts(job.game):
        flags += ["--rule", rule]
    if job.settings.move_time != DEFAULT_MOVE_TIME:
        flags += ["--move-time", f"{job.settings.move_time:g}"]
    flags += options
    words = [*flags, "--", *bots] if any(bot[0] == "-" for bot in bots) else [*bots, *flags]
    return " ".join(map(as_typed, ["zipai", "tournament", job.game.name, *words]))
