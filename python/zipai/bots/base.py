"""The class that plugin bots derive from."""

import random
from collections.abc import Iterable, Sequence
from typing import Protocol

from zipai._core import Action, Game, View, only_answer
from zipai._forks import cached_property


class BatchChooser(Protocol):
    def choose_batch(self, views: Sequence[View], /) -> Iterable[Action | int | str]: ...


class Bot:
    """A player. Override `choose` or `choose_batch`; `super().__init__()` is not needed."""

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
        if not defines(self, "choose_batch"):
            raise NotImplementedError(f"{type(self).__name__} must define choose(self, view)")
        return only_answer(view, self.choose_batch([view]))

    def choose_batch(self, views: Sequence[View]) -> Iterable[Action | int | str]:
        """Returns a move for each view. If you override it, a tournament asks about many games at
        once, reseeds `rng` for each batch, and calls neither `choose` nor the hooks.
        """
        return [self.choose(view) for view in views]

    def finish(self, view: View) -> None:
        """Called after each game, with the seat's last view."""


def reseed(bot: Bot, seed: int) -> None:
    """Seeding costs more than a whole game, so a bot that has never used `rng` does not pay."""
    attributes = vars(bot)
    attributes["_zipai_seed"] = seed
    if isinstance(rng := attributes.get("rng"), random.Random):
        rng.seed(seed)


def defines(bot: object, name: str) -> bool:
    """Whether a class or an instance has a method of this name other than the base's."""
    method = getattr(bot, name, None)
    return callable(method) and getattr(method, "__func__", method) is not getattr(Bot, name)


def defines_choose(bot: object) -> bool:
    return defines(bot, "choose") or defines(bot, "choose_batch")


def has_choose(bot: object) -> bool:
    """Whether it is, or makes, an object that is asked through a method: not a function."""
    return any(callable(getattr(bot, name, None)) for name in ("choose", "choose_batch"))
