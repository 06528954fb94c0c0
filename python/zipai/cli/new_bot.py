"""`zipai new-bot`."""

import os
import shlex
from typing import Annotated

import typer

from zipai._core import Game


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

    chosen = None if game is None else Game(game)
    write_template(file, chosen)
    name, only = (chosen.name, f" --game {chosen.name}") if chosen else ("2-7-10", "")
    print(f"Wrote {file}. Play it, edit it, and check it:")
    print(f"  zipai tournament {name} {_as_typed(file)} greedy")
    print(f"  zipai check-bot {_as_typed(file)}{only}")


def _as_typed(file: str) -> str:
    """The file as one word for the shell, which cannot be taken for an option."""
    word = os.path.join(os.curdir, file) if file.startswith("-") else file
    if all(letter.isalnum() or letter in f"._-/:{os.sep}" for letter in word):
        return word
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)
