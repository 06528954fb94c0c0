"""Seats a bot. Tournaments, `play`, `load_bot` and the environments all do it through `Seated`."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Protocol

from zipai._core import Action, Game, View, only_answer
from zipai.bots.base import Bot, Choose, Chooser, defines, reseed
from zipai.types import MoveLike


class Seat(Protocol):
    """What the Rust loop and a host need of a bot in a seat, in this process or another."""

    @property
    def start(self) -> Callable[[int], None] | None: ...
    @property
    def choose(self) -> Callable[[View], object]: ...
    @property
    def finish(self) -> Callable[[View], object] | None: ...
    @property
    def choose_batch(self) -> Callable[[int, Sequence[View]], object] | None: ...
    @property
    def choose_among(self) -> Callable[[int, int, View], object] | None: ...
    def forget_games(self) -> None: ...
    def dismiss(self, *, gently: bool) -> None: ...


class Seated:
    """One instance of a bot in one seat, with the attributes that the Rust loop calls.

    A hook that would do nothing is `None`, so that Rust skips the call and makes no view for it.
    """

    # Only the seats in `zipai.bots.batching` have these two.
    choose_batch: Callable[[int, Sequence[View]], object] | None = None
    choose_among: Callable[[int, int, View], object] | None = None

    def __init__(self, instance: Chooser | Choose, game: Game, seat: int) -> None:
        self._player, self._game, self._seat = instance, game, seat
        self._start_hook = _hook(instance, "start")
        self.start = self._start if self._start_hook or isinstance(instance, Bot) else None
        self.choose = _chooser(instance)
        self.finish: Callable[[View], object] | None = _hook(instance, "finish")

    @property
    def instance(self) -> Chooser | Choose:
        return self._player

    @property
    def game(self) -> Game:
        return self._game

    @property
    def has_start_hook(self) -> bool:
        return bool(self.start and self._start_hook)

    def forget_games(self) -> None:
        """Called before each block of batched play, because a block may be played twice."""

    def dismiss(self, *, gently: bool) -> None:
        """Ends an `exec:` program. `gently` gives it time to exit."""
        if end := getattr(type(self._player), "_zipai_end", None):
            end(self._player, gently=gently)

    def move(self, view: View) -> MoveLike:
        """The bot's answer. As in the Rust loop, it is not asked about a forced move."""
        return legal[0] if len(legal := view.legal) == 1 else self.choose(view)

    def _start(self, seed: int | None) -> None:
        """With no seed, the bot's `rng` continues from the last game."""
        if seed is not None and isinstance(self._player, Bot):
            reseed(self._player, seed)
        if self._start_hook:
            self._start_hook(self._game, self._seat)


#: A bot as the Rust loop takes it: a built-in's name, or a `Seat` for each seat that it may take.
Player = str | Sequence[Seat | None]


def seats_of(players: Iterable[Player]) -> list[Seat]:
    return [seat for own in players if not isinstance(own, str) for seat in own if seat]


def dismiss(players: Iterable[Player], *, gently: bool) -> None:
    for seat in seats_of(players):
        seat.dismiss(gently=gently)


def _chooser(instance: Chooser | Choose) -> Choose:
    if hasattr(instance, "choose"):
        return instance.choose
    if hasattr(instance, "choose_batch"):
        return partial(_in_a_batch_of_one, instance.choose_batch)
    return instance


def _in_a_batch_of_one(choose_batch: Callable[[list[View]], object], view: View) -> Action:
    return only_answer(view, choose_batch([view]))


def _hook(instance: object, name: str) -> Callable[..., object] | None:
    """The bot's own `start` or `finish`, if it has one."""
    return getattr(instance, name) if defines(instance, name) else None
