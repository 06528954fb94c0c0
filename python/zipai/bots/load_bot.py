"""`load_bot`: a bot that an application calls from its own loop."""

from zipai import _core
from zipai._core import Action, Game, View
from zipai._errors import BotError, IllegalMove
from zipai._values import as_game
from zipai.bots.base import Bot, Choose, Chooser, reseed
from zipai.bots.entry import Entry, read_entry
from zipai.bots.factory import BotLike, load
from zipai.bots.seated import Seated


class LoadedBot:
    """What `load_bot` returns. It can also be entered in a game or a tournament.

    If it plays several seats, it keeps an instance for each, so that they share no memory.
    """

    __module__ = "zipai"

    def __init__(self, entry: Entry, seed: int) -> None:
        self._entry, self._factory, self._seed = entry, load(entry), seed
        # Made at once, so that an error in `__init__` is raised by `load_bot`.
        self._first = self._make(0)
        self._instances: dict[int, Chooser | Choose] = {}
        self._playing: dict[int, Seated] = {}

    def _make(self, number: int) -> Chooser | Choose:
        instance = self._factory.make(spare=number > 0)
        if isinstance(instance, Bot):
            reseed(instance, self._seed + (number << 64))
        return instance

    def _seat(self, game: Game, seat: int) -> Seated:
        if seat not in self._instances:
            made = len(self._instances)
            self._instances[seat] = self._make(made) if made else self._first
        return Seated(self._instances[seat], game, seat)

    def start(self, game: Game | str, seat: int) -> None:
        """Tells the bot of a new game. `choose` does so itself if this has not been called."""
        game = as_game(game)
        seat = _core.check_number("seat", seat, 0, game.players - 1)
        seated = self._playing[seat] = self._seat(game, seat)
        if seated.start:
            seated.start(None)

    def choose(self, view: View) -> Action:
        """The bot's move. Raises `IllegalMove` if the bot answers with one that is not legal."""
        self._check_to_move("choose", view)
        seat = view.seat
        if seat not in self._playing or self._playing[seat].game != view.game:
            self.start(view.game, seat)
        return view._check(self._playing[seat].move(view))

    def values(self, view: View) -> dict[Action, float]:
        """Each legal move's worth to `master`, `expert` or `greedy`.

        The bot plays the first of the highest. The units are its own, so compare only the values of
        one view. Any other bot raises `BotError`.
        """
        self._check_to_move("values", view)
        factory = self._factory
        values = _core.builtin_values(factory.bot, view) if factory.is_builtin else None
        if values is None:
            raise BotError(f"{factory.name} gives no values for its moves; try the built-in expert")
        return dict(values)

    def _check_to_move(self, method: str, view: View) -> None:
        if not isinstance(view, View):
            raise BotError(
                f"{method} takes a view, from state.view(), not {_core.short_repr(view)}"
            )
        try:
            view._check_to_move()
        except IllegalMove as reason:
            raise BotError(f"{self._factory.name} has no move to choose: {reason}") from None

    def finish(self, view: View) -> None:
        """Tells the bot how the game ended for the view's seat."""
        seated = self._playing.pop(view.seat, None) or self._seat(view.game, view.seat)
        if seated.finish:
            seated.finish(view)

    def __reduce__(self) -> tuple[object, ...]:
        """Unpickling loads the bot again, in its first state."""
        return LoadedBot, (self._entry, self._seed)

    def __repr__(self) -> str:
        return f"<bot {self._factory.name}>"


def load_bot(spec: BotLike, seed: int | None = None) -> LoadedBot:
    """Loads any bot, built-ins too, so that `choose(view)` is ready to call.

    The same `seed` gives the same choices. Raises `BotError` if the bot cannot be loaded.

    >>> import zipai
    >>> state = zipai.Game("zhen-pai").start(seed=3)
    >>> zipai.load_bot("greedy").choose(state.view())
    Action('draw')
    """
    return LoadedBot(read_entry(spec), _core.pick_seed(seed))
