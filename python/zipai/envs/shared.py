"""What the environments do alike."""

from collections.abc import Sequence
from typing import TypeAlias

from zipai._core import Game, describe
from zipai._errors import BotError, RulesError
from zipai.bots.entry import read_entry
from zipai.bots.factory import BotFactory, BotLike, load

RENDER_MODES = ["ansi", "human"]
NOT_RESET = "no game is in progress: call reset() first"

Opponents: TypeAlias = BotLike | Sequence[BotLike]


def enter_opponents(game: Game, opponents: Opponents) -> list[BotFactory]:
    """A bot for each of the other seats, from the learner's left."""
    others = game.players - 1
    if not isinstance(opponents, list | tuple):
        return [load(read_entry(opponents))] * others
    if len(opponents) not in (1, others):
        raise BotError(
            f"give one opponent for all the other seats, or one for each of the {others}, "
            f"not {len(opponents)}"
        )
    return [load(read_entry(bot)) for bot in opponents] * (others // len(opponents))


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise RulesError(f"render_mode must be 'ansi', 'human' or None, not {describe(mode)}")
    return mode


def render(table: object, mode: str | None) -> str | None:
    if mode != "human":
        return str(table)
    print(table, end="\n\n")
    return None
