"""One game of a tournament, in this process, to reproduce a fault."""

import faulthandler
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from zipai import _core
from zipai._core import Action, Game, ShardReader, State, View
from zipai._errors import BotError, in_play
from zipai.arena.faults import classify, traceback_of
from zipai.arena.job import Job
from zipai.arena.output import Labelled
from zipai.arena.play import seated_for_one_game
from zipai.arena.prints import collected_prints
from zipai.arena.settings import MAX_GAMES, Settings
from zipai.arena.workers.host import oversight_for
from zipai.arena.workers.supervisor import Supervisor
from zipai.bots.base import defines
from zipai.bots.batching import BatchSeat
from zipai.bots.code.bundle import pack
from zipai.bots.code.sources import find_sources
from zipai.bots.entry import Entry, read_entries
from zipai.bots.errors import CannotLoad
from zipai.bots.factory import load
from zipai.bots.seated import Player, Seated
from zipai.bots.tracebacks import own_traceback


def play_one(
    game: Game, bots: Iterable[str], number: int, settings: Settings
) -> tuple[State, list[str], dict[int, str]]:
    """The game's last state, its bots by seat, and what they printed by move.

    A fault or Ctrl-C shows where the bot was.
    """
    entries = read_entries(bots)
    names = tuple(entry.name for entry in entries)
    job = Job(game, _core.pick_seed(settings.seed), names, True, settings)
    boards, oversight = job.boards, oversight_for(job)
    seating = boards.seating(_core.check_number("the game's number", number, 0, MAX_GAMES + 99))
    with collected_prints() as prints:
        faulthandler.enable(os.dup(prints.stderr.fileno()), all_threads=False)
        loaded = {bot: load(entries[bot], oversight) for bot in set(seating)}
        with (
            seated_for_one_game(game, [loaded[bot] for bot in seating]) as players,
            _explained(number),
        ):
            if any(defines(factory.bot, "choose_batch") for factory in loaded.values()):
                _repeat_batched_moves(players, _as_played(job, entries, number))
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
        message = f"game {number} has a fault: {classify(error)[1]}\n{traceback_of(error)}"
        raise in_play(BotError(message.rstrip())) from error


def _as_played(job: Job, entries: Sequence[Entry], number: int) -> State:
    """Has a worker play the game as the tournament did, and returns its last state."""
    bundles = [
        pack(entry, None if entry.builtin else find_sources(entry.bot), remote=False)
        for entry in entries
    ]
    board = number // job.boards.games_per_board
    supervisor = Supervisor(job, bundles, Labelled())
    try:
        shard = supervisor.play(board, board + 1)
    finally:
        supervisor.close()
    if not shard.boards or not shard.moves:
        return job.boards.state(number, [])
    return ShardReader(job.boards, board, shard.outcomes, shard.moves).state(number)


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
        self._script: deque[Action] = deque()
        state = played.at(0)
        for move in played.history:
            if state.player == seat and len(state.legal) > 1:
                self._script.append(move)
            state.apply(move)

    def _choose_batch(self, seed: int, views: Sequence[View]) -> object:
        if self._script and self._script[0] in views[0].legal:
            return [self._script.popleft()]
        # If moves are left, another bot has played differently this time.
        self._script.clear()
        return super()._choose_batch(seed, views)
