"""`zipai replay`."""

from typing import Annotated

import typer


def replay(
    file: Annotated[str, typer.Argument(metavar="RUN|RECORD", help="A run, or a game's record.")],
    number: Annotated[
        int | None, typer.Argument(metavar="[N]", help="Which game of a run, counted from 0.")
    ] = None,
) -> None:
    """Show a game move by move."""
    from zipai.arena.stored import read_stored_game
    from zipai.display.console import printable
    from zipai.display.replay import show_replay

    state, info = read_stored_game(file, number)
    show_replay(state, info.bots if info else None)
    if info and info.fault:
        print(f"The {printable(str(info.fault))}")
