"""Seats for batched play, in which one bot answers for many games at once."""

import random
from collections.abc import Sequence
from typing import Any, cast

from zipai._core import Game, View
from zipai.bots.base import BatchChooser, Bot, Choose, Chooser, defines, reseed
from zipai.bots.factory import BotFactory
from zipai.bots.seated import Player, Seated


class BatchSeat(Seated):
    """A bot with `choose_batch`. Its hooks are not called, so one instance fills all its seats."""

    def __init__(self, player: object, game: Game) -> None:
        super().__init__(cast(Chooser, player), game, 0)
        self.start = self.finish = None
        self.choose_batch = self._choose_batch

    def _choose_batch(self, seed: int, views: Sequence[View]) -> object:
        if isinstance(self._player, Bot):
            reseed(self._player, seed)
        return cast(BatchChooser, self._player).choose_batch(views)


class InterleavedSeat(Seated):
    """Any other Python bot. If it has no hooks, it can be asked about several games in turn."""

    def __init__(self, player: Chooser | Choose, game: Game, seat: int, per_board: int) -> None:
        super().__init__(player, game, seat)
        self._per_board = per_board
        #: By board, its game in progress and the state of the bot's `rng` there.
        self._saved: dict[int, tuple[int, Any]] = {}
        if not self._start_hook and not self.finish:
            self.choose_among = self._choose_among

    def forget_games(self) -> None:
        self._saved.clear()

    def _choose_among(self, number: int, seed: int, view: View) -> object:
        """Gives each game the draws from `rng` that it would have had alone."""
        bot, board = self._player, number // self._per_board
        if not isinstance(bot, Bot):
            return self.choose(view)
        game, state = self._saved.get(board, (None, ()))
        if game == number:
            bot.rng.setstate(state)
        else:
            reseed(bot, seed)
        answer = self.choose(view)
        if isinstance(rng := vars(bot).get("rng"), random.Random):
            self._saved[board] = number, rng.getstate()
        return answer


def seat_everywhere(factory: BotFactory, game: Game, per_board: int) -> list[Seated]:
    """A plugin bot in every seat, as a tournament needs it."""
    first = factory.make()
    if defines(first, "choose_batch"):
        return [BatchSeat(first, game)] * game.players
    instances = [first, *(factory.make(spare=True) for _ in range(1, game.players))]
    return [InterleavedSeat(own, game, seat, per_board) for seat, own in enumerate(instances)]


def can_batch(players: Sequence[Player], game: Game) -> bool:
    """Whether some line-up has a bot with `choose_batch`, and none that needs whole games."""
    seated = [player[0] for player in players if not isinstance(player, str)]
    following = sum(not (own and (own.choose_batch or own.choose_among)) for own in seated)
    enough = len(players) - following >= min(len(players), game.players)
    return enough and any(own and own.choose_batch for own in seated)
