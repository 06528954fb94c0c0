"""`zipai serve`."""

from importlib.util import find_spec
from typing import Annotated

import typer

from zipai._errors import ZipaiError


def serve(
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="[BOT]...", help="Opponents to offer besides the built-in ones."),
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets in anyone on your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")
    ] = 8000,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Another name for this server; can be repeated."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="Deal every game from this seed.")
    ] = None,
    max_games: Annotated[
        int, typer.Option(metavar="N", min=1, help="The most games to keep at once.")
    ] = 1000,
) -> None:
    """Play in a browser."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise ZipaiError("serve needs the web extra: in zipai's folder, run pip install '.[web]'")
    from zipai import _core
    from zipai.bots.entry import read_entries
    from zipai.human.faults import print_failure
    from zipai.web import server
    from zipai.web.lobby import Lobby

    names = [entry.name for entry in read_entries(bots)] if bots else []
    seed = None if seed is None else _core.pick_seed(seed)
    specs = dict(zip(names, bots or (), strict=True))
    lobby = Lobby(specs, print_failure, seed=seed, max_games=max_games)
    server.run(lobby, host, port, allow_host or ())
