"""The class that plugin bots derive from."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Protocol, TypeAlias

from zipai._core import Action, Game, View, builtin_choice, only_answer
from zipai._forks import cached_property
from zipai.types import MoveLike

Choose: TypeAlias = Callable[[View], MoveLike]


class Chooser(Protocol):
    def choose(self, view: View, /) -> MoveLike: ...


class BatchChooser(Protocol):
    def choose_batch(self, views: Sequence[View], /) -> Iterable[MoveLike]: ...


#: The limit of the bot that is being made, so that its `__init__` can read it.
MOVE_TIME: ContextVar[float | None] = ContextVar("move_time", default=None)


class _MoveTime:
    """The seconds that a tournament allows for one call, or `None` outside a tournament."""

    # Unlike a property, this gives way to an attribute that the bot sets itself.
    def __get__(self, bot: object, owner: type) -> float | None:
        if bot is None and "move_time" in getattr(owner, "__annotations__", ()):
            # Otherwise a dataclass would take `None` as the default of its own field.
            raise AttributeError("move_time")
        limit: float | None = getattr(bot, "__dict__", {}).get("_zipai_move_time", MOVE_TIME.get())
        return limit


class Bot:
    """The base class for bots. Override `choose` or `choose_batch`.

    A subclass does not need to call `super().__init__()`. Its `move_time` is the seconds that a
    tournament allows for one call, or `None`.

    >>> import zipai
    >>> class Dicer(zipai.Bot):
    ...     def choose(self, view):
    ...         return self.rng.choice(view.legal)
    >>> zipai.play("zhen-pai", [Dicer, "greedy", "greedy"], seed=1).over
    True
    """

    __module__ = "zipai"

    # The seed before the first game. It is fixed, so `__init__` can use `rng` and still repeat.
    _zipai_seed = 0

    if TYPE_CHECKING:
        move_time: float | None
    else:
        move_time = _MoveTime()

    @cached_property
    def rng(self) -> random.Random:
        """This bot's own generator, reseeded for every game and seat."""
        return random.Random(self._zipai_seed)

    def start(self, game: Game, seat: int) -> None:
        """Called before each game."""

    def choose(self, view: View) -> MoveLike:
        """Returns one of `view.legal`, or its id or text. Not called where there is only one."""
        if not defines(self, "choose_batch"):
            raise NotImplementedError(f"{type(self).__name__} must define choose(self, view)")
        return only_answer(view, self.choose_batch([view]))

    def choose_batch(self, views: Sequence[View]) -> Iterable[MoveLike]:
        """Returns a move for each view. If you override it, a tournament asks about many games at
        once, reseeds `rng` for each batch, and calls neither `choose` nor the hooks.
        """
        return [self.choose(view) for view in views]

    def finish(self, view: View) -> None:
        """Called after each game, with the seat's last view."""


class BuiltinBot(Bot):
    """A built-in that is called from Python."""

    def __init__(self, spec: str) -> None:
        self.spec = spec

    def choose(self, view: View) -> Action:
        return builtin_choice(self.spec, view, self.rng.getrandbits(64))


def reseed(bot: Bot, seed: int) -> None:
    """Seeding takes longer than a whole game, so it is skipped until the bot first uses `rng`."""
    attributes = vars(bot)
    attributes["_zipai_seed"] = seed
    if isinstance(rng := attributes.get("rng"), random.Random):
        rng.seed(seed)


def defines(bot: object, name: str) -> bool:
    """Whether a class or an instance has a method of this name other than `Bot`'s own."""
    method = getattr(bot, name, None)
    return callable(method) and getattr(method, "__func__", method) is not getattr(Bot, name)


def defines_choose(bot: object) -> bool:
    return defines(bot, "choose") or defines(bot, "choose_batch")


def has_choose(bot: object) -> bool:
    """Whether it is a class or an instance with one of the two methods, and not a function."""
    return any(callable(getattr(bot, name, None)) for name in ("choose", "choose_batch"))
