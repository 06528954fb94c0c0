"""The score distributions, and how the estimates converged."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from zipai.arena.runs.analysis import Analysis
from zipai.report.markup import COLOURS, Section, colour, density, label
from zipai.report.scales import Scale, percent, plain

_MOST_BARS = 40
#: At each end of a histogram, up to this share of all scores is merged into the last bar.
_TAIL = 0.001


def scores(found: Analysis) -> Section:
    everyone = sum(map(Counter, found.scores), Counter[int]())
    low, high = _bulk(everyone)
    # Each bar must cover the same number of possible scores, or the heights would alternate.
    grain = math.gcd(*(score - low for score in everyone)) or 1
    width = grain * math.ceil(((high - low) // grain + 1) / _MOST_BARS)
    bars = (high - low) // width + 1
    scale = Scale(low - grain / 2, low - grain / 2 + bars * width)

    def shares(counts: dict[int, int]) -> list[float]:
        heights, total = [0.0] * bars, sum(counts.values())
        for score, count in counts.items():
            heights[(min(max(score, low), high) - low) // width] += count / total
        return heights

    histograms = [shares(counts) for counts in found.scores if counts]
    tallest, axis = max(map(max, histograms)), scale.axis(plain, scale.ticks(6, finest=1))
    figures = []
    for rank, (row, heights) in enumerate(zip(found.result.standings, histograms, strict=False)):
        path = "".join(
            f"M{bar}.06 100v-{max(0.6, 100 * height / tallest):.1f}h.88V100z"
            for bar, height in enumerate(heights)
            if height
        )
        figures.append(
            f'<figure class="{colour(rank)}"><figcaption>{label(rank, row.bot)}'
            f'<small>mean {row.mean_score:.2f}</small></figcaption><div class="plot">'
            f'<svg viewBox="0 0 {bars} 100" preserveAspectRatio="none" role="img" '
            f'aria-label="A histogram of scores"><path d="{path}"/></svg>'
            f'<i class="par" style="left:{scale(row.mean_score)}%"></i></div>{axis}</figure>\n'
        )
    extremes = f"from {min(everyone):,} to {max(everyone):,}"
    beyond = min(everyone) < low or max(everyone) > high
    return Section(
        "Scores",
        "How often each bot ended a game with each score, on one scale, with a line at the mean."
        + f" The end bars include the rarest scores. The full range is {extremes}." * beyond,
        f'<div class="histograms {density(len(figures))}">{"".join(figures)}</div>',
    )


def _bulk(counts: Counter[int]) -> tuple[int, int]:
    """The lowest and highest score to draw. A long range loses its rare extremes."""
    ordered = sorted(counts)
    if len(ordered) <= _MOST_BARS:
        return ordered[0], ordered[-1]
    reached, total = list(accumulate(map(counts.__getitem__, ordered))), counts.total()
    low, high = (
        next(score for score, count in zip(ordered, reached, strict=True) if count >= share * total)
        for share in (_TAIL, 1 - _TAIL)
    )
    return low, high


def convergence(found: Analysis) -> Section | None:
    result = found.result
    # Skip the points before each bot has a few boards: they are noisy, and stretch the scale.
    share = 1 if result.against else result.standings[0].games / result.games
    settled = 8 * result.games / (result.boards * share)
    history = [point for point in found.history if point[0] >= min(settled, result.games / 8)]
    if len(history) < 2:
        return None
    across = Scale(math.log10(history[0][0]), math.log10(result.games))
    means = [estimate[0] for _, estimates in history for estimate in estimates if estimate]
    midway = [end for each in history[len(history) // 2][1] if each for end in each[1]]
    up = Scale.around(means + midway)

    def points(values: Iterable[tuple[int, float]]) -> str:
        return " ".join(f"{across(math.log10(games)):.1f},{100 - up(y):.1f}" for games, y in values)

    bands, lines = [], []
    for rank in reversed(range(len(result.standings))):
        course = [(games, each) for games, estimates in history if (each := estimates[rank])]
        line = points((games, mean) for games, (mean, _) in course)
        lines.append(f'<polyline class="{colour(rank)}" points="{line}"/>')
        if rank < COLOURS:
            edge = [(games, low) for games, (_, (low, _)) in course]
            edge += [(games, high) for games, (_, (_, high)) in reversed(course)]
            bands.append(f'<polygon class="{colour(rank)}" points="{points(edge)}"/>')

    measure, show = ("win rate", percent) if found.by == "wins" else ("mean score", plain)
    grid = "".join(f"M0 {100 - up(tick):.2f}H100" for tick in up.ticks(6))
    legend = "".join(label(rank, row.bot) for rank, row in enumerate(result.standings[:COLOURS]))
    others = len(result.standings) - COLOURS
    return Section(
        "Convergence",
        f"Each bot's {measure} and its 95% interval as the games added up, on a logarithmic scale."
        + " The grey lines are the lower-ranked bots." * (others > 0),
        f'<div class="legend">{legend}</div><div class="convergence">'
        f"{up.axis(show, up.ticks(6), 'bottom')}"
        f'<svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" '
        f'aria-label="Each bot\'s {measure} against the games played">'
        f'<path d="{grid}"/>{"".join(bands + lines)}</svg>'
        f"{across.axis(_games, _log_ticks(across))}<small>games</small></div>",
    )


def _log_ticks(scale: Scale) -> list[float]:
    factors = (1, 2, 5) if scale.high - scale.low < 2 else (1,)
    ticks = (power + math.log10(factor) for power in range(10) for factor in factors)
    return [tick for tick in ticks if scale.low <= tick <= scale.high]


def _games(logarithm: float) -> str:
    games = round(10**logarithm)
    size, letter = (10**6, "M") if games >= 10**6 else (1000, "k") if games >= 1000 else (1, "")
    return f"{games // size}{letter}"
