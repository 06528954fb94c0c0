"""What one person sees of a game, as plain JSON types. The terminal and the browser draw it.

Until the game is over, everything here is made only from that person's view.
"""

from collections.abc import Sequence
from typing import TypedDict

from zipai._core import Event, State, View
from zipai.text.guides import guide
from zipai.text.guides.base import Move, Pile
from zipai.text.words import braced, counted

_NAMES = ("Panda", "Tiger", "Crane", "Monkey")


class Seat(TypedDict):
    score: str
    cards: int
    piles: list[Pile]


class Scene(TypedDict):
    deal: int
    player: int | None
    stock: int
    middle: list[Pile]
    seats: list[Seat]
    hand: list[str]
    drawn: str | None
    prompt: str
    moves: list[Move]


class Line(TypedDict):
    """Consecutive events of one seat, in words. `seat` is None for an event such as a new deal."""

    seat: int | None
    deeds: list[str]


class FinalScore(TypedDict):
    seat: int
    score: str
    won: bool
    account: list[str]


class Ending(TypedDict):
    verdict: str
    standings: list[FinalScore]
    #: A string, because JavaScript would round a large integer.
    seed: str


def names(view: View) -> list[str]:
    return ["You" if seat == view.seat else _NAMES[seat] for seat in range(view.game.players)]


def scene(view: View) -> Scene:
    wording = guide(view.game)
    drawn = wording.drawn(view)
    return {
        "deal": view.deal,
        "player": view.player,
        "stock": view.stock_size,
        "middle": wording.middle(view),
        "seats": [
            {"score": counted(score, wording.unit), "cards": cards, "piles": piles}
            for score, cards, piles in zip(
                view.scores, view.hand_sizes, wording.seats(view), strict=True
            )
        ],
        "hand": wording.hand(view),
        "drawn": None if drawn is None else str(drawn),
        "prompt": wording.prompt(view) if view.legal else "",
        "moves": [wording.move(view, action) for action in view.legal],
    }


def story(view: View, known: int = 0) -> list[Line]:
    """The view's events after the first `known`, in words."""
    wording = guide(view.game)
    lines: list[Line] = []
    for event in view.events[known:]:
        if event.seat is None or event.kind == "deal":
            lines.append({"seat": None, "deeds": [_table_event(event)]})
            if event.kind == "deal_end" and event.deal < view.deal:
                result = wording.deal_result(view, event.deal, names(view))
                lines.extend({"seat": None, "deeds": [line]} for line in result)
        elif deed := wording.deed(event, you=event.seat == view.seat):
            if lines and lines[-1]["seat"] == event.seat:
                lines[-1]["deeds"].append(deed)
            else:
                lines.append({"seat": event.seat, "deeds": [deed]})
    return lines


def _table_event(event: Event) -> str:
    if event.kind == "deal":
        return f"Deal {event.deal + 1} begins"
    if event.kind == "deal_end":
        return f"Deal {event.deal + 1} ends"
    return f"The table shows {braced(event.cards or ())}"


def ending(state: State, seat: int) -> Ending:
    """Who won a finished game, and how each score was earned."""
    wording = guide(state.game)
    ranked = sorted(
        range(state.game.players), key=lambda each: (each not in state.winners, -state.scores[each])
    )
    return {
        "verdict": _verdict([names(state.view(seat))[winner] for winner in state.winners]),
        "standings": [
            {
                "seat": each,
                "score": counted(state.scores[each], wording.unit),
                "won": each in state.winners,
                "account": wording.account(state, each),
            }
            for each in ranked
        ],
        "seed": str(state.seed),
    }


def _verdict(winners: Sequence[str]) -> str:
    if len(winners) > 1:
        *most, last = sorted(winners, key=lambda name: name != "You")
        return f"{', '.join(most)} and {last} share the win."
    if not winners:
        return "Nobody wins."
    return "You win!" if winners[0] == "You" else f"{winners[0]} wins."
