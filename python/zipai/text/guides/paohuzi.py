"""The guide for Paohuzi."""

from zipai._core import Action, Event, State, View
from zipai.text.guides.base import Guide, Move, Pile, pile, texts
from zipai.text.words import braced, counted


class Paohuzi(Guide):
    emblem = "b2 b7 b10"
    # Scores are in chips. In Paohuzi, "points" means the value that a hand needs to win.
    unit = "chip"

    def basics(self) -> list[str]:
        least = counted(self.rules["min_points"], "point")
        winning = "turned or discarded" if self.rules["discard_wins"] else "turned from the stock"
        return [
            f"Make your cards into seven groups worth at least {least}. The last card must be "
            f"one that is {winning}. With four alike in any group, you need six groups and a pair.",
            "A chi is a sequence like {s4 s5 s6}, or one number in both suits like {s5 s5 b5}. "
            "Only {s1 s2 s3} and {s2 s7 s10} score: 3 small, 6 big.",
            "Three alike score 1 small or 3 big if you claim the third (peng), and 3 or 6 if they "
            "are dealt (kan) or you turn the third (wei). Four alike score 6 to 12.",
            "You never draw. When a card is turned or discarded you may be asked to peng or chi "
            "it, and then you discard. A card that you pass or discard is not offered again.",
            "The losers pay the winner in chips. More points pay more, and so does a hand with no "
            "2, 7 or 10 (the 'red' cards), with just one, or with ten or more.",
        ]

    def prompt(self, view: View) -> str:
        if view.phase == "discard":
            return "Discard a card. Three alike are a kan, and stay together."
        if view.phase == "bi":
            return "Your other copy of the card that you claimed must go down in a chi too."
        if view.offer is None:
            return "Your hand is complete. Win, or pass and play on."
        if view.phase == "win":
            return "You can win now. Win, or pass and play on."
        return f"{view.phase} {braced([view.offer])}, or pass it for good.".capitalize()

    def middle(self, view: View) -> list[Pile]:
        return [pile("Turned" if view.offer_turned else "On offer", [view.offer])]

    def seats(self, view: View) -> list[list[Pile]]:
        seats = super().seats(view)
        for (groups, *_), melds in zip(seats, view.melds, strict=True):
            points = sum(meld.points or 0 for meld in melds)
            more = "+" * any(meld.points is None for meld in melds)
            groups["label"] = f"Laid ({points}{more})"
        if view.passed:
            seats[view.seat].append(pile("Passed", dict.fromkeys(view.passed)))
        return seats

    def move(self, view: View, action: Action) -> Move:
        move = super().move(view, action)
        if action.verb == "peng":
            move["hand"] = texts(action.cards * 2)
        if action.verb in ("peng", "chi"):
            cards = action.cards * 3 if action.verb == "peng" else action.cards
            points = self.game.sets(cards)[0].points or 0
            move["label"] += f" ({counted(points, 'point')})"
        return move

    def deed(self, event: Event, *, you: bool) -> str | None:
        if event.kind == "show" and event.meld is not None:
            return f"{'show' if you else 'shows'} a wei of {braced(event.cards or ())}"
        return super().deed(event, you=you)

    def account(self, state: State, seat: int) -> list[str]:
        hand = state.winning_hand
        if hand is None or seat not in state.winners:
            return []
        groups = [
            f"{meld.kind} {braced(meld.cards or ())}" + f" ({meld.points})" * bool(meld.points)
            for meld in hand.melds
        ]
        return [*groups, state.reckoning or ""]
