"""`zipai new-bot`."""

import os
from typing import Annotated

import typer

from zipai._shell import as_typed
from zipai.cli.options import read_game


def new_bot(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A new file, such as mine.py.")],
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="The game to write it for. Default: all."),
    ] = None,
) -> None:
    """Write a working bot to start from.

    It never overwrites a file.
    """
    from zipai.bots.template import write_template

    chosen = None if game is None else read_game(game, None)
    write_template(file, chosen)
    name, only = (chosen.name, f" --game {chosen.name}") if chosen else ("2-7-10", "")
    word = as_typed(os.path.join(os.curdir, file) if file.startswith("-") else file)
    print(f"Wrote {file}. Play it, edit it, and check it:")
    print(f"  zipai tournament {name} {word} greedy")
    print(f"  zipai check-bot {word}{only}")
