"""Loads an entry's code, and makes instances of its bot."""

import copy
import inspect
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

from zipai import _core
from zipai._errors import BotError, cannot_load
from zipai.bots.base import (
    MOVE_TIME,
    BatchChooser,
    Bot,
    BuiltinBot,
    Choose,
    Chooser,
    defines,
    defines_choose,
    has_choose,
)
from zipai.bots.code.finding import find_bot, loading
from zipai.bots.code.importer import siblings_by_name
from zipai.bots.entry import Entry, check_is_bot
from zipai.bots.spec import Spec

if TYPE_CHECKING:
    from zipai.bots.process import Oversight

_METHODS = ("start", "choose", "choose_batch", "finish")
_Result = TypeVar("_Result")

#: Anything that can be given as a bot: a spec, a class, an instance, or a function of a view.
BotLike: TypeAlias = str | type[Chooser | BatchChooser] | Chooser | BatchChooser | Choose


@dataclass(frozen=True)
class BotFactory:
    name: str
    #: A built-in's name with its arguments, or else a class, an instance or a function.
    bot: Any
    arguments: Mapping[str, object] = field(default_factory=dict)
    move_time: float | None = None
    #: The working directory that its calls need, if it is not this process's.
    folder: str | None = None

    @property
    def is_builtin(self) -> bool:
        return isinstance(self.bot, str)

    def make(self, *, spare: bool = False) -> Chooser | Choose:
        """An instance for one seat. A bot given as an instance is copied only if `spare`."""
        if self.is_builtin:
            return BuiltinBot(self.bot)
        token = MOVE_TIME.set(self.move_time)
        try:
            instance = _in_folder(self.folder, self._make)(spare)
        finally:
            MOVE_TIME.reset(token)
        if isinstance(instance, Bot):
            vars(instance)["_zipai_move_time"] = self.move_time
        if self.folder and not has_choose(instance):
            return _in_folder(self.folder, cast(Choose, instance))
        for name in _METHODS if self.folder else ():
            if defines(instance, name):
                setattr(instance, name, _in_folder(self.folder, getattr(instance, name)))
        return instance

    def _make(self, spare: bool) -> Chooser | Choose:
        if inspect.isclass(self.bot):
            with loading(self.name), siblings_by_name(self.bot.__module__):
                return cast(Chooser, self.bot(**self.arguments))
        given: Chooser | Choose = self.bot
        if has_choose(given):
            return self._copy(self.bot) if spare else given
        return partial(self.bot, **self.arguments) if self.arguments else given

    def _copy(self, instance: Chooser) -> Chooser:
        try:
            return copy.deepcopy(instance)
        except Exception as error:
            raise BotError(
                f"bot {self.name!r} needs a copy for each seat, but cannot be copied ({error}); "
                "give its class instead"
            ) from error


def load(entry: Entry, oversight: "Oversight | None" = None) -> BotFactory:
    """Imports the bot. Only a program's limits are enforced here; a watchdog times Python bots."""
    bot, name, move_time = entry.bot, entry.name, oversight.move_time if oversight else None
    if entry.builtin:
        return BotFactory(name, entry.builtin)
    if not isinstance(bot, Spec):
        return _checked(BotFactory(name, bot, entry.arguments or {}, move_time))
    if bot.is_submission:
        from zipai.bots.code.folders import open_submission

        bot, _ = open_submission(bot)
        entry = replace(entry, bot=bot)
    if bot.command:
        from zipai.bots.program import program_bot

        return BotFactory(name, program_bot(entry, bot, oversight))
    folder = None if bot.folder == os.getcwd() else bot.folder
    found = _in_folder(folder, find_bot)(bot, name, entry.pinned)
    return _checked(BotFactory(name, found, bot.arguments, move_time, folder))


def _in_folder(folder: str | None, function: Callable[..., _Result]) -> Callable[..., _Result]:
    """Changes the working directory around each call, for a bot in the caller's own process."""

    def call(*arguments: object) -> _Result:
        outer = os.getcwd()
        os.chdir(folder or outer)
        try:
            return function(*arguments)
        finally:
            os.chdir(outer)

    return call if folder else function


def _checked(factory: BotFactory) -> BotFactory:
    """Refuses now what would otherwise fail at the first move."""
    bot, refusal = factory.bot, cannot_load(factory.name)
    is_class = inspect.isclass(bot)
    check_is_bot(bot)
    if is_class or has_choose(bot):
        if not defines_choose(bot):
            raise BotError(f"{refusal}it must define choose(self, view)")
        if not is_class:
            if factory.arguments:
                raise BotError(f"{refusal}it is already an instance, so it takes no arguments")
            return factory
    try:
        signature = inspect.signature(bot)
    except (TypeError, ValueError):
        return factory  # Some callables have no signature to check.
    view = () if is_class else ("view",)
    try:
        signature.bind(*view, **factory.arguments)
    except TypeError as error:
        known = list(signature.parameters)[len(view) :]
        unknown = [name for name in factory.arguments if name not in known]
        if unknown and known:
            advice = f"; {_core.suggest(unknown[0], known)}"
        else:
            advice = "" if unknown or is_class else "; it must be a function of a view"
        raise BotError(f"{refusal}{error}{advice}") from None
    return factory
