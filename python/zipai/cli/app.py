"""The commands, and the options that come before any of them."""

from typing import Annotated

import typer

from zipai import _core
from zipai.cli import (
    check_bot,
    compare,
    deck,
    diff,
    export,
    hint,
    league,
    listings,
    new_bot,
    play,
    replay,
    report,
    serve,
    tournament,
    try_bot,
    tune,
)

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(tournament.tournament)
app.command()(compare.compare)
app.command()(diff.diff)
app.command()(tune.tune)
app.command()(league.league)
app.command()(report.report)
app.command()(export.export)
app.command()(replay.replay)
app.command()(hint.hint)
app.command()(new_bot.new_bot)
app.command()(check_bot.check_bot)
app.command()(try_bot.try_bot)
app.command()(play.play)
app.command()(serve.serve)
app.command()(deck.deck)
app.command()(listings.games)
app.command()(listings.bots)
app.command()(listings.rules)


@app.callback(invoke_without_command=True)
def zipai(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """An engine and bot arena for Chinese card games.

    To start: zipai tournament chinese-ten greedy random
    """
    if version:
        print(f"zipai {_core.VERSION}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())
