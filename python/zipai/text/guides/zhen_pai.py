"""The guide for Zhen Pai."""

from zipai._core import State, View
from zipai.text.guides.base import Guide
from zipai.text.words import braced, counted


class ZhenPai(Guide):
    emblem = "s8 s8 b8 b8"
    unit = "pair"
    melds_label = "Pairs"

    def basics(self) -> list[str]:
        mixed = 8 - self.rules["pure_pairs"]
        return [
            "Pair up your whole hand. The first to hold eight pairs wins.",
            "Two identical cards, like {s3 s3}, are a pure pair, and are laid at once. The small "
            "and the big card of one number, like {s3 b3}, are a mixed pair. "
            + (f"Up to {mixed} of your pairs may be mixed." if mixed else "None may be mixed."),
            "On your turn, draw a card, or claim the card just discarded for a pure pair. Then "
            "discard a card.",
            "You may lay a mixed pair before you discard, but you need not: it counts in your hand "
            "too, and there it can still become pure.",
            *["The wild card {w} makes a pure pair with any card."] * self.rules["wild"],
        ]

    def prompt(self, view: View) -> str:
        verbs = {action.verb for action in view.legal}
        if "claim" in verbs and view.offer is not None:
            return f"Claim {braced([view.offer])} for a pair, or draw from the stock."
        if "draw" in verbs:
            return "Draw a card from the stock."
        drew = "" if view.drawn is None else f"You drew {braced([view.drawn])}. "
        return f"{drew}Discard a card{', or first lay a mixed pair' if 'lay' in verbs else ''}."

    def account(self, state: State, seat: int) -> list[str]:
        lines = []
        for kind in ("pure", "mixed"):
            melds = [meld for meld in state.view(seat).melds[seat] if meld.kind == kind]
            if pairs := [braced(meld.cards or ()) for meld in melds]:
                lines.append(f"{counted(len(pairs), f'{kind} pair')}: {', '.join(pairs)}")
        return lines
