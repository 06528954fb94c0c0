"""The class that plugin bots derive from."""

import random
from functools import cached_property

from zipai._core import Action, Game, View


class Bot:
    """A player. Override `choose`; there is no need to call `super().__init__()`."""

    __module__ = "zipai"

    # Fixed until the first game, so that what `__init__` draws from `rng` repeats too.
    _zipai_seed = 0

    @cached_property
    def rng(self) -> random.Random:
        """This bot's own generator, reseeded for every game and seat."""
        return random.Random(self._zipai_seed)

    def start(self, game: Game, seat: int) -> None:
        """Called before each game."""

    def choose(self, view: View) -> Action | int | str:
        """Returns one of `view.legal`, or its id or text. Not called where there is only one."""
        raise NotImplementedError(f"{type(self).__name__} must define choose(self, view)")

    def finish(self, view: View) -> None:
        """Called after each game, with the seat's last view."""


def reseed(bot: Bot, seed: int) -> None:
    """Seeding costs more than a whole game, so a bot that has never used `rng` does not pay."""
    attributes = vars(bot)
    attributes["_zipai_seed"] = seed
    if isinstance(rng := attributes.get("rng"), random.Random):
        rng.seed(seed)


def defines_choose(bot: object) -> bool:
    """Whether a class or an instance has a `choose` other than the base's, which only raises."""
    choose = getattr(bot, "choose", None)
    return callable(choose) and getattr(choose, "__func__", choose) is not Bot.choose
