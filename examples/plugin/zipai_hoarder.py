"""A bot for every game, which `pyproject.toml` registers under the name `hoarder`."""

import zipai


class Hoarder(zipai.Bot):
    def __init__(self, nerve: float = 0.9) -> None:
        """`nerve` is the chance that it plays its best move; otherwise it moves at random."""
        self.nerve = nerve

    def choose(self, view: zipai.View) -> zipai.Action:
        if self.rng.random() >= self.nerve:
            return self.rng.choice(view.legal)
        return max(view.legal, key=lambda move: _appeal(view, move))


def _appeal(view: zipai.View, move: zipai.Action) -> int:
    """Prefers any set, and discards first the number of which it holds the fewest cards."""
    if move.verb in ("discard", "play"):
        return -sum(card.rank == move.cards[0].rank for card in view.hand)
    return len(move.cards) + move.points + (move.verb == "win")
