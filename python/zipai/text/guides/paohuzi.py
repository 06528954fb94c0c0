"""The guide for Paohuzi."""

from collections import Counter
from collections.abc import Sequence

from zipai._core import Action, Event, Game, Meld, State, View
from zipai.text import hands, outcomes, payments, words
from zipai.text.cards import texts
from zipai.text.catalogue import Catalogue
from zipai.text.guides.base import Guide, Move, Pile, pile
from zipai.text.words import braced


class Paohuzi(Guide):
    emblem = "b2 b7 b10"
    # Scores are in chips. In Paohuzi, "points" means the value that a hand needs to win.
    unit = "chip"
    # The only style that prints 2, 7 and 10 in red, and no other card.
    style = "sichuan"
    term_ids = (
        "chi", "peng", "kan", "wei", "pao", "ti", "points", "waits",
        "passed", "self", "fan", "tally", "draw", "stock", "dealer",
    )  # fmt: skip

    def __init__(self, game: Game, say: Catalogue) -> None:
        super().__init__(game, say)
        self.is_match = self.rules["deals"] > 1

    def basics(self) -> list[str]:
        say, rules = self.say, self.rules
        least = say("game:hand_points", count=rules["min_points"])
        if rules["plain_points"] > rules["min_points"]:
            least += say("guide:paohuzi.plain_points", points=rules["plain_points"])
        last_card = "any" if rules["discard_wins"] else "turned"
        return [
            say("guide:paohuzi.aim", least=least, last=say(f"guide:paohuzi.last_card.{last_card}")),
            say("guide:paohuzi.chis"),
            say("guide:paohuzi.alike"),
            say("guide:paohuzi.turn"),
            *self._stakes(),
        ]

    def _stakes(self) -> list[str]:
        say, rules = self.say, self.rules
        if rules["bonuses"] == Game(self.game.name).rules["bonuses"]:
            more = say("guide:paohuzi.usual_bonuses")
        elif rules["bonuses"]:
            more = say("guide:paohuzi.bonuses", rows=payments.rows(rules["bonuses"], say.lang))
        else:
            more = say("guide:paohuzi.no_bonuses")
        if rules["target"]:
            lines = [say("guide:paohuzi.tallied", more=more)]
        else:
            lines = [say("guide:paohuzi.paid", count=self.game.players - 1, more=more)]
        if rules["discard_wins"]:
            forced = say("guide:paohuzi.forced_wins") * (rules["discard_wins"] == "forced")
            lines.append(say("guide:paohuzi.discard_wins") + forced)
        if rules["target"]:
            lines.append(say("guide:paohuzi.target", target=rules["target"], count=rules["deals"]))
        elif rules["deals"] > 1:
            lines.append(say("guide:paohuzi.deals", deals=rules["deals"]))
        return lines

    def progress(self, view: View) -> str:
        deal, rules = view.deal + 1, self.rules
        if rules["target"]:
            return self.say("guide:deal_with_target", deal=deal, target=rules["target"])
        return self.say("guide:deal_of", deal=deal, deals=rules["deals"]) if self.is_match else ""

    def dealer(self, view: View) -> int:
        return view.dealer

    def holding(self, view: View) -> hands.Holding | None:
        return None if view.seat is None else hands.holding(self.say, view)

    def laid_points(self, view: View, seat: int) -> str:
        melds = view.melds[seat]
        return self.say(
            "guide:laid_points", points=_known_points(melds), count=hands.points_of(melds)
        )

    def prompt(self, view: View) -> str:
        say = self.say
        if view.phase == "discard":
            has_kan = 3 in Counter(view.hand).values()
            return say("guide:paohuzi.discard_with_kan") if has_kan else say("guide:discard")
        if view.phase == "bi":
            return say("guide:paohuzi.bi")
        if view.offer is None:
            return say("guide:paohuzi.complete")
        if "pass" not in view.legal:
            return say("guide:paohuzi.must_win", card=braced([view.offer]))
        if view.phase == "win":
            return say("guide:paohuzi.may_win")
        return say(f"guide:paohuzi.claim.{view.phase}", card=braced([view.offer]))

    def middle(self, view: View) -> list[Pile]:
        label = "guide:pile.turned" if view.offer_turned else "guide:pile.offer"
        return [pile(self.say(label), [view.offer])]

    def seats(self, view: View) -> list[list[Pile]]:
        seats = super().seats(view)
        for (groups, *_), melds in zip(seats, view.melds, strict=True):
            groups["label"] = self.say("guide:pile.laid", points=_known_points(melds))
        if view.seat is not None and view.passed:
            seats[view.seat].append(pile(self.say("guide:pile.passed"), dict.fromkeys(view.passed)))
        return seats

    def move(self, view: View, action: Action) -> Move:
        move = super().move(view, action)
        if action.verb == "peng":
            move["hand"] = texts(action.cards * 2)
        if action.verb in ("peng", "chi"):
            cards = action.cards * 3 if action.verb == "peng" else action.cards
            move["label"] += words.hand_points(self.say, self.game.sets(cards)[0].points or 0)
        if action.verb == "discard":
            move["waits"] = hands.waits(self.say, view, action)
            move["badge"] = self.say("guide:waiting_badge") if move["waits"] else ""
        return move

    def deed(self, event: Event, *, you: bool) -> str | None:
        if event.kind == "show" and event.meld is not None:
            cards, count = braced(event.cards or ()), words.verb_form(you=you)
            return self.say("guide:paohuzi.shows_wei", cards=cards, count=count)
        return super().deed(event, you=you)

    def deal_result(self, view: View, deal: int, names: Sequence[str]) -> list[str]:
        payment = view.payment
        if payment is not None and payment.deal == deal:
            return payments.result(payment, names, self.say.lang)
        if payment is not None and payment.deal > deal:
            return []
        costly = self.rules["target"]
        return [self.say("guide:paohuzi.costly_draw" if costly else "guide:paohuzi.draw")]

    def sheet(self, view: View) -> dict[int, outcomes.Row]:
        return {result.deal: outcomes.row(self.say, result) for result in view.results}

    def outcome(self, view: View, names: Sequence[str]) -> outcomes.Outcome | None:
        results = view.results
        return outcomes.outcome(self.say, view, results[-1], names) if results else None

    def verdict(self, end: State | View, names: Sequence[str], viewer: int | None) -> str:
        if not end.winners and end.payment is None:
            return self.say("guide:paohuzi.only_draws")
        return super().verdict(end, names, viewer)

    def account(self, state: State, seat: int) -> list[str]:
        say, payment = self.say, state.payment
        if payment is None or (payment.winner, payment.deal) != (seat, state.deal):
            return []
        last = [say("guide:paohuzi.last_deal")] * (state.deal > 0)
        calculation = words.sentence(say, None, [payments.calculation(payment, say.lang)])
        return [*last, *payments.group_lines(payment, say.lang), calculation]


def _known_points(melds: Sequence[Meld]) -> str:
    """For example `9`, or `9+` if a group is hidden."""
    return f"{hands.points_of(melds)}{'+' * any(meld.points is None for meld in melds)}"
