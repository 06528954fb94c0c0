"""Paohuzi's payments and bonuses in words. Cards are put in braces, as `zipai.text.words` does."""

from collections.abc import Sequence
from math import prod

from zipai.payments import Bonus, Payment
from zipai.text.words import braced, counted
from zipai.types import Effect

_COUNTED = {
    "points": "point",
    "red": "red card",
    "big": "big card",
    "small": "small card",
    "draws": "drawn deal",
}
_FACTS = {
    "self": "self-turned",
    "discard": "won on a discard",
    "heaven": "the dealer's win at the deal",
    "earth": "won on the dealer's first card",
    "last": "won on the last card",
    "untouched": "no group made in play",
    "guest": "no group made in play, and not the dealer",
    "alike": "no chi",
    "lone": "one card left in hand",
    "red_group": "just one red group",
}
_EFFECTS = {
    "worth": "worth {}",
    "plus": "+{}",
    "fan": "{} fan",
    "times": "x{}",
    "after": "+{} at the end",
    "cap": "at most {}",
}


def group_lines(payment: Payment) -> list[str]:
    """Each group of the winning hand, with its points."""
    return [
        f"{meld.kind} {braced(meld.cards or ())}" + f" ({meld.points})" * bool(meld.points)
        for meld in payment.hand.melds
    ]


def calculation(payment: Payment) -> str:
    """For example: `21 points make 3; self-turned: +1; 1 red card: 3 fan. (3 + 1) x 3 = 12.`"""

    def numbers(effect: Effect) -> list[int]:
        return [bonus.number for bonus in payment.bonuses if bonus.effect == effect]

    plus, fan, after = sum(numbers("plus")), sum(numbers("fan")), sum(numbers("after"))
    factors = [fan] * (fan > 0) + numbers("times")
    total = (payment.base + plus) * prod(factors) + after
    formula = f"{payment.base} + {plus}" if plus else str(payment.base)
    if plus and factors:
        formula = f"({formula})"
    formula += "".join(f" x {factor}" for factor in factors) + f" + {after}" * (after > 0)
    if total > payment.value:
        formula += f", capped at {payment.value:,}"
    elif plus or factors or after:
        formula += f" = {payment.value:,}"
    start = counted(payment.points, "point") + " in dealt kans and tis" * payment.by_kans
    if not numbers("worth") and payment.base != payment.points:
        start += f", for a base of {payment.base}"
    # A cap that was not reached explains nothing.
    shown = [one for one in payment.bonuses if one.effect != "cap" or one.number < total]
    return f"{'; '.join([start, *map(_bonus, shown)])}. Value: {formula}."


def transfers(payment: Payment, names: Sequence[str]) -> str:
    """For example: `You +24, Panda -12, Tiger -12`"""
    changes = zip(names, payment.transfers, strict=True)
    return ", ".join(f"{name} {change:+,}" for name, change in changes if change) or "No change"


def _bonus(bonus: Bonus) -> str:
    if bonus.fact in _COUNTED:
        reason = counted(bonus.count, _COUNTED[bonus.fact])
    else:
        reason = _FACTS[bonus.fact] if bonus.count else f"not '{_FACTS[bonus.fact]}'"
    return f"{reason}: {_EFFECTS[bonus.effect].format(bonus.number)}"
