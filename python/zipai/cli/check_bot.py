"""`zipai check-bot`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from zipai._core import games
from zipai._errors import BotError, RulesError
from zipai.cli.options import AsJson, RuleTexts, read_game
from zipai.cli.run_options import RunOptions, with_run_options
from zipai.cli.streams import reserve_stdout

if TYPE_CHECKING:
    from zipai.arena.check import Check


@with_run_options(
    "by", "move_time", "isolate", "memory", "load_time", "timings", "deals", "sandbox"
)
def check_bot(
    options: RunOptions,
    bot: Annotated[str, typer.Argument(metavar="BOT", help="Any bot; see 'zipai bots'.")],
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="The game to check it on. Default: all."),
    ] = None,
    rules: RuleTexts = None,
    as_json: AsJson = False,
) -> None:
    """Check a bot's legality, repeatability, speed and strength.

    It takes a few seconds, and exits 1 if the bot faults or its play does not repeat.
    Give it the settings of the contest that the bot is for.
    """
    from zipai.arena.check import check
    from zipai.terminal.check import show_check, show_verdict

    if rules and game is None:
        raise RulesError("--rule needs --game, since each game has its own options")
    if as_json:
        reserve_stdout()
    chosen = [read_game(name, rules) for name in (games() if game is None else [game])]
    checks: list[Check] = []
    try:
        for found in check(bot, chosen, options):
            if not as_json:
                show_check(found)
            checks.append(found)
    except BotError as error:
        if as_json:
            _print_json(bot, checks, error=str(error))
        raise
    passed = all(found.passed for found in checks)
    if as_json:
        _print_json(bot, checks, error=None)
    else:
        show_verdict(checks)
    if not passed:
        raise typer.Exit(1)


def _print_json(bot: str, checks: "list[Check]", *, error: str | None) -> None:
    passed = error is None and all(found.passed for found in checks)
    games = [found.to_dict() for found in checks]
    print(json.dumps({"bot": bot, "passed": passed, "error": error, "games": games}), flush=True)
