"""Keeps the shards that were read, so that more of their games cost no query and no checksum."""

from bisect import bisect_right
from typing import NamedTuple

from zipai._core import ShardReader
from zipai.arena.faults import Fault
from zipai.arena.runs.file import RunFile

# Enough for the moves of about a million games.
_MOST_BYTES = 128 << 20


class IndexedShard(NamedTuple):
    #: The numbers of its games.
    games: range
    reader: ShardReader
    faults: dict[int, Fault]
    size: int


class ShardCache:
    def __init__(self, file: RunFile, *, with_moves: bool) -> None:
        self._file, self._with_moves = file, with_moves
        self.clear()

    def clear(self) -> None:
        # The first game of each shard in order, and the shards. Other threads may be reading
        # these lists, so they are replaced and never changed.
        self._kept: tuple[list[int], list[IndexedShard]] = [], []

    def shard_with(self, game: int) -> IndexedShard:
        starts, shards = self._kept
        place = bisect_right(starts, game)
        if place and game in shards[place - 1].games:
            return shards[place - 1]
        new = self._read(game)
        shards, room = [*shards[:place], new, *shards[place:]], _MOST_BYTES
        room -= sum(shard.size for shard in shards)
        while room < 0 and len(shards) > 1:
            # Drop from the end that is further from this game.
            room += shards.pop(0 if 2 * place >= len(shards) else -1).size
        self._kept = [shard.games.start for shard in shards], shards
        return new

    def _read(self, game: int) -> IndexedShard:
        boards = self._file.header.job.boards
        per_board = boards.games_per_board
        shard = self._file.shard_with(game // per_board, with_moves=self._with_moves)
        return IndexedShard(
            range(shard.first * per_board, shard.end * per_board),
            ShardReader(boards, shard.first, shard.outcomes, shard.moves),
            {fault.game: fault for fault in shard.faults},
            len(shard.outcomes) + len(shard.moves or b""),
        )
