"""A quick check of one bot, from short tournaments that are sized to its speed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from zipai._core import Game
from zipai._errors import BotError
from zipai.arena.fault_log import ending_fault, warn
from zipai.arena.faults import Fault
from zipai.arena.json_types import in_json_types
from zipai.arena.result import Result
from zipai.arena.runner import GUESSABLE_SEEDS
from zipai.arena.tournament import tournament
from zipai.rows import Standing
from zipai.types import Order, TimingDict

SEED = 1
OPPONENTS = ("random", "greedy", "expert")

# Seconds for each kind of run, shared among the games that are checked.
_ALONE, _MATCH, _SLOWEST_BOARD = 0.45, 1.0, 4.5
_MOST_GAMES = 10_000


@dataclass
class Check:
    """What one game showed. It stops at the first run with a fault, so the rest may be unset."""

    game: Game
    by: Order = "wins"
    seed: int = SEED
    games: int = 0
    legal: bool = True
    fault: Fault | None = None
    #: If they were asked for: those of its longest run alone.
    timings: Mapping[str, TimingDict] | None = None
    repeatable: bool | None = None
    #: With the bot in every seat, on one worker; forced moves count too.
    moves_per_second: float | None = None
    #: The bot's standing against each of `OPPONENTS`; empty if it is too slow to play them.
    against: dict[str, Standing] = field(default_factory=dict)
    #: Each opponent's standing in the same games.
    opponents: dict[str, Standing] = field(default_factory=dict)

    @property
    def passed(self) -> bool:
        return self.legal and bool(self.repeatable)

    def to_dict(self) -> dict[str, Any]:
        against = {name: in_json_types(row) for name, row in self.against.items()}
        return {
            "game": self.game.name,
            "rules": dict(self.game.rules),
            "passed": self.passed,
            "games": self.games,
            "legal": self.legal,
            "fault": self.fault and {"kind": self.fault.kind, "message": self.fault.message},
            "repeatable": self.repeatable,
            "moves_per_second": self.moves_per_second,
            "against": against,
            **({} if self.timings is None else {"timings": self.timings}),
        }


def check(bot: str, games: Sequence[Game], settings: Mapping[str, Any]) -> Iterator[Check]:
    """Checks the bot on each game in turn. `settings` are keyword arguments for `tournament`.

    A fault ends that game's check, and a time-out ends them all, since each would take as long.
    Raises `BotError` if the bot cannot be loaded.
    """
    # The sandbox warns of a small seed.
    seed = SEED + GUESSABLE_SEEDS * bool(settings.get("sandbox"))
    for game in games:
        found = Check(game, settings.get("by", "wins"), seed)

        def play(bots: list[str], games: int, workers: int, found: Check = found) -> Result:
            given = {**settings, "seed": found.seed, "workers": workers, "strict": True}
            result = tournament(found.game, bots, games=games, **given)
            found.games += result.games
            return result

        try:
            _examine(found, bot, play, share=1 / len(games))
        except BotError as error:
            if not error._in_play:
                raise
            warn(str(error))
            found.legal, found.fault = False, ending_fault(error)
        yield found
        if found.fault and found.fault.kind == "timeout":
            return


def _examine(
    found: Check, bot: str, play: Callable[[list[str], int, int], Result], share: float
) -> None:
    alone = play([bot], 1, 1)
    if (games := _games_in(_ALONE * share, alone)) > 1:
        alone = play([bot], games, 1)
    found.moves_per_second, found.timings = alone.moves / alone.seconds, alone.timings
    # Using two workers also detects a bot that remembers its earlier games.
    found.repeatable = alone == play([bot], games, min(games, 2))

    # A board of two bots has every mixed seating, and the bot fills half of those seats.
    board = 2**found.game.players - 2
    if board / 2 * alone.seconds / alone.games > _SLOWEST_BOARD * share:
        return
    name, games = alone.standings[0].bot, _games_in(2 * _MATCH * share, alone)
    for opponent in OPPONENTS:
        match = play([bot, opponent], max(1, games // board) * board, 1)
        own, other = sorted(match.standings, key=lambda row: row.bot != name)
        found.against[opponent], found.opponents[opponent] = own, other


def _games_in(seconds: float, sample: Result) -> int:
    return max(1, min(_MOST_GAMES, int(seconds * sample.games / sample.seconds)))
