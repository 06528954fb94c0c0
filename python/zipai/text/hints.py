"""A hint's figures as text, the same in a terminal and a notebook."""

RATES_NOTE = "The chance to win if every seat then plays as expert does."


def move_headers(*, scored: bool) -> list[str]:
    return ["Move", "Win rate", "95% interval", *["Score"] * scored]


def move_cells(
    move: object, win_rate: float, interval: tuple[float, float], score: float | None
) -> list[str]:
    cells = [str(move), f"{win_rate:.1%}", f"{100 * interval[0]:.1f}-{interval[1]:.1%}"]
    return cells if score is None else [*cells, f"{score:.2f}"]
