"""Who sits where, when one person plays against bots."""

from collections.abc import Sequence
from itertools import cycle

from zipai import Game, RulesError

DEFAULT_BOT = "expert"


def seats_around(game: Game, seat: int, bots: Sequence[str]) -> list[str | None]:
    """`None` for the person's seat, and a bot for each other. They repeat if there are too few."""
    if not 0 <= seat < game.players:
        raise RulesError(f"your seat must be from 0 to {game.players - 1}, not {seat}")
    if len(bots) >= game.players:
        raise RulesError(
            f"too many opponents: this game of {game.name} has room for {game.players - 1}, "
            f"not {len(bots)}"
        )
    next_bots = cycle(bots or [DEFAULT_BOT])
    return [None if at == seat else next(next_bots) for at in range(game.players)]
