"""A bot that a learner plays against."""

from typing import Any

from zipai._core import Game, State
from zipai.bots.base import BuiltinBot
from zipai.bots.factory import BotFactory
from zipai.bots.seated import Seated, dismiss
from zipai.types import MoveLike


class Opponent:
    """One instance of a bot, kept from game to game in whichever seat it is given."""

    def __init__(self, factory: BotFactory) -> None:
        # Always a copy, so that environments made from one instance share no memory.
        self._player = factory.make(spare=True)
        self._seated: Seated | None = None

    def start(self, game: Game, seat: int, seed: int) -> None:
        self._seated = Seated(self._player, game, seat)
        if self._seated.start:
            self._seated.start(seed)

    def choose(self, state: State) -> MoveLike:
        # Only the first release's pickles of a built-in have no seat during a game.
        seated = self._seated or Seated(self._player, state.game, 0)
        return seated.move(state.view())

    def finish(self, state: State, seat: int) -> None:
        if self._seated and self._seated.finish:
            self._seated.finish(state.view(seat))

    def dismiss(self) -> None:
        dismiss([[self._seated]], gently=True)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The first release kept a built-in as its name and a generator."""
        self._player, self._seated = state["_player"], state["_seated"]
        if state.get("_builtin"):
            self._player = BuiltinBot(state["_builtin"])
            self._player.rng = state["_rng"]
