"""Events and moves in words. Cards are put in braces, so a terminal or a page can draw them."""

import re
from collections.abc import Iterable

from zipai._core import Card, Event

CARDS = re.compile(r"\{([^{}]*)\}")
#: Paohuzi's events that make a group. Their points count towards a win, not towards the score.
GROUPS = ("peng", "chi", "wei", "pao", "ti")


def braced(cards: Iterable[Card]) -> str:
    return "{" + " ".join(map(str, cards)) + "}"


def plain(text: str) -> str:
    return CARDS.sub(r"\1", text)


def gain(points: int | None) -> str:
    return f" (+{points})" if points else ""


def worth(event: Event) -> str:
    if event.kind in GROUPS and event.points:
        return f" ({counted(event.points, 'point')})"
    return gain(event.points)


def deed(event: Event, *, you: bool = False) -> str:
    """What the event's seat did, as in `captures {7H 3D} (+10)`."""
    verb = event.kind if you else event.kind + ("es" if event.kind.endswith("s") else "s")
    if event.kind in GROUPS:
        verb = f"{'make' if you else 'makes'} a {event.kind}"
        if event.cards is None:
            return f"{verb}, face down"
    elif event.kind == "win" and event.cards:
        verb += " on"
    if event.cards is None:
        return f"{verb} a card" if event.meld is None else f"{verb} a set face down"
    return f"{verb} {braced(event.cards)}{worth(event)}" if event.cards else verb


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
