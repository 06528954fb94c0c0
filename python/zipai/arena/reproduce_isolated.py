"""One game of a tournament with isolated bots, as the sandbox and `--memory` need."""

from collections.abc import Iterable
from dataclasses import replace

from zipai import _core
from zipai._core import Game, ShardReader, State
from zipai._errors import BotError, in_play
from zipai.arena.runner import Runner
from zipai.arena.settings import MAX_GAMES, Settings


def play_one_isolated(
    game: Game, bots: Iterable[str], number: int, settings: Settings
) -> tuple[State, list[str]]:
    """The game's last state and its bots by seat. The other games of its board are played too."""
    number = _core.check_number("the game's number", number, 0, MAX_GAMES + 99)
    with Runner(game, bots, replace(settings, strict=False)) as runner:
        board = number // runner.job.boards.games_per_board
        shard, job = runner.play_board(board), runner.job
    for fault in shard.faults:
        if fault.game == number:
            message = f"game {number} has a fault: {fault.message}\n{fault.details or ''}"
            raise in_play(BotError(message.rstrip()))
    state = ShardReader(job.boards, board, shard.outcomes, shard.moves).state(number)
    return state, [job.name_at(number, seat) for seat in range(game.players)]
