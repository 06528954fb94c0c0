"""`zipai check-bot`."""

import json
from typing import Annotated

import typer

from zipai._core import games
from zipai._errors import RulesError
from zipai.cli.options import RuleTexts, read_game
from zipai.cli.run_options import AsJson, RunOptions, with_run_options
from zipai.cli.streams import reserve_stdout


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
    checks = []
    for found in check(bot, chosen, options):
        if not as_json:
            show_check(found)
        checks.append(found)
    passed = all(found.passed for found in checks)
    if as_json:
        results = [found.to_dict() for found in checks]
        print(json.dumps({"bot": bot, "passed": passed, "games": results}), flush=True)
    else:
        show_verdict(checks)
    if not passed:
        raise typer.Exit(1)
