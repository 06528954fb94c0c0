"""The bots that a request may choose, and those among them that take time to think."""

import asyncio
import re
from collections import OrderedDict
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import zipai
from zipai import Action, Game, Room, View
from zipai.human.seats import DEFAULT_BOT
from zipai.rooms.bots import bot_seed
from zipai.web.answers import Refusal
from zipai.web.log import log
from zipai.web.plugins import CommandLineBots, PluginProcess
from zipai.web.thinking import think

BUILT_IN = {
    "random": "easiest",
    "greedy": "easy",
    "expert": "hard",
    "master": "harder",
    "ismcts": "harder, and slower",
}
MAX_ITERATIONS = 20_000
MAX_RUNNING_PLUGINS = 32

_SEARCH = re.compile(r"ismcts:iterations=([1-9][0-9]{0,8})")
_Result = TypeVar("_Result")


class BotFailed(Exception):
    """The server's output has the bot's error, which may name its cards."""

    def __init__(self, seat: int) -> None:
        super().__init__(seat)
        self.seat = seat


class Opponents:
    def __init__(self, own: CommandLineBots) -> None:
        self._own = own
        self._specs = {**{name: name for name in BUILT_IN}, **own.specs}
        self._places = asyncio.Semaphore(MAX_RUNNING_PLUGINS)
        self._busy: set[PluginProcess] = set()
        #: Running plugins that are not in a call, least recently used first.
        self._idle: OrderedDict[PluginProcess, None] = OrderedDict()

    @property
    def names(self) -> list[str]:
        return list(self._specs)

    def has(self, name: str) -> bool:
        return name in self._specs or bool(_SEARCH.fullmatch(name))

    def spec(self, name: str) -> str | None:
        """A built-in's spec, or `None` for a plugin.

        A request's text is never used as a spec: it could name a program.
        """
        if name in self._specs:
            return self._specs[name]
        if not (search := _SEARCH.fullmatch(name)):
            raise Refusal(422, "server:no_such_bot", name=repr(name), bots=", ".join(self._specs))
        if (iterations := int(search[1])) > MAX_ITERATIONS:
            raise Refusal(422, "server:search_too_long", limit=f"{MAX_ITERATIONS:,}")
        return f"ismcts:iterations={iterations}"

    def quick_spec(self, name: str) -> str | None:
        """The spec of a bot that answers in microseconds, and so can sit in a `Room`."""
        spec = self.spec(name)
        return None if spec is None or spec.startswith("ismcts") else spec

    def plugin(self, name: str, game: Game) -> PluginProcess:
        return self._own.process(name, game)

    async def call(self, plugin: PluginProcess, work: Callable[[], _Result]) -> _Result:
        """Runs `work` in a thread. If too many plugins are running, it first ends an idle one."""
        async with self._places:
            self._idle.pop(plugin, None)
            self._busy.add(plugin)
            if len(self._busy) + len(self._idle) > MAX_RUNNING_PLUGINS:
                self.end(next(iter(self._idle)))
            try:
                return await think(work)
            finally:
                self._busy.remove(plugin)
                self._idle[plugin] = None

    def end(self, plugin: PluginProcess) -> None:
        """Ends its process, unless it is in a call."""
        if plugin in self._idle:
            del self._idle[plugin]
            plugin.end()


class SlowBots:
    """One table's searching bots and plugins. They think in threads, so no other table waits.

    In the room they sit as people. A move is then shown before the replies to it are known.
    """

    def __init__(self, opponents: Opponents, names: Mapping[int, str], room: Room) -> None:
        """`names` has each bot's name by its seat."""
        game, seed = room.game, room.state.seed
        self._opponents, self._seed = opponents, seed
        self._bots: dict[int, zipai.LoadedBot | PluginProcess] = {}
        self._plugins: dict[str, PluginProcess] = {}
        for seat, name in names.items():
            if spec := opponents.spec(name):
                self._bots[seat] = zipai.load_bot(spec, bot_seed(seed, seat))
            else:
                self._bots[seat] = self._plugins.setdefault(name, opponents.plugin(name, game))

    def __contains__(self, seat: object) -> bool:
        return seat in self._bots

    async def choose(self, view: View) -> Action:
        """Raises `BotFailed` if a plugin fails, hangs or crashes."""
        bot, seat = self._bots[view.seat], view.seat
        if len(view.legal) == 1:
            return view.legal[0]
        if not isinstance(bot, PluginProcess):
            return await think(partial(bot.choose, view))
        try:
            return await self._opponents.call(
                bot, partial(bot.choose, view, bot_seed(self._seed, seat))
            )
        except Exception as error:
            _report(seat, error)
            for plugin in self._plugins.values():
                plugin.start_again()
            raise BotFailed(seat) from None

    def replace(self, seat: int) -> None:
        failed = self._bots[seat]
        self._bots[seat] = zipai.load_bot(DEFAULT_BOT, bot_seed(self._seed, seat))
        if isinstance(failed, PluginProcess) and failed not in self._bots.values():
            self._opponents.end(failed)

    async def finish(self, view_of: Callable[[int], View]) -> None:
        """Tells the plugins how the game ended. Their errors are only reported."""
        for seat, bot in self._bots.items():
            if isinstance(bot, PluginProcess):
                work = partial(bot.finish, view_of(seat), bot_seed(self._seed, seat))
                try:
                    await self._opponents.call(bot, work)
                except Exception as error:
                    _report(seat, error)

    def end(self) -> None:
        for plugin in self._plugins.values():
            self._opponents.end(plugin)


def _report(seat: int, error: Exception) -> None:
    log(f"the bot in seat {seat} failed: {error}\n{getattr(error, 'traceback', '')}")
