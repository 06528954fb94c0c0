"""Many games stepped at once, in Rust."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zipai import _core
from zipai._core import Action, Game, State
from zipai._errors import BotError, CardError, IllegalMove, RulesError, illegal_move
from zipai._values import as_game
from zipai.arena.settings import MAX_WORKERS
from zipai.envs.shared import NOT_RESET, Reward, check_reward, enter_opponents
from zipai.envs.spaces import id_space, tensor_space
from zipai.envs.step import Step


class VecEnv:
    """Plays `n` games at once, one in each row. A finished game is replaced by a new one.

    You play every seat, or one seat against built-in `opponents`. The results depend only on the
    seed and your moves, not on the number of `threads`. A finished game's `reward` is each seat's
    `"payoff"` or its final `"score"`.

    >>> from zipai.envs import VecEnv
    >>> env = VecEnv("2-7-10", 64, seed=1, opponents="greedy")
    >>> step = env.reset()
    >>> first_legal = step.masks.argmax(axis=1)
    >>> step = env.step(first_legal)
    >>> len(step.observations)
    64
    """

    __module__ = "zipai.envs"

    # For the first release's pickles, which lack it.
    _reward: Reward = "payoff"

    def __init__(
        self,
        game: Game | str,
        n: int,
        *,
        seed: int | None = None,
        opponents: str | Sequence[str] | None = None,
        threads: int = 1,
        reward: Reward = "payoff",
    ) -> None:
        self._game, self._seed = as_game(game), _core.pick_seed(seed)
        self._n = _core.check_number("the number of games", n, 1, _core.MAX_ROWS)
        self._threads = _core.check_number("threads", threads, 1, MAX_WORKERS)
        self._reward = check_reward(reward)
        self._opponents = [] if opponents is None else _builtins(self._game, opponents)
        self._native = self._make_native()
        self._begun = False
        #: The spaces of one row.
        self.single_observation_space = tensor_space(self._game)
        self.single_action_space = id_space(self._game)

    @property
    def game(self) -> Game:
        """The game and options that every row plays."""
        return self._game

    @property
    def seed(self) -> int:
        """The seed that you last gave, or the one that was picked if you gave none."""
        return self._seed

    def reset(self, *, seed: int | None = None) -> Step:
        """Deals each row's next game. With a seed, acts as a new `VecEnv` with that seed."""
        if seed is not None:
            self._seed, self._begun = _core.pick_seed(seed), False
        first, self._begun = not self._begun, True
        return self._step_of(self._native.reset(self._seed if first else None))

    def step(self, action_ids: ArrayLike | Sequence[Action]) -> Step:
        """Makes a move in each game. If one is illegal, raises `IllegalMove` and makes none."""
        self._check_ready()
        return self._step_of(self._native.step(self._read_ids(action_ids)))

    def game_state(self, row: int) -> State:
        """A copy of that row's `State`, including the hidden cards."""
        self._check_ready()
        _, seed, moves = self._native.save(_core.check_number("row", row, 0, self._n - 1))
        state = self._game.start(seed)
        for move in moves:
            state.apply(move)
        return state

    def _step_of(self, arrays: tuple[NDArray[Any], ...]) -> Step:
        observations, masks, players, payoffs, dones, scores = arrays
        rewards = scores.astype(np.float32) if self._reward == "score" else payoffs
        return Step(observations, masks, players, rewards, dones, scores)

    def _make_native(self) -> _core.Vector:
        return _core.Vector(self._game, self._n, self._seed, self._opponents, self._threads)

    def _check_ready(self) -> None:
        if not self._native.ready:
            raise RulesError(NOT_RESET)

    def _read_ids(self, given: Any) -> NDArray[np.int64]:
        # Read a list as objects, or NumPy would silently turn a boolean into a number.
        ids = np.asarray(given, object if isinstance(given, list | tuple) else None)
        if ids.shape != (self._n,):
            raise illegal_move(
                "wrong_shape",
                f"step takes one id for each row, so the shape {(self._n,)}, not {ids.shape}: "
                + _misfit(ids.shape, self._n),
                shape=list(ids.shape),
                rows=self._n,
            )
        if ids.dtype.kind in "iu" and np.can_cast(ids.dtype, np.int64):
            return np.require(ids, np.int64, ["C", "A"])
        return np.array([self._read_id(row, move) for row, move in enumerate(ids.tolist())], "i8")

    def _read_id(self, row: int, move: Any) -> int:
        try:
            return self._game.action(move).id
        except IllegalMove as error:
            message = f"row {row}: {error}"
            raise illegal_move(error.reason, message, row=row, **error._details) from None
        except CardError as error:
            raise CardError(f"row {row}: {error}") from None

    def __len__(self) -> int:
        return self._n

    def __repr__(self) -> str:
        against = ", ".join(self._opponents)
        mode = f"against {against}" if against else "self-play"
        return f"<VecEnv of {self._game.name}, {self._n} games, seed {self._seed}, {mode}>"

    def __getstate__(self) -> dict[str, Any]:
        rows = range(self._n if self._native.ready else 0)
        return vars(self) | {"_native": [self._native.save(row) for row in rows]}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self._native = self._make_native()
        self._native.restore(saved["_native"])


def _builtins(game: Game, opponents: str | Sequence[str]) -> list[str]:
    factories = enter_opponents(game, opponents)
    for factory in factories:
        if not factory.is_builtin:
            raise BotError(
                f"a VecEnv plays in Rust, so its opponents must be built in, and {factory.name!r} "
                "is not; use gym_env, or play every seat yourself"
            )
    return [factory.bot for factory in factories]


def _misfit(shape: tuple[int, ...], rows: int) -> str:
    if len(shape) > 1:
        return "row 0 is not a single id"
    given = shape[0] if shape else 0
    return f"row {given} has none" if given < rows else f"there is no row {rows}"
