"""`zipai league`."""

from typing import TYPE_CHECKING, Annotated

import typer

from zipai.cli.options import AsJson, GameName, RuleTexts, read_count, read_game
from zipai.cli.run_options import RunOptions, playing, print_result, with_run_options

if TYPE_CHECKING:
    from zipai.leagues.ladder import Ladder


@with_run_options(
    "move_time", "isolate", "memory", "load_time", "logs", "timings", "deals", "adjust_luck"
)
def league(
    options: RunOptions,
    game: GameName,
    folder: Annotated[
        str,
        typer.Argument(metavar="FOLDER", help="Each .py file, subfolder and .zip is an entry."),
    ],
    out: Annotated[str, typer.Option(metavar="FILE", help="The league's file, new or not.")],
    games: Annotated[
        int,
        typer.Option(metavar="N", parser=read_count, help="Games for each version of an entry."),
    ] = 3000,
    with_bots: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="BOT", help="Another built-in to play; can be repeated."),
    ] = None,
    sandbox: Annotated[
        bool, typer.Option(help="Do without the sandbox only for code that you trust.")
    ] = True,
    retry: Annotated[
        bool, typer.Option("--retry", help="Try broken entries again, even if unchanged.")
    ] = False,
    rules: RuleTexts = None,
    by: Annotated[
        str | None,
        typer.Option(metavar="wins|score", help="What is rated. Default: the game's objective."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="For tests. Default: a new, secret one.")
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", help="Line-ups to play at a time. Default: the usable cores."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Bring a league up to date and show its ladder.

    Run it again whenever the folder changes: it plays only what is new. Deals are fresh by
    default, and in the sandbox --memory is 1024 by default.
    """
    from zipai.leagues.league import league

    options |= {"out": out, "by": by, "seed": seed, "workers": workers, "sandbox": sandbox}
    options |= {"games": games, "with_bots": with_bots or (), "retry": retry}
    with playing(options, as_json, _show) as arguments:
        ladder = league(read_game(game, rules), folder, **arguments)
    print_result(ladder, as_json, _show)


def _show(ladder: "Ladder") -> None:
    from zipai.terminal.ladder import show_ladder

    show_ladder(ladder)
