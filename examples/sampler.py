"""A search bot for any game: it tries each move in a few sampled worlds, and keeps the best.

zipai tournament zhen-pai examples/sampler.py greedy --games 300
"""

import zipai


class Sampler(zipai.Bot):
    def __init__(self, worlds: int = 20, policy: str = "greedy") -> None:
        """`policy` is the bot that plays every seat after the move that is being tried."""
        self.worlds, self.policy = worlds, policy

    def choose(self, view: zipai.View) -> zipai.Action:
        # Every move is tried in the same worlds, so that luck favours none of them.
        worlds = [view.sample(self.rng.getrandbits(64)) for _ in range(self.worlds)]
        policy = zipai.load_bot(self.policy, seed=self.rng.getrandbits(64))

        def payoff(world: zipai.State, move: zipai.Action) -> float:
            state = world.copy()
            state.apply(move)
            while not state.over:
                state.apply(policy.choose(state.view()))
            return state.payoffs[view.seat]

        return max(view.legal, key=lambda move: sum(payoff(world, move) for world in worlds))
