"""A game among people, with bots in the other seats."""

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, TypeAlias

from zipai import _core
from zipai._core import Action, Game, State, View
from zipai._errors import BotError, RulesError, illegal_move
from zipai._values import as_game
from zipai.bots.entry import Entry
from zipai.bots.factory import BotLike
from zipai.rooms.bots import PluginSeat, seat_bots
from zipai.rooms.seats import read_seats, restored_seats
from zipai.rooms.stored import StoredBot, read_room, write_room
from zipai.types import CardsLike, MoveLike

OnFailure: TypeAlias = Callable[[int, BaseException], object]


class _Snapshot(NamedTuple):
    """All that a move changes. A call replaces it whole, so a reader never sees half a call."""

    state: State
    #: The seat that made each move.
    movers: bytes
    #: How often each seat's bot has chosen among several moves.
    choices: tuple[int, ...]
    updates: _core.Updates


class Room:
    """A game among people and bots. It has no threads, clock or I/O, so it fits any framework.

    `game` is a `Game` or its name, with `seed` and `decks` as for `game.start`. Or it is a `State`
    to go on from. `seats` has a bot for each seat, or `None` for a person.

    Bots move within the call that gives them the turn. If one fails, the call raises `BotError`
    with the bot's error as its cause, and the room stays as it was. `on_failure(seat, error)` is
    told of each such error, and of an error in a bot's `finish`, which is otherwise a warning.

    Make one change at a time. Any thread may read the room meanwhile.

    >>> import zipai
    >>> room = zipai.Room("paohuzi", [None, None, "expert"], seed=7)
    >>> while not room.over:
    ...     seat = room.waiting[0]
    ...     room.act(seat, room.view(seat).legal[0])
    >>> room.updates(None)[-1].over
    True
    """

    __module__ = "zipai"

    def __init__(
        self,
        game: Game | str | State,
        seats: Iterable[BotLike | None],
        seed: int | None = None,
        *,
        decks: Iterable[CardsLike] = (),
        on_failure: OnFailure | None = None,
    ) -> None:
        if not isinstance(game, State):
            state = as_game(game).start(seed, decks=decks)
        elif seed is None and not decks:
            state = game.copy()
        else:
            raise RulesError("a state has its own seed and decks, so a room takes neither with it")
        entries = read_seats(seats, state.game)
        self._open(state, entries, (0,) * len(entries), on_failure)

    def _open(
        self,
        state: State,
        entries: Sequence[Entry | None],
        choices: tuple[int, ...],
        on_failure: OnFailure | None,
    ) -> None:
        if on_failure is not None and not callable(on_failure):
            raise RulesError(f"on_failure must be a function, not {_core.short_repr(on_failure)}")
        self._entries, self._on_failure = entries, on_failure
        self._bots = seat_bots(entries, state.game, state.seed)
        self._now = _Snapshot(state, _movers(state), choices, _core.Updates())
        # A state makes its log at the first view. Made now, it is shared by all later copies.
        state.public_view()
        if not state.over:
            self._let_bots_move(state, self._now.movers)

    @property
    def game(self) -> Game:
        """The game being played."""
        return self._now.state.game

    @property
    def bots(self) -> tuple[str | None, ...]:
        """The name of each seat's bot, or `None` for a person."""
        return tuple(entry.name if entry else None for entry in self._entries)

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._now.state.over

    @property
    def state(self) -> State:
        """A copy of the game with all its hidden cards. It is for the app alone."""
        return self._now.state.copy()

    @property
    def waiting(self) -> tuple[int, ...]:
        """The people's seats that can move now.

        It is for the app alone, since it tells who is asked a secret question.
        """
        player = self._now.state.player
        return () if player is None else (player,)

    def view(self, seat: int | None = None) -> View:
        """The seat's view now, to choose its move from. `None` gives a spectator's view."""
        state = self._now.state
        return state.public_view() if seat is None else state.view(seat)

    def updates(self, seat: int | None = None, since: int = 0) -> tuple[View, ...]:
        """The views to send to a seat, or with `None` to a spectator, from number `since`.

        There is one for each move that the viewer can see, each card offered and each end of a
        deal. They are the same whether or not another seat was asked and passed. The last is
        `view(seat)`.
        """
        now, viewer = self._now, None if seat is None else self._checked(seat)
        since = _core.check_number("since", since, 0, sys.maxsize)
        return tuple(now.updates.since(now.state, viewer, since))

    def turn(self, seat: int | None) -> int:
        """How many moves this seat has made, or 0 for a spectator. Give it back to `act`."""
        return 0 if seat is None else self._now.movers.count(self._checked(seat))

    def act(self, seat: int | None, move: MoveLike, *, turn: int | None = None) -> None:
        """Makes a person's move, and then the bots' moves. A refused move changes nothing.

        Raises `IllegalMove` or `CardError` as `state.apply` does. A spectator (`None`) and a seat
        that is not waiting are refused. So is a `turn` other than `turn(seat)`, which stops a stale
        or repeated click.
        """
        seat = self._due(seat, turn).seat
        state = self._now.state.copy()
        state.apply(move)
        self._let_bots_move(state, self._now.movers + bytes([seat]))

    def time_out(self, seat: int, *, turn: int | None = None) -> Action:
        """Moves for a person who took too long: passes if it can, else makes `greedy`'s move.

        Returns the move. It refuses what `act` refuses.
        """
        view = self._due(seat, turn)
        can_pass = "pass" in view.legal
        move = self.game.action("pass") if can_pass else _core.builtin_choice("greedy", view, 0)
        self.act(seat, move)
        return move

    def undo(self, seat: int) -> bool:
        """Takes back a person's last move and all later moves. Returns whether there was one.

        Every viewer's updates and turns go back too. The same cards will come again.
        """
        state, movers, choices, _ = self._now
        if (seat := self._checked(seat)) in self._bots:
            raise RulesError(f"seat {seat} is a bot's, and only a person can undo")
        if (last := movers.rfind(seat)) < 0:
            return False
        self._now = _Snapshot(state.at(last), movers[:last], choices, _core.Updates())
        self._restart_plugins()
        return True

    def to_json(self) -> str:
        """The whole room. It holds the seed, so hide it from the players until the end."""
        now = self._now
        seats = [
            StoredBot(entry.name, entry.builtin, choices) if entry else None
            for entry, choices in zip(self._entries, now.choices, strict=True)
        ]
        return write_room(now.state, seats)

    @classmethod
    def from_json(
        cls,
        text: str | bytes,
        bots: Mapping[int, BotLike] | Iterable[BotLike | None] | None = None,
        *,
        on_failure: OnFailure | None = None,
    ) -> "Room":
        """Loads what `to_json` wrote, and checks every move. Raises `RecordError`.

        Only built-ins are loaded from the text. Give any other bot again in `bots`: a dict by seat,
        a list of just those bots, or a list with an item for each seat. A bot there replaces
        whoever had that seat, and `None` keeps the seat as it was stored.
        """
        state, stored = read_room(text)
        room = cls.__new__(cls)
        choices = tuple(bot.choices if bot else 0 for bot in stored)
        room._open(state, restored_seats(stored, bots, state.game), choices, on_failure)
        return room

    def __reduce__(self) -> tuple[object, ...]:
        """A pickle or a copy loads its plugin bots again, as `from_json` does."""
        plugins = {seat: self._entries[seat] for seat, _ in self._plugins()}
        return partial(type(self).from_json, on_failure=self._on_failure), (self.to_json(), plugins)

    def __repr__(self) -> str:
        seats = ", ".join(name or "a person" for name in self.bots)
        return f"<Room of {self.game.name}: {seats}{'; over' * self.over}>"

    def _checked(self, seat: object) -> int:
        return _core.check_number("seat", seat, 0, self.game.players - 1)

    def _due(self, seat: int | None, turn: int | None) -> View:
        """The view of a seat that may move now. No refusal tells who else is asked."""
        if seat is not None and turn is not None:
            turn, due = _core.check_number("turn", turn, 0, sys.maxsize), self.turn(seat)
            if turn != due:
                message = f"that move is for turn {turn}, but the game is at turn {due}"
                raise illegal_move("stale_turn", message, turn=turn, due=due)
        view = self.view(seat)
        view._check_to_move()
        return view

    def _let_bots_move(self, state: State, movers: bytes) -> None:
        """Plays on until a person is to move. Only then does `state` become the room's."""
        later_movers, choices = bytearray(), list(self._now.choices)
        for seat, plugin in self._plugins():
            with self._blaming(seat):
                plugin.start()
        while (player := state.player) is not None and player in self._bots:
            move, *others = state.legal
            if others:
                with self._blaming(player):
                    move = self._bots[player].choose(state.view(player), choices[player])
                choices[player] += 1
            state.apply(move)
            later_movers.append(player)
        self._now = _Snapshot(state, movers + later_movers, tuple(choices), self._now.updates)
        if state.over:
            self._finish_plugins(state)

    def _plugins(self) -> list[tuple[int, PluginSeat]]:
        return [(seat, bot) for seat, bot in self._bots.items() if isinstance(bot, PluginSeat)]

    def _restart_plugins(self) -> None:
        for _, plugin in self._plugins():
            plugin.started = False

    def _finish_plugins(self, state: State) -> None:
        for seat, plugin in self._plugins():
            try:
                plugin.finish(state.view(seat))
            except (Exception, SystemExit) as error:
                if self._on_failure:
                    self._on_failure(seat, error)
                else:
                    message = f"the bot in seat {seat} failed after the game: {error!r}"
                    warnings.warn(message, RuntimeWarning, stacklevel=4)

    @contextmanager
    def _blaming(self, seat: int) -> Iterator[None]:
        """A bot's own error may name its cards, so the caller gets one that is safe to show."""
        try:
            yield
        except BaseException as error:
            self._restart_plugins()
            if not isinstance(error, (Exception, SystemExit)):
                raise
            if self._on_failure:
                self._on_failure(seat, error)
            raise BotError(f"the bot in seat {seat} failed") from error


def _movers(state: State) -> bytes:
    replayed, movers = state.at(0), bytearray()
    for action in state.history:
        movers.append(replayed.player or 0)
        replayed.apply(action)
    return bytes(movers)
