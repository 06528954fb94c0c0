"""Turns each way of giving a bot into one shape: a name, and a way to make a player."""

import copy
import inspect
import reprlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count, islice
from typing import Any, Protocol, TypeAlias, cast

from zipai import _core
from zipai._core import Action, View
from zipai._errors import BotError
from zipai.bots.base import defines_choose
from zipai.bots.files import siblings_by_name
from zipai.bots.finding import BUILTINS, find_bot, loading
from zipai.bots.spec import read_spec

Choose: TypeAlias = Callable[[View], Action | int | str]


class Chooser(Protocol):
    def choose(self, view: View, /) -> Action | int | str: ...


BotLike: TypeAlias = str | type[Chooser] | Chooser | Choose


@dataclass(frozen=True)
class Entrant:
    name: str
    #: A built-in's name, or else a class, an instance or a function.
    bot: Any
    arguments: Mapping[str, object] = field(default_factory=dict)

    @property
    def is_builtin(self) -> bool:
        return isinstance(self.bot, str)

    def make(self, *, spare: bool = False) -> Chooser | Choose:
        """A player for one seat. An instance plays itself, unless this is a `spare` copy."""
        if inspect.isclass(self.bot):
            with loading(self.name), siblings_by_name(self.bot.__module__):
                return cast(Chooser, self.bot(**self.arguments))
        player: Chooser | Choose = self.bot
        if hasattr(player, "choose"):
            return self._copy(player) if spare else player
        return partial(player, **self.arguments) if self.arguments else player

    def _copy(self, instance: Chooser) -> Chooser:
        try:
            return copy.deepcopy(instance)
        except Exception as error:
            raise BotError(
                f"bot {self.name!r} needs a copy for each seat, but cannot be copied ({error}); "
                "give its class instead"
            ) from error


def enter(bot: object) -> Entrant:
    if isinstance(entrant := getattr(bot, "_entrant", None), Entrant):
        return entrant
    if hasattr(bot, "__fspath__"):
        bot = str(bot)
    if not isinstance(bot, str):
        return _checked(Entrant(getattr(bot, "__name__", type(bot).__name__), bot))
    spec = read_spec(bot)
    if (builtin := spec.source.lower()) not in BUILTINS:
        return _checked(Entrant(spec.name, find_bot(spec), spec.arguments))
    if spec.attribute or spec.arguments:
        raise BotError(f"{builtin} takes no arguments, so {bot!r} is not a bot")
    return Entrant(spec.name, builtin)


def enter_all(bots: Iterable[BotLike]) -> list[Entrant]:
    """Loads the bots, and numbers repeated names: `random`, `random#2`."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise BotError(f"bots must be a list, as in ['greedy', 'random'], not {reprlib.repr(bots)}")
    given = list(islice(bots, _core.MAX_BOTS + 1))
    if not given:
        raise BotError("at least one bot is needed")
    if len(given) > _core.MAX_BOTS:
        raise BotError(f"too many bots: the limit is {_core.MAX_BOTS}")
    entrants = [enter(bot) for bot in given]
    taken = {entrant.name for entrant in entrants}
    named: dict[str, Entrant] = {}
    for entrant in entrants:
        name = entrant.name
        if name in named:
            name = next(new for n in count(2) if (new := f"{entrant.name}#{n}") not in taken)
            taken.add(name)
        named[name] = replace(entrant, name=name)
    return list(named.values())


def _checked(entrant: Entrant) -> Entrant:
    """Refuses now what would otherwise fail at the first move."""
    bot, refusal = entrant.bot, f"cannot load bot {entrant.name!r}"
    is_class, has_choose = inspect.isclass(bot), callable(getattr(bot, "choose", None))
    if not has_choose and not callable(bot):
        raise BotError(
            f"{reprlib.repr(bot)} is not a bot: give a spec, a zipai.Bot or a function of a view"
        )
    if is_class or has_choose:
        if not defines_choose(bot):
            raise BotError(f"{refusal}: it must define choose(self, view)")
        if not is_class:
            if entrant.arguments:
                raise BotError(f"{refusal}: it is already an instance, so it takes no arguments")
            return entrant
    try:
        signature = inspect.signature(bot)
    except (TypeError, ValueError):
        return entrant  # Some callables have no signature to check.
    view = () if is_class else ("view",)
    try:
        signature.bind(*view, **entrant.arguments)
    except TypeError as error:
        known = list(signature.parameters)[len(view) :]
        unknown = [name for name in entrant.arguments if name not in known]
        if unknown and known:
            advice = f"; {_core.suggest(unknown[0], known)}"
        else:
            advice = "" if unknown or is_class else "; it must be a function of a view"
        raise BotError(f"{refusal}: {error}{advice}") from None
    return entrant
