"""Prints hints and reviews."""

from collections.abc import Iterator, Sequence

from zipai._core import Game, View
from zipai.advice import Decision, Hint, Out, RatedMove
from zipai.terminal.console import console, grid
from zipai.text import hints
from zipai.text.words import counted
from zipai.types import Order


def show_hint(view: View, hint: Hint, by: Order) -> None:
    """Prints the position first, so that the user can notice a typing error or a wrong default."""
    out = console()
    out.out(f"{view}\n")
    if not hint.moves:
        _show_outs([("now", hint.outs or ())])
        return
    headers = hints.move_headers(scored=hint.moves[0].mean_score is not None)
    out.print(grid(headers, map(_row, hint.moves), text_columns=1))
    out.print(f"\n{hints.RATES_NOTE}")
    if advice := _objective_note(view.game, by):
        out.print(advice)
    if waits := [(str(move.action), move.outs) for move in hint.moves if move.outs]:
        out.print()
        _show_outs(waits)
    elif hint.outs is not None:
        out.print("No one card would complete the hand yet.")


def _show_outs(waits: Sequence[tuple[str, Sequence[Out]]]) -> None:
    def points(out: Out) -> list[str]:
        hands = (out.points, out.wins), (out.own_points, out.own_wins)
        return ["-" if count is None else f"{count}{'*' * (not wins)}" for count, wins in hands]

    rows = [
        ["" if n else after, str(one.card), *points(one), one.unseen]
        for after, outs in waits
        for n, one in enumerate(outs)
    ]
    headers = ["After", "Completed by", "Points", "If you turn it", "Unseen"]
    console().print(grid(headers, [list(map(str, row)) for row in rows], text_columns=2))
    if any("*" in str(cell) for row in rows for cell in row):
        console().print("* Too few points to win.")


def _row(move: RatedMove) -> list[str]:
    return hints.move_cells(move.action, move.win_rate, move.win_rate_ci, move.mean_score)


def _objective_note(game: Game, by: Order) -> str:
    if by in (game.objective, "score"):
        return ""
    return "This game is played for score: add --by score to judge moves by it."


def _cost(decision: Decision, by: Order) -> str:
    return f"{decision.cost:.1%}" if by == "wins" else f"{decision.cost:.2f}"


def remark(decision: Decision, by: Order) -> str:
    measure = "win rate" if by == "wins" else "mean score"
    return f"?? {decision.best} was better: this cost {_cost(decision, by)} in {measure}"


def review_summary(game: Game, decisions: Sequence[Decision], by: Order) -> Iterator[str]:
    yield "Review, on what each player could see:"
    for seat in sorted({decision.seat for decision in decisions}):
        own = [decision for decision in decisions if decision.seat == seat]
        marked = sorted((one for one in own if one.marked), key=lambda one: -one.cost)
        costs = ", ".join(f"{one.number + 1} ({_cost(one, by)})" for one in marked)
        verdict = (
            f"costliest move{'s' * (len(marked) > 1)} {costs}" if marked else "no clear mistake"
        )
        yield f"  seat {seat}: {counted(len(own), 'decision')}, {verdict}"
    if not decisions:
        yield "  there was no choice to make"
    elif advice := _objective_note(game, by):
        yield advice
