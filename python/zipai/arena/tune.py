"""Searches for the best values of a bot's numeric arguments."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Any, cast

from zipai import _core
from zipai._core import Game
from zipai._errors import ZipaiError, in_play
from zipai._values import as_game
from zipai.arena.fault_log import warn
from zipai.arena.json_types import in_json_types
from zipai.arena.progress import progress_bar
from zipai.arena.settings import DEFAULT_LOAD_TIME, DEFAULT_MOVE_TIME, MAX_GAMES, Settings
from zipai.arena.timings import timings_dict
from zipai.arena.tools.ranges import (
    Range,
    check_takes_arguments,
    entry_with,
    read_ranges,
    spec_with,
    values_at,
)
from zipai.arena.tools.seeds import derived_seed
from zipai.arena.tools.trials import Trials, Unplayable
from zipai.bots.entry import Entry, read_entries
from zipai.bots.factory import BotLike
from zipai.stats.intervals import Estimate
from zipai.stats.optimiser import Optimiser, plan
from zipai.types import Deals, Order, TimingDict, TuningDict

DEFAULT_GAMES, LEAST_GAMES = 100_000, 100
# The share of the games that is kept for measuring the gain.
_MEASURING = 0.2


@dataclass(frozen=True)
class Tuning:
    """What `tune` returns."""

    __module__ = "zipai"

    #: The value found for each tuned argument.
    best: Mapping[str, float]
    #: The bot with those values, as a spec.
    spec: str
    #: Its win rate minus that of the bot as given. Under `by="score"`, the same for mean scores.
    gain: float
    #: A 95% interval, from boards that the search did not see. If it holds 0, no gain is shown.
    gain_ci: tuple[float, float]
    bot: str
    against: str
    #: All the games that were played, and how many of them the bot forfeited.
    games: int
    faults: int
    game: str
    rules: Mapping[str, Any]
    seed: int
    by: Order
    #: If they were asked for: how long each plugin entry took to decide. `==` ignores them.
    timings: Mapping[str, TimingDict] | None = field(default=None, compare=False)

    def to_dict(self) -> TuningDict:
        """The result in plain JSON types, as `zipai tune --json` prints it."""
        return cast(TuningDict, in_json_types(self))


def tune(
    game: Game | str,
    bot: BotLike,
    ranges: Mapping[str, tuple[float, float]],
    *,
    against: BotLike = "expert",
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    workers: int | None = None,
    by: Order | None = None,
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
    adjust_luck: bool = False,
) -> Tuning:
    """Searches a bot's numeric arguments, and measures the gain. Needs the extra `tune`.

    The other arguments, and the errors, are those of `tournament`.

    >>> import zipai
    >>> found = zipai.tune("zhen-pai", "ismcts:iterations=1", {"iterations": (1, 4)}, games=100)
    >>> found.best["iterations"] in (1, 2, 3, 4), found.games <= 100
    (True, True)

    Args:
        bot: A spec, a class, or a function that takes the arguments after its view.
        ranges: The lowest and highest value of up to 16 arguments. If both are integers, so is
            the argument.
        against: The champion at whose table each candidate plays alone.
        games: The most to play in all, from 100 up. A fifth of them measure the gain.
        by: What is maximised: `"wins"` or `"score"`. By default, the game's objective.
        adjust_luck: Whether the search and the gain use results with much of the luck removed.
    """
    game = as_game(game)
    by = game.objective if by is None else by
    settings = Settings.read(locals())
    games = _core.check_number("games", games, LEAST_GAMES, MAX_GAMES)
    searched = read_ranges(ranges)
    given, champion = read_entries([bot], champion="expert" if against is None else against)
    check_takes_arguments(given, searched)
    search = _Search(game, given, champion, searched, games, settings)
    shown = progress and not settings.is_in_process
    try:
        with progress_bar(f"Tuning {given.name}", games, shown=shown) as report:
            search.run(report)
            gain, gain_ci = search.measure(report)
    except KeyboardInterrupt:
        if search.best:
            warn(search.so_far())
        raise
    except ZipaiError as error:
        if search.best:
            error.args = (f"{error}\n{search.so_far()}",)
            in_play(error)
        raise
    trials = search.trials
    return Tuning(
        best=search.best,
        spec=spec_with(given, search.best),
        gain=gain,
        gain_ci=gain_ci,
        bot=given.name,
        against=champion.name,
        games=trials.games,
        faults=trials.faults,
        game=game.name,
        rules=game.rules,
        seed=search.seed,
        by=by,
        timings=timings_dict(trials.timings) if timings else None,
    )


class _Search:
    def __init__(
        self,
        game: Game,
        given: Entry,
        champion: Entry,
        ranges: Sequence[Range],
        games: int,
        settings: Settings,
    ) -> None:
        self._given, self._ranges, self._seats = given, ranges, game.players
        self._by = settings.by
        self._measuring_boards = int(games * _MEASURING) // (2 * self._seats)
        self._search_games = games - 2 * self._seats * self._measuring_boards
        self.seed = _core.pick_seed(settings.seed)
        candidates, self._generations = plan(self._search_games // self._seats)
        self._optimiser = Optimiser(len(ranges), candidates, derived_seed(self.seed, "optimiser"))
        self._taken = {given.name, champion.name}
        self.trials = Trials(game, given, champion, settings)
        #: Empty until the first generation has played.
        self.best: dict[str, float] = {}

    def run(self, report: Callable[[int], None]) -> None:
        for generation in range(self._generations):
            points = self._optimiser.ask()
            candidates = [self._candidate(values_at(self._ranges, point)) for point in points]
            values = self._rate(candidates, generation, report)
            if not values:
                break
            self._optimiser.tell([values.get(entry.name, -math.inf) for entry in candidates])
            self.best = values_at(self._ranges, self._optimiser.best())

    def measure(self, report: Callable[[int], None]) -> Estimate:
        pair, seed = [self._candidate(self.best), self._given], derived_seed(self.seed, "gain")
        try:
            return self.trials.play(pair, self._measuring_boards, seed, report).lead(self._by, 0, 1)
        except Unplayable as unplayable:
            raise unplayable.cause from None

    def so_far(self) -> str:
        spec = spec_with(self._given, self.best)
        return f"the best so far, with its gain not measured, is {spec}"

    def _candidate(self, values: Mapping[str, float]) -> Entry:
        entry = entry_with(self._given, values)
        return replace(entry, name=f"{entry.name}#tuned") if entry.name in self._taken else entry

    def _rate(
        self, candidates: list[Entry], generation: int, report: Callable[[int], None]
    ) -> dict[str, float]:
        """By name, for those that can play. It is empty if the games are used up."""
        left = {entry.name: entry for entry in candidates}
        # The bot as given joins the first run, so that it cannot fail only at the very end.
        checked = [] if generation else [self._given]
        seed = derived_seed(self.seed, generation) if generation else self.seed
        while True:
            versions = [*checked, *left.values()]
            games = self._search_games - self.trials.games
            if (most := games // (self._seats * len(versions))) < 1 and self.best:
                return {}
            boards = max(1, most // (self._generations - generation))
            try:
                means = self.trials.play(versions, boards, seed, report)
                return {entry.name: means.total(self._by, n) for n, entry in enumerate(versions)}
            except Unplayable as unplayable:
                left = {name: own for name, own in left.items() if name not in unplayable.names}
                if not left or self._given.name in unplayable.names:
                    raise unplayable.cause from None
                text = f"some candidates cannot play, and count as the worst: {unplayable.cause}\n"
                self.trials.warn_once("unplayable", text)
