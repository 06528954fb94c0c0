"""`zipai tune`."""

import unicodedata
from typing import TYPE_CHECKING, Annotated

import typer

from zipai._errors import RulesError
from zipai.cli.options import AsJson, ByObjective, GameName, RuleTexts, read_count, read_game
from zipai.cli.run_options import TOOL_OPTIONS, RunOptions, playing, print_result, with_run_options

if TYPE_CHECKING:
    from zipai.arena.tune import Tuning


@with_run_options(*TOOL_OPTIONS, "adjust_luck", "scheduler")
def tune(
    options: RunOptions,
    game: GameName,
    bot: Annotated[str, typer.Argument(metavar="BOT", help="The bot to tune.")],
    ranges: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME=LOW:HIGH",
            help="Up to 16 arguments. 0:9 tries only integers, and 0:9.0 any number.",
        ),
    ],
    against: Annotated[
        str, typer.Option(metavar="BOT", help="Each candidate plays alone at this bot's table.")
    ] = "expert",
    games: Annotated[
        int, typer.Option(metavar="N", parser=read_count, help="The most games to play in all.")
    ] = 100_000,
    by: ByObjective = None,
    rules: RuleTexts = None,
    as_json: AsJson = False,
) -> None:
    """Search for the best values of a bot's numeric arguments.

    The gain over the bot as given is then measured on new boards.
    """
    from zipai.arena.tune import tune

    chosen, searched = read_game(game, rules), _read_ranges(ranges)

    def show(found: "Tuning") -> None:
        from zipai.terminal.tune import show_tuning

        show_tuning(found, searched)

    with playing({**options, "by": by}, as_json, show) as arguments:
        found = tune(chosen, bot, searched, against=against, games=games, **arguments)
    print_result(found, as_json, show)


def _read_ranges(texts: list[str]) -> dict[str, tuple[float, float]]:
    ranges = {}
    for text in texts:
        name, _, bounds = unicodedata.normalize("NFKC", text).replace("−", "-").partition("=")
        try:
            low, high = map(_read_number, bounds.split(":"))
        except ValueError:
            raise RulesError(
                f"write a range as NAME=LOW:HIGH, like nerve=0:1.0, not {text!r}"
            ) from None
        if (name := name.strip()) in ranges:
            raise RulesError(f"the range of {name} is given twice")
        ranges[name] = low, high
    return ranges


def _read_number(text: str) -> float:
    try:
        return int(text)
    except ValueError:
        return float(text)
