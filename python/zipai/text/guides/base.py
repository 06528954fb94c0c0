"""The base guide, which suits any Zi Pai game. Guides only describe: the engine has the rules."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from zipai._core import Action, Card, Event, Game, Meld, State, View
from zipai.descriptions import about
from zipai.text.cards import ZI_PAI_BACK
from zipai.text.words import braced, deed, gain


class Pile(TypedDict):
    label: str
    #: Groups of cards as text. A hidden card is `?`.
    groups: list[list[str]]
    #: Whether each group is a set. If not, there is at most one group.
    sets: bool


class Move(TypedDict):
    action: str
    label: str
    #: The cards to click for this move, in the hand and in the middle. `stock` means the stock.
    hand: list[str]
    middle: list[str]
    #: Other cards in the middle that the move would take.
    targets: list[str]
    #: A short text, such as `+10`, that highlights the move.
    badge: str
    #: Whether the move needs a button, because a click on one card does not clearly mean it.
    button: bool


def texts(cards: Iterable[Card | str | None]) -> list[str]:
    return [str(card) for card in cards if card is not None]


def pile(label: str, cards: Iterable[Card | str | None]) -> Pile:
    shown = texts(cards)
    return {"label": label, "groups": [shown] if shown else [], "sets": False}


class Guide:
    """Describes one game to a person. Its texts put cards in braces, as `zipai.text.words` does."""

    back = ZI_PAI_BACK
    #: A few cards to show as the game's icon.
    emblem = "b1 b2 b3"
    #: The unit of the score, in the singular.
    unit = "point"
    melds_label = "Sets"
    #: The look of the Zi Pai cards, unless a person chooses another.
    style = "modern"

    def __init__(self, game: Game) -> None:
        self.game, self.rules = game, game.rules
        info = about(game)
        self.title, self.summary, self.rules_page = info.title, info.summary, info.rules_page

    def basics(self) -> list[str]:
        """The rules that a beginner needs, under this game's options. The first is the aim."""
        return [f"{self.summary}."]

    def prompt(self, view: View) -> str:
        """The question to show to the seat whose move it is."""
        verbs = list(dict.fromkeys(action.verb for action in view.legal))
        return f"Choose a move: {' or '.join(verbs)}."

    def hand(self, view: View) -> list[str]:
        return texts(view.hand)

    def drawn(self, view: View) -> Card | None:
        return view.drawn

    def middle(self, view: View) -> list[Pile]:
        """The piles in the middle of the table, beside the stock."""
        return [pile("On offer", [view.offer])]

    def seats(self, view: View) -> list[list[Pile]]:
        """The piles in front of each seat."""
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
        """What the event's seat did, or `None` if the event is not worth showing."""
        return deed(event, you=you)

    def deal_result(self, view: View, deal: int, names: Sequence[str]) -> list[str]:
        """Lines that explain how a deal ended, for a game that goes on to another."""
        return []

    def account(self, state: State, seat: int) -> list[str]:
        """Lines that explain a seat's score in a finished game."""
        return [
            f"{meld.kind} {braced(meld.cards)}{gain(meld.points)}"
            for meld in state.view(seat).melds[seat]
            if meld.cards
        ]


def _group(meld: Meld) -> list[str]:
    return ["?"] * meld.size if meld.cards is None else texts(meld.cards)
