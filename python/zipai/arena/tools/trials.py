"""Plays versions of one bot against a champion on the same boards, in one run after another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from zipai import _core
from zipai._core import Game
from zipai._errors import BotError, in_play
from zipai.arena.fault_log import FaultLog, ending_fault, warn
from zipai.arena.job import Job
from zipai.arena.output import Output, output_for
from zipai.arena.runner import Runner
from zipai.arena.settings import Settings
from zipai.arena.timings import Timing, add_timings
from zipai.bots.entry import Entry
from zipai.bots.errors import CannotLoad, SourceChanged
from zipai.stats.means import Means


class Unplayable(Exception):
    """Some versions cannot be loaded, or always fault."""

    def __init__(self, names: set[str], cause: BotError) -> None:
        self.names, self.cause = names, cause


class Trials:
    """Output, timings and faults count as the bot's own, whichever version they come from."""

    def __init__(self, game: Game, bot: Entry, champion: Entry, settings: Settings) -> None:
        self._game, self._bot, self._champion = game, bot, champion
        plugins = [entry.name for entry in (bot, champion) if not entry.builtin]
        self._output = _Merged(output_for(settings, plugins), self._owner)
        if champion.builtin and not settings.isolate:
            # The versions share a log, so it is no reason to give each a process.
            settings = replace(settings, logs=None)
        self._settings = replace(settings, against=champion)
        self._shown: set[tuple[str, str]] = set()
        self._files: object = None
        self.games = self.faults = 0
        self.timings = dict.fromkeys(plugins, Timing())

    def play(
        self, versions: Sequence[Entry], boards: int, seed: int, report: Callable[[int], None]
    ) -> Means:
        """The means are by the order of `versions`.

        Raises `Unplayable` if it should be tried again with fewer versions.
        """
        names, settings = {entry.name for entry in versions}, replace(self._settings, seed=seed)
        try:
            with Runner(self._game, versions, settings, output=self._output) as runner:
                return self._play(runner, boards, report)
        except CannotLoad as error:
            if not names.issuperset(error.problems):
                raise BotError(error.problems.get(self._champion.name, str(error))) from None
            first = BotError(next(iter(error.problems.values())))
            raise Unplayable(set(error.problems), first) from None

    def warn_once(self, topic: str, text: str) -> None:
        if ("", topic) not in self._shown:
            self._shown.add(("", topic))
            warn(text)

    def _play(self, runner: Runner, boards: int, report: Callable[[int], None]) -> Means:
        job, games_before = runner.job, self.games
        self._check_unchanged(runner)
        specs = [entry.text for entry in runner.roster.entries]
        log = runner.fault_log = _SharedFaultLog(job, specs, self._shown, self._owner)
        tally = _core.Tally(job.boards)
        try:
            for shard in runner.shards(boards, lambda: report(self.games)):
                tally.add(shard.boards, shard.outcomes, shard.adjusted)
                self.games = games_before + tally.boards * tally.games_per_board
        except BotError as error:
            fault = ending_fault(error)
            if not fault or not log.found_hopeless or fault.bot == job.champion:
                raise
            games = tally.boards * tally.games_per_bot
            alike = {job.names[n] for n, faults in enumerate(tally.faults[:-1]) if faults == games}
            raise Unplayable({fault.bot, *alike}, error) from None
        finally:
            self.faults += sum(tally.faults[:-1])
            for name, timing in runner.timings.items():
                add_timings(self.timings, {self._owner(name): timing})
        return Means(tally, adjusted=job.settings.adjust_luck)

    def _check_unchanged(self, runner: Runner) -> None:
        """Each run reads the files again."""
        sources = runner.roster.sources
        files = [own and own.files for own in (sources[0], sources[-1])]
        if self._files not in (None, files):
            raise in_play(SourceChanged("a bot's files have changed while it was being tuned"))
        self._files = files

    def _owner(self, name: str) -> str:
        return name if name == self._champion.name else self._bot.name


@dataclass(frozen=True)
class _Merged:
    output: Output
    owner: Callable[[str], str]

    def write(self, name: str, data: bytes) -> None:
        self.output.write(self.owner(name), data)


class _SharedFaultLog(FaultLog):
    """Shows a kind of fault once, and not once for each version in each run."""

    def __init__(
        self,
        job: Job,
        specs: list[str | None],
        shown: set[tuple[str, str]],
        owner: Callable[[str], str],
    ) -> None:
        super().__init__(job, specs)
        self._shown, self._owner = shown, owner

    def _show_once(self, topic: tuple[str, str], text: Callable[[], str]) -> None:
        super()._show_once((self._owner(topic[0]), topic[1]), text)
