"""`zipai diff`."""

from typing import TYPE_CHECKING, Annotated

import typer

from zipai.cli.options import AsJson, ByObjective, GameName, RuleTexts, read_count, read_game
from zipai.cli.run_options import TOOL_OPTIONS, RunOptions, playing, print_result, with_run_options

if TYPE_CHECKING:
    from zipai.arena.diff import Diff


@with_run_options(*TOOL_OPTIONS)
def diff(
    options: RunOptions,
    game: GameName,
    a: Annotated[str, typer.Argument(metavar="A", help="The bot whose moves are played.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The bot that is only asked.")],
    games: Annotated[
        int, typer.Option(metavar="N", parser=read_count, help="Games for A to play.")
    ] = 300,
    save: Annotated[
        str | None, typer.Option(metavar="DIR", help="Write the costliest positions' records here.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="BOT", help="Seat A at this bot's table, not at its own.")
    ] = None,
    by: ByObjective = None,
    rules: RuleTexts = None,
    as_json: AsJson = False,
) -> None:
    """Show where two bots choose differently, and what that costs.

    A plays, and B is asked at each of its decisions. Search then says how much better B's move is.
    """
    from zipai.arena.diff import diff

    def show(found: "Diff") -> None:
        from zipai.terminal.diff import show_diff

        show_diff(found, save)

    chosen = read_game(game, rules)
    with playing({**options, "by": by}, as_json, show) as arguments:
        found = diff(chosen, a, b, games=games, save=save, against=against, **arguments)
    print_result(found, as_json, show)
