"""Reads who sits where, as an app gives it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from zipai import _core
from zipai._core import Game
from zipai._errors import BotError
from zipai.bots.entry import Entry, read_entry
from zipai.rooms.stored import StoredBot


def read_seats(seats: object, game: Game) -> list[Entry | None]:
    """An entry for each bot, and `None` for each person."""
    given = _listed("seats", seats, game)
    if len(given) != game.players:
        count = "more" if len(given) > game.players else len(given)
        option = "; the option players changes that" * ("players" in game.rules)
        raise BotError(
            f"this game of {game.name} needs {game.players} seats, each a bot or None for a "
            f"person, not {count}{option}"
        )
    return [None if bot is None else _read_bot(bot) for bot in given]


def _read_bot(bot: object) -> Entry:
    try:
        return read_entry(bot)
    except BotError as error:
        could_be_a_person = isinstance(bot, str) and bot.replace(" ", "").isalnum()
        if not could_be_a_person:
            raise
        raise BotError(f"{error}. A person's seat is None, and not a name.") from None


def restored_seats(
    stored: Sequence[StoredBot | None], bots: object, game: Game
) -> list[Entry | None]:
    """The stored seats, except where `bots` has a bot."""
    if bots is not None and not isinstance(bots, Mapping):
        bots = _listed("bots", bots, game)
        plugins = [seat for seat, bot in enumerate(stored) if bot and not bot.builtin]
        if len(bots) == len(plugins):
            bots = dict(zip(plugins, bots, strict=True))
    if bots is None or isinstance(bots, Mapping):
        last = game.players - 1
        by_seat = {
            _core.check_number("a seat in bots", seat, 0, last): bot
            for seat, bot in (bots or {}).items()
        }
        bots = map(by_seat.get, range(game.players))
    entries = read_seats(bots, game)
    for seat, bot in enumerate(stored):
        if bot is None or entries[seat]:
            continue
        if bot.builtin is None:
            raise BotError(
                f"seat {seat} had the bot {_core.short_repr(bot.name)}, which is not a built-in; "
                f"give it again, as in bots={{{seat}: ...}}"
            )
        entries[seat] = Entry(bot.name, bot.builtin, builtin=bot.builtin)
    return entries


def _listed(name: str, items: object, game: Game) -> list[object]:
    """It stops after one item too many, since an iterable may have no end."""
    if isinstance(items, (str, Mapping)) or not isinstance(items, Iterable):
        raise BotError(
            f"{name} must be a list, as in [None, None, 'expert'], not {_core.short_repr(items)}"
        )
    return list(islice(items, game.players + 1))
