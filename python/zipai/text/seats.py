"""What the seats are called, from the `names` that an application gives."""

from collections.abc import Iterable

from zipai._core import short_repr
from zipai._errors import RulesError
from zipai.text.catalogue import Catalogue


def checked_names(names: object) -> list[str | None] | None:
    if names is None:
        return None
    if isinstance(names, Iterable) and not isinstance(names, str | bytes | dict | set):
        listed = list(names)
        if all(name is None or isinstance(name, str) for name in listed):
            return listed
    raise RulesError(f"names must be a list with a text for each seat, not {short_repr(names)}")


def seat_names(say: Catalogue, names: object, seats: int) -> list[str]:
    """The names of the first so many seats. A seat without one is called by its number."""
    given = checked_names(names)
    if given is not None and len(given) < seats:
        raise RulesError(f"names has no name for seat {len(given)}: give one for each seat")
    return [(given and given[seat]) or say("game:seat", seat=seat) for seat in range(seats)]
