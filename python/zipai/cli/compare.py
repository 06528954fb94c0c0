"""`zipai compare`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from zipai._errors import ZipaiError, in_play
from zipai.cli.options import AsJson, GameName, RuleTexts, read_count, read_game
from zipai.cli.run_options import RunOptions, playing, print_result, with_run_options

if TYPE_CHECKING:
    from zipai.arena.compare import Comparison

_ACCEPTED = {"better": ("better",), "not-worse": ("better", "equal")}


@with_run_options()
def compare(
    options: RunOptions,
    game: GameName,
    new: Annotated[str, typer.Argument(metavar="NEW", help="The bot that the verdict is about.")],
    old: Annotated[str, typer.Argument(metavar="OLD", help="The bot to compare it with.")],
    margin: Annotated[
        float,
        typer.Option(
            metavar="X",
            help="A difference within this, either way, counts as equal. It is a win rate (0.02 "
            "is 2%), or points under --by score.",
        ),
    ] = 0.01,
    alpha: Annotated[
        float, typer.Option(metavar="P", help="The highest allowed chance of a wrong verdict.")
    ] = 0.05,
    max_games: Annotated[
        int | None,
        typer.Option(metavar="N", parser=read_count, help="Give up as undecided here."),
    ] = None,
    require: Annotated[
        Literal["better", "not-worse"] | None,
        typer.Option(case_sensitive=False, help="Exit 1 on any other verdict, or on none."),
    ] = None,
    rules: RuleTexts = None,
    as_json: AsJson = False,
) -> None:
    """Play two bots until it is clear which is better.

    The verdict on NEW is better, worse or equal, or undecided at --max-games.
    """
    from zipai.arena.compare import compare

    chosen = read_game(game, rules)
    with playing(options, as_json, _show) as arguments:
        found = compare(
            chosen, new, old, margin=margin, alpha=alpha, max_games=max_games, **arguments
        )
    try:
        print_result(found, as_json, _show)
    finally:
        # A gate must fail even if nobody is reading the output.
        if require and found.verdict not in _ACCEPTED[require]:
            raise in_play(ZipaiError(f"--require {require} is not met: it is {found.verdict}"))


def _show(found: "Comparison") -> None:
    from zipai.terminal.comparison import show_comparison

    show_comparison(found)
