"""The games for Gymnasium: one learner among bots."""

import copy
import pickle
import warnings
from dataclasses import replace
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from zipai import _core
from zipai._core import Game, State, View
from zipai._errors import IllegalMove, RulesError
from zipai._values import as_game
from zipai.bots.code.pickling import pickled
from zipai.envs.opponent import Opponent
from zipai.envs.shared import (
    NOT_RESET,
    RENDER_MODES,
    Opponents,
    RenderMode,
    Reward,
    check_render_mode,
    check_reward,
    enter_opponents,
    render,
    rewards,
)
from zipai.envs.spaces import id_space, mask_of, tensor_space

Observation: TypeAlias = NDArray[np.float32]


class LearnerEnv(gymnasium.Env[Observation, Any]):
    """What `gym_env` returns."""

    __module__ = "zipai.envs"

    # For the first release's pickles, which lack it.
    _reward: Reward = "payoff"

    # Gymnasium reads this from the class, and warns if `render_fps` is missing.
    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str,
        opponents: Opponents = "greedy",
        *,
        render_mode: RenderMode | None = None,
        strict: bool = False,
        reward: Reward = "payoff",
    ) -> None:
        self.game = as_game(game)
        self.render_mode = check_render_mode(render_mode)
        self.observation_space = tensor_space(self.game)
        self.action_space = id_space(self.game)
        self._strict, self._reward = strict, check_reward(reward)
        self._opponents = [Opponent(factory) for factory in enter_opponents(self.game, opponents)]
        self._state: State | None = None
        self._seat = 0
        self._running = False

    @property
    def game_state(self) -> State:
        """A copy of the game's `State`, including the hidden cards."""
        return self._dealt().copy()

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action id, whether the learner may play it now."""
        return np.logical_and(mask_of(self._view()), self._running)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deals a game, picks the learner's seat, and plays until the learner's first turn."""
        super().reset(seed=None if seed is None else _core.pick_seed(seed))
        self._running = False
        while not self._running:
            self._seat = int(self.np_random.integers(self.game.players))
            deck_seed, *seeds = self.np_random.integers(2**53, size=self.game.players).tolist()
            self._state = self.game.start(deck_seed)
            for (seat, opponent), own in zip(self._others().items(), seeds, strict=True):
                opponent.start(self.game, seat, own)
            self._play_opponents(self._state)
        return self._observe()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Makes the learner's move. Then the opponents play until it is the learner's turn.

        Returns `(observation, reward, terminated, truncated, info)`. The reward is the learner's
        payoff or score when the game ends, and 0 before. `info` has `seat` and `action_mask`.
        """
        if not self._running:
            raise RulesError(NOT_RESET)
        state = self._dealt()
        move, extra = self.game.action(action), {}
        try:
            state.apply(move)
        except IllegalMove as refusal:
            if self._strict:
                raise
            # Gymnasium requires `step` to accept every action in the space, so do not raise.
            warnings.warn(
                "the learner forfeited a game by an illegal move: choose by action_masks(), "
                "or pass strict=True to make this an error",
                stacklevel=2,
            )
            self._running, extra = False, {"illegal_move": str(refusal)}
            # A score of 0 would pay the learner for leaving a game that it is losing.
            reward = _core.forfeit_score(state, self._seat) if self._reward == "score" else 0.0
        else:
            self._play_opponents(state)
            reward = rewards(state, self._reward)[self._seat]
        observation, info = self._observe()
        return observation, float(reward), not self._running, False, info | extra

    def render(self) -> Any:
        """The learner's view as text. In `human` mode, prints it instead."""
        return render(self._view(), self.render_mode)

    def close(self) -> None:
        """Ends the `exec:` programs among the opponents."""
        for opponent in self._opponents:
            opponent.dismiss()

    def _dealt(self) -> State:
        if self._state is None:
            raise RulesError(NOT_RESET)
        return self._state

    def _view(self) -> View:
        return self._dealt().view(self._seat)

    def _others(self) -> dict[int, Opponent]:
        places = enumerate(self._opponents, self._seat + 1)
        return {place % self.game.players: opponent for place, opponent in places}

    def _play_opponents(self, state: State) -> None:
        # If an opponent raises, the caller gets the error, and must call `reset` to play again.
        self._running, others = False, self._others()
        while state.player is not None and state.player != self._seat:
            state.apply(others[state.player].choose(state))
        if state.over:
            for seat, opponent in others.items():
                opponent.finish(state, seat)
        self._running = not state.over

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        view = self._view()
        return view.tensor(), {"seat": self._seat, "action_mask": mask_of(view) * self._running}

    def __reduce__(self) -> tuple[object, ...]:
        # Plain pickle would lose an opponent that is a lambda, or comes from a file or a notebook.
        return _restore, (type(self), pickled(vars(self), remote=False))

    def __deepcopy__(self, memo: dict[int, Any]) -> "LearnerEnv":
        twin = type(self).__new__(type(self))
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin


def _restore(kind: type[LearnerEnv], attributes: bytes) -> LearnerEnv:
    env = kind.__new__(kind)
    vars(env).update(pickle.loads(attributes))
    return env


def _id(name: str) -> str:
    return f"zipai/{name}-v0"


def gym_env(
    game: Game | str,
    opponents: Opponents = "greedy",
    *,
    render_mode: RenderMode | None = None,
    strict: bool = False,
    reward: Reward = "payoff",
) -> LearnerEnv:
    """A Gymnasium environment for one learner, with `action_masks()`.

    `opponents` is one bot for all other seats, or a list with a bot for each, starting on the
    learner's left. An illegal move forfeits the game; with `strict`, it raises `IllegalMove`.
    The last step's `reward` is the learner's `"payoff"` or its final `"score"`.

    >>> from zipai.envs import gym_env
    >>> env = gym_env("chinese-ten", opponents="random")
    >>> observation, info = env.reset(seed=1)
    >>> over = False
    >>> while not over:
    ...     first_legal = env.action_masks().argmax()
    ...     observation, reward, over, _, info = env.step(first_legal)
    >>> reward == env.game_state.payoffs[info["seat"]]
    True
    """
    env = LearnerEnv(game, opponents, render_mode=render_mode, strict=strict, reward=reward)
    given: dict[str, Any] = {"game": env.game, "opponents": opponents, "render_mode": render_mode}
    given |= {"strict": strict, "reward": reward}
    env.spec = replace(gymnasium.spec(_id(env.game.name)), kwargs=given)
    return env


for _name in _core.games():
    gymnasium.register(_id(_name), f"{__name__}:{LearnerEnv.__name__}", kwargs={"game": _name})
