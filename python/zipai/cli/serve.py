"""`zipai serve`."""

from contextlib import ExitStack, closing
from importlib.util import find_spec
from typing import Annotated

import typer

from zipai._errors import ZipaiError, missing_extra
from zipai.arena.settings import DEFAULT_LOAD_TIME, DEFAULT_MOVE_TIME, Settings, check_path


def serve(
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="BOT", help="Opponents to offer besides the built-in ones."),
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets in anyone on your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")
    ] = 8000,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Another name for this server, such as a proxy's; can be repeated."
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="Deal every game from this seed.")
    ] = None,
    max_games: Annotated[
        int, typer.Option(metavar="N", min=1, help="The most games to keep at once.")
    ] = 1000,
    store: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Keep the games in this file, to survive a restart."),
    ] = None,
    move_time: Annotated[
        float, typer.Option(metavar="SECONDS", help="The most that a BOT may take for a move.")
    ] = DEFAULT_MOVE_TIME,
    load_time: Annotated[
        float, typer.Option(metavar="SECONDS", help="The most that a BOT may take to load.")
    ] = DEFAULT_LOAD_TIME,
) -> None:
    """Play in a browser, alone or with friends."""
    for package in ("fastapi", "uvicorn"):
        if not find_spec(package):
            raise ZipaiError(missing_extra("serve", package, "web"))
    from zipai import _core
    from zipai.web import server
    from zipai.web.guard import allowed_site
    from zipai.web.lobby import Lobby
    from zipai.web.opponents import Opponents
    from zipai.web.plugins import CommandLineBots
    from zipai.web.store import Store

    seed = None if seed is None else _core.pick_seed(seed)
    allowed = [allowed_site(name) for name in allow_host or ()]
    limits = Settings.read({"move_time": move_time, "load_time": load_time})
    with ExitStack() as stack:
        own = stack.enter_context(closing(CommandLineBots(bots or (), limits)))
        file = None
        if store is not None:
            file = stack.enter_context(closing(Store(check_path("--store", store))))
        server.run(Lobby(Opponents(own), file, seed=seed, max_games=max_games), host, port, allowed)
