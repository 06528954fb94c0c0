"""The server's tables, found by their keys."""

import time
from collections import OrderedDict, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice

from zipai import Game, Room, ZipaiError
from zipai.human.seats import DEFAULT_BOT
from zipai.web.answers import Refusal
from zipai.web.feed import has_secret_questions
from zipai.web.log import log
from zipai.web.opponents import Opponents, SlowBots
from zipai.web.store import Store
from zipai.web.table import Table
from zipai.web.table_info import TableInfo, Viewer

IDLE_SECONDS = 3600
# Other finished tables are kept as text, which takes far less memory.
_LOADED_FINISHED_TABLES = 20


@dataclass
class _Place:
    info: TableInfo
    #: The table, or else its room's JSON.
    table: Table | str
    used: float = field(default_factory=lambda: time.monotonic())

    def is_spare(self) -> bool:
        """Whether its game is finished, or abandoned."""
        table, is_idle = self.table, self.used < time.monotonic() - IDLE_SECONDS
        if isinstance(table, str):
            return self.info.is_over or is_idle
        return table.is_over or (is_idle and not any(table.listeners.values()))


class Lobby:
    """Its methods belong on the event loop."""

    def __init__(
        self, opponents: Opponents, store: Store | None, *, seed: int | None, max_games: int
    ) -> None:
        self.opponents, self._store, self._seed, self._max_games = opponents, store, seed, max_games
        #: By the spectators' key, least recently used first.
        self._places: OrderedDict[str, _Place] = OrderedDict()
        self._keys: dict[str, tuple[_Place, Viewer]] = {}
        self._finished: deque[str] = deque()
        self._reserved = 0
        for info, room in store.tables() if store else ():
            self._add(_Place(info, room))

    def resume_timers(self) -> None:
        """Any other stored table is loaded when it is first asked for."""
        for place in self._places.values():
            if place.info.timer and not place.info.is_over and not self._missing_bot(place.info):
                with suppress(Refusal):
                    self._load(place)

    def close(self) -> None:
        for place in self._places.values():
            if isinstance(place.table, Table):
                place.table.close()

    def deal(self, game: Game, info: TableInfo) -> Table:
        """A new table, which nobody can find until it is admitted."""
        seats = [None if name is None else self.opponents.quick_spec(name) for name in info.bots]
        return self._table(info, Room(game, seats, self._seed))

    @contextmanager
    def reservation(self) -> Iterator[None]:
        """Holds a place while a game is dealt. A full server refuses before it does any work."""
        self._spares(self._reserved + 1)
        self._reserved += 1
        try:
            yield
        finally:
            self._reserved -= 1

    def admit(self, table: Table) -> None:
        """Adds a table. An idle one is evicted only now, as its player may have just returned."""
        for place in self._spares(1):
            self._evict(place)
        table.save()
        self._add(_Place(table.info, table))
        table.open(self._note_finished)

    def find(self, key: str) -> tuple[Table, Viewer]:
        if key not in self._keys:
            raise Refusal(404, "server:no_such_game")
        place, viewer = self._keys[key]
        place.used = time.monotonic()
        self._places.move_to_end(place.info.spectator)
        return self._load(place), viewer

    def _load(self, place: _Place) -> Table:
        if isinstance(place.table, Table):
            return place.table
        if missing := self._missing_bot(place.info):
            raise Refusal(503, "server:bot_missing", name=repr(missing))
        table = place.table = self._table(place.info, _stored_room(place.info, place.table))
        table.open(self._note_finished)
        return table

    def _table(self, info: TableInfo, room: Room) -> Table:
        slow = {} if room.over else _slow_bots(info, room)
        return Table(info, room, SlowBots(self.opponents, slow, room), self._store)

    def _missing_bot(self, info: TableInfo) -> str | None:
        """A bot that a stored table needs, but that was not on this server's command line."""
        needed = [name for seat, name in enumerate(info.bots) if name and seat not in info.replaced]
        missing = [name for name in needed if not self.opponents.has(name)]
        return missing[0] if missing and not info.is_over else None

    def _note_finished(self, info: TableInfo) -> None:
        info.is_over = True
        self._finished.append(info.spectator)
        if len(self._finished) > _LOADED_FINISHED_TABLES:
            place = self._places.get(self._finished.popleft())
            if place and isinstance(place.table, Table):
                place.table = place.table.room.to_json()

    def _spares(self, places: int) -> list[_Place]:
        """The tables to evict to free this many places. Refuses if too few can be."""
        needed = max(len(self._places) + places - self._max_games, 0)
        spares = list(islice(filter(_Place.is_spare, self._places.values()), needed))
        if len(spares) < needed:
            raise Refusal(429, "server:full", limit=f"{self._max_games:,}")
        return spares

    def _add(self, place: _Place) -> None:
        self._places[place.info.spectator] = place
        self._keys.update((key, (place, viewer)) for key, viewer in place.info.viewers())

    def _evict(self, place: _Place) -> None:
        if self._store:
            self._store.remove(place.info)
        del self._places[place.info.spectator]
        for key, _ in place.info.viewers():
            del self._keys[key]
        if isinstance(place.table, Table):
            place.table.close()


def _stored_room(info: TableInfo, text: str) -> Room:
    """One table that cannot be read, perhaps from a later version, must not stop the others."""
    try:
        room = Room.from_json(text)
        if info.fits(room.bots) and (not info.pause or has_secret_questions(room.game)):
            return room
        cause = "its settings do not match its room"
    except ZipaiError as error:
        cause = str(error)
    log(f"a stored table cannot be played: {cause}")
    raise Refusal(404, "server:no_such_game")


def _slow_bots(info: TableInfo, room: Room) -> dict[int, str]:
    """The names of the bots that sit in the room as people, by seat."""
    return {
        seat: DEFAULT_BOT if seat in info.replaced else name
        for seat, (name, in_room) in enumerate(zip(info.bots, room.bots, strict=True))
        if name and not in_room
    }
