"""Environments for reinforcement learning. The names in `__all__` are the public API."""

try:
    import gymnasium  # noqa: F401
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as missing:
    from zipai._errors import missing_extra

    raise ModuleNotFoundError(
        missing_extra("zipai.envs", missing.name, "rl"), name=missing.name
    ) from None

from zipai.envs.aec import TurnEnv, aec_env
from zipai.envs.gym import LearnerEnv, gym_env
from zipai.envs.shared import Opponents, RenderMode, Reward
from zipai.envs.spaces import tensor_layout
from zipai.envs.step import Step
from zipai.envs.vector import VecEnv

__all__ = [
    "LearnerEnv",
    "Opponents",
    "RenderMode",
    "Reward",
    "Step",
    "TurnEnv",
    "VecEnv",
    "aec_env",
    "gym_env",
    "tensor_layout",
]
