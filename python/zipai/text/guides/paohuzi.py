"""The guide for Paohuzi."""

from collections.abc import Sequence

from zipai._core import Action, Event, Game, State, View
from zipai.text import payments
from zipai.text.guides.base import Guide, Move, Pile, pile, texts
from zipai.text.words import braced, counted


class Paohuzi(Guide):
    emblem = "b2 b7 b10"
    # Scores are in chips. In Paohuzi, "points" means the value that a hand needs to win.
    unit = "chip"
    # The only style that prints 2, 7 and 10 in red, and no other card.
    style = "sichuan"

    def basics(self) -> list[str]:
        least = counted(self.rules["min_points"], "point")
        if self.rules["plain_points"] > self.rules["min_points"]:
            least += f" ({self.rules['plain_points']} if the hand has no bonus)"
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
            *self._stakes(),
        ]

    def _stakes(self) -> list[str]:
        rules = self.rules
        target, deals = rules["target"], counted(rules["deals"], "deal")
        if rules["bonuses"] == Game(self.game.name).rules["bonuses"]:
            more = (
                "More points pay more, and so does a hand with no red card (2, 7 or 10), with "
                "just one, or with ten or more."
            )
        else:
            more = f"More points pay more. The bonuses are: {rules['bonuses'] or 'none'}."
        losers = "The loser pays" if self.game.players == 2 else "The losers pay"
        paid = "A win adds chips to your tally" if target else f"{losers} the winner in chips"
        lines = [f"{paid}. {more}"]
        if rules["discard_wins"]:
            forced = " You may not pass such a win." * (rules["discard_wins"] == "forced")
            lines.append(f"If a player wins on your discard, you alone pay.{forced}")
        if target:
            lines.append(
                f"The game ends when a tally reaches {target}, or after {deals}. A draw costs the "
                "dealer 10. You score the differences between the tallies, rounded to tens."
            )
        elif rules["deals"] > 1:
            lines.append(f"The game lasts {deals}, and a deal's winner deals next.")
        return lines

    def prompt(self, view: View) -> str:
        if view.phase == "discard":
            return "Discard a card. Three alike are a kan, and stay together."
        if view.phase == "bi":
            return "Your other copy of the card that you claimed must go down in a chi too."
        if view.offer is None:
            return "Your hand is complete. Win, or pass and play on."
        if "pass" not in view.legal:
            return f"{braced([view.offer])} completes your hand, and you must win on it."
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

    def deal_result(self, view: View, deal: int, names: Sequence[str]) -> list[str]:
        payment = view.payment
        if payment is not None and payment.deal == deal:
            hand = ", ".join(payments.group_lines(payment))
            lines = [f"The winning hand: {hand}", payments.calculation(payment).removesuffix(".")]
            return [*lines, payments.transfers(payment, names)]
        if payment is not None and payment.deal > deal:
            return []
        return ["Nobody won it" + ", which costs the dealer 10" * bool(self.rules["target"])]

    def account(self, state: State, seat: int) -> list[str]:
        payment = state.payment
        if payment is None or (payment.winner, payment.deal) != (seat, state.deal):
            return []
        last = ["Won the last deal with:"] * (state.deal > 0)
        return [*last, *payments.group_lines(payment), payments.calculation(payment)]
