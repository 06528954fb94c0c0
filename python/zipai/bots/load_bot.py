"""A bot for an application to call itself."""

from zipai import _core
from zipai._core import Action, Game, View
from zipai._errors import BotError
from zipai._values import as_game
from zipai.bots.base import Bot, reseed
from zipai.bots.entry import Entry, read_entry
from zipai.bots.factory import BotLike, Choose, Chooser, load
from zipai.bots.seated import chooser, hook


class _Builtin(Bot):
    def __init__(self, name: str) -> None:
        self.name = name

    def choose(self, view: View) -> Action:
        return _core.builtin_choice(self.name, view, self.rng.getrandbits(64))


class LoadedBot:
    """What `load_bot` returns. It can also be entered in a game or a tournament.

    Asked to play several seats, it keeps an instance for each, so that they share no memory.
    """

    def __init__(self, entry: Entry, seed: int) -> None:
        self._entry, self._factory, self._seed = entry, load(entry), seed
        # Made now, so that a bot that cannot be loaded says so now.
        self._first = self._make(0)
        self._players: dict[int, Chooser | Choose] = {}
        self._playing: dict[int, Game] = {}

    def _make(self, number: int) -> Chooser | Choose:
        factory = self._factory
        player = _Builtin(factory.bot) if factory.is_builtin else factory.make(spare=number > 0)
        if isinstance(player, Bot):
            reseed(player, self._seed + (number << 64))
        return player

    def _player(self, seat: int) -> Chooser | Choose:
        if seat not in self._players:
            self._players[seat] = self._make(len(self._players)) if self._players else self._first
        return self._players[seat]

    def start(self, game: Game | str, seat: int) -> None:
        """Tells the bot of a new game. `choose` does so itself if this has not been called."""
        game = as_game(game)
        self._playing[_core.check_number("seat", seat, 0, game.players - 1)] = game
        if start := hook(self._player(seat), "start"):
            start(game, seat)

    def choose(self, view: View) -> Action:
        """The bot's move. Raises `IllegalMove` if the bot answers with one that is not legal."""
        if not isinstance(view, View):
            raise BotError(f"choose takes a view, from state.view(), not {_core.describe(view)}")
        if reason := view._not_to_move():
            raise BotError(f"{self._factory.name} has no move to choose: {reason}")
        seat, legal = view.seat, view.legal
        if self._playing.get(seat) != view.game:
            self.start(view.game, seat)
        return legal[0] if len(legal) == 1 else view._check(chooser(self._player(seat))(view))

    def finish(self, view: View) -> None:
        """Tells the bot how the game ended for the view's seat."""
        self._playing.pop(view.seat, None)
        if finish := hook(self._player(view.seat), "finish"):
            finish(view)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process loads the bot afresh."""
        return LoadedBot, (self._entry, self._seed)

    def __repr__(self) -> str:
        return f"<bot {self._factory.name}>"


def load_bot(spec: BotLike, seed: int | None = None) -> LoadedBot:
    """Loads any bot, built-ins too, so that `choose(view)` is ready to call.

    The same `seed` gives the same choices. Raises `BotError` if the bot cannot be loaded.
    """
    return LoadedBot(read_entry(spec), _core.pick_seed(seed))
