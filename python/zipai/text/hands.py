"""A Paohuzi hand as its players hold it: in columns of groups, with its points and its waits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypedDict

from zipai._core import Action, Card, Meld, View
from zipai.text.cards import texts
from zipai.text.catalogue import Catalogue

_CARDS_IN_A_COLUMN = 3


class Column(TypedDict):
    cards: list[str]
    #: Whether the cards must stay together.
    fixed: bool


class Wait(TypedDict):
    """A card that would win."""

    card: str
    note: str


class Holding(TypedDict):
    columns: list[Column]
    #: A caption for each scoring group that the hand could make, by its cards' sorted texts.
    captions: dict[str, str]
    #: The running points of the laid groups and the hand, in words.
    points: str
    waits: list[Wait]


def holding(say: Catalogue, view: View) -> Holding:
    groups = view.hand_groups
    captions = {
        _key(meld): say(f"guide:caption.{meld.kind}", points=meld.points)
        for meld in (*view.game.sets(view.hand), *groups)
        if meld.points and meld.kind in ("chi", "kan")
    }
    columns = [Column(cards=texts(meld.cards or ()), fixed=meld.kind == "kan") for meld in groups]
    columns += [Column(cards=texts(cards), fixed=False) for cards in loose_columns(view, groups)]
    points = points_of((*view.melds[view.seat], *groups))
    return {
        "columns": columns,
        "captions": captions,
        "points": say("guide:running_points", points=points, least=view.game.rules["min_points"]),
        "waits": waits(say, view),
    }


def points_of(melds: Iterable[Meld]) -> int:
    return sum(meld.points or 0 for meld in melds)


def loose_columns(view: View, groups: Sequence[Meld]) -> list[list[Card]]:
    """The hand's cards that are in no group. Two that are near each other share a column."""
    grouped = Counter(card for meld in groups for card in meld.cards or ())
    loose = list((Counter(view.hand) - grouped).elements())
    columns, alone = [], []
    while loose:
        card = loose.pop(0)
        if near := [other for other in loose if _are_near(card, other)]:
            loose.remove(near[0])
            columns.append([card, near[0]])
        else:
            alone.append(card)
    starts = range(0, len(alone), _CARDS_IN_A_COLUMN)
    return columns + [alone[start : start + _CARDS_IN_A_COLUMN] for start in starts]


def _are_near(card: Card, other: Card) -> bool:
    distance = abs(card.rank - other.rank)
    return distance <= 2 if card.suit == other.suit else distance == 0


def waits(say: Catalogue, view: View, after: Action | None = None) -> list[Wait]:
    """The unseen cards that complete the hand with enough points, now or after a discard."""
    outs = view.waits if after is None else view.waits_after(after)
    return [
        {
            "card": str(out.card),
            "note": say("guide:wait" if out.wins else "guide:own_wait", unseen=out.unseen),
        }
        for out in outs
        if out.unseen and (out.wins or out.own_wins)
    ]


def _key(meld: Meld) -> str:
    return " ".join(sorted(texts(meld.cards or ())))
