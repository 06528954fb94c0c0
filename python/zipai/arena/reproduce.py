"""One game of a tournament, in this process, to reproduce a fault."""

import faulthandler
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout

from zipai import _core
from zipai._core import Boards, Game, State
from zipai._errors import BotError, in_play
from zipai.arena.faults import classify, traceback_of
from zipai.arena.job import Job
from zipai.arena.play import at_table
from zipai.arena.rehearsal import as_played, rehearse
from zipai.arena.settings import MAX_GAMES, check_seconds
from zipai.bots.base import defines
from zipai.bots.entry import read_entries
from zipai.bots.factory import load
from zipai.bots.pipes import CannotStart
from zipai.bots.tracebacks import own_traceback


def play_one(
    game: Game, bots: Iterable[str], seed: int, number: int, move_time: float
) -> tuple[State, list[str]]:
    """The game's last state and its bots by seat. A fault, or Ctrl-C, shows where the bot was."""
    entries, move_time = read_entries(bots), check_seconds("move_time", move_time)
    boards = Boards(game, len(entries), _core.pick_seed(seed))
    seating = boards.seating(_core.check_number("the game's number", number, 0, MAX_GAMES + 99))
    faulthandler.enable(2, all_threads=False)
    with redirect_stdout(sys.stderr):
        loaded = {bot: load(entries[bot], move_time) for bot in set(seating)}
        with at_table(game, [loaded[bot] for bot in seating]) as players, _explained(number):
            if any(defines(factory.bot, "choose_batch") for factory in loaded.values()):
                job = Job(game, seed, tuple(entry.name for entry in entries), True, move_time)
                rehearse(players, as_played(job, entries, number))
            state = _core.play_game(game, players, *boards.locate(number))
    return state, [entries[bot].name for bot in seating]


@contextmanager
def _explained(number: int) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt as interrupt:
        print(own_traceback(interrupt))
        raise
    except CannotStart:
        raise
    except BaseException as error:
        message = f"game {number} has a fault: {classify(error)[1]}\n{traceback_of(error)}"
        raise in_play(BotError(message.rstrip())) from error
