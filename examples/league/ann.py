"""An entry as one file: it takes the most points, and discards the card it has fewest of."""

import zipai


def ann(view: zipai.View) -> zipai.Action:
    if view.phase == "discard":
        return min(view.legal, key=lambda move: view.hand.count(move.cards[0]))
    return max(view.legal, key=lambda move: move.points)
