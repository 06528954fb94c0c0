"""The guide for 2-7-10."""

from collections import Counter

from zipai._core import Action, Event, State, View
from zipai.text.guides.base import Guide
from zipai.text.words import braced, counted, gain


class TwoSevenTen(Guide):
    emblem = "s2 s7 s10"

    def basics(self) -> list[str]:
        rules = self.rules
        which = "a set" if rules["any_set"] else "a set with it"
        must = "must" if rules["forced_sets"] else "may"
        claimable = "any set" if rules["claim_any_set"] else "a set that scores"
        return [
            f"Lay sets of cards. The first to reach {counted(rules['target'], 'point')} wins.",
            f"On your turn, draw a card. If you can make {which}, you {must} lay one, face down. "
            "Otherwise discard a card.",
            f"Instead of drawing, you may claim the card just discarded for {claimable}, face up."
            + (" You discard after any set." if rules["discard_after_set"] else ""),
            "Three alike score 1 in the small suit, like {s4 s4 s4}, and 3 in the big, like "
            "{b4 b4 b4}. Four alike score 6 or 9.",
            "Two, seven and ten score 3 for {s2 s7 s10}, and 6 for {b2 b7 b10}."
            + (" So do one, two and three." if rules["one_two_three"] else "")
            + " Any of these sets scores 3 more face down.",
            "A run like {s4 s5 s6}, or one number in both suits like {s5 s5 b5}, is a set too, but "
            "scores nothing.",
            *["The wild card {w} stands for any card."] * rules["wild"],
        ]

    def prompt(self, view: View) -> str:
        verbs = {action.verb for action in view.legal}
        if "claim" in verbs and view.offer is not None:
            return f"Claim {braced([view.offer])} for a set, or draw from the stock."
        if "draw" in verbs:
            return "Draw a card from the stock."
        if view.phase != "lay" or view.drawn is None:
            return "Discard a card."
        drew = f"You drew {braced([view.drawn])}"
        if "lay" not in verbs:
            return f"{drew}, which makes no set. Discard a card."
        return f"{drew}. Lay a set{', or discard a card' if 'discard' in verbs else ''}."

    def worth(self, action: Action) -> str:
        if action.verb not in ("lay", "claim"):
            return ""
        if len(action.cards) == 1:
            return " as a fourth card"
        return gain(action.points) or " (no points)"

    def deed(self, event: Event, *, you: bool) -> str | None:
        no_news = event.kind == "show" and (you or not event.points)
        return None if no_news else super().deed(event, you=you)

    def account(self, state: State, seat: int) -> list[str]:
        points: Counter[tuple[int, int]] = Counter()
        sets: dict[tuple[int, int], Event] = {}
        claimed = set()
        for event in state.view(seat).events:
            if event.seat == seat and event.meld is not None and event.kind != "show":
                place = event.deal, event.meld
                points[place] += event.points or 0
                sets[place] = event
                if event.kind == "claim":
                    claimed.add(place)
        return [
            f"Deal {event.deal + 1}: {braced(event.cards or ())} "
            f"face {'up' if place in claimed else 'down'}{gain(points[place])}"
            for place, event in sets.items()
            if points[place]
        ]
