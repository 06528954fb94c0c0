"""The options of the commands that play a run, and what those commands do around it."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Annotated, Any

import typer

from zipai.cli.streams import reserve_stdout

if TYPE_CHECKING:
    from concurrent.futures import Executor


def read_count(text: str | int) -> int:
    """A whole number, also as `1,000,000` or `1e6`."""
    text = str(text).strip()
    if found := re.fullmatch(r"(\d{1,20}|\d{1,3}(?:[,_ ]\d{3}){1,6})(?:[eE](\d\d?))?", text):
        return int(re.sub(r"\D", "", found[1]) + "0" * int(found[2] or 0))
    raise typer.BadParameter(f"{text!r} is not a whole number from 1 up")


Seed = Annotated[
    int | None,
    typer.Option(metavar="S", help="Fixes every result. Default: a new one, or the run's own."),
]
Workers = Annotated[
    int | None,
    typer.Option(metavar="N", help="Default: the usable cores. 0 runs bots in this process."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Out = Annotated[
    str | None,
    typer.Option(metavar="RUN", help="A file to keep the games in, or to resume or extend."),
]
NoMoves = Annotated[bool, typer.Option("--no-moves", help="Keep only how each game ended.")]
MoveTime = Annotated[
    float, typer.Option(metavar="SECONDS", help="A bot that takes longer forfeits the game.")
]
Strict = Annotated[bool, typer.Option("--strict", help="End the run at the first fault.")]
SchedulerAddress = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address.")
]


@contextmanager
def playing(
    scheduler: str | None, as_json: bool, show: Callable[[Any, bool], None]
) -> "Iterator[Executor | None]":
    """Around a run: yields where to play it, and after Ctrl-C shows how far it came."""
    from zipai.arena.runner import Interrupted

    if as_json:
        reserve_stdout()
    with _executor_at(scheduler) as executor:
        try:
            yield executor
        except Interrupted as interrupt:
            show(interrupt.result, as_json)
            raise


def _executor_at(address: str | None) -> "AbstractContextManager[Executor | None]":
    if address is None:
        return nullcontext()
    from zipai.arena.venues.cluster import connect

    return connect(address)
