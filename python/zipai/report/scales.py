"""Chart axes. Positions are percentages, so a chart fits any width without scaling its text."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from zipai.stats.intervals import Estimate

Format = Callable[[float], str]


def plain(value: float) -> str:
    return f"{value:,.8g}"


def percent(value: float) -> str:
    return f"{100 * value:.8g}%"


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    @classmethod
    def around(cls, values: Iterable[float]) -> "Scale":
        low, *_, high = sorted([*values] * 2)
        room = 0.08 * (high - low) or 1
        return cls(low - room, high + room)

    def __call__(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def ticks(self, most: int = 5, finest: float = 0) -> list[float]:
        """Round numbers within the scale, at least `finest` apart, to label an axis with."""
        least = max(finest, (self.high - self.low) / most)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        return [n * step for n in range(math.ceil(self.low / step), int(self.high // step) + 1)]

    def axis(self, show: Format, ticks: Iterable[float], side: str = "left") -> str:
        marks = (f'<span style="{side}:{self(tick)}%">{show(tick)}</span>' for tick in ticks)
        return f'<div class="axis from-{side}" aria-hidden="true">{"".join(marks)}</div>'

    def bar(self, estimate: Estimate, par: float | None) -> str:
        """Draws an interval, with a dot at its mean and a line at `par`, the average value."""
        mean, (low, high) = estimate
        line = "" if par is None else f'<i class="par" style="left:{self(par)}%"></i>'
        return (
            f'<div class="bar" aria-hidden="true">{line}'
            f'<i class="range" style="left:{self(low)}%;right:{100 - self(high):.2f}%"></i>'
            f'<i class="dot" style="left:{self(mean)}%"></i></div>'
        )
