"""Scores as rewards, `Step.scores`, and PettingZoo's `state()`."""

import copy
import dataclasses
import pickle

import gymnasium
import numpy as np
import pytest
import zipai
from zipai.envs import Step, VecEnv, aec_env, gym_env


def ended_step():
    env = VecEnv("zhen-pai", 8, seed=1)
    step = env.reset()
    while not step.dones.any():
        step = env.step(step.masks.argmax(axis=1))
    return step


@pytest.mark.parametrize("reward", ["payoff", "score"])
@pytest.mark.parametrize("game", zipai.games())
def test_a_vec_env_gives_the_scores_of_the_game_that_ended(game, reward):
    env, expert, scored = VecEnv(game, 1, seed=1, reward=reward), zipai.load_bot("expert"), 0
    env = pickle.loads(pickle.dumps(env))
    env.reset()
    while scored < 2:
        state = env.game_state(0)
        while not state.over:
            state.apply(move := expert.choose(state.view()))
            step = env.step([move])
            assert state.over or not (step.scores.any() or step.rewards.any())
        assert step.scores.tolist() == [list(state.scores)]
        assert step.rewards[0] == pytest.approx(getattr(state, f"{reward}s"))
        assert (step.rewards.dtype, step.scores.dtype) == (np.float32, np.int32)
        scored += any(state.scores)


def test_a_step_still_unpacks_into_five_arrays_and_its_copies_keep_the_scores():
    step = ended_step()
    assert len(dataclasses.astuple(step)) == len(vars(step)) == 5
    assert not Step(*vars(step).values()).scores.any()
    shaped = dataclasses.replace(step, rewards=-step.rewards)
    for twin in (shaped, copy.deepcopy(step), pickle.loads(pickle.dumps(step))):
        assert twin.scores.any()
        assert np.array_equal(twin.scores, step.scores)


@pytest.mark.parametrize("game", zipai.games())
def test_gymnasium_rewards_the_final_score(game):
    env = gymnasium.make(gym_env(game, "random", reward="score").spec).unwrapped
    expert, finals = zipai.load_bot("expert"), []
    for seed in range(4):
        (_, info), over = env.reset(seed=seed), False
        while not over:
            _, reward, over, _, _ = env.step(expert.choose(env.game_state.view()))
            assert reward == (env.game_state.scores[info["seat"]] if over else 0)
        finals.append(reward)
    assert max(finals) > 1


def test_an_illegal_move_does_not_escape_a_negative_score():
    env = gym_env("paohuzi", reward="score")
    env.reset(seed=1)
    with pytest.warns(UserWarning, match="forfeited"):
        _, reward, over, _, _ = env.step(env.action_masks().argmin())
    assert (reward, over) == (-12, True)


@pytest.mark.parametrize("game", zipai.games())
def test_pettingzoo_rewards_the_final_scores_and_its_state_shows_every_seat(game):
    env, expert = aec_env(game, reward="score"), zipai.load_bot("expert")
    env.reset(seed=1)
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        _, reward, over, _, _ = env.last()
        totals[agent] += reward
        assert env.state() in env.state_space
        seen = [env.observe(other)["observation"] for other in env.possible_agents]
        assert np.array_equal(env.state(), np.concatenate(seen))
        env.step(None if over else expert.choose(env.game_state.view()))
    assert tuple(totals.values()) == env.game_state.scores
    assert any(totals.values())


@pytest.mark.parametrize("make", [aec_env, gym_env, lambda game, **more: VecEnv(game, 1, **more)])
def test_an_unknown_reward_is_refused(make):
    with pytest.raises(zipai.RulesError, match="reward must be 'payoff' or 'score', not 'wins'"):
        make("zhen-pai", reward="wins")
