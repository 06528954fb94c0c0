"""`zipai tournament`."""

import json
import re
import sys
from typing import Annotated

import typer

import zipai
from zipai.cli.options import GameName, RuleTexts, read_game
from zipai.cli.streams import reserve_stdout


def _read_count(text: str | int) -> int:
    """A whole number, also as `1,000,000` or `1e6`."""
    text = str(text).strip()
    if found := re.fullmatch(r"(\d{1,20}|\d{1,3}(?:[,_ ]\d{3}){1,6})(?:[eE](\d\d?))?", text):
        return int(re.sub(r"\D", "", found[1]) + "0" * int(found[2] or 0))
    raise typer.BadParameter(f"{text!r} is not a whole number from 1 up")


def tournament(
    game: GameName,
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT", help="1 to 64 bots; see 'zipai bots'.")
    ],
    games: Annotated[
        int,
        typer.Option(
            metavar="N", parser=_read_count, help="Games to play, rounded up to whole boards."
        ),
    ] = 10_000,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="Fixes every result. Default: a new one.")
    ] = None,
    rules: RuleTexts = None,
    workers: Annotated[
        int | None,
        typer.Option(metavar="N", help="Threads for built-in bots. Default: the usable cores."),
    ] = None,
    by: Annotated[
        str, typer.Option(metavar="wins|score", help="What orders the standings.")
    ] = "wins",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play a duplicate tournament and show the standings.

    Each board is one series of decks, which the bots play in every seating.
    """
    # So that `pkg.module:Bot` is found here as it is under `python -m zipai`.
    sys.path.append("")
    if as_json:
        reserve_stdout()
    result = zipai.tournament(
        read_game(game, rules),
        bots,
        games=games,
        seed=seed,
        workers=workers,
        by=by,
        progress=sys.stderr.isatty(),
    )
    if as_json:
        print(json.dumps(result.to_dict()))
    else:
        from zipai.display.standings import show_result

        show_result(result)
