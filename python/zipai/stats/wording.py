"""A difference between two bots, as text."""


def difference_text(mean: float, interval: tuple[float, float], by: str) -> tuple[str, str]:
    """The difference and its interval, with the decimals to show which side of 0 each end is."""
    scale, unit = (100, "%") if by == "wins" else (1, "")
    ends = [scale * end for end in interval]
    decimals = next((n for n in range(2, 6) if all(round(end, n) for end in ends)), 6)
    middle, low, high = (f"{value:+.{decimals}f}{unit}" for value in (scale * mean, *ends))
    return middle, f"{low} to {high}"
