"""The guide for Chinese Ten."""

from collections import Counter, defaultdict

from zipai._core import Action, Card, Event, State, View
from zipai.text.cards import FRENCH_BACK
from zipai.text.guides.base import Guide, Move, Pile, pile, texts
from zipai.text.words import braced, counted, gain


class ChineseTen(Guide):
    back = FRENCH_BACK
    emblem = "3H 7S"

    def basics(self) -> list[str]:
        scoring = (
            "Red cards score: an ace 20, 2 to 8 their number, the rest 10. With three players "
            "{AS} scores 30, and with four {AC} scores 40 too."
            if self.rules["scoring"] == "red"
            else "A pair of 10s or picture cards scores 20, ace and 9 score 15, any other 10."
        )
        return [
            "Capture cards from the table. The highest score after "
            f"{counted(self.rules['rounds'], 'deal')} wins.",
            "Two cards match if they add up to ten, like {3H 7S} or {AD 9C}. A 10, jack, queen or "
            "king matches only its own kind, like {QH QS}.",
            "On your turn, play a card. It captures a match, or stays on the table. Then the top "
            "card of the stock is turned, and does the same for you.",
            scoring,
        ]

    def prompt(self, view: View) -> str:
        if view.pending is not None:
            return f"{braced([view.pending])} matches several cards. Choose the one to take."
        if any(self._captures(view, card) for card in view.hand):
            return "Play a card. If it matches one on the table, you capture both."
        return "Nothing in your hand matches the table. Play any card."

    def drawn(self, view: View) -> None:
        return None

    def middle(self, view: View) -> list[Pile]:
        waiting = [] if view.pending is None else [pile("Capturing", [view.pending])]
        return [*waiting, pile("Table", view.table)]

    def seats(self, view: View) -> list[list[Pile]]:
        return [[pile("Captured", cards)] for cards in view.captured]

    def move(self, view: View, action: Action) -> Move:
        (card,) = action.cards
        taking = view.pending is not None
        captures = self._captures(view, view.pending or card)
        if taking:
            label = f"Take {braced([card])}{gain(captures[card])}"
            captures = {card: captures[card]}
        else:
            label = f"Play {braced([card])}"
            if len(captures) == 1:
                label += f" to capture {braced(captures)}{gain(max(captures.values()))}"
            elif captures:
                label += f" to capture from {braced(captures)}"
        return {
            "action": str(action),
            "label": label,
            "hand": [] if taking else [str(card)],
            "middle": [str(card)] if taking else [],
            "targets": [] if taking else texts(captures),
            "badge": f"+{max(captures.values())}" if captures else "",
            "button": False,
        }

    def _captures(self, view: View, card: Card) -> dict[Card, int]:
        """The table cards that this one matches, each with the points for the two."""
        return {
            other: meld.points or 0
            for meld in self.game.sets([card, *view.table])
            if meld.size == 2 and meld.cards and card in meld.cards
            for other in meld.cards
            if other != card
        }

    def deed(self, event: Event, *, you: bool) -> str | None:
        # A `take` is not shown, because the next event, the capture, names the same card.
        return None if event.kind == "take" else super().deed(event, you=you)

    def account(self, state: State, seat: int) -> list[str]:
        deals: dict[int, Counter[int]] = defaultdict(Counter)
        for event in state.view(seat).events:
            if event.seat == seat and event.points:
                deals[event.deal][event.points] += 1
        return [
            f"Deal {deal + 1}: captures worth "
            + " + ".join(
                f"{count} x {points}" if count > 1 else str(points)
                for points, count in sorted(worths.items(), reverse=True)
            )
            + (f" = {sum(worths.elements())}" if worths.total() > 1 else "")
            for deal, worths in deals.items()
        ]
