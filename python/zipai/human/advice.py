"""Hints and reviews, put in words."""

from typing import TypedDict

import zipai
from zipai import State, View
from zipai.text.guides import guide
from zipai.text.guides.base import Pile, pile
from zipai.text.words import braced

# Asking twice gets the same answer.
_SEED = 0


class Tip(TypedDict):
    action: str
    label: str
    chance: str


class Slip(TypedDict):
    deal: int
    piles: list[Pile]
    played: str
    better: str
    cost: str


def tips(view: View) -> list[Tip]:
    """The three best moves, best first."""
    wording = guide(view.game)
    return [
        {
            "action": str(move.action),
            "label": wording.move(view, move.action)["label"] + _waits(view, move),
            "chance": f"wins about {move.win_rate:.0%}"
            + ("" if move.mean_score is None else f", scores {move.mean_score:+.1f} on average"),
        }
        for move in zipai.hint(view, seed=_SEED).moves[:3]
    ]


def _waits(view: View, move: zipai.RatedMove) -> str:
    """The cards that would then win."""
    outs = [out for out in move.outs or () if out.points >= view.game.rules["min_points"]]
    if not (unseen := sum(out.unseen for out in outs)):
        return ""
    return f", to win on {braced(out.card for out in outs if out.unseen)} ({unseen} unseen)"


def slips(state: State, seat: int) -> list[Slip]:
    """The seat's moves that cost most, each with what the seat could see."""
    wording = guide(state.game)
    found: list[Slip] = []
    for move in zipai.review(state, seat=seat, seed=_SEED):
        if move.marked:
            view = state.at(move.number).view(seat)
            piles = [*wording.middle(view), pile("Your hand", wording.hand(view))]
            found.append(
                {
                    "deal": view.deal,
                    "piles": [shown for shown in piles if shown["groups"]],
                    "played": wording.move(view, move.action)["label"],
                    "better": wording.move(view, move.best)["label"],
                    "cost": f"{move.cost:.0%}",
                }
            )
    return found
