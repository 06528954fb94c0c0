"""A bot that a learner plays against."""

import random

from zipai import _core
from zipai._core import Action, Game, State
from zipai.bots.factory import BotFactory
from zipai.bots.seated import Seated, dismiss


class Opponent:
    """One instance, kept from game to game in whichever seat it is given."""

    def __init__(self, factory: BotFactory) -> None:
        self._builtin: str | None = factory.bot if factory.is_builtin else None
        # Always a copy, so that environments made from one instance share no memory.
        self._player = None if factory.is_builtin else factory.make(spare=True)
        self._seated: Seated | None = None
        self._rng = random.Random(0)

    def start(self, game: Game, seat: int, seed: int) -> None:
        if self._player is None:
            self._rng.seed(seed)
            return
        self._seated = Seated(self._player, game, seat)
        if self._seated.start:
            self._seated.start(seed)

    def choose(self, state: State) -> Action | int | str:
        if len(legal := state.legal) == 1:
            return legal[0]
        if self._seated:
            return self._seated.choose(state.view())
        assert self._builtin
        return _core.builtin_choice(self._builtin, state.view(), self._rng.getrandbits(64))

    def finish(self, state: State, seat: int) -> None:
        if self._seated and self._seated.finish:
            self._seated.finish(state.view(seat))

    def dismiss(self) -> None:
        dismiss([[self._seated]], gently=True)
