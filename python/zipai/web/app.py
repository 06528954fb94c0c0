"""The routes. Bots, hints and reviews run in threads, so they do not block other requests."""

import asyncio
import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from zipai import Game, RulesError, ZipaiError
from zipai.human.game import BotFailed
from zipai.svg import faces
from zipai.web.answers import Refusal, answer, refuse
from zipai.web.catalogue import catalogue
from zipai.web.lobby import Lobby
from zipai.web.thinking import think

_STATIC = Path(__file__).parent / "static"
_ADVISERS = 2


class NewGame(BaseModel, strict=True, extra="forbid"):
    game: str
    #: The values are checked by the engine, which gives the clearest errors.
    rules: dict[str, Any] = Field(default_factory=dict)
    bots: list[str] = Field(default_factory=list)
    seat: int = 0


class NewMove(BaseModel, strict=True, extra="forbid"):
    #: The turn that the browser was showing, so that a repeated or late move is refused.
    turn: int
    action: str


def make_app(lobby: Lobby) -> FastAPI:
    app = FastAPI(openapi_url=None)
    offered = catalogue(lobby.bots)
    sprites = {style: faces.sprite(style) for style in faces.STYLES}
    advisers = asyncio.Semaphore(_ADVISERS)

    @app.get("/api/ping")
    async def ping() -> Response:
        return Response(status_code=204)

    @app.get("/api/catalogue")
    async def list_games() -> Response:
        return answer(offered)

    @app.post("/api/games")
    async def start(new: NewGame) -> Response:
        if "name" in new.rules:
            raise RulesError("no game has the option 'name'")
        game = Game(new.game, **new.rules)
        with lobby.room():
            live = await think(lambda: lobby.deal(game, new.seat, new.bots))
            lobby.admit(live)
        return answer(live.describe(), 201)

    @app.get("/api/games/{key}")
    async def look(key: str) -> Response:
        return answer(lobby.find(key).describe())

    @app.post("/api/games/{key}/moves")
    async def move(key: str, new: NewMove) -> Response:
        live = lobby.find(key)
        async with live.moving:
            return answer(await think(lambda: live.play(new.turn, new.action)))

    @app.get("/api/games/{key}/hint")
    async def hint(key: str) -> Response:
        live = lobby.find(key)
        async with live.advising, advisers:
            return answer(await think(live.hint))

    @app.get("/api/games/{key}/review")
    async def review(key: str) -> Response:
        live = lobby.find(key)
        async with live.advising, advisers:
            return answer(await think(live.review))

    @app.get("/api/games/{key}/record")
    async def record(key: str) -> Response:
        state = lobby.find(key).finished()
        download = {"content-disposition": f'attachment; filename="{state.game.name}.json"'}
        return Response(state.to_json() + "\n", headers=download, media_type="application/json")

    @app.get("/faces/{style}.svg")
    async def sprite(style: str) -> Response:
        if style not in sprites:
            raise Refusal(404, f"the styles are {', '.join(sprites)}")
        return Response(sprites[style], media_type="image/svg+xml")

    home = (_STATIC / "index.html").read_bytes()

    @app.api_route("/", methods=["GET", "HEAD"])
    async def page() -> Response:
        return Response(home, media_type="text/html")

    mimetypes.add_type("text/javascript", ".js")  # The Windows registry may have another type.
    app.mount("/static", StaticFiles(directory=_STATIC))
    for kind in (Refusal, ZipaiError, BotFailed, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    return app


async def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return refuse(error.status, error)
    if isinstance(error, HTTPException):
        return refuse(error.status_code, error.detail.lower())
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(part for part in first["loc"][1:3] if isinstance(part, str))
        return refuse(422, f"{place or 'the body'}: {first['msg']}")
    if isinstance(error, BotFailed):
        return refuse(502, f"{error}, so the move is taken back; the server's output says why")
    return refuse(422, error)
