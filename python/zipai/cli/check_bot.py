"""`zipai check-bot`."""

from typing import Annotated

import typer

from zipai._core import Game, games


def check_bot(
    bot: Annotated[str, typer.Argument(metavar="BOT", help="Any bot; see 'zipai bots'.")],
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="The game to check it on. Default: all."),
    ] = None,
) -> None:
    """Check a bot's legality, repeatability, speed and strength.

    It takes a few seconds, and exits 1 if the bot faults or its play does not repeat.
    """
    from zipai.arena.check import check
    from zipai.terminal.check import show_check, show_verdict

    checks = []
    for found in check(bot, [Game(name) for name in (games() if game is None else [game])]):
        show_check(found)
        checks.append(found)
    show_verdict(checks)
    if not all(found.passed for found in checks):
        raise typer.Exit(1)
