"""Where two bots choose differently, and which of those choices cost most."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any, cast

from zipai import _core
from zipai._core import Action, Game, State
from zipai._errors import RecordError
from zipai._files import safe_write
from zipai._values import as_game
from zipai.arena.job import Job, Shard
from zipai.arena.json_types import in_json_types
from zipai.arena.output import output_for
from zipai.arena.progress import progress_line
from zipai.arena.runner import Runner
from zipai.arena.settings import (
    DEFAULT_LOAD_TIME,
    DEFAULT_MOVE_TIME,
    MAX_GAMES,
    Settings,
    check_path,
)
from zipai.arena.timings import Timing, add_timings
from zipai.arena.tools.gains import MOST_SEARCHED, WORST, measure_gains
from zipai.arena.tools.shadow import Answers, Disagreement, asking, phase_of
from zipai.bots.entry import read_entries
from zipai.bots.factory import BotLike
from zipai.stats.intervals import estimate
from zipai.types import Deals, DiffDict, DifferenceDict, Order, Phase, TimingDict, Verb

DEFAULT_GAMES = 300
_GAIN_UNIT = 10**6
_Kind = tuple[Phase | None, Verb, Verb]


@dataclass(frozen=True)
class Difference:
    """One decision at which the two bots differ."""

    __module__ = "zipai"

    #: The game up to the decision. `state.view()` is what both bots saw.
    state: State
    a: Action
    b: Action
    #: How much better search finds B's move: a win rate, or points under `by="score"`.
    gain: float


@dataclass(frozen=True)
class DifferenceKind:
    """All the differences in one phase in which A's move has one verb, and B's move has one."""

    __module__ = "zipai"

    #: `None` in a game that has no phases.
    phase: Phase | None
    a: Verb
    b: Verb
    #: How often A chose its verb in this phase, whatever B said.
    decisions: int
    differences: int
    #: The mean gain of these differences, with its 95% interval.
    gain: float
    gain_ci: tuple[float, float]


@dataclass(frozen=True)
class Diff:
    """What `diff` returns."""

    __module__ = "zipai"

    #: How many of A's unforced moves B has answered, and at how many of them it differed.
    decisions: int
    differences: int
    #: Up to ten of the differences with the highest gains, highest first.
    worst: tuple[Difference, ...]
    #: The kind whose gains add up to most is first.
    kinds: tuple[DifferenceKind, ...]
    a: str
    b: str
    #: In how many games A faulted, and in how many B did.
    faults: tuple[int, int]
    games: int
    game: str
    rules: Mapping[str, Any]
    seed: int
    by: Order
    #: The name of the champion that A played alone against, if there was one.
    against: str | None = None
    #: If they were asked for: how long each plugin entry took to decide. `==` ignores them.
    timings: Mapping[str, TimingDict] | None = field(default=None, compare=False)

    def to_dict(self) -> DiffDict:
        """The result in plain JSON types, as `zipai diff --json` prints it."""
        worst = [
            DifferenceDict(
                record=json.loads(one.state.to_json()), a=str(one.a), b=str(one.b), gain=one.gain
            )
            for one in self.worst
        ]
        kinds = [asdict(kind) | {"gain_ci": list(kind.gain_ci)} for kind in self.kinds]
        rest = in_json_types(replace(self, worst=(), kinds=()))
        return cast(DiffDict, rest | {"worst": worst, "kinds": kinds})


def diff(
    game: Game | str,
    a: BotLike,
    b: BotLike,
    *,
    games: int = DEFAULT_GAMES,
    save: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    workers: int | None = None,
    by: Order | None = None,
    move_time: float = DEFAULT_MOVE_TIME,
    strict: bool = False,
    progress: bool = False,
    isolate: bool = False,
    memory: int | None = None,
    load_time: float = DEFAULT_LOAD_TIME,
    logs: str | os.PathLike[str] | None = None,
    timings: bool = False,
    deals: Deals | None = None,
    sandbox: bool = False,
    against: BotLike | None = None,
) -> Diff:
    """Plays A, asks B at each of A's decisions, and searches the positions where they differ.

    The other arguments, and the errors, are those of `tournament`.

    >>> import zipai
    >>> zipai.diff("zhen-pai", "greedy", "greedy", games=5, seed=1).differences
    0

    Args:
        a: The bot whose moves are played. It takes every seat, unless there is a champion.
        b: The bot that is only asked. After a fault, it is asked no more in that game.
        save: A folder for the records of the worst differences: `diff-01.json` and so on. They
            replace all those of an earlier call.
        by: What a gain is measured in: `"wins"` or `"score"`. By default, the game's objective.
        against: A champion. A then plays alone at its table, once in each seat.
    """
    game = as_game(game)
    by = game.objective if by is None else by
    settings = Settings.read(locals())
    games = _core.check_number("games", games, 1, MAX_GAMES)
    folder = None if save is None else check_path("save", save)
    a_entry, b_entry, *champion = read_entries([a, b], champion=against, keep_problems=True)
    settings = replace(settings, against=champion[0] if champion else None)
    plugins = [entry.name for entry in (a_entry, b_entry, *champion) if not entry.builtin]
    workers = settings.worker_count
    if folder:
        _make_folder(folder)
    with ExitStack() as stack:
        output = output_for(settings, plugins)
        runner = Runner(game, [a_entry], settings, keep_moves=True, output=output)
        job, counts = stack.enter_context(runner).job, _Counts(runner.job)
        pool = ThreadPoolExecutor(workers)
        stack.callback(pool.shutdown, cancel_futures=True)
        shown = progress and not settings.is_in_process
        redraw = stack.enter_context(progress_line(counts.status, shown=shown))
        with runner, asking(b_entry, job, output, pool, workers) as shadow:
            for shard in runner.shards(-(-games // job.boards.games_per_board), redraw):
                counts.add_played(shard)
                for answers in shadow.ask(shard):
                    counts.add_answers(answers)
                    redraw()

        def report(share: float) -> None:
            counts.searched = share
            redraw()

        gains = measure_gains(list(counts.samples.values()), by, job.seed, pool, report)
    add_timings(runner.timings, counts.timings)
    found = Diff(
        decisions=counts.decisions.total(),
        differences=counts.differences.total(),
        worst=tuple(
            Difference(one.state.at(one.number), one.played, one.suggested, gain)
            for one, gain in gains.worst
        ),
        kinds=counts.kinds(gains.samples),
        a=a_entry.name,
        b=b_entry.name,
        faults=(counts.a_faults, counts.b_faults),
        games=counts.games,
        game=game.name,
        rules=game.rules,
        seed=job.seed,
        by=by,
        against=job.champion,
        timings=runner.shown_timings(),
    )
    if folder:
        _save(found.worst, folder)
    return found


def record_name(rank: int) -> str:
    return f"diff-{rank:02}.json"


def _save(worst: Sequence[Difference], folder: str) -> None:
    paths = [os.path.join(folder, record_name(rank)) for rank in range(1, WORST + 1)]
    for path, one in zip(paths, worst, strict=False):
        with safe_write(path) as file:
            file.write(f"{one.state.to_json()}\n")
    # An earlier call may have found more differences.
    for path in paths[len(worst) :]:
        with suppress(OSError):
            os.remove(path)


def _make_folder(folder: str) -> None:
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise RecordError(f"cannot save records in {folder}: {error.strerror}") from None


class _Counts:
    """All that is kept of the games. Its size does not grow with their number."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self.games = self.a_faults = self.b_faults = 0
        self.decisions = Counter[tuple[Phase | None, Verb]]()
        self.differences = Counter[_Kind]()
        #: The first differences of each kind.
        self.samples: defaultdict[_Kind, list[Disagreement]] = defaultdict(list)
        self.timings: dict[str, Timing] = {}
        #: Once the games are over, the share of the search that is done.
        self.searched: float | None = None

    def add_played(self, shard: Shard) -> None:
        self.a_faults += sum(fault.bot == self._job.names[0] for fault in shard.faults)

    def add_answers(self, answers: Answers) -> None:
        self.games += answers.shard.boards * self._job.boards.games_per_board
        self.b_faults += len(answers.shard.faults)
        add_timings(self.timings, answers.shard.timings)
        self.decisions += answers.decisions
        for one in answers.disagreements:
            kind = phase_of(one.view), one.played.verb, one.suggested.verb
            self.differences[kind] += 1
            if len(self.samples[kind]) < MOST_SEARCHED:
                self.samples[kind].append(one)

    def status(self) -> str:
        found = f"{self.games:,} games, {self.differences.total():,} differences"
        return found if self.searched is None else f"{found}; searching them: {self.searched:.0%}"

    def kinds(self, gains: Sequence[Sequence[float]]) -> tuple[DifferenceKind, ...]:
        """`gains` are in the order of `samples`."""
        low, high = _core.Tally(self._job.boards).score_range
        widest = 1 if self._job.settings.by == "wins" else high - low
        kinds = []
        for kind, sample in zip(self.samples, gains, strict=True):
            fixed = [round(gain * _GAIN_UNIT) for gain in sample]
            sums = len(fixed), sum(fixed), sum(gain**2 for gain in fixed)
            mean = estimate(*sums, unit=_GAIN_UNIT, bounds=(-widest, widest))
            counts = self.decisions[kind[:2]], self.differences[kind]
            kinds.append(DifferenceKind(*kind, *counts, *mean))
        return tuple(sorted(kinds, key=lambda kind: -kind.gain * kind.differences))
