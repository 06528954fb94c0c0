"""Events, moves and melds in words.

The results are *marked text*: cards stand in braces, so that a terminal or a page can draw them,
and any other brace is doubled.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from zipai._core import Action, Card, Event, Meld
from zipai.text.cards import WILD, spoken_names
from zipai.text.catalogue import Catalogue
from zipai.text.escaping import printable_line

_PIECES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[^{}]+")
#: Paohuzi's events that make a group. Their points count towards a win, not towards the score.
GROUPS = ("peng", "chi", "wei", "pao", "ti")


def braced(cards: Iterable[Card]) -> str:
    return "{" + " ".join(map(str, cards)) + "}"


def literal(text: str) -> str:
    """A user's text, such as a name, as marked text that holds no card and no control code."""
    return printable_line(text).replace("{", "{{").replace("}", "}}")


def pieces(text: str) -> Iterator[str | list[str]]:
    """Splits marked text into plain texts, and lists of cards."""
    for found in _PIECES.finditer(text):
        if found[1] is not None:
            yield found[1].split()
        else:
            yield found[0][0] if found[0] in ("{{", "}}") else found[0]


def plain(text: str) -> str:
    """Marked text with its cards as they are typed, such as `s7`."""
    return "".join(piece if isinstance(piece, str) else " ".join(piece) for piece in pieces(text))


def spoken(text: str, lang: str) -> str:
    """Marked text with its cards as they are said, such as `small 7`."""
    return "".join(
        piece if isinstance(piece, str) else spoken_names(map(Card, piece), lang)
        for piece in pieces(text)
    )


def counted(number: int, thing: str) -> str:
    """For the arena's output, which is in English only."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def listed(say: Catalogue, items: Sequence[str]) -> str:
    """For example `Ann, Bo and Cy`."""
    *most, last = items
    return say("game:and", most=say("game:between_items").join(most), last=last) if most else last


def either(say: Catalogue, items: Iterable[str]) -> str:
    return say("game:between_choices").join(items)


def sentence(say: Catalogue, who: str | None, deeds: Iterable[str]) -> str:
    joined = say("game:between_clauses").join(deeds)
    if who is None:
        return say("game:sentence", text=joined)
    return say("game:sentence_about", who=who, deeds=joined)


def gain(say: Catalogue, points: int | None) -> str:
    return say("game:gain", points=points) if points else ""


def hand_points(say: Catalogue, points: int) -> str:
    """Paohuzi's points, as a remark after a group."""
    return say("game:remark", text=say("game:hand_points", count=points))


def worth(say: Catalogue, event: Event) -> str:
    if event.kind in GROUPS and event.points:
        return hand_points(say, event.points)
    # The points of a set that is shown were gained earlier.
    return "" if event.kind == "show" else gain(say, event.points)


def deed(say: Catalogue, event: Event, *, you: bool = False) -> str:
    """What the event's seat did, as in `captures {7H 3D} (+10)`."""
    count = verb_form(you=you)
    if event.cards:
        done = say(f"game:deed.{event.kind}", cards=braced(event.cards), count=count)
    else:
        done = say(f"game:deed_without_cards.{event.kind}", count=count)
    return done + worth(say, event)


def verb_form(*, you: bool) -> int:
    """The `count` for a deed. In English, `you` takes a verb's plural form."""
    return 2 if you else 1


def table_event(say: Catalogue, event: Event) -> str:
    """An event that is about no seat."""
    if event.kind == "deal_end":
        return say("game:deal_ends", deal=event.deal + 1)
    return say("game:table_shows", cards=braced(event.cards or ()))


def move(say: Catalogue, action: Action) -> str:
    """For example `Lay {s2 s7 w}, the wild as {s10}`."""
    return move_of(say, action.verb, action.cards, action.faces)


def move_of(say: Catalogue, verb: str, cards: Sequence[Card], faces: Sequence[Card]) -> str:
    return say(f"game:move.{verb}", cards=_wild_last(cards)) + _wild_as(say, cards, faces)


def meld(say: Catalogue, group: Meld) -> str:
    """For example `peng {s5 s5 s5}`."""
    if group.cards is None:
        return say("game:hidden_meld", size=group.size)
    kind = say(f"game:meld.{group.kind}")
    named = say("game:named_meld", kind=kind, cards=_wild_last(group.cards))
    return named + _wild_as(say, group.cards, group.faces or group.cards)


def _wild_last(cards: Sequence[Card]) -> str:
    return braced(sorted(cards, key=lambda card: card == WILD))


def _wild_as(say: Catalogue, cards: Sequence[Card], faces: Sequence[Card]) -> str:
    meant = [face for card, face in zip(cards, faces, strict=True) if card != face]
    return say("game:wild_as", card=braced(meant)) if meant else ""
