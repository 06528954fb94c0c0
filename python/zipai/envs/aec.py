"""The games for PettingZoo."""

import random
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict, Space
from numpy.typing import NDArray
from pettingzoo import AECEnv

from zipai import _core
from zipai._core import Action, Game, State
from zipai._errors import RulesError
from zipai._forks import cached_property
from zipai._values import as_game
from zipai.envs.shared import (
    NOT_RESET,
    RENDER_MODES,
    RenderMode,
    Reward,
    check_render_mode,
    check_reward,
    render,
    rewards,
)
from zipai.envs.spaces import id_space, mask_of, tensor_space


class TurnEnv(AECEnv):  # type: ignore[misc]
    """What `aec_env` returns. Seat *n* is the agent `player_n`."""

    __module__ = "zipai.envs"

    # For the first release's pickles, which lack it.
    _reward: Reward = "payoff"

    def __init__(
        self, game: Game | str, render_mode: RenderMode | None = None, *, reward: Reward = "payoff"
    ) -> None:
        super().__init__()
        self.game = as_game(game)
        self.render_mode = check_render_mode(render_mode)
        self._reward = check_reward(reward)
        self.metadata = {
            "name": f"{self.game.name.replace('-', '_')}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        self.agents: list[str] = []
        # Each agent has its own spaces, because a space holds a random generator.
        self.action_spaces = {agent: id_space(self.game) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: Dict(
                observation=tensor_space(self.game),
                action_mask=Box(0, 1, (len(self.game.actions),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seeds = random.Random()
        self._state: State | None = None

    @property
    def game_state(self) -> State:
        """A copy of the game's `State`, including the hidden cards."""
        return self._playing().copy()

    @cached_property
    def state_space(self) -> Space[NDArray[Any]]:
        """The space of the arrays that `state` returns."""
        return tensor_space(self.game, copies=self.game.players)

    def state(self) -> NDArray[np.float32]:
        """Every seat's observation, end to end from seat 0, for a critic that sees all hands."""
        playing = self._playing()
        return np.concatenate([playing.view(seat).tensor() for seat in range(self.game.players)])

    def observation_space(self, agent: str) -> Space[Any]:
        """The space of the dicts that `observe` returns."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        """The space of all the game's action ids, legal now or not."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals `game.start(seed)`. The seed also fixes the games of later resets without one."""
        if seed is None:
            seed = self._seeds.getrandbits(53)
        else:
            self._seeds.seed(_core.pick_seed(seed))
        self._state = self.game.start(seed)
        self.agents = self.possible_agents.copy()
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._follow(self._state)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """The agent's `view.tensor()` as `observation`, and its legal ids as `action_mask`."""
        if agent not in self.possible_agents:
            advice = _core.suggest(str(agent), self.possible_agents)
            raise RulesError(f"there is no agent {agent!r}; {advice}")
        view = self._playing().view(self.possible_agents.index(agent))
        return {"observation": view.tensor(), "action_mask": mask_of(view)}

    def step(self, action: Action | int | str | None) -> None:
        """Makes the selected agent's move. After the game, pass `None` once for each agent.

        A move that the mask does not allow raises `IllegalMove`, and changes nothing.
        """
        state = self._playing()
        if not self.agents:
            raise RulesError(NOT_RESET)
        if state.over and action is None:
            self._was_dead_step(action)
            return
        state.apply(action)  # type: ignore[arg-type]
        self._follow(state)

    def render(self) -> str | None:
        """The game as text, with every hand shown. In `human` mode, prints it instead."""
        return render(self._playing(), self.render_mode)

    def close(self) -> None:
        """Does nothing: this environment holds no resources."""

    def _playing(self) -> State:
        if self._state is None:
            raise RulesError(NOT_RESET)
        return self._state

    def _follow(self, state: State) -> None:
        self.rewards = dict(zip(self.agents, rewards(state, self._reward), strict=True))
        # Only the last move gives rewards, so the totals equal the latest rewards.
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, state.over)
        if state.player is not None:
            self.agent_selection = self.agents[state.player]
        if self.render_mode == "human":
            self.render()


def aec_env(
    game: Game | str, *, render_mode: RenderMode | None = None, reward: Reward = "payoff"
) -> TurnEnv:
    """A PettingZoo AEC environment, in which you play every seat.

    An observation is a dict with the keys `observation` and `action_mask`. The rewards come
    with the game's last move. They are its payoffs, or with `reward="score"` its final scores.

    >>> from zipai.envs import aec_env
    >>> env = aec_env("zhen-pai")
    >>> env.reset(seed=1)
    >>> for agent in env.agent_iter():
    ...     seen, reward, over, _, _ = env.last()
    ...     env.step(None if over else env.action_space(agent).sample(seen["action_mask"]))
    >>> env.game_state.over
    True
    """
    return TurnEnv(game, render_mode, reward=reward)
