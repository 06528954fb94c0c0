"""A duplicate tournament."""

import reprlib
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from functools import partial

from zipai import _core
from zipai._core import Game
from zipai._errors import BotError, RulesError
from zipai._values import as_game
from zipai.arena.result import ORDERS, Result, summarise
from zipai.arena.settings import MAX_GAMES, thread_count
from zipai.bots.entrant import BotLike, Entrant, enter_all
from zipai.bots.seated import Seated
from zipai.bots.tracebacks import explain

Report = Callable[[int, int], object]


def tournament(
    game: Game | str,
    bots: Iterable[BotLike],
    *,
    games: int = 10_000,
    seed: int | None = None,
    workers: int | None = None,
    by: str = "wins",
    progress: bool = False,
) -> Result:
    """Plays duplicate boards among 1 to 64 bots, and returns the standings.

    Args:
        game: A `Game` or its name.
        bots: Specs, `Bot` classes, instances or functions of a view.
        games: How many to play, rounded up to whole boards.
        seed: Fixes every result; `None` picks one, which the result holds.
        workers: Threads for built-in bots; by default the usable cores. Results are the same on
            any number. With a Python bot, all games are played on the calling thread.
        by: What orders the standings: `"wins"` or `"score"`.
        progress: Whether to draw a progress bar, if standard error is a terminal.

    Raises:
        BotError: A bot cannot be loaded, raises, or answers with a move that is not legal.
        RulesError: Any other argument is wrong.
    """
    game, seed, threads = as_game(game), _core.pick_seed(seed), thread_count(workers)
    games = _core.check_number("games", games, 1, MAX_GAMES)
    if not isinstance(by, str) or by not in ORDERS:
        raise RulesError(f"cannot rank by {reprlib.repr(by)}; {_core.suggest(str(by), [*ORDERS])}")
    with redirect_stdout(sys.stderr):
        entrants = enter_all(bots)
        entries = [_entry(entrant, game, seed) for entrant in entrants]
    with _progress(game, shown=progress) as report, _prints_to_stderr(entrants):
        started = time.perf_counter()
        boards = _core.Boards(game, len(entries), seed)
        tally, total = _core.Tally(boards), -(-games // boards.games_per_board)
        while tally.boards < total:
            span = (tally.boards, min(total, tally.boards + 100))
            if all(entrant.is_builtin for entrant in entrants):
                count, outcomes, _ = boards.play_native(entries, span, False)
            else:
                count, outcomes, _ = boards.play_hosted(entries, span, False, 0.1, _Watch())
            tally.add(count, outcomes)
            report(tally.boards * boards.games_per_board, total * boards.games_per_board)
        seconds = time.perf_counter() - started
    return summarise(game, [entrant.name for entrant in entrants], tally, seed, seconds, by)


class _Watch:
    def __init__(self) -> None:
        self.slate, self.forfeits = None, {}

    def on_fault(self, number: int, view: _core.View, error: BaseException) -> None:
        raise error


def _entry(entrant: Entrant, game: Game, seed: int) -> str | list[Seated]:
    if entrant.is_builtin:
        return str(entrant.bot)
    return [
        Seated(entrant.make(spare=seat > 0), game, seat, partial(_fault, entrant.name, seat, seed))
        for seat in range(game.players)
    ]


def _fault(name: str, seat: int, seed: int, error: BaseException) -> BaseException:
    if isinstance(error, KeyboardInterrupt):
        return error
    fault = BotError(explain(f"bot {name!r} failed in seat {seat} (seed {seed})", error))
    fault.__cause__, fault._in_play = error, True
    return fault


def _progress(game: Game, *, shown: bool) -> AbstractContextManager[Report]:
    if not shown:
        return nullcontext(lambda played, total: None)
    from zipai.arena.progress import progress_bar  # Rich is slow to import.

    return progress_bar(game.name)


def _prints_to_stderr(entrants: list[Entrant]) -> AbstractContextManager[object]:
    """Built-ins print nothing, and other threads run meanwhile, so those runs leave stdout be."""
    builtin = all(entrant.is_builtin for entrant in entrants)
    return nullcontext() if builtin else redirect_stdout(sys.stderr)
