"""Hints and reviews, put in words."""

from typing import TypedDict

import zipai
from zipai import State, View
from zipai.text.guides import guide
from zipai.text.guides.base import Pile, pile
from zipai.text.words import braced

# A fixed seed, so that asking twice gives the same advice.
_SEED = 0


class Tip(TypedDict):
    action: str
    label: str
    chance: str


class Mistake(TypedDict):
    deal: int
    piles: list[Pile]
    played: str
    better: str
    cost: str
    #: What `cost` is a loss of.
    measure: str


def tips(view: View) -> list[Tip]:
    """The three best moves, best first."""
    wording = guide(view.game)
    return [
        {
            "action": str(move.action),
            "label": wording.move(view, move.action)["label"] + _waits(view, move),
            "chance": _chance(move),
        }
        for move in zipai.hint(view, seed=_SEED, by=view.game.objective).moves[:3]
    ]


def _chance(move: zipai.RatedMove) -> str:
    wins = f"wins about {move.win_rate:.0%}"
    return wins if move.mean_score is None else f"scores {move.mean_score:+.1f} on average, {wins}"


def _waits(view: View, move: zipai.RatedMove) -> str:
    """Paohuzi: a phrase that lists the cards that would win after this move."""
    outs = [out for out in move.outs or () if out.wins]
    if not (unseen := sum(out.unseen for out in outs)):
        return ""
    return f", to win on {braced(out.card for out in outs if out.unseen)} ({unseen} unseen)"


def mistakes(state: State, seat: int) -> list[Mistake]:
    """The seat's worst moves, each with the cards that the seat could see at the time."""
    wording = guide(state.game)
    found: list[Mistake] = []
    by = state.game.objective
    for move in zipai.review(state, seat=seat, seed=_SEED, by=by):
        if move.marked:
            view = state.at(move.number).view(seat)
            piles = [*wording.middle(view), pile("Your hand", wording.hand(view))]
            found.append(
                {
                    "deal": view.deal,
                    "piles": [shown for shown in piles if shown["groups"]],
                    "played": wording.move(view, move.action)["label"],
                    "better": wording.move(view, move.best)["label"],
                    "cost": f"{move.cost:.0%}" if by == "wins" else f"{move.cost:.1f}",
                    "measure": "chance to win" if by == "wins" else f"{wording.unit}s",
                }
            )
    return found
