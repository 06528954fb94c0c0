"""A quick check of one bot, from short tournaments that are sized to its speed."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from zipai._core import Game
from zipai._errors import BotError
from zipai.arena.result import Result, Standing
from zipai.arena.tournament import tournament

SEED = 1
OPPONENTS = ("random", "greedy", "expert")

# Seconds for each kind of run, shared among the games that are checked.
_ALONE, _MATCH, _SLOWEST_BOARD = 0.45, 1.0, 4.5
_MOST_GAMES = 10_000


@dataclass
class Check:
    """What one game showed. It stops at the first run with a fault, so the rest may be unset."""

    game: Game
    games: int = 0
    legal: bool = True
    repeatable: bool | None = None
    #: With the bot in every seat, on one worker; forced moves count too.
    moves_per_second: float | None = None
    #: The bot's standing against each of `OPPONENTS`; empty if it is too slow to play them.
    against: dict[str, Standing] = field(default_factory=dict)

    @property
    def passed(self) -> bool:
        return self.legal and bool(self.repeatable)


class _Faulted(Exception):
    """A run had a fault, which has been shown on standard error."""


def check(bot: str, games: Sequence[Game]) -> Iterator[Check]:
    """Checks the bot on each game in turn. Raises `BotError` if it cannot be loaded."""
    for game in games:
        found = Check(game)
        try:
            _examine(found, bot, share=1 / len(games))
        except _Faulted:
            found.legal = False
        yield found


def _examine(found: Check, bot: str, share: float) -> None:
    alone = _play(found, [bot], 1)
    if (games := _games_in(_ALONE * share, alone)) > 1:
        alone = _play(found, [bot], games)
    found.moves_per_second = alone.moves / alone.seconds
    # Using two workers also detects a bot that remembers its earlier games.
    found.repeatable = alone == _play(found, [bot], games, workers=min(games, 2))

    # A board of two bots has every mixed seating, and the bot fills half of those seats.
    board = 2**found.game.players - 2
    if board / 2 * alone.seconds / alone.games > _SLOWEST_BOARD * share:
        return
    name, games = alone.standings[0].bot, _games_in(2 * _MATCH * share, alone)
    for opponent in OPPONENTS:
        match = _play(found, [bot, opponent], max(1, games // board) * board)
        found.against[opponent] = next(row for row in match.standings if row.bot == name)


def _games_in(seconds: float, sample: Result) -> int:
    return max(1, min(_MOST_GAMES, int(seconds * sample.games / sample.seconds)))


def _play(found: Check, bots: list[str], games: int, workers: int = 1) -> Result:
    try:
        result = tournament(found.game, bots, games=games, seed=SEED, workers=workers)
    except BotError as error:
        if not error._in_play:
            raise
        print(f"zipai: {error}", file=sys.stderr)
        raise _Faulted from error
    if any(row.faults for row in result.standings):
        raise _Faulted
    found.games += result.games
    return result
