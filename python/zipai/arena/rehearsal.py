"""Brings a bot with `choose_batch` to where a game of its tournament stopped.

Its moves may have depended on the other games of their batches. So a worker plays the block again,
and then the bot repeats those moves here, and is really asked only where they end.
"""

from collections import deque
from collections.abc import Sequence

from zipai._core import Action, State, View
from zipai.arena.job import Job
from zipai.arena.workers.supervisor import Supervisor
from zipai.bots.base import defines
from zipai.bots.batching import BatchSeat
from zipai.bots.code.bundle import pack
from zipai.bots.code.sources import find_sources
from zipai.bots.entry import Entry
from zipai.bots.seated import Player


def as_played(job: Job, entries: Sequence[Entry], number: int) -> State:
    """That game's last state; or its first, if the faults on its board end the run."""
    bundles = [
        pack(entry, None if entry.builtin else find_sources(entry.bot), remote=False)
        for entry in entries
    ]
    board, index = divmod(number, job.boards.games_per_board)
    supervisor = Supervisor(job, bundles)
    try:
        shard = supervisor.play(board, board + 1)
    finally:
        supervisor.close()
    moves = job.boards.moves(shard.outcomes, shard.moves, index) if shard.moves else []
    return job.boards.state(number, moves)


def rehearse(players: list[Player], played: State) -> None:
    """Among a player for each seat, reseats those with `choose_batch` to repeat this game."""
    for seat, player in enumerate(players):
        seated = None if isinstance(player, str) else player[seat]
        if seated and defines(seated._player, "choose_batch"):
            players[seat] = [None] * seat + [_Rehearsed(seated._player, seat, played)]


class _Rehearsed(BatchSeat):
    def __init__(self, player: object, seat: int, played: State) -> None:
        super().__init__(player, played.game)
        self._script: deque[Action] = deque()
        state = played.at(0)
        for move in played.history:
            if state.player == seat and len(state.legal) > 1:
                self._script.append(move)
            state.apply(move)

    def _choose_batch(self, seed: int, views: Sequence[View]) -> object:
        if self._script and self._script[0] in views[0].legal:
            return [self._script.popleft()]
        # If moves are left, some other bot does not repeat itself.
        self._script.clear()
        return super()._choose_batch(seed, views)
