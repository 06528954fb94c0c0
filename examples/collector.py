"""A bot for every game: it takes points when it can, and discards its least useful card.

zipai tournament 2-7-10 examples/collector.py greedy random
zipai tournament 2-7-10 examples/collector.py,daring=0.2 examples/collector.py
"""

import zipai


class Collector(zipai.Bot):
    def __init__(self, daring: float = 0.0) -> None:
        """`daring` is how often it makes a random move instead."""
        self.daring = daring

    def choose(self, view: zipai.View) -> zipai.Action:
        if self.rng.random() < self.daring:
            return self.rng.choice(view.legal)
        if view.game.name == "chinese-ten":
            return max(view.legal, key=lambda move: _capture_points(view, move))
        if sets := [move for move in view.legal if move.verb in ("claim", "lay", "peng", "win")]:
            return max(sets, key=lambda move: move.points)
        if view.phase in ("chi", "bi"):
            return max(view.legal, key=lambda move: _best_set(view, move))
        hand, unseen = view.hand, view.unseen
        return min(view.legal, key=lambda move: _future(move.cards[0], hand, unseen))


def _capture_points(view: zipai.View, move: zipai.Action) -> int:
    """The best capture that the move's card can be part of."""
    card = move.cards[0]
    others = view.table if view.pending is None else [view.pending]
    captures = view.game.sets([card, *others])
    return max((meld.points or 0 for meld in captures if card in (meld.cards or ())), default=0)


def _best_set(view: zipai.View, move: zipai.Action) -> int:
    return max((meld.points or 0 for meld in view.game.sets(move.cards)), default=0)


def _future(card: zipai.Card, hand: tuple[zipai.Card, ...], unseen: tuple[zipai.Card, ...]) -> int:
    """Copies in the hand count for more than copies that are still unseen."""
    return 100 if card == "w" else 3 * hand.count(card) + unseen.count(card)
