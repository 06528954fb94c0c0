"""The result of a tournament, and how it is computed from a tally."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any, cast

from zipai._core import Tally
from zipai.arena.job import Job
from zipai.arena.json_types import in_json_types
from zipai.rows import Standing
from zipai.stats.means import Means, is_adjusted
from zipai.stats.ratings import Ratings, rating_against
from zipai.text import figures
from zipai.types import ResultDict, TimingDict


@dataclass(frozen=True)
class Result:
    """A tournament's results. `standings` is best first."""

    __module__ = "zipai"

    game: str
    rules: Mapping[str, Any]
    seed: int
    games: int
    boards: int
    #: The number of moves played, including forced ones.
    moves: int
    #: The wall-clock time of play. `==` ignores it.
    seconds: float = field(compare=False)
    seat_win_rates: tuple[float, ...]
    standings: tuple[Standing, ...]
    #: The bots that are not clearly behind the bot ranked above them.
    _level: frozenset[str] = field(default=frozenset(), repr=False, compare=False)
    # Older pickles lack the fields below. `==` ignores them, so those equal the same result today.
    _: KW_ONLY
    #: A 95% interval for each of `seat_win_rates`. Where it is not known, it is from 0 to 1.
    seat_win_rates_ci: tuple[tuple[float, float], ...] = field(default=(), compare=False)
    #: The share of games that nobody won. A forfeit is not a draw.
    draw_rate: float = field(default=0.0, compare=False)
    #: How long each plugin bot took, by its name, or `None` if timings were not asked for.
    timings: Mapping[str, TimingDict] | None = field(default=None, compare=False)
    #: The name of the champion that each bot played alone against, if there was one.
    against: str | None = None
    #: How many games the champion forfeited.
    against_faults: int | None = None
    #: What orders the standings: `"wins"` or `"score"`.
    _by: str = field(default="wins", repr=False, compare=False)

    def __post_init__(self) -> None:
        if not self.seat_win_rates_ci:
            object.__setattr__(self, "seat_win_rates_ci", ((0.0, 1.0),) * len(self.seat_win_rates))

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def to_dict(self) -> ResultDict:
        """The result in plain JSON types, as `zipai tournament --json` prints it."""
        whole = in_json_types(self)
        whole["standings"] = whole.pop("standings")  # The long part comes last.
        return cast(ResultDict, whole)

    def _repr_html_(self) -> str:
        """The standings as a table, for a notebook."""
        from zipai.notebook import table_html  # Keeps `html` out of every command's start-up.

        title = figures.caption(self.game, self.rules, self.games, self.boards, self.seed)
        headers, cells = self._table()
        rows = [
            (standing.bot, *own, figures.LEVEL_MARK * (standing.bot in self._level))
            for standing, own in zip(self.standings, cells, strict=True)
        ]
        notes = [*self._notes(), *self._warnings()]
        html = table_html(title, ("Bot", *headers, ""), rows, notes)
        if self.timings:
            timings = figures.timing_rows(self.timings)
            html += table_html("Timings", ("Bot", *figures.TIMING_HEADERS), timings, ())
        return html

    @property
    def _is_adjusted(self) -> bool:
        return self.standings[0].adjusted_win_rate is not None

    def _table(self, plus_minus: str = "±") -> tuple[tuple[str, ...], list[tuple[str, ...]]]:
        """The headers and each bot's cells, in a terminal and in a notebook."""
        rows, by = self.standings, self._by
        if self._is_adjusted:
            return figures.ADJUSTED_HEADERS[by], [figures.adjusted_row(row, by) for row in rows]
        return figures.HEADERS[by], figures.rows(rows, by, self.against, plus_minus)

    def _notes(self) -> list[str]:
        """The lines that explain the table, in a terminal and in a notebook."""
        lines = [
            figures.LEVEL_NOTE * bool(self._level),
            figures.ADJUSTED_NOTE * self._is_adjusted,
            figures.against_note(self.against, rated=self._by == "wins" and not self._is_adjusted),
            figures.seat_rates(self.seat_win_rates),
            figures.draws(self.draw_rate, len(self.seat_win_rates)),
            figures.objective_note(self.game, self._by),
        ]
        return [line for line in lines if line]

    def _warnings(self) -> list[str]:
        """The lines about forfeits, and about bots with no games."""
        faults = {row.bot: row.faults for row in self.standings}
        lines = figures.forfeits(faults | {self.against or "": self.against_faults or 0})
        if any(row.games == 0 for row in self.standings):
            lines.append("Some bots have not played yet: raise --games.")
        return lines


def summarise(
    job: Job, tally: Tally, seconds: float, by: str, timings: Mapping[str, TimingDict] | None = None
) -> Result:
    """Ranks the bots by wins or score, adjusted if the tally is. Bots with no games come last."""
    means, ratings = Means(tally), Ratings(tally) if job.champion is None else None
    adjusted = Means(tally, adjusted=True) if is_adjusted(tally) else None
    games, faults, ranking = tally.boards * tally.games_per_board, tally.faults, adjusted or means

    def standing(bot: int) -> Standing:
        played = tally.meetings(bot, bot)[0][0] * tally.games_per_bot
        (wins, score), players = means.of(bot), job.game.players
        rating = ratings.estimate(bot) if ratings else rating_against(wins, played, players)
        cells = job.names[bot], played, *wins, *score, *rating, faults[bot]
        if not adjusted:
            return Standing(*cells)
        wins, score = adjusted.of(bot)
        return Standing(*cells, *wins, *score)

    def sort_key(bot: int) -> tuple[bool, float, float]:
        (wins, _), (score, _) = ranking.of(bot)
        first, second = (wins, score) if by == "wins" else (score, wins)
        return standings[bot].games > 0, first, second

    standings = [standing(bot) for bot in range(len(job.listed))]
    order = sorted(range(len(standings)), key=sort_key, reverse=True)
    by_rating = ratings if by == "wins" and not adjusted else None
    is_ahead = by_rating.is_ahead if by_rating else partial(ranking.is_ahead, by)

    def is_level(above: int, below: int) -> bool:
        return standings[below].games > 0 and not is_ahead(above, below)

    seats = [means.seat_win_rate(sums) for sums in tally.seat_payoffs]
    return Result(
        game=job.game.name,
        rules=job.game.rules,
        seed=job.seed,
        games=games,
        boards=tally.boards,
        moves=tally.moves,
        seconds=seconds,
        seat_win_rates=tuple(mean for mean, _ in seats),
        standings=tuple(standings[bot] for bot in order),
        _level=frozenset(job.names[b] for a, b in pairwise(order) if is_level(a, b)),
        seat_win_rates_ci=tuple(interval for _, interval in seats),
        draw_rate=tally.draws / (games or 1),
        timings=None if timings is None else dict(timings),
        against=job.champion,
        against_faults=None if job.champion is None else faults[-1],
        _by=by,
    )
