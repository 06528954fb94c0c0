"""`zipai tournament`."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from zipai._core import Game
from zipai._errors import RulesError
from zipai.arena.settings import DEFAULT_MOVE_TIME
from zipai.cli import run_options as options
from zipai.cli.options import GameName, RuleTexts, read_game

if TYPE_CHECKING:
    from zipai.arena.result import Result


def tournament(
    game: GameName,
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT", help="1 to 64 bots; see 'zipai bots'.")
    ],
    games: Annotated[
        int,
        typer.Option(
            metavar="N",
            parser=options.read_count,
            help="Games to play, rounded up to whole boards.",
        ),
    ] = 10_000,
    seed: options.Seed = None,
    rules: RuleTexts = None,
    workers: options.Workers = None,
    by: Annotated[
        str, typer.Option(metavar="wins|score", help="What orders the standings.")
    ] = "wins",
    as_json: options.AsJson = False,
    out: options.Out = None,
    no_moves: options.NoMoves = False,
    move_time: options.MoveTime = DEFAULT_MOVE_TIME,
    strict: options.Strict = False,
    scheduler: options.SchedulerAddress = None,
    only: Annotated[
        int | None,
        typer.Option(metavar="N", help="Play and show just this game, in this process."),
    ] = None,
) -> None:
    """Play a duplicate tournament and show the standings.

    Each board is one series of decks, which the bots play in every seating.
    """
    from zipai.arena.tournament import tournament

    chosen = read_game(game, rules)
    if only is not None:
        if seed is None or as_json or out is not None or scheduler is not None:
            raise RulesError("--only needs the run's --seed, and no --json, --out or --scheduler")
        return _show_one(chosen, bots, seed, only, move_time)
    with options.playing(scheduler, as_json, _show) as executor:
        result = tournament(
            chosen,
            bots,
            games=games,
            seed=seed,
            workers=workers,
            by=by,
            out=out,
            moves=not no_moves,
            move_time=move_time,
            strict=strict,
            progress=sys.stderr.isatty(),
            executor=executor,
        )
    _show(result, as_json)


def _show(result: "Result", as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_dict()), flush=True)
    else:
        from zipai.terminal.standings import show_result

        show_result(result)


def _show_one(game: Game, bots: list[str], seed: int, number: int, move_time: float) -> None:
    from zipai.arena.reproduce import play_one
    from zipai.terminal.replay import show_replay

    show_replay(*play_one(game, bots, seed, number, move_time))
