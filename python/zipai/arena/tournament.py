"""A duplicate tournament."""

import os
from collections.abc import Iterable
from concurrent.futures import Executor

from zipai import _core
from zipai._core import Game
from zipai.arena.progress import progress_bar
from zipai.arena.result import Result, summarise
from zipai.arena.runner import Interrupted, Runner
from zipai.arena.settings import DEFAULT_LOAD_TIME, DEFAULT_MOVE_TIME, MAX_GAMES, Settings
from zipai.bots.factory import BotLike
from zipai.types import Deals, Order


def tournament(
    game: Game | str,
    bots: Iterable[BotLike],
    *,
    games: int = 10_000,
    seed: int | None = None,
    workers: int | None = None,
    by: Order = "wins",
    out: str | os.PathLike[str] | None = None,
    moves: bool = True,
    move_time: float = DEFAULT_MOVE_TIME,
    strict: bool = False,
    progress: bool = False,
    executor: Executor | None = None,
    isolate: bool = False,
    memory: int | None = None,
    load_time: float = DEFAULT_LOAD_TIME,
    logs: str | os.PathLike[str] | None = None,
    timings: bool = False,
    deals: Deals | None = None,
    sandbox: bool = False,
    against: BotLike | None = None,
    adjust_luck: bool = False,
) -> Result:
    """Plays duplicate boards among 1 to 64 bots, and returns the standings.

    A bot that raises, answers wrongly, hangs or kills its process forfeits that game alone.

    >>> import zipai
    >>> result = zipai.tournament("zhen-pai", ["random", "greedy"], games=600, seed=1)
    >>> [row.bot for row in result.standings]
    ['greedy', 'random']

    Args:
        game: A `Game` or its name.
        bots: Specs, `Bot` classes, instances or functions of a view.
        games: How many to play, rounded up to whole boards.
        seed: Fixes every result. `None` picks one, or takes that of the run in `out`.
        workers: Threads for built-ins, else processes; by default the usable cores. Results are
            the same on any number. 0 runs Python bots in this process, untimed.
        by: What orders the standings: `"wins"` or `"score"`.
        out: A run file to write, resume or extend.
        moves: Whether the run file keeps every game's moves.
        move_time: The seconds that a bot may take for one call.
        strict: Whether any fault ends the run.
        progress: Whether to draw a progress bar, if standard error is a terminal.
        executor: Where to play instead: a Dask client, or a `concurrent.futures` executor.
        isolate: Whether each plugin entry plays in a process of its own from the start.
        memory: The megabytes that an entry may hold. Beyond that it forfeits. Implies `isolate`.
        load_time: The seconds that a bot may take to load.
        logs: A folder for what the entries print, instead of standard error.
        timings: Whether the result says how long each plugin entry took to decide.
        deals: `"duplicate"`, the default, or `"fresh"`, in which every game has its own decks.
        sandbox: For entries by strangers. Implies `isolate`, and by default fresh deals and a
            `memory` of 1024.
        against: A champion. Each of `bots` then plays alone at a table of champions, once in each
            seat of the same boards. The champion gets no row, and its rating is 0.
        adjust_luck: Whether each row also gets estimates with much of the luck removed. Those then
            order the standings.

    Raises:
        BotError: A bot cannot be loaded, or its faults have ended the run.
        RecordError: `out` is not a run that these settings can continue, or is being written.
        RulesError: Any other argument is wrong.
        KeyboardInterrupt: Its `result`, if any board was finished, is the standings so far.
    """
    settings = Settings.read(locals())
    games = _core.check_number("games", games, 1, MAX_GAMES)
    runner = Runner(game, bots, settings)
    job = runner.job
    tally, per_board = _core.Tally(job.boards), job.boards.games_per_board
    total = -(-games // per_board)
    shown = progress and not runner.in_foreground
    try:
        with runner, progress_bar(job.game.name, total * per_board, shown=shown) as report:
            for shard in runner.shards(total, lambda: report(tally.boards * per_board)):
                tally.add(shard.boards, shard.outcomes, shard.adjusted)
    except KeyboardInterrupt:
        if not tally.boards:
            raise
        raise Interrupted(
            summarise(job, tally, runner.seconds, by, runner.shown_timings())
        ) from None
    return summarise(job, tally, runner.seconds, by, runner.shown_timings())
