"""A Python bot in one seat, in the shape that the Rust play loop calls."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from zipai._core import Action, Game, View, only_answer
from zipai.bots.base import Bot, defines, reseed
from zipai.bots.factory import Choose, Chooser


class Seated:
    """A hook that would do nothing is `None`, so that Rust makes neither the call nor its view."""

    # Only the seats in `zipai.bots.batching` have these.
    choose_batch: Callable[[int, Sequence[View]], object] | None = None
    choose_among: Callable[[int, int, View], object] | None = None

    def __init__(self, player: Chooser | Choose, game: Game, seat: int) -> None:
        self._player, self._game, self._seat = player, game, seat
        self._start_hook = hook(player, "start")
        self.start = self._start if self._start_hook or isinstance(player, Bot) else None
        self.choose = chooser(player)
        self.finish: Callable[[View], object] | None = hook(player, "finish")

    def _start(self, seed: int) -> None:
        if isinstance(self._player, Bot):
            reseed(self._player, seed)
        if self._start_hook:
            self._start_hook(self._game, self._seat)


#: A built-in's name, or a Python bot for each seat that it may take.
Player = str | Sequence[Seated | None]


def dismiss(players: Iterable[Player], *, gently: bool) -> None:
    """Ends the `exec:` programs among them."""
    for player in players:
        for seated in () if isinstance(player, str) else filter(None, player):
            if end := getattr(type(seated._player), "_zipai_end", None):
                end(seated._player, gently=gently)


def chooser(player: Chooser | Choose) -> Choose:
    if hasattr(player, "choose"):
        return player.choose
    if hasattr(player, "choose_batch"):
        return partial(_in_a_batch_of_one, player.choose_batch)
    return player


def _in_a_batch_of_one(choose_batch: Callable[[list[View]], object], view: View) -> Action:
    return only_answer(view, choose_batch([view]))


def hook(player: object, name: str) -> Callable[..., object] | None:
    """The player's own `start` or `finish`, if it has one."""
    return getattr(player, name) if defines(player, name) else None
