"""Shows the first fault of each bot and kind, and ends a run that should not go on."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

from zipai._errors import BotError, in_play
from zipai._shell import command_line
from zipai._values import rule_texts
from zipai.arena.faults import Fault, Notice
from zipai.arena.job import Job, Shard
from zipai.arena.settings import DEFAULT_LOAD_TIME, DEFAULT_MOVE_TIME
from zipai.text.escaping import printable_lines

# A bot "always faults" after this much, if it has not yet played a game through. One board is not
# enough, because its games all have the same cards.
_HOPELESS_GAMES, _HOPELESS_BOARDS = 10, 3


def warn(text: str) -> None:
    with suppress(OSError):
        print(f"zipai: {printable_lines(text)}", file=sys.stderr, flush=True)


def _ended_by(fault: Fault, message: str) -> BotError:
    error = BotError(printable_lines(message))
    vars(error)["_fault"] = fault
    in_play(error)
    return error


def ending_fault(error: BotError) -> Fault | None:
    """The fault that made a run end with this error, if one did."""
    fault: Fault | None = vars(error).get("_fault")
    return fault


@dataclass
class _Probation:
    """A bot's forfeits before the first game that it played through."""

    games: int = 0
    boards: int = 0
    passed_at: int | None = None


class FaultLog:
    def __init__(self, job: Job, specs: list[str | None]) -> None:
        self._job, self._specs = job, specs
        self._shown: set[tuple[str, str]] = set()
        self._probations = {name: _Probation() for name in job.names}
        self.found_hopeless = False
        #: Whether to show nothing. It still ends a run that should not go on.
        self.is_quiet = False

    def add(self, shard: Shard, end: int) -> None:
        """Takes shards in board order. Boards from `end` on are not in the run."""
        per_board = self._job.boards.games_per_board
        self._note_games_played_through(shard)
        events: list[Fault | Notice] = [*shard.faults, *shard.notices]
        events.sort(key=lambda event: event.game)
        for board, on_board in groupby(events, lambda event: event.game // per_board):
            if board >= end:
                break
            faults = []
            for event in on_board:
                if isinstance(event, Notice):
                    self.add_notice(event)
                else:
                    self._add_fault(event)
                    faults.append(event)
            self._check_hopeless(faults, (board + 1) * per_board)

    def add_notice(self, notice: Notice) -> None:
        fault = notice.fault
        if fault and self._job.settings.strict:
            raise _ended_by(fault, self._account(notice.text, fault))
        self._show_once(notice.topic, lambda: self._account(notice.text, fault))

    def _add_fault(self, fault: Fault) -> None:
        if self._job.settings.strict:
            raise _ended_by(fault, self._account(str(fault), fault))
        self._show_once((fault.bot, fault.kind), lambda: self._account(str(fault), fault))

    def _note_games_played_through(self, shard: Shard) -> None:
        waiting = {name for name, own in self._probations.items() if own.passed_at is None}
        games = shard.played_through
        if games is None:
            games = self._first_unforfeited_games(shard, waiting)
        for name in waiting & games.keys():
            self._probations[name].passed_at = games[name]

    def _first_unforfeited_games(self, shard: Shard, names: set[str]) -> dict[str, int]:
        """A file does not say who was asked to move, so this assumes that every seat was."""
        job, forfeited = self._job, {fault.game for fault in shard.faults}
        per_board = job.boards.games_per_board
        found: dict[str, int] = {}
        for game in range(shard.first * per_board, shard.end * per_board):
            if names <= found.keys():
                break
            for bot in () if game in forfeited else job.boards.seating(game):
                found.setdefault(job.names[bot], game)
        return found

    def _check_hopeless(self, faults: list[Fault], games_so_far: int) -> None:
        """Takes the faults of one whole board."""
        for name, last in {fault.bot: fault for fault in faults}.items():
            own = self._probations[name]
            if own.passed_at is not None and own.passed_at < games_so_far:
                continue
            own.games += sum(fault.bot == name for fault in faults)
            own.boards += 1
            if own.games >= _HOPELESS_GAMES and own.boards >= _HOPELESS_BOARDS:
                self.found_hopeless = True
                raise _ended_by(
                    last,
                    f"bot {name!r} always faults: it forfeited {own.games} games on {own.boards} "
                    f"boards and played none through, so the run has ended; the last fault: "
                    f"{last.message}",
                )

    def _show_once(self, topic: tuple[str, str], text: Callable[[], str]) -> None:
        if topic not in self._shown and not self.is_quiet:
            self._shown.add(topic)
            warn(f"{text()}\n")

    def _account(self, headline: str, fault: Fault | None) -> str:
        if fault is None:
            return headline
        again = f"\nTo reproduce it:\n{self._reproduction(fault)}"
        return "\n".join(filter(None, (headline, fault.details, again)))

    def _reproduction(self, fault: Fault) -> str:
        job, settings, games = self._job, self._job.settings, fault.game + 1
        # Memory can be limited only in a bot's own process, and it builds up over many games.
        is_apart = fault.kind == "memory" or settings.sandbox
        if None in self._specs:
            arguments = [f"games={games}", f"seed={job.seed}"]
            arguments += ["against=champion"] * (job.champion is not None)
            arguments += [f'deals="{settings.deals}"'] * (settings.deals == "fresh" or is_apart)
            arguments += ["sandbox=True"] * settings.sandbox
            arguments += [f"memory={settings.memory}", "workers=1"] if is_apart else ["workers=0"]
            return f"zipai.tournament(game, bots, {', '.join(arguments)}, strict=True)"
        if fault.kind == "memory":
            return command(job, self._specs, "--workers", "1", "--games", str(games), "--strict")
        if not is_apart:
            job = replace(job, settings=replace(settings, memory=None))
        return command(job, self._specs, "--workers", "0", "--only", str(fault.game))


def command(job: Job, specs: list[str | None], *options: str) -> str:
    """The command that plays the job's games."""
    bots = [spec or name for spec, name in zip(specs, job.names, strict=True)]
    flags, settings = ["--seed", str(job.seed)], job.settings
    if job.champion is not None:
        flags += ["--against", bots.pop()]
    for rule in rule_texts(job.game):
        flags += ["--rule", rule]
    if settings.move_time != DEFAULT_MOVE_TIME:
        flags += ["--move-time", f"{settings.move_time:g}"]
    if settings.load_time != DEFAULT_LOAD_TIME:
        flags += ["--load-time", f"{settings.load_time:g}"]
    if settings.memory is not None:
        flags += ["--memory", str(settings.memory)]
    if settings.sandbox:
        flags.append("--sandbox")
    if (settings.deals == "fresh") != settings.sandbox:
        flags += ["--deals", settings.deals or "duplicate"]
    flags += options
    words = [*flags, "--", *bots] if any(bot[0] == "-" for bot in bots) else [*bots, *flags]
    hash_seed = None if job.hash_seed == "0" else {"PYTHONHASHSEED": job.hash_seed}
    return command_line(["zipai", "tournament", job.game.name, *words], hash_seed)
