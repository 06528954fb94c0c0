"""What a step of a `VecEnv` returns."""

from dataclasses import InitVar, dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, init=False)
class Step:
    """What `VecEnv.reset` and `VecEnv.step` return: arrays with a row for each game.

    The arrays are new each time, so you may keep or change them.

    >>> from zipai.envs import VecEnv
    >>> step = VecEnv("zhen-pai", 8, seed=1).reset()
    >>> step.players.shape, step.rewards.shape
    ((8,), (8, 3))
    """

    __module__ = "zipai.envs"
    # `scores` is kept out of the fields and of `vars`, because released programs unpack
    # `astuple(step)` or `vars(step).values()` into five names.
    __slots__ = ("__dict__", "__weakref__", "_scores")

    #: The `tensor()` of each player to move.
    observations: NDArray[np.float32]
    #: For each action id, whether that player may play it.
    masks: NDArray[np.bool_]
    #: That player's seat.
    players: NDArray[np.int64]
    #: Each seat's reward if the row's game has just ended, and zeros otherwise.
    rewards: NDArray[np.float32]
    #: Whether a game has just ended. If so, the first three arrays already show the next game.
    dones: NDArray[np.bool_]

    if not TYPE_CHECKING:
        # Makes `dataclasses.replace` pass it on.
        scores: InitVar[NDArray[np.int32]]

    def __init__(
        self,
        observations: NDArray[np.float32],
        masks: NDArray[np.bool_],
        players: NDArray[np.int64],
        rewards: NDArray[np.float32],
        dones: NDArray[np.bool_],
        scores: NDArray[np.int32] | None = None,
    ) -> None:
        vars(self).update(
            observations=observations, masks=masks, players=players, rewards=rewards, dones=dones
        )
        object.__setattr__(self, "_scores", scores)

    @property
    def scores(self) -> NDArray[np.int32]:
        """Each seat's final score if the row's game has just ended, and zeros otherwise."""
        # The first release's pickles have none.
        scores: NDArray[np.int32] | None = getattr(self, "_scores", None)
        return np.zeros(np.shape(self.rewards), np.int32) if scores is None else scores

    def __reduce__(self) -> tuple[object, ...]:
        arrays = self.observations, self.masks, self.players, self.rewards, self.dones
        return type(self), (*arrays, self.scores)
