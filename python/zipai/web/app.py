"""The app: the page with what it needs to start, and the answers to errors."""

from functools import cache
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Route, Router

import zipai
from zipai import IllegalMove, RulesError, ZipaiError, svg
from zipai.text.catalogue import catalogue
from zipai.web.answers import Refusal, answer, language_of, refuse
from zipai.web.lobby import Lobby
from zipai.web.offering import offering
from zipai.web.opponents import BotFailed
from zipai.web.routes import add_routes

_STATIC = Path(__file__).parent / "static"
# `mimetypes` would take these from the Windows registry, where any program may have changed them.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def make_app(lobby: Lobby) -> FastAPI:
    app = FastAPI(openapi_url=None)
    offered = cache(lambda lang: offering(lobby.opponents.names, lang))
    sprites = cache(svg.sprite)

    @app.get("/api/ping")
    async def ping() -> Response:
        return Response(status_code=204)

    add_routes(app, lobby)

    @app.get("/api/catalogue")
    async def list_games(request: Request) -> Response:
        return answer(offered(language_of(request.scope)))

    @app.get("/api/messages")
    async def list_messages(request: Request) -> Response:
        say = catalogue(language_of(request.scope))
        return answer(say.to_dict("page"))

    @app.get("/faces/{style}.svg")
    async def sprite(style: str) -> Response:
        try:
            return Response(sprites(style.lower()), media_type=_TYPES[".svg"])
        except RulesError as error:
            raise HTTPException(404, str(error)) from None

    files = {file.name: file.read_bytes() for file in _STATIC.iterdir() if file.suffix in _TYPES}

    def static_file(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return Response(files[name], media_type=_TYPES[Path(name).suffix])

    @app.api_route("/", methods=["GET", "HEAD"])
    async def page() -> Response:
        return static_file("index.html")

    async def part_of_page(request: Request) -> Response:
        return static_file(request.path_params["name"])

    app.mount("/static", Router([Route("/{name:path}", part_of_page)]))
    for kind in (Refusal, ZipaiError, BotFailed, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _explain)
    return app


async def _explain(request: Request, error: Exception) -> Response:
    lang = language_of(request.scope)
    say = catalogue(lang)
    if isinstance(error, Refusal):
        return refuse(error.status, error.reason(lang))
    if isinstance(error, HTTPException):
        return refuse(error.status_code, error.detail.lower())
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        place = ".".join(part for part in first["loc"][1:3] if isinstance(part, str))
        return refuse(422, say("server:bad_input", reason=f"{place or 'the body'}: {first['msg']}"))
    if isinstance(error, BotFailed):
        return refuse(502, say("server:bot_failed", seat=error.seat))
    if isinstance(error, IllegalMove) and lang != "en":
        return refuse(422, zipai.describe(error, lang=lang))
    return refuse(422, say("server:bad_input", reason=error))
