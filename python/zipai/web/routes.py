"""The routes of tables. `docs/reference/server.md` describes them.

`/api/games` is the older form, for one person against bots: it answers a move with the replies.
"""

from functools import partial

from fastapi import FastAPI, Request, Response

from zipai.human import advice
from zipai.web.advisers import Advisers
from zipai.web.answers import Refusal, answer, language_of
from zipai.web.audience import Audience
from zipai.web.bodies import NewGame, NewMove, NewName, NewTable
from zipai.web.lobby import Lobby
from zipai.web.stream import EventStream, Streams

MAX_REVIEWED_MOVES = 2000


def add_routes(app: FastAPI, lobby: Lobby) -> None:
    # A long review must not keep anybody from a hint.
    streams, hints, reviews = Streams(), Advisers(), Advisers()

    def visit(key: str, request: Request) -> Audience:
        table, viewer = lobby.find(key)
        table.join(viewer)
        return Audience(table, key, viewer, language_of(request.scope))

    def visit_alone(key: str, request: Request) -> Audience:
        """At any other table, the wait for the replies would tell of secret questions."""
        audience = visit(key, request)
        if not audience.table.info.is_solo or audience.viewer is None:
            raise Refusal(404, "server:no_such_game")
        return audience

    @app.post("/api/tables/{key}/moves")
    async def move(key: str, new: NewMove, request: Request) -> Response:
        audience = visit(key, request)
        audience.table.play(_seat(audience), new.turn, new.action)
        return answer({"turn": new.turn + 1})

    @app.post("/api/tables")
    async def open_table(new: NewTable) -> Response:
        game = new.chosen_game()
        with lobby.reservation():
            table = lobby.deal(game, new.info(game))
            lobby.admit(table)
        return answer({"seats": table.info.keys, "spectator": table.info.spectator}, 201)

    @app.get("/api/tables/{key}")
    async def look(key: str, request: Request) -> Response:
        return answer(visit(key, request).describe())

    @app.get("/api/tables/{key}/events")
    async def events(key: str, request: Request, since: str = "0", poll: bool = False) -> Response:
        audience, since = visit(key, request), request.headers.get("last-event-id") or since
        if not (since.isascii() and since.isdigit() and len(since) < 10):
            raise Refusal(422, "server:bad_since")
        if audience.feed.latest.over and int(since) == audience.feed.shown:
            return Response(status_code=204)  # This tells a browser not to connect again.
        return EventStream(streams, audience, int(since), is_poll=poll)

    @app.post("/api/tables/{key}/name")
    async def rename(key: str, new: NewName, request: Request) -> Response:
        audience = visit(key, request)
        # A name is stored with the room, whose moves an exchange may still take back.
        async with audience.table.exchanging:
            audience.table.rename(_seat(audience), new.name)
        return answer(audience.seats())

    @app.get("/api/tables/{key}/hint")
    @app.get("/api/games/{key}/hint")
    async def hint(key: str, request: Request) -> Response:
        audience = visit(key, request)
        view, turn, lang = audience.feed.latest, audience.feed.turn, audience.lang
        if not audience.table.is_asked(_seat(audience)):
            raise Refusal(409, "server:over" if view.over else "server:not_your_move")
        work = partial(advice.tips, view, lang)
        tips = await hints.advise((key, turn, lang), work, request.receive)
        return answer({"turn": turn, "tips": tips})

    @app.get("/api/tables/{key}/review")
    @app.get("/api/games/{key}/review")
    async def review(key: str, request: Request) -> Response:
        audience = visit(key, request)
        seat, state, lang = _seat(audience), audience.table.finished(), audience.lang
        if len(state.history) > MAX_REVIEWED_MOVES:
            raise Refusal(422, "server:review_too_long", limit=f"{MAX_REVIEWED_MOVES:,}")
        work = partial(advice.mistakes, state, seat, lang)
        return answer({"slips": await reviews.advise((key, lang), work, request.receive)})

    @app.get("/api/tables/{key}/record")
    @app.get("/api/games/{key}/record")
    async def record(key: str, request: Request) -> Response:
        state = visit(key, request).table.finished()
        download = {"content-disposition": f'attachment; filename="{state.game.name}.json"'}
        return Response(state.to_json() + "\n", headers=download, media_type="application/json")

    @app.post("/api/games")
    async def start_alone(new: NewGame, request: Request) -> Response:
        game = new.chosen_game()
        with lobby.reservation():
            table = lobby.deal(game, new.info(game))
            try:
                await table.await_replies()
                lobby.admit(table)
            except BaseException:
                table.close()
                raise
        return answer(_describe_alone(visit(str(table.info.keys[new.seat]), request)), 201)

    @app.get("/api/games/{key}")
    async def look_alone(key: str, request: Request) -> Response:
        return answer(_describe_alone(visit_alone(key, request)))

    @app.post("/api/games/{key}/moves")
    async def move_alone(key: str, new: NewMove, request: Request) -> Response:
        audience = visit_alone(key, request)
        first = await audience.table.exchange(_seat(audience), new.turn, new.action)
        frames = [*audience.frames(first).values()]
        return answer({"turn": new.turn + 1, "frames": frames, "ending": audience.ending()})


def _seat(audience: Audience) -> int:
    if audience.viewer is None:
        raise Refusal(403, "server:spectator")
    return audience.viewer


def _describe_alone(audience: Audience) -> object:
    return audience.describe() | {"thinking": audience.table.exchanging.locked()}
