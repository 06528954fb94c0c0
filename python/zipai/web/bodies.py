"""The bodies of requests."""

from typing import Any

from pydantic import BaseModel, Field

from zipai import Game, RulesError
from zipai.human.seats import seats_around
from zipai.web.answers import Refusal
from zipai.web.feed import has_secret_questions
from zipai.web.table_info import DEFAULT_PAUSE, PAUSE_RANGE, TIMER_RANGE, TableInfo


class _NewRules(BaseModel, strict=True, extra="forbid"):
    game: str
    #: The values are checked by the engine, which gives the clearest errors.
    rules: dict[str, Any] = Field(default_factory=dict)

    def chosen_game(self) -> Game:
        if "name" in self.rules:
            raise RulesError("no game has the option 'name'")
        return Game(self.game, **self.rules)


class NewTable(_NewRules):
    #: A bot's name, or `None` for a person.
    seats: list[str | None]
    names: list[str | None] | None = None
    timer: float | None = None
    pause: float | None = None

    def info(self, game: Game) -> TableInfo:
        if {len(self.seats), len(self.names or self.seats)} != {game.players}:
            raise Refusal(422, "server:wrong_seats", players=game.players)
        if not (people := self.seats.count(None)):
            raise Refusal(422, "server:no_person")
        _check_seconds("server:bad_timer", self.timer, *TIMER_RANGE)
        _check_seconds("server:bad_pause", self.pause, *PAUSE_RANGE)
        pause = DEFAULT_PAUSE * (people > 1) if self.pause is None else self.pause
        return TableInfo.new(self.seats, self.names, self.timer, pause * has_secret_questions(game))


class NewGame(_NewRules):
    #: They fill the other seats in order, and repeat if there are too few.
    bots: list[str] = Field(default_factory=list)
    seat: int = 0

    def info(self, game: Game) -> TableInfo:
        return TableInfo.new(seats_around(game, self.seat, self.bots))


class NewMove(BaseModel, strict=True, extra="forbid"):
    #: The turn that the browser was showing, so that a repeated or late move is refused.
    turn: int
    action: str


class NewName(BaseModel, strict=True, extra="forbid"):
    name: str


def _check_seconds(refusal: str, seconds: float | None, low: int, high: int) -> None:
    if seconds is not None and not low <= seconds <= high:
        raise Refusal(422, refusal, low=low, high=f"{high:,}")
