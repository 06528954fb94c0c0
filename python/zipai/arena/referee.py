"""Shows the first fault of each bot and kind, and ends a run that should not go on."""

import sys
from contextlib import suppress

from zipai import _core
from zipai._errors import BotError, ZipaiError, in_play
from zipai._shell import as_typed
from zipai.arena.faults import Fault
from zipai.arena.job import OPENING_GAMES, Job
from zipai.arena.settings import DEFAULT_MOVE_TIME


class Referee:
    def __init__(self, job: Job, specs: list[str | None]) -> None:
        self._job, self._specs = job, specs
        self._shown: set[tuple[str, str]] = set()
        self._opening: list[Fault] = []
        self.found_hopeless = False

    def hear(self, fault: Fault) -> None:
        """Takes faults in the order of their games."""
        job = self._job
        if job.strict:
            raise in_play(BotError(self._account(fault)))
        if (fault.bot, fault.kind) not in self._shown:
            self._shown.add((fault.bot, fault.kind))
            with suppress(OSError):
                print(f"zipai: {self._account(fault)}\n", file=sys.stderr, flush=True)
        if job.is_opening(fault):
            self._opening.append(fault)
            if job.ends_run(self._opening):
                self.found_hopeless = True
                raise self._hopeless(fault)

    def hear_retry(self, bot: str, cause: str) -> None:
        """No fault may come of it, and then only this tells why the run is slow."""
        if (bot, "retry") not in self._shown:
            self._shown.add((bot, "retry"))
            note = f"bot {bot!r} failed in batched play, which is tried again view by view"
            with suppress(OSError):
                print(f"zipai: {note}: {cause}\n", file=sys.stderr, flush=True)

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
    for name, value in _core.changed_rules(job.game).items():
        flags += ["--rule", f"{name}={str(value).lower()}"]
    if job.move_time != DEFAULT_MOVE_TIME:
        flags += ["--move-time", f"{job.move_time:g}"]
    flags += options
    words = [*flags, "--", *bots] if any(bot[0] == "-" for bot in bots) else [*bots, *flags]
    return " ".join(map(as_typed, ["zipai", "tournament", job.game.name, *words]))
