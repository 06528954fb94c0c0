"""`zipai deck`."""

from pathlib import Path
from typing import Annotated, Literal

import typer


def deck(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The page to write, like deck.html.")],
    style: Annotated[
        Literal["modern", "sichuan", "hunan"],
        typer.Option(case_sensitive=False, help="Modern cards have Arabic numerals too."),
    ] = "modern",
    wild: Annotated[bool, typer.Option("--wild", help="Add the 81st card.")] = False,
    paper: Annotated[
        Literal["letter", "a4"], typer.Option(case_sensitive=False, help="The size of the sheets.")
    ] = "letter",
) -> None:
    """Make a Zi Pai deck to print, with a rules sheet."""
    from zipai.svg.deck import write_deck

    write_deck(out, style, paper, wild=wild)
    print(f"Wrote {out}. Open it in a browser, and print it at 100%.")
