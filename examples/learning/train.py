"""Trains a masked policy with sb3-contrib's MaskablePPO, on one core, and saves it.

It needs `pip install ".[rl]" sb3-contrib`. `policy.py` enters the result in tournaments.
"""

import argparse
import time
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv as Sb3VecEnv
from zipai.envs import VecEnv

GAMES_AT_ONCE = 1024
REPORTS = 20


class Sb3Adapter(Sb3VecEnv):  # type: ignore[misc]
    """A zipai `VecEnv` with opponents, in the shape that Stable-Baselines3 expects."""

    render_mode = None

    def __init__(self, env: VecEnv, report_every: int) -> None:
        self.env, self.last = env, env.reset()
        self.steps, self.report_every, self.started = 0, report_every, time.process_time()
        self.payoffs: list[float] = []
        super().__init__(len(env), env.single_observation_space, env.single_action_space)

    def reset(self) -> NDArray[np.float32]:
        self.last = self.env.reset()
        return self.last.observations

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[object, ...]:
        # A finished row already shows the next game, where the learner has another seat.
        seats, self.last = self.last.players, self.env.step(self.actions)
        rewards = self.last.rewards[np.arange(self.num_envs), seats]
        self.report(rewards[self.last.dones])
        return self.last.observations, rewards, self.last.dones, [{} for _ in seats]

    def report(self, payoffs: NDArray[np.float32]) -> None:
        self.payoffs += payoffs.tolist()
        self.steps += self.num_envs
        if self.steps % self.report_every < self.num_envs and self.payoffs:
            seconds, won = time.process_time() - self.started, np.mean(self.payoffs)
            print(f"{self.steps:>10,} steps {seconds:4.0f} s  won {won:.1%}", flush=True)
            self.payoffs.clear()

    def action_masks(self) -> NDArray[np.bool_]:
        return self.last.masks

    # Stable-Baselines3 expects a list of environments, and accesses them with these methods.

    def env_method(self, method_name: str, *arguments: Any, **keywords: Any) -> Any:
        return getattr(self, method_name)()

    def get_attr(self, attr_name: str, indices: object = None) -> list[Any]:
        return [getattr(self, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: object, indices: object = None) -> None:
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: object = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        """There is nothing to release."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="zhen-pai")
    parser.add_argument("--opponents", default="greedy")
    parser.add_argument("--steps", type=int, default=20_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", default="policy.zip")
    given = parser.parse_args()

    # A network this small gains nothing from more threads, nor from checks of every batch.
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)
    env = VecEnv(given.game, GAMES_AT_ONCE, seed=given.seed, opponents=given.opponents)
    model = MaskablePPO(
        "MlpPolicy",
        Sb3Adapter(env, report_every=max(1, given.steps // REPORTS)),
        policy_kwargs={"net_arch": [128, 64], "activation_fn": torch.nn.ReLU},
        # Games cost far less than gradients, so each step is used for training only once.
        n_epochs=1,
        n_steps=32,
        batch_size=2048,
        learning_rate=lambda remaining: 2e-3 * remaining,
        gamma=1.0,
        gae_lambda=0.7,
        ent_coef=0.005,
        seed=given.seed,
        device="cpu",
    )
    model.learn(given.steps)
    model.save(given.out)
    print(f"Saved {given.out}")


if __name__ == "__main__":
    main()
