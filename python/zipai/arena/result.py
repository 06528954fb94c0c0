"""What a tournament found."""

import reprlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from zipai._core import Tally, suggest
from zipai._errors import RulesError
from zipai.arena.job import Job
from zipai.stats.intervals import estimate


@dataclass(frozen=True)
class Standing:
    """One bot's results. Intervals are 95%, with the board as the independent unit."""

    bot: str
    #: The games that it sat in.
    games: int
    #: Its mean payoff per seat occupied, so equal bots have 1 / players.
    win_rate: float
    win_rate_ci: tuple[float, float]
    mean_score: float
    mean_score_ci: tuple[float, float]
    #: The games that it forfeited.
    faults: int


@dataclass(frozen=True)
class Result:
    """A tournament's results. `standings` is best first."""

    game: str
    rules: Mapping[str, Any]
    seed: int
    games: int
    boards: int
    #: Every move, forced ones too.
    moves: int
    #: The wall time of play. Results that differ only in this are equal.
    seconds: float = field(compare=False)
    seat_win_rates: tuple[float, ...]
    standings: tuple[Standing, ...]

    def to_dict(self) -> dict[str, Any]:
        """The result in plain JSON types, as `zipai tournament --json` prints it."""
        return {**asdict(self, dict_factory=_plain), "rules": dict(self.rules)}


def _plain(items: list[tuple[str, object]]) -> dict[str, object]:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in items}


ORDERS: dict[str, Callable[[Standing], tuple[float, float]]] = {
    "wins": lambda standing: (standing.win_rate, standing.mean_score),
    "score": lambda standing: (standing.mean_score, standing.win_rate),
}


def check_order(by: object) -> str:
    if not isinstance(by, str) or by not in ORDERS:
        raise RulesError(f"cannot rank by {reprlib.repr(by)}; {suggest(str(by), [*ORDERS])}")
    return by


def summarise(job: Job, tally: Tally, seconds: float, by: str) -> Result:
    games, seats = tally.boards * tally.games_per_board, tally.seats_per_board
    standings = []
    for name, (boards, payoffs, scores, faults) in zip(job.names, tally.bots, strict=True):
        unit = seats * tally.payoff_unit
        wins = estimate(boards, *payoffs, unit=unit, bounds=(0, 1), tosses=seats)
        score = estimate(boards, *scores, unit=seats, bounds=tally.score_range)
        standings.append(Standing(name, boards * tally.games_per_board, *wins, *score, faults))
    standings.sort(key=lambda standing: (standing.games > 0, ORDERS[by](standing)), reverse=True)
    seat_win_rates = tuple(total / (games * tally.payoff_unit or 1) for total in tally.seat_payoffs)
    return Result(
        game=job.game.name,
        rules=job.game.rules,
        seed=job.seed,
        games=games,
        boards=tally.boards,
        moves=tally.moves,
        seconds=seconds,
        seat_win_rates=seat_win_rates,
        standings=tuple(standings),
    )
