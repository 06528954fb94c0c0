"""The guide for Chinese Ten."""

from collections import Counter, defaultdict

from zipai._core import Action, Card, Event, State, View
from zipai.text.cards import FRENCH_BACK, texts
from zipai.text.guides.base import Guide, Move, Pile, pile
from zipai.text.words import braced, gain, move


class ChineseTen(Guide):
    back = FRENCH_BACK
    emblem = "3H 7S"

    def basics(self) -> list[str]:
        say = self.say
        return [
            say("guide:chinese_ten.aim", count=self.rules["rounds"]),
            say("guide:chinese_ten.matching"),
            say("guide:chinese_ten.turn"),
            say("guide:chinese_ten.red_scoring")
            if self.rules["scoring"] == "red"
            else say("guide:chinese_ten.standard_scoring"),
        ]

    def progress(self, view: View) -> str:
        return self.say("guide:deal_of", deal=view.deal + 1, deals=self.rules["rounds"])

    def dealer(self, view: View) -> int:
        return view.dealer

    def prompt(self, view: View) -> str:
        if view.pending is not None:
            return self.say("guide:chinese_ten.take", card=braced([view.pending]))
        if any(self._captures(view, card) for card in view.hand):
            return self.say("guide:chinese_ten.play")
        return self.say("guide:chinese_ten.play_any")

    def drawn(self, view: View) -> None:
        return None

    def middle(self, view: View) -> list[Pile]:
        table = pile(self.say("guide:pile.table"), view.table)
        if view.pending is None:
            return [table]
        return [pile(self.say("guide:pile.capturing"), [view.pending]), table]

    def seats(self, view: View) -> list[list[Pile]]:
        return [[pile(self.say("guide:pile.captured"), cards)] for cards in view.captured]

    def move(self, view: View, action: Action) -> Move:
        (card,) = action.cards
        taking = view.pending is not None
        captures = self._captures(view, view.pending or card)
        say, label = self.say, move(self.say, action)
        if taking:
            label += gain(say, captures[card])
            captures = {card: captures[card]}
        elif len(captures) == 1:
            label += say("guide:chinese_ten.to_capture", card=braced(captures))
            label += gain(say, max(captures.values()))
        elif captures:
            label += say("guide:chinese_ten.to_capture_from", cards=braced(captures))
        return {
            "action": str(action),
            "label": label,
            "hand": [] if taking else [str(card)],
            "middle": [str(card)] if taking else [],
            "targets": [] if taking else texts(captures),
            "badge": f"+{max(captures.values())}" if captures else "",
            "button": False,
            "waits": [],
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
            self.say("guide:chinese_ten.account", deal=deal + 1, sum=self._sum(worths))
            for deal, worths in deals.items()
        ]

    def _sum(self, worths: Counter[int]) -> str:
        """For example `2 x 20 + 15 = 55`."""
        terms = " + ".join(
            f"{count}{self.say('payment:factor', factor=points)}" if count > 1 else str(points)
            for points, count in sorted(worths.items(), reverse=True)
        )
        return f"{terms} = {sum(worths.elements())}" if worths.total() > 1 else terms
