"""Asks a bot what it would do at each decision of games that another bot has played.

The games are replayed by a `Host`, so the bot has the limits, seeds and faults of a tournament.
That host is in this process. The bot is isolated, unless the user has asked for no workers.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from zipai._core import Action, CallMarker, ShardReader, State, View, only_answer
from zipai._errors import BotError, CardError, IllegalMove
from zipai._replay import unforced_moves
from zipai.arena.fault_log import FaultLog
from zipai.arena.faults import Fault, Notice
from zipai.arena.job import Job, Shard
from zipai.arena.output import Output
from zipai.arena.runner import Runner
from zipai.arena.workers.host import Host, Surroundings, is_timed
from zipai.arena.workers.played import Played
from zipai.bots.base import BuiltinBot
from zipai.bots.code.bundle import Bundle
from zipai.bots.entry import Entry
from zipai.bots.seated import Player, Seat, Seated, seats_of
from zipai.types import Phase, Verb

_Result = TypeVar("_Result")
_QUICK_SECONDS, _MOST_BOARDS = 0.2, 64


class Disagreement(NamedTuple):
    """A decision at which the shadow would have made another move."""

    game: int
    #: The whole game as it was played, and the decision's index in its history.
    state: State
    number: int
    view: View
    played: Action
    suggested: Action


@dataclass
class Answers:
    """What the shadow said on some boards."""

    #: Its faults and timings there.
    shard: Shard = field(default_factory=lambda: Shard(0, 0))
    #: How often it answered, by the phase and the verb of the move that was played.
    decisions: Counter[tuple[Phase | None, Verb]] = field(default_factory=Counter)
    disagreements: list[Disagreement] = field(default_factory=list)


def phase_of(view: View) -> Phase | None:
    return getattr(view, "phase", None)


@contextmanager
def asking(
    entry: Entry, played: Job, output: Output, pool: Executor, workers: int
) -> Iterator["Shadows"]:
    """Loads a bot to shadow the first entry of the job `played`."""
    # This runner plays nothing. It checks the bot, and reads its files.
    with Runner(played.game, [entry], replace(played.settings, seed=None, against=None)) as runner:
        names = (entry.name, *played.names[1:])
        job = replace(runner.job, seed=played.seed, names=names, settings=played.settings)
        log = _ShadowFaultLog(job, [])
        if runner.in_foreground:
            bundle = Bundle(runner.roster.entries[0], runner.roster.sources[0])
            shadows = Shadows(job, [_Shadow(job, bundle, output)], log, None)
        else:
            [bundle] = runner.roster.bundles()
            shadows = Shadows(
                job, [_Shadow(job, bundle, output) for _ in range(workers)], log, pool
            )
        try:
            shadows.load()
            yield shadows
        except BaseException as error:
            shadows.close(gently=isinstance(error, BotError))
            raise
        for notice in shadows.close(gently=True):
            log.add_notice(notice)


class _ShadowFaultLog(FaultLog):
    def _account(self, headline: str, fault: Fault | None) -> str:
        headline = headline.replace(" forfeited game ", " failed when asked about game ", 1)
        return super()._account(headline, fault)

    def _reproduction(self, fault: Fault) -> str:
        """No tournament would ask the bot about these positions."""
        return f"the same diff, with --seed {self._job.seed} --workers 0 --strict"


class Shadows:
    """The bot once for each worker. With no pool, it runs on the calling thread."""

    def __init__(
        self, job: Job, shadows: "list[_Shadow]", log: FaultLog, pool: Executor | None
    ) -> None:
        self._job, self._all, self._log, self._pool = job, shadows, log, pool
        self._under_way: Sequence[Future[Any]] = ()
        # For each worker. It starts small, so that a bot that always hangs is soon found out.
        self._boards_at_a_time = 1

    def load(self) -> None:
        self._run([partial(each.load, isolated=bool(self._pool)) for each in self._all])

    def ask(self, shard: Shard) -> Iterator[Answers]:
        """Asks about the shard's games, and yields the answers in board order."""
        per_board = self._job.boards.games_per_board
        reader = ShardReader(self._job.boards, shard.first, shard.outcomes, shard.moves)
        left = range(shard.first, shard.end)
        while left:
            size, calls = min(self._boards_at_a_time, -(-len(left) // len(self._all))), []
            for shadow in self._all:
                boards, left = left[:size], left[size:]
                numbers = range(boards.start * per_board, boards.stop * per_board)
                if boards:
                    calls.append(partial(shadow.ask, boards, {n: reader.state(n) for n in numbers}))
            for answers in self._run(calls):
                self._log.add(answers.shard, shard.end)
                if answers.shard.seconds < _QUICK_SECONDS:
                    self._boards_at_a_time = min(2 * self._boards_at_a_time, _MOST_BOARDS)
                else:
                    self._boards_at_a_time = max(self._boards_at_a_time // 2, 1)
                yield answers

    def close(self, *, gently: bool) -> list[Notice]:
        for shadow in self._all:
            shadow.marker.stop()
        # Ending a bot's process wakes the thread that waits for its answer.
        while wait(self._under_way, timeout=0.05).not_done:
            for shadow in self._all:
                shadow.close(gently=False)
        return [notice for shadow in self._all for notice in shadow.close(gently=gently)]

    def _run(self, calls: Sequence[Callable[[], _Result]]) -> list[_Result]:
        if not self._pool:
            return [call() for call in calls]
        futures = self._under_way = [self._pool.submit(call) for call in calls]
        # On Windows, Ctrl-C does not end a wait.
        while wait(futures, timeout=0.1).not_done:
            pass
        return [future.result() for future in futures]


class _Shadow:
    def __init__(self, job: Job, bundle: Bundle, output: Output) -> None:
        self._job = job
        self._reports: list[Fault | Notice] = []
        self.marker = CallMarker(None, job.game, is_timed(job))
        surroundings = Surroundings(
            self.marker, output.write, self._reports.append, is_worker=False
        )
        self._host = Host(job, [bundle], surroundings)
        self._script = _Script(self.marker)
        self._players: list[Player] = []

    def load(self, *, isolated: bool) -> None:
        game, host = self._job.game, self._host
        with host.printing.redirected():
            host.load(isolated=isolated)
        # The games are replayed one at a time, so every batch has one view.
        host.batched = False
        seats: Sequence[Seat] = seats_of(host.players)
        if isinstance(builtin := host.players[0], str):
            seats = [Seated(BuiltinBot(builtin), game, seat) for seat in range(game.players)]
        champions = [[_ScriptedSeat(self._script)] * game.players] * (len(self._job.names) - 1)
        self._players = [[_AskingSeat(self._script, seat) for seat in seats], *champions]

    def ask(self, boards: range, games: Mapping[int, State]) -> Answers:
        per_board = self._job.boards.games_per_board
        played = Played(boards.start * per_board)
        answers = self._script.answers = Answers()
        self._script.games = games
        while played.end < boards.stop * per_board and not played.stopped_by:
            if self.marker.is_stopped():
                break
            with self._host.printing.redirected():
                played.extend(self._host.play(played.end, boards.stop, self._players))
        played.add_reports(self._reports)
        self._reports.clear()
        answers.shard = played.to_shard(self._job, batched=False, isolated=False)
        return answers

    def close(self, *, gently: bool) -> list[Notice]:
        self._host.close(gently=gently)
        return [report for report in self._reports if isinstance(report, Notice)]


class _Script:
    """The unforced moves of the game that is being replayed. All its seats share it."""

    def __init__(self, marker: CallMarker) -> None:
        self._marker = marker
        self.games: Mapping[int, State] = {}
        self.answers = Answers()
        self.game = 0
        self.moves: Iterator[tuple[int, Action]] = iter(())

    def rewind(self) -> None:
        self.game, _ = self._marker.call() or (self.game, 0)
        self.moves = ((number, move) for number, _, move in unforced_moves(self.games[self.game]))


class _ScriptedSeat:
    """Repeats the moves that were played. After a forfeit there are none, and any will do."""

    choose_batch = choose_among = None

    def __init__(self, script: _Script) -> None:
        self._script = script

    def start(self, seed: int) -> None:
        self._script.rewind()

    def choose(self, view: View) -> object:
        return next(self._script.moves, (0, view.legal[0]))[1]

    def finish(self, view: View) -> None:
        pass

    def forget_games(self) -> None:
        pass

    def dismiss(self, *, gently: bool) -> None:
        pass


class _AskingSeat(_ScriptedSeat):
    """Asks the bot before it repeats each move."""

    def __init__(self, script: _Script, bot: Seat) -> None:
        super().__init__(script)
        self._bot, self._seed = bot, 0

    def start(self, seed: int) -> None:
        super().start(seed)
        self._seed = seed
        if self._bot.start:
            self._bot.start(seed)

    def choose(self, view: View) -> object:
        script = self._script
        number, played = next(script.moves, (0, None))
        if played is None:
            return view.legal[0]
        if self._bot.choose_batch:
            answer: object = only_answer(view, self._bot.choose_batch(self._seed ^ number, [view]))
        else:
            answer = self._bot.choose(view)
        try:
            suggested = view._check(answer)
        except (IllegalMove, CardError):
            return answer  # The play loop refuses it, as it would in a tournament.
        script.answers.decisions[phase_of(view), played.verb] += 1
        if suggested != played:
            state = script.games[script.game]
            found = Disagreement(script.game, state, number, view, played, suggested)
            script.answers.disagreements.append(found)
        return played

    def finish(self, view: View) -> None:
        if self._bot.finish and self._script.games[self._script.game].over:
            self._bot.finish(view)
