"""`zipai replay`."""

from typing import Annotated

import typer

from zipai.cli.options import AdviseBy, Iterations, Lang, SearchSeed, language


def replay(
    file: Annotated[str, typer.Argument(metavar="RUN|RECORD", help="A run, or a game's record.")],
    number: Annotated[
        int | None, typer.Argument(metavar="N", help="Which game of a run, counted from 0.")
    ] = None,
    review: Annotated[
        bool, typer.Option("--review", help="Mark the moves that cost most.")
    ] = False,
    seat: Annotated[int | None, typer.Option(metavar="N", help="Review only this seat.")] = None,
    iterations: Iterations = None,
    seed: SearchSeed = 0,
    *,
    by: AdviseBy = "wins",
    hands: Annotated[bool, typer.Option("--hands", help="Show the hands at every move.")] = False,
    lang: Lang = None,
) -> None:
    """Show a game move by move."""
    from zipai import advice
    from zipai.arena.runs.stored import read_stored_game
    from zipai.terminal.replay import show_fault, show_replay

    lang = language(lang)
    state, info = read_stored_game(file, number)
    decisions = None
    if review or seat is not None or iterations is not None or by != "wins":
        decisions = advice.review(state, seat=seat, iterations=iterations, seed=seed, by=by)
    bots = info.bots if info else None
    show_replay(state, bots, review=decisions, by=by, hands=hands, lang=lang)
    if info and info.fault:
        show_fault(info.fault, lang)
