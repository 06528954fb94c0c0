"""Plays one batch as a run of its own, on the calling thread."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import ceil

from zipai._core import Game, ShardReader, Tally
from zipai._errors import BotError
from zipai.arena.fault_log import ending_fault
from zipai.arena.job import Job, Shard
from zipai.arena.output import Collected, Output
from zipai.arena.runner import Runner
from zipai.arena.settings import Settings
from zipai.arena.timings import Timing
from zipai.bots.entry import Entry, read_entry
from zipai.bots.errors import CannotLoad
from zipai.bots.sandbox import Sandbox
from zipai.leagues.store import KEPT_BYTES
from zipai.leagues.totals import Totals, board_shape
from zipai.leagues.versions import ANCHOR, KeptGame, most_kept

# Enough for a run to find that a bot always faults.
_TRIAL_GAMES, _TRIAL_BOARDS = 20, 4


@dataclass
class News:
    """What has happened in a batch since its last news. Entries are given by versions' ids."""

    #: For the whole batch so far.
    totals: Totals | None = None
    games: list[KeptGame] = field(default_factory=list)
    logs: list[tuple[int, bytes]] = field(default_factory=list)
    #: The reason for each entry that could not load, and for each that always faults.
    unloadable: dict[int, str] = field(default_factory=dict)
    hopeless: dict[int, str] = field(default_factory=dict)


class Cancelled(Exception):
    pass


class BatchRun:
    def __init__(
        self,
        game: Game,
        entries: Mapping[int, Entry],
        settings: Settings,
        log_files: Output | None,
        sandbox: Sandbox | None,
    ) -> None:
        self._game, self._entries, self._settings = game, entries, settings
        self._log_files, self._sandbox = log_files, sandbox
        self._ids = {entry.name: id for id, entry in entries.items()}
        self._log, self._news = Collected(KEPT_BYTES), News()
        self._kept = Counter[tuple[int, str]]()
        self._runner: Runner | None = None
        self.is_cancelled = False

    def play(self, boards: int, tell: Callable[[News], None]) -> None:
        """Tells of games as they end, but not while an entry has forfeited all that it played."""
        forfeiting, proven = Counter[str](), set[str]()
        try:
            with self._start([*self._entries.values()], self._settings) as runner:
                tally = Tally(runner.job.boards)
                for shard in runner.shards(boards, self._check_cancelled):
                    tally.add(shard.boards, shard.outcomes, shard.adjusted)
                    timings = (runner.timings.get(name, Timing()) for name in self._ids)
                    self._news.totals = Totals.of(self._entries, tally, timings)
                    self._keep_details(runner.job, shard)
                    forfeiting.update(fault.bot for fault in shard.faults)
                    proven.update(shard.played_through or ())
                    if proven.issuperset(forfeiting):
                        tell(self._take_news())
        except CannotLoad as error:
            self._news.unloadable = {self._ids[name]: why for name, why in error.problems.items()}
        except BotError as error:
            self._find_culprits(error, forfeiting)
        else:
            for name in sorted(forfeiting.keys() - proven):
                self._try_alone(name)
        tell(self._take_news())

    def cancel(self) -> None:
        """Makes `play` raise soon. Any thread may call it, and should until `play` has ended."""
        self.is_cancelled = True
        if self._runner:
            self._runner.abort()

    def write(self, name: str, data: bytes) -> None:
        """Takes what an entry has printed."""
        self._log.write(name, data)
        if self._log_files:
            self._log_files.write(name, data)

    def _start(self, entries: list[Entry], settings: Settings) -> Runner:
        self._runner = Runner(
            self._game, entries, settings, keep_moves=True, output=self, sandbox=self._sandbox
        )
        # It would print each fault with a command that holds the seed.
        self._runner.fault_log.is_quiet = True
        return self._runner

    def _check_cancelled(self) -> None:
        if self.is_cancelled:
            raise Cancelled

    def _find_culprits(self, error: BotError, forfeiting: Counter[str]) -> None:
        """A rival's faults can keep an entry from finishing any game, so blame may need proof."""
        fault = ending_fault(error)
        if fault and len(forfeiting) == 1:
            self._news.hopeless[self._ids[fault.bot]] = f"it always faults: {fault.message}"
            return
        plugins = [entry.name for entry in self._entries.values() if not entry.builtin]
        for name in sorted(forfeiting) if fault else plugins:
            self._try_alone(name)
        if not fault and not self._news.hopeless:
            raise error

    def _try_alone(self, name: str) -> None:
        """Plays a few games against a built-in. They do not count."""
        id = self._ids[name]
        boards = max(_TRIAL_BOARDS, ceil(_TRIAL_GAMES / board_shape(self._game, 2).games))
        settings = replace(
            self._settings, seed=int(self._settings.seed or 0) ^ 1, adjust_luck=False
        )
        try:
            with self._start([self._entries[id], read_entry(ANCHOR)], settings) as runner:
                for shard in runner.shards(boards, self._check_cancelled):
                    if shard.played_through:
                        raise _Passed
        except _Passed:
            pass
        except BotError as error:
            fault = ending_fault(error)
            self._news.hopeless[id] = f"it always faults: {fault.message}" if fault else str(error)

    def _take_news(self) -> News:
        self._check_cancelled()
        news, self._news = self._news, News()
        news.logs += [(self._ids[name], log) for name, log in self._log.take() if name in self._ids]
        return news

    def _keep_details(self, job: Job, shard: Shard) -> None:
        for notice in shard.notices:
            details = notice.fault and notice.fault.details
            self.write(notice.topic[0], f"[zipai] {notice.text}\n{details or ''}\n".encode())
        reader = ShardReader(job.boards, shard.first, shard.outcomes, shard.moves)
        for number, seat, kind, message, details in _notable_games(job, shard, reader):
            bots = [job.names[bot] for bot in job.boards.seating(number)]
            id = self._ids[bots[seat]]
            self._kept[id, kind] += 1
            if self._kept[id, kind] <= most_kept(kind) and not self._entries[id].builtin:
                game = job.boards.locate(number)[1], bots, reader.state(number).to_json()
                self._news.games.append(KeptGame(id, kind, seat, *game, message, details))


class _Passed(Exception):
    """Ends a trial early."""


def _notable_games(
    job: Job, shard: Shard, reader: ShardReader
) -> Iterator[tuple[int, int, str, str | None, str | None]]:
    """The faults, and the wins and losses of a shard's first board."""
    for fault in shard.faults:
        yield fault.game, fault.seat, fault.kind, fault.message, fault.details
    per_board, forfeited = job.boards.games_per_board, {fault.game for fault in shard.faults}
    for number in range(shard.first * per_board, (shard.first + 1) * per_board):
        for seat, payoff in enumerate(reader.ending(number)[1]):
            if payoff in (0, 1) and number not in forfeited:
                yield number, seat, "win" if payoff else "loss", None, None
