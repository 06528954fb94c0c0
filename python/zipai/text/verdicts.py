"""A comparison's verdict in words, the same in a terminal and a notebook."""

from zipai.types import Order, Verdict

_VERDICTS = {
    "better": "{new} is better than {old}.",
    "worse": "{new} is worse than {old}.",
    "equal": "{new} and {old} are equal, to within {margin}.",
    "undecided": "Undecided: more games are needed to tell {new} from {old}.",
}


def verdict_text(verdict: Verdict, new: str, old: str, by: Order, margin: float) -> str:
    within = f"{100 * margin:g}%" if by == "wins" else f"{margin:g} points"
    return _VERDICTS[verdict].format(new=new, old=old, margin=within)


def labels(by: Order, alpha: float) -> tuple[str, str]:
    """What to call the difference, and its interval."""
    measure = "win rate" if by == "wins" else "score"
    return f"Difference in {measure}", f"{100 * (1 - alpha):.10g}% interval"
