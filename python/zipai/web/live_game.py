"""One live game, and all that its browser is wording."""

import asyncio
from collections.abc import Mapping, Sequence

from zipai import State, View
from zipai.human import advice
from zipai.human.game import HumanGame
from zipai.text.guides import guide
from zipai.text.scene import ending, names, scene, story
from zipai.web.answers import Refusal

MAX_REVIEWED_MOVES = 2000


class LiveGame:
    def __init__(self, key: str, human: HumanGame, bots: Mapping[int, str]) -> None:
        self.id, self._human, self._bots = key, human, bots
        #: Held while a move is made, and while a hint or the review is worked out.
        self.moving, self.advising = asyncio.Lock(), asyncio.Lock()
        self._slips: list[advice.Slip] | None = None
        self._opening = human.play()
        # One value, so that a reader sees the two agree while another thread moves. The turn
        # counts the person's own moves: the length of the history would tell of secret ones.
        self._now = 0, human.view

    @property
    def over(self) -> bool:
        return self._now[1].over

    def finished(self) -> State:
        """The referee's state, which holds the seed and every hand."""
        if not self.over:
            raise Refusal(409, "the game is not over yet")
        return self._human.state

    def describe(self) -> dict[str, object]:
        """The game from its start, for a page that has just opened."""
        turn, view = self._now
        wording = guide(view.game)
        return {
            "id": self.id,
            "game": view.game.name,
            "rules": dict(view.game.rules),
            "title": wording.title,
            "basics": wording.basics(),
            "back": wording.back,
            "seat": view.seat,
            "names": names(view),
            "bots": [self._bots.get(seat) for seat in range(view.game.players)],
            "thinking": self.moving.locked(),
            **self._update(turn, [view] if turn else self._opening, known=0),
        }

    def play(self, turn: int, action: str) -> dict[str, object]:
        """Makes the person's move and the bots' replies."""
        due, before = self._now
        if turn != due:
            raise Refusal(409, f"that move is for turn {turn}, but the game is at turn {due}")
        views = self._human.play(action)
        self._now = due + 1, views[-1]
        return self._update(due + 1, views, known=len(before.events))

    def hint(self) -> dict[str, object]:
        turn, view = self._now
        if view.over:
            raise Refusal(409, "the game is over")
        return {"turn": turn, "tips": advice.tips(view)}

    def review(self) -> dict[str, object]:
        state = self.finished()
        if len(state.history) > MAX_REVIEWED_MOVES:
            raise Refusal(422, f"a review here is limited to {MAX_REVIEWED_MOVES:,} moves")
        if self._slips is None:
            self._slips = advice.slips(state, self._human.seat)
        return {"slips": self._slips}

    def _update(self, turn: int, views: Sequence[View], known: int) -> dict[str, object]:
        frames = []
        for view in views:
            frames.append({"story": story(view, known), "scene": scene(view)})
            known = len(view.events)
        last = views[-1]
        end = ending(self._human.state, last.seat) if last.over else None
        return {"turn": turn, "frames": frames, "ending": end}
