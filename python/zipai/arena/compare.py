"""Plays a new bot against an old one until it is clear which is better."""

import os
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Any, cast

from zipai import _core
from zipai._core import Game
from zipai._errors import RulesError
from zipai.arena.job import Job, Shard
from zipai.arena.json_types import in_json_types
from zipai.arena.progress import progress_line
from zipai.arena.runner import Interrupted, Runner
from zipai.arena.settings import (
    DEFAULT_LOAD_TIME,
    DEFAULT_MOVE_TIME,
    MAX_GAMES,
    Settings,
    is_number,
)
from zipai.bots.factory import BotLike
from zipai.text import figures, verdicts
from zipai.types import ComparisonDict, Deals, Order, TimingDict, Verdict

_MOST_POINTS = 10**9


@dataclass(frozen=True)
class Comparison:
    """How the new bot compares with the old."""

    __module__ = "zipai"

    #: `better`, `worse`, `equal` (within the margin either way), or `undecided` at `max_games`.
    verdict: Verdict
    #: The new bot's win rate minus the old one's. Under `by="score"`, the same for mean scores.
    difference: float
    #: An interval that misses the true difference at most `alpha` of the time, whenever play stops.
    difference_ci: tuple[float, float]
    games: int
    boards: int
    new: str
    old: str
    #: How many games the new bot forfeited, and how many the old one did.
    faults: tuple[int, int]
    game: str
    rules: Mapping[str, Any]
    seed: int
    by: Order
    margin: float
    alpha: float
    #: The share of the games that nobody won.
    draw_rate: float = 0.0
    #: If they were asked for: how long each plugin entry took to decide. `==` ignores them.
    timings: Mapping[str, TimingDict] | None = field(default=None, compare=False)
    #: The name of the champion that each of the two played alone against, if there was one.
    against: str | None = None
    #: How many games the champion forfeited.
    against_faults: int | None = None
    #: `True` if the difference, its interval and the verdict are adjusted for luck.
    adjust_luck: bool | None = None

    def to_dict(self) -> ComparisonDict:
        """The comparison in plain JSON types, as `zipai compare --json` prints it."""
        return cast(ComparisonDict, in_json_types(self))

    def _repr_html_(self) -> str:
        """The verdict as a table, for a notebook."""
        from zipai.notebook import table_html

        title = figures.caption(self.game, self.rules, self.games, self.boards, self.seed)
        names, labels = (self.new, self.old), verdicts.labels(self.by, self.alpha)
        difference = figures.difference_text(self.difference, self.difference_ci, self.by)
        notes = [verdicts.verdict_text(self.verdict, *names, self.by, self.margin)]
        notes += [*self._notes(), *self._warnings()]
        row = (*names, self.verdict, *difference)
        return table_html(title, ("New", "Old", "Verdict", *labels), [row], notes)

    def _notes(self) -> list[str]:
        """The lines that explain the verdict, in a terminal and in a notebook."""
        lines = [
            "The difference is adjusted for luck." * bool(self.adjust_luck),
            figures.against_note(self.against),
            figures.draws(self.draw_rate, Game(self.game, **self.rules).players),
            figures.objective_note(self.game, self.by),
        ]
        return [line for line in lines if line]

    def _warnings(self) -> list[str]:
        faults = dict(zip((self.new, self.old), self.faults, strict=True))
        return figures.forfeits(faults | {self.against or "": self.against_faults or 0})


def compare(
    game: Game | str,
    new: BotLike,
    old: BotLike,
    *,
    margin: float = 0.01,
    alpha: float = 0.05,
    max_games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    by: Order = "wins",
    out: str | os.PathLike[str] | None = None,
    moves: bool = True,
    move_time: float = DEFAULT_MOVE_TIME,
    strict: bool = False,
    progress: bool = False,
    executor: Executor | None = None,
    isolate: bool = False,
    memory: int | None = None,
    load_time: float = DEFAULT_LOAD_TIME,
    logs: str | os.PathLike[str] | None = None,
    timings: bool = False,
    deals: Deals | None = None,
    sandbox: bool = False,
    against: BotLike | None = None,
    adjust_luck: bool = False,
) -> Comparison:
    """Plays duplicate boards, and stops after the first that brings a verdict.

    The other arguments, and the errors, are those of `tournament`.

    >>> import zipai
    >>> zipai.compare("zhen-pai", "greedy", "random", seed=1).verdict
    'better'

    Args:
        new: The bot that the verdict is about.
        old: The bot to compare it with.
        margin: A difference within this, either way, is `equal`. It is a win rate, or points.
        alpha: The highest allowed chance of a wrong verdict.
        max_games: When to give up, rounded up to whole boards. By default, at the limit of 10⁹.
        by: What is compared: `"wins"` or `"score"`.
        progress: Whether to show the interval as it narrows, if standard error is a terminal.
        against: A champion. The two bots then do not meet: each plays alone at its table.
        adjust_luck: Whether to judge by estimates with much of the luck removed.
    """
    settings = Settings.read(locals())
    margin = _check_between("margin", margin, 1 if by == "wins" else _MOST_POINTS)
    alpha = _check_between("alpha", alpha, 1)
    if max_games is not None:
        max_games = _core.check_number("max_games", max_games, 1, MAX_GAMES)
    runner = Runner(game, [new, old], settings)
    judge = _Judge(runner.job, by, margin, alpha)
    total = -(-(max_games or MAX_GAMES) // runner.job.boards.games_per_board)
    shown = progress and not runner.in_foreground
    try:
        with runner, progress_line(judge.status, shown=shown) as redraw:
            for shard in runner.shards(total, redraw):
                if boards := judge.add(shard):
                    runner.end_at(boards)
    except KeyboardInterrupt:
        if not (so_far := judge.comparison(runner.shown_timings())).games:
            raise
        raise Interrupted(so_far) from None
    return judge.comparison(runner.shown_timings())


class _Judge:
    def __init__(self, job: Job, by: Order, margin: float, alpha: float) -> None:
        self._job, self._by, self._margin, self._alpha = job, by, margin, alpha
        self._test = _core.SequentialTest(job.boards, by == "score", margin, alpha)
        self._faults = dict.fromkeys(job.names, 0)

    @property
    def _games(self) -> int:
        return self._test.boards * self._job.boards.games_per_board

    def add(self, shard: Shard) -> int | None:
        """Adds the next boards. Once there is a verdict, returns how many boards it needed."""
        self._test.add(shard.boards, shard.outcomes, shard.adjusted)
        games = self._games
        for fault in shard.faults:
            self._faults[fault.bot] += fault.game < games
        return self._test.boards if self._test.verdict else None

    def status(self) -> str:
        mean, interval = figures.difference_text(
            self._test.difference, self._test.interval, self._by
        )
        return f"{self._games:,} games: {mean}, in {interval}"

    def comparison(self, timings: dict[str, TimingDict] | None) -> Comparison:
        job, test = self._job, self._test
        new, old = job.listed
        return Comparison(
            verdict=test.verdict or "undecided",
            difference=test.difference,
            difference_ci=test.interval,
            games=self._games,
            boards=test.boards,
            new=new,
            old=old,
            faults=(self._faults[new], self._faults[old]),
            game=job.game.name,
            rules=job.game.rules,
            seed=job.seed,
            by=self._by,
            margin=self._margin,
            alpha=self._alpha,
            draw_rate=test.draws / (self._games or 1),
            timings=timings,
            adjust_luck=job.settings.adjust_luck or None,
            against=job.champion,
            against_faults=None if job.champion is None else self._faults[job.champion],
        )


def _check_between(name: str, value: float, limit: int) -> float:
    if not is_number(value) or not 0 < value < limit or not 0 < float(value) < limit:
        shown = _core.short_repr(value)
        raise RulesError(f"{name} must be a number strictly between 0 and {limit:,}, not {shown}")
    return float(value)
