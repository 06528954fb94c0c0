"""The base guide, which suits any Zi Pai game. Guides only describe: the engine has the rules."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from zipai._core import Action, Card, Event, Game, Meld, State, View
from zipai.descriptions import about
from zipai.text import words
from zipai.text.cards import ZI_PAI_BACK, spoken_name, texts
from zipai.text.catalogue import Catalogue
from zipai.text.hands import Holding, Wait
from zipai.text.outcomes import Outcome, Row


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
    #: Paohuzi: the cards that would win after this move.
    waits: list[Wait]


class Term(TypedDict):
    """A word of the game that a newcomer needs explained."""

    id: str
    word: str
    meaning: str


def pile(label: str, cards: Iterable[Card | str | None]) -> Pile:
    shown = texts(cards)
    return {"label": label, "groups": [shown] if shown else [], "sets": False}


class Guide:
    """Describes one game to a person. Its sentences are the marked text of `zipai.text.words`."""

    back = ZI_PAI_BACK
    #: A few cards to show as the game's icon.
    emblem = "b1 b2 b3"
    #: The unit of the score, in the singular.
    unit = "point"
    melds_label = "guide:pile.sets"
    #: The look of the Zi Pai cards, unless a person chooses another.
    style = "modern"
    #: The names of the game's terms in the catalogue.
    term_ids: Sequence[str] = ("stock",)
    #: Whether the game has a score sheet.
    is_match = False

    def __init__(self, game: Game, say: Catalogue) -> None:
        self.game, self.rules, self.say = game, game.rules, say
        info = about(game, lang=say.lang)
        self.title, self.summary, self.rules_page = info.title, info.summary, info.rules_page

    def basics(self) -> list[str]:
        """The rules that a beginner needs, under this game's options. The first is the aim."""
        return [words.sentence(self.say, None, [self.summary])]

    def terms(self) -> list[Term]:
        say = self.say
        return [
            {"id": term, "word": say(f"term:word.{term}"), "meaning": say(f"term:meaning.{term}")}
            for term in self.term_ids
        ]

    def card_names(self) -> dict[str, str]:
        """What to call each card that can be shown, and the back."""
        cards = {card for action in self.game.actions for card in action.cards}
        names = {str(card): spoken_name(card, self.say.lang) for card in sorted(cards)}
        return {**names, self.back: self.say("guide:face_down")}

    def progress(self, view: View) -> str:
        return self.say("guide:deal", deal=view.deal + 1)

    def dealer(self, view: View) -> int | None:
        return None

    def prompt(self, view: View) -> str:
        """The question to show to the seat whose move it is."""
        verbs = dict.fromkeys(self.say(f"game:verb.{action.verb}") for action in view.legal)
        return self.say("guide:choose", verbs=words.either(self.say, verbs))

    def score(self, score: int) -> str:
        return self.say(f"game:score.{self.unit}", count=score)

    def seen_score(self, view: View, seat: int) -> str:
        """A seat's score as far as the viewer knows it."""
        return self.score(view.scores[seat])

    def hand(self, view: View) -> list[str]:
        return texts(view.hand)

    def holding(self, view: View) -> Holding | None:
        """The hand in columns, for a game whose players hold it so."""
        return None

    def laid_points(self, view: View, seat: int) -> str:
        """What a seat's groups count towards a win, if that is not its score."""
        return ""

    def drawn(self, view: View) -> Card | None:
        return view.drawn

    def middle(self, view: View) -> list[Pile]:
        """The piles in the middle of the table, beside the stock."""
        return [pile(self.say("guide:pile.offer"), [view.offer])]

    def seats(self, view: View) -> list[list[Pile]]:
        """The piles in front of each seat."""
        laid, dead = self.say(self.melds_label), self.say("guide:pile.discards")
        return [
            [{"label": laid, "groups": list(map(_group, melds)), "sets": True}, pile(dead, cards)]
            for melds, cards in zip(view.melds, view.discards, strict=True)
        ]

    def move(self, view: View, action: Action) -> Move:
        hand, middle = texts(action.cards), []
        if action.verb == "draw":
            middle = ["stock"]
        elif action.verb != "discard" and view.offer is not None and str(view.offer) in hand:
            middle = [str(view.offer)]
            hand.remove(str(view.offer))
        return {
            "action": str(action),
            "label": words.move(self.say, action) + self.worth(action),
            "hand": hand,
            "middle": middle,
            "targets": [],
            "badge": "",
            "button": action.verb != "discard",
            "waits": [],
        }

    def worth(self, action: Action) -> str:
        return words.gain(self.say, action.points)

    def deed(self, event: Event, *, you: bool) -> str | None:
        """What the event's seat did, or `None` if the event is not worth showing."""
        return words.deed(self.say, event, you=you)

    def deal_result(self, view: View, deal: int, names: Sequence[str]) -> list[str]:
        """Lines that explain how a deal ended, for a game that goes on to another."""
        return []

    def sheet(self, view: View) -> dict[int, Row]:
        """The score sheet's row for each finished deal."""
        return {}

    def outcome(self, view: View, names: Sequence[str]) -> Outcome | None:
        """The end screen of the deal that ends with this view."""
        return None

    def verdict(self, end: State | View, names: Sequence[str], viewer: int | None) -> str:
        """Who won a finished game."""
        seats = sorted(end.winners, key=lambda seat: seat != viewer)
        winners = [words.literal(names[seat]) for seat in seats]
        if not winners:
            return self.say("game:nobody_wins")
        if len(winners) > 1:
            return self.say("game:shared_win", who=words.listed(self.say, winners))
        return (
            self.say("game:you_win") if viewer in seats else self.say("game:wins", who=winners[0])
        )

    def account(self, state: State, seat: int) -> list[str]:
        """Lines that explain a seat's score in a finished game."""
        return [
            words.meld(self.say, meld) + words.gain(self.say, meld.points)
            for meld in state.view(seat).melds[seat]
            if meld.cards
        ]


def _group(meld: Meld) -> list[str]:
    return ["?"] * meld.size if meld.cards is None else texts(meld.cards)
