"""Code that the environments share."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from zipai._core import Game, State, short_repr
from zipai._errors import BotError, RulesError
from zipai.bots.entry import read_entry
from zipai.bots.factory import BotFactory, BotLike, load

#: With `ansi`, `render()` returns text. With `human`, every reset and step prints it.
RenderMode: TypeAlias = Literal["ansi", "human"]
RENDER_MODES = list(get_args(RenderMode))
#: What a seat gets when a game ends: its share of the win, or its final score.
Reward: TypeAlias = Literal["payoff", "score"]
NOT_RESET = "no game is in progress: call reset() first"

Opponents: TypeAlias = BotLike | Sequence[BotLike]


def enter_opponents(game: Game, opponents: Opponents) -> list[BotFactory]:
    """Loads a bot for each other seat, in order from the seat on the learner's left."""
    others = game.players - 1
    if not isinstance(opponents, list | tuple):
        return [load(read_entry(opponents))] * others
    if len(opponents) not in (1, others):
        raise BotError(
            f"give one opponent for all the other seats, or one for each of the {others}, "
            f"not {len(opponents)}"
        )
    return [load(read_entry(bot)) for bot in opponents] * (others // len(opponents))


def check_render_mode(mode: RenderMode | None) -> RenderMode | None:
    if mode is not None and mode not in RENDER_MODES:
        raise RulesError(f"render_mode must be 'ansi', 'human' or None, not {short_repr(mode)}")
    return mode


def check_reward(reward: Reward) -> Reward:
    if not isinstance(reward, str) or reward not in get_args(Reward):
        raise RulesError(f"reward must be 'payoff' or 'score', not {short_repr(reward)}")
    return reward


def rewards(state: State, reward: Reward) -> tuple[float, ...]:
    """Each seat's reward. They are zeros until the game is over."""
    return tuple(map(float, state.scores)) if state.over and reward == "score" else state.payoffs


def render(shown: object, mode: str | None) -> str | None:
    if mode != "human":
        return str(shown)
    print(shown, end="\n\n")
    return None
