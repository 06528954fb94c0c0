"""Chooses the line-up of each batch, so that every version gets its games against many rivals."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import ceil, sqrt
from random import Random

from zipai._core import Game
from zipai.leagues.totals import Totals, board_shape, games_in

# Each batch starts its bots' processes, so a version's games are cut into only so many.
_FEWEST_BATCHES, _MOST_BATCHES = 3, 24


@dataclass(frozen=True, eq=False)
class Batch:
    """One line-up, and how many boards it is to play."""

    players: tuple[int, ...]
    boards: int


class Pairing:
    """Players are versions' ids. A batch that was handed out counts as played until `settle`."""

    def __init__(
        self,
        game: Game,
        field: Iterable[int],
        builtins: Collection[int],
        played: Iterable[Totals],
        *,
        games: int,
        workers: int,
        rng: Random,
    ) -> None:
        self._game, self._rng = game, rng
        self._targets = dict.fromkeys(field, games)
        self._games = Counter[int]()
        self._met = defaultdict[int, Counter[int]](Counter)
        for batch in played:
            self._count(batch.players, games_in(batch, game))
        needs = [self._need(player) for player in self._targets if player not in builtins]
        # New versions would otherwise play only each other, and have no link to the anchor.
        usual_need = sum(needs) // max(1, len(needs))
        for player in builtins:
            self._targets[player] = max(games, self._games[player] + usual_need)
        batches = min(max(round(sqrt(games / 20)), _FEWEST_BATCHES), _MOST_BATCHES)
        self._batch_games = ceil(min(games / batches, self.games_left() / workers))

    def games_left(self) -> int:
        """An estimate of the games that have not been handed out."""
        needs = list(map(self._need, self._targets))
        return max(*needs, ceil(sum(needs) / self._game.players))

    def next_batch(self) -> Batch | None:
        """The version that needs most games, with the rivals whom the line-up has met least."""
        waiting = [*self._targets]
        self._rng.shuffle(waiting)
        waiting.sort(key=self._need, reverse=True)
        players = [waiting.pop(0)]
        if not (need := self._need(players[0])):
            return None
        while waiting and len(players) < self._game.players:
            rival = min(waiting, key=lambda one: sum(self._met[own][one] for own in players))
            waiting.remove(rival)
            players.append(rival)
        per_board = board_shape(self._game, len(players)).games
        batch = Batch(tuple(players), ceil(min(need, max(1, self._batch_games)) / per_board))
        self._count(players, batch.boards * per_board)
        return batch

    def settle(self, batch: Batch, boards: int) -> None:
        """Says how many of a batch's boards count. The rest are handed out again."""
        per_board = board_shape(self._game, len(batch.players)).games
        self._count(batch.players, (boards - batch.boards) * per_board)

    def remove(self, player: int, void: Iterable[Totals]) -> None:
        """Takes out a broken version. `void` are its batches that had counted."""
        self._targets.pop(player, None)
        for batch in void:
            self._count(batch.players, -games_in(batch, self._game))

    def _need(self, player: int) -> int:
        return max(0, self._targets[player] - self._games[player])

    def _count(self, players: Collection[int], games: int) -> None:
        for player in players:
            self._games[player] += games
            self._met[player].update(dict.fromkeys(players, games))
