"""One game of a tournament, played again to reproduce a fault."""

import faulthandler
import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from zipai import _core
from zipai._core import Game, ShardReader, State, View
from zipai._errors import BotError, in_play
from zipai._replay import unforced_moves
from zipai.arena.faults import classify, traceback_of
from zipai.arena.job import Job, Shard
from zipai.arena.play import seated_for_one_game
from zipai.arena.prints import collected_prints
from zipai.arena.runner import Runner
from zipai.arena.settings import MAX_GAMES, Settings
from zipai.arena.workers.host import oversight_for
from zipai.bots.base import defines
from zipai.bots.batching import BatchSeat
from zipai.bots.entry import read_entries
from zipai.bots.errors import CannotLoad
from zipai.bots.factory import load
from zipai.bots.seated import Player, Seated
from zipai.bots.tracebacks import own_traceback

_Shown = tuple[State, list[str], dict[int, str]]


def play_one(game: Game, bots: Sequence[str], number: int, settings: Settings) -> _Shown:
    """The game's last state, its bots by seat, and what they printed by move.

    It is played in this process, unless the settings isolate the bots. A fault or Ctrl-C shows
    where the bot was.
    """
    number = _core.check_number("the game's number", number, 0, MAX_GAMES + 99)
    play = _play_isolated if settings.isolate else _play_here
    return play(game, bots, number, settings)


def _play_isolated(game: Game, bots: Sequence[str], number: int, settings: Settings) -> _Shown:
    job, shard = _play_board(game, bots, number, settings)
    for fault in shard.faults:
        if fault.game == number:
            raise _failure(number, fault.message, fault.details or "")
    names = [job.name_at(number, seat) for seat in range(game.players)]
    return _state(job, shard, number), names, {}


def _play_here(game: Game, bots: Sequence[str], number: int, settings: Settings) -> _Shown:
    entries = read_entries(bots, champion=settings.against)
    names = tuple(entry.name for entry in entries)
    job = Job(game, _core.pick_seed(settings.seed), names, True, settings)
    boards, oversight = job.boards, oversight_for(job)
    seating = boards.seating(number)
    with collected_prints() as prints:
        faulthandler.enable(os.dup(prints.stderr.fileno()), all_threads=False)
        loaded = {bot: load(entries[bot], oversight) for bot in set(seating)}
        with (
            seated_for_one_game(game, [loaded[bot] for bot in seating]) as players,
            _explained(number),
        ):
            if any(defines(factory.bot, "choose_batch") for factory in loaded.values()):
                played = _play_board(game, bots, number, replace(settings, logs=None))
                _repeat_batched_moves(players, _state(*played, number))
            prints.watch(players)
            state = _core.play_game(game, players, *boards.locate(number))
    return state, [entries[bot].name for bot in seating], prints.by_move(state)


@contextmanager
def _explained(number: int) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt as interrupt:
        print(own_traceback(interrupt))
        raise
    except CannotLoad:
        raise
    except BaseException as error:
        raise _failure(number, classify(error)[1], traceback_of(error)) from error


def _failure(number: int, cause: str, details: str) -> BaseException:
    return in_play(BotError(f"game {number} has a fault: {cause}\n{details}".rstrip()))


def _play_board(
    game: Game, bots: Sequence[str], number: int, settings: Settings
) -> tuple[Job, Shard]:
    """Has a worker play the game's whole board, as the tournament did."""
    settings = replace(settings, strict=False, workers=1)
    with Runner(game, bots, settings, keep_moves=True) as runner:
        shard = runner.play_board(number // runner.job.boards.games_per_board)
        return runner.job, shard


def _state(job: Job, shard: Shard, number: int) -> State:
    return ShardReader(job.boards, shard.first, shard.outcomes, shard.moves).state(number)


def _repeat_batched_moves(players: list[Player], played: State) -> None:
    """Makes each bot with `choose_batch` repeat its moves in `played`.

    Those moves may have depended on the other games of their batches, so they cannot be found by
    playing one game. The bot is really asked only at the position where the moves end.
    """
    for seat, player in enumerate(players):
        seated = None if isinstance(player, str) else player[seat]
        if isinstance(seated, Seated) and defines(seated.instance, "choose_batch"):
            players[seat] = [None] * seat + [_RepeatingSeat(seated.instance, seat, played)]


class _RepeatingSeat(BatchSeat):
    def __init__(self, player: object, seat: int, played: State) -> None:
        super().__init__(player, played.game)
        moves = unforced_moves(played)
        self._script = deque(move for _, before, move in moves if before.player == seat)

    def _choose_batch(self, seed: int, views: Sequence[View]) -> object:
        if self._script and self._script[0] in views[0].legal:
            return [self._script.popleft()]
        # If moves are left, another bot has played differently this time.
        self._script.clear()
        return super()._choose_batch(seed, views)
