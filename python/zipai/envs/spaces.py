"""The shapes of observations and masks."""

from itertools import accumulate
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from zipai import _core
from zipai._core import Game, View
from zipai._values import as_game


def tensor_layout(game: Game | str) -> dict[str, slice]:
    """The name and slice of each part of `view.tensor()`, in order.

    >>> from zipai import Game
    >>> from zipai.envs import tensor_layout
    >>> view = Game("chinese-ten").start(seed=1).view(0)
    >>> int(view.tensor()[tensor_layout("chinese-ten")["hand"]].sum())
    6
    """
    parts = as_game(game).start(0).view(0)._layout()
    ends = accumulate(length for _, length in parts)
    return {name: slice(end - length, end) for (name, length), end in zip(parts, ends, strict=True)}


def tensor_space(game: Game, copies: int = 1) -> Space[NDArray[Any]]:
    length = len(game.start(0).view(0).tensor())
    return Box(0, _core.TENSOR_MAX, (copies * length,), np.float32)


def id_space(game: Game) -> "Discrete[np.int64]":
    return Discrete(len(game.actions))


def mask_of(view: View) -> NDArray[np.int8]:
    """1 for each legal id. It is `int8`, the only type that `Discrete.sample` accepts as a mask."""
    mask = np.zeros(len(view.game.actions), np.int8)
    mask.put([move.id for move in view.legal], 1)
    return mask
