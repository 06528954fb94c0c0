"""The presentation of a Zi Pai game, which each game's guide refines. It decides no rule."""

from collections.abc import Iterable
from typing import TypedDict

from zipai._core import Action, Card, Event, Game, Meld, State, View
from zipai.descriptions import about
from zipai.text.cards import ZI_PAI_BACK
from zipai.text.words import braced, deed, gain


class Pile(TypedDict):
    label: str
    #: Groups of cards as text. A hidden card is `?`.
    groups: list[list[str]]
    #: Whether each group is a set. If not, there is at most one.
    sets: bool


class Move(TypedDict):
    action: str
    label: str
    #: The cards that stand for the move when they are clicked; `stock` is the stock.
    hand: list[str]
    middle: list[str]
    #: Cards in the middle that the move would take besides.
    targets: list[str]
    #: A word or a figure to draw attention to the move.
    badge: str
    #: Whether it needs a button, as one that is not plainly a click on a single card.
    button: bool


def texts(cards: Iterable[Card | str | None]) -> list[str]:
    return [str(card) for card in cards if card is not None]


def pile(label: str, cards: Iterable[Card | str | None]) -> Pile:
    shown = texts(cards)
    return {"label": label, "groups": [shown] if shown else [], "sets": False}


class Guide:
    """Texts hold cards between braces, as in `zipai.text.words`."""

    back = ZI_PAI_BACK
    #: A few cards that stand for the game.
    emblem = "b1 b2 b3"
    #: What a score counts, in the singular.
    unit = "point"
    melds_label = "Sets"

    def __init__(self, game: Game) -> None:
        self.game, self.rules = game, game.rules
        info = about(game)
        self.title, self.summary, self.rules_page = info.title, info.summary, info.rules_page

    def basics(self) -> list[str]:
        """Enough to start playing under this game's options, beginning with the aim."""
        return [f"{self.summary}."]

    def prompt(self, view: View) -> str:
        """What the seat to move is being asked."""
        verbs = list(dict.fromkeys(action.verb for action in view.legal))
        return f"Choose a move: {' or '.join(verbs)}."

    def hand(self, view: View) -> list[str]:
        return texts(view.hand)

    def drawn(self, view: View) -> Card | None:
        return view.drawn

    def middle(self, view: View) -> list[Pile]:
        """What lies beside the stock."""
        return [pile("On offer", [view.offer])]

    def seats(self, view: View) -> list[list[Pile]]:
        """What lies before each seat."""
        return [
            [
                {"label": self.melds_label, "groups": list(map(_group, melds)), "sets": True},
                pile("Discards", discards),
            ]
            for melds, discards in zip(view.melds, view.discards, strict=True)
        ]

    def move(self, view: View, action: Action) -> Move:
        hand, middle = texts(action.cards), []
        if action.verb == "draw":
            middle = ["stock"]
        elif action.verb != "discard" and view.offer is not None and str(view.offer) in hand:
            middle = [str(view.offer)]
            hand.remove(str(view.offer))
        label = action.verb.capitalize() + (f" {braced(action.cards)}" if action.cards else "")
        for card, face in zip(action.cards, action.faces, strict=True):
            if card != face:
                label += f", the wild as {braced([face])}"
        return {
            "action": str(action),
            "label": label + self.worth(action),
            "hand": hand,
            "middle": middle,
            "targets": [],
            "badge": "",
            "button": action.verb != "discard",
        }

    def worth(self, action: Action) -> str:
        return gain(action.points)

    def deed(self, event: Event, *, you: bool) -> str | None:
        """What the event's seat did, or `None` if it goes without saying."""
        return deed(event, you=you)

    def account(self, state: State, seat: int) -> list[str]:
        """How a seat's score came about, in a finished game."""
        return [
            f"{meld.kind} {braced(meld.cards)}{gain(meld.points)}"
            for meld in state.view(seat).melds[seat]
            if meld.cards
        ]


def _group(meld: Meld) -> list[str]:
    return ["?"] * meld.size if meld.cards is None else texts(meld.cards)
