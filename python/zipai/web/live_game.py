"""One game on the server, and all the data that its browser receives."""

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
        #: `moving` is held during a move, and `advising` during a hint or the review.
        self.moving, self.advising = asyncio.Lock(), asyncio.Lock()
        self._mistakes: list[advice.Mistake] | None = None
        self._opening = human.play()
        # The turn and the view are one tuple, so another thread replaces both atomically. The turn
        # counts only the person's moves, because the history's length would reveal secret moves.
        self._now = 0, human.view

    @property
    def over(self) -> bool:
        return self._now[1].over

    def finished(self) -> State:
        """The full state, with the seed and every hand. It is refused until the game is over."""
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
            "style": wording.style,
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
        if self._mistakes is None:
            self._mistakes = advice.mistakes(state, self._human.seat)
        return {"slips": self._mistakes}

    def _update(self, turn: int, views: Sequence[View], known: int) -> dict[str, object]:
        frames = []
        for view in views:
            frames.append({"story": story(view, known), "scene": scene(view)})
            known = len(view.events)
        last = views[-1]
        end = ending(self._human.state, last.seat) if last.over else None
        return {"turn": turn, "frames": frames, "ending": end}
