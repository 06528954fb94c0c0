"""`zipai tournament`."""

from typing import TYPE_CHECKING, Annotated

import typer

from zipai._core import Game
from zipai._errors import RulesError
from zipai.arena.settings import Settings
from zipai.cli.options import AsJson, GameName, RuleTexts, read_count, read_game
from zipai.cli.run_options import RunOptions, playing, print_result, with_run_options

if TYPE_CHECKING:
    from zipai.arena.result import Result


@with_run_options()
def tournament(
    options: RunOptions,
    game: GameName,
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT", help="1 to 64 bots; see 'zipai bots'.")
    ],
    games: Annotated[
        int,
        typer.Option(
            metavar="N",
            parser=read_count,
            help="Games to play, rounded up to whole boards.",
        ),
    ] = 10_000,
    rules: RuleTexts = None,
    as_json: AsJson = False,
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
        if options["seed"] is None or as_json or options["out"] or options["scheduler"]:
            raise RulesError("--only needs the run's --seed, and no --json, --out or --scheduler")
        return _show_one(chosen, bots, only, Settings.read(options))
    with playing(options, as_json, _show) as arguments:
        result = tournament(chosen, bots, games=games, **arguments)
    print_result(result, as_json, _show)


def _show(result: "Result") -> None:
    from zipai.terminal.standings import show_result

    show_result(result)


def _show_one(game: Game, bots: list[str], number: int, settings: Settings) -> None:
    from zipai.arena.reproduce import play_one
    from zipai.terminal.replay import show_replay

    show_replay(*play_one(game, bots, number, settings))
