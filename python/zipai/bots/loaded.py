"""A bot for an application to call itself."""

import reprlib

from zipai import _core
from zipai._core import Action, Game, View
from zipai._errors import BotError
from zipai.bots.base import Bot, reseed
from zipai.bots.entrant import BotLike, Entrant, enter
from zipai.bots.seated import chooser, hook


class _Builtin(Bot):
    def __init__(self, name: str) -> None:
        self.name = name

    def choose(self, view: View) -> Action:
        return _core.builtin_choice(self.name, view, self.rng.getrandbits(64))


class LoadedBot:
    """What `load_bot` returns. It can also be entered in a game or a tournament."""

    def __init__(self, entrant: Entrant, seed: int) -> None:
        self._entrant = entrant
        self._player = _Builtin(entrant.bot) if entrant.is_builtin else entrant.make()
        self._playing: tuple[Game, int] | None = None
        if isinstance(self._player, Bot):
            reseed(self._player, seed)

    def start(self, game: Game, seat: int) -> None:
        """Tells the bot of a new game. `choose` does so itself if this has not been called."""
        self._playing = game, seat
        if start := hook(self._player, "start"):
            start(game, seat)

    def choose(self, view: View) -> Action:
        """The bot's move. Raises `IllegalMove` if the bot answers with one that is not legal."""
        if not isinstance(view, View):
            raise BotError(f"choose takes a view, from state.view(), not {reprlib.repr(view)}")
        if reason := view._not_to_move():
            raise BotError(f"{self._entrant.name} has no move to choose: {reason}")
        legal = view.legal
        if self._playing != (view.game, view.seat):
            self.start(view.game, view.seat)
        return legal[0] if len(legal) == 1 else view._check(chooser(self._player)(view))

    def finish(self, view: View) -> None:
        """Tells the bot how the game ended."""
        self._playing = None
        if finish := hook(self._player, "finish"):
            finish(view)

    def __repr__(self) -> str:
        return f"<bot {self._entrant.name}>"


def load_bot(spec: BotLike, seed: int | None = None) -> LoadedBot:
    """Loads any bot, built-ins too, so that `choose(view)` is ready to call.

    The same `seed` gives the same choices. Raises `BotError` if the bot cannot be loaded.
    """
    return LoadedBot(enter(spec), _core.pick_seed(seed))
