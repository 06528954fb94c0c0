"""What tuning has found, in a terminal."""

from collections.abc import Mapping

from zipai._shell import as_typed
from zipai.arena.tune import Tuning
from zipai.terminal.lines import print_line
from zipai.terminal.standings import show_heading, show_timings
from zipai.text import figures
from zipai.text.escaping import printable
from zipai.text.words import counted

# A value within this share of its range from an end is pointed out.
_NEAR_THE_END = 0.1


def show_tuning(found: Tuning, ranges: Mapping[str, tuple[float, float]]) -> None:
    bot, title = printable(found.bot), figures.title(found.game)
    games = counted(found.games, "game")
    headline = f"{title}: {games} against {printable(found.against)}, seed {found.seed}"
    show_heading(headline, found.game, found.rules)
    for name, value in found.best.items():
        print_line(f"{name} = {value}  ({_searched(value, *ranges[name])})")
    print_line()
    gain, interval = figures.difference_text(found.gain, found.gain_ci, found.by)
    measure = "win rate" if found.by == "wins" else "score"
    print_line(f"Gain in {measure} on new boards: {gain} (95% interval {interval})")
    if found.gain_ci[0] > 0:
        print_line(f"This is better than {bot} as given:", bold=True)
    elif found.gain_ci[1] < 0:
        print_line(f"Keep {bot} as given. It is better than the best that was found:", bold=True)
    else:
        print_line("The gain cannot be told from none. The best that was found:", bold=True)
    print(f"  {as_typed(found.spec)}")
    for line in figures.forfeits({bot: found.faults}):
        print_line(line, bold=True)
    show_timings(found.timings)


def _searched(value: float, low: float, high: float) -> str:
    if isinstance(value, int):
        return f"of the integers from {low} to {high}"
    is_near = min(value - low, high - value) < _NEAR_THE_END * (high - low)
    return f"from {low} to {high}" + "; near an end, so try a wider range" * is_near
