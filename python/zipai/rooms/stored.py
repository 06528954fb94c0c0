"""A room as JSON. Every format that was ever released must keep loading.

Format 1 is `{"format": 1, "seats": [...], "record": {...}}`. A seat is `null` for a person, or
`{"name": ..., "builtin": ..., "choices": ...}` for a bot. `builtin` is `null` for any other bot.
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from zipai import _core
from zipai._core import State
from zipai._errors import BotError, RecordError

FORMAT = 1
_MAX_LENGTH = 16 << 20
# The limit on each member except the record. It allows the longest spec as every bot's name.
_MAX_MEMBER_BYTES = 1 << 20
# More than the moves of the longest game. Loading takes time in proportion to this number.
_MAX_CHOICES = 2_000_000


class StoredBot(NamedTuple):
    name: str
    #: The spec of a built-in, in its standard form.
    builtin: str | None
    #: How often it has chosen among several moves.
    choices: int


def write_room(state: State, seats: Sequence[StoredBot | None]) -> str:
    plain = json.dumps([bot and bot._asdict() for bot in seats])
    return f'{{"format": {FORMAT}, "seats": {plain}, "record": {state.to_json()}}}'


def read_room(text: object) -> tuple[State, list[StoredBot | None]]:
    """Checks every move and every seat. No bot is loaded, and no file is looked at."""
    members = _read_members(text)
    if "actions" in members:
        raise _damaged("it is a game's record; give State.from_json(text) to Room(state, seats)")
    record = members.pop("record", None)
    fields = {name: _read_member(name, member) for name, member in members.items()}
    if (found := _field(fields, "format", int, "a whole number")) != FORMAT:
        raise RecordError(
            f"this room has format {_core.short_repr(found)}, and this version of zipai reads "
            f"format {FORMAT}"
        )
    if record is None:
        raise _damaged("the room has no 'record'")
    if not record.startswith(b"{"):
        raise _damaged("the 'record' of the room must be an object")
    state = State.from_json(record)
    seats, players = _field(fields, "seats", list, "a list"), state.game.players
    if len(seats) != players:
        raise _damaged(f"it has {len(seats)} seats, and its game has {players} players")
    bots = [None if bot is None else _read_bot(bot, seat) for seat, bot in enumerate(seats)]
    if state.player is not None and bots[state.player]:
        raise _damaged(f"a room waits only for people, but seat {state.player} is a bot's")
    return state, bots


def _read_members(text: object) -> dict[str, bytes]:
    """Leaves each member as JSON text, since a parsed record could take far more memory."""
    if not isinstance(text, (str, bytes)):
        raise _damaged(f"it must be JSON text, not {_core.short_repr(text)}")
    if len(text) > _MAX_LENGTH:
        raise RecordError(f"a room is limited to {_MAX_LENGTH >> 20} MiB")
    try:
        members = _core.json_members(text, ["format", "seats", "record", "actions"])
    except ValueError as error:
        raise _damaged(f"it is not valid JSON ({error})") from None
    if members is None:
        raise _damaged("it must be a JSON object")
    return members


def _read_member(name: str, member: bytes) -> object:
    if len(member) > _MAX_MEMBER_BYTES:
        raise _damaged(f"its {name!r} is limited to {_MAX_MEMBER_BYTES >> 20} MiB")
    try:
        return json.loads(member)
    except (ValueError, RecursionError) as error:
        raise _damaged(f"its {name!r} cannot be read ({error})") from None


def _read_bot(fields: object, seat: int) -> StoredBot:
    owner = f"seat {seat}"
    if not isinstance(fields, dict):
        raise _damaged(f"{owner} must be null or an object")
    name = _field(fields, "name", str, "text", owner)
    choices = _field(fields, "choices", int, "a whole number", owner)
    if not 0 <= choices <= _MAX_CHOICES:
        raise _damaged(f"the 'choices' of {owner} must be from 0 to {_MAX_CHOICES:,}")
    if fields.get("builtin") is None:
        return StoredBot(name, None, choices)
    spec = _field(fields, "builtin", str, "text or null", owner)
    try:
        return StoredBot(name, _core.builtin_spec(spec), choices)
    except (BotError, UnicodeError):
        raise _damaged(f"{owner} has {_core.short_repr(spec)}, which is no built-in bot") from None


def _field(
    fields: dict[str, object], name: str, kind: type, expected: str, owner: str = "the room"
) -> Any:
    if name not in fields:
        raise _damaged(f"{owner} has no {name!r}")
    if type(fields[name]) is not kind:
        raise _damaged(f"the {name!r} of {owner} must be {expected}")
    return fields[name]


def _damaged(reason: str) -> RecordError:
    return RecordError(f"cannot load the room: {reason}")
