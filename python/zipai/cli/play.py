"""`zipai play`."""

from typing import Annotated

import typer

from zipai.cli.options import RuleTexts, read_game


def play(
    game: Annotated[
        str,
        typer.Argument(metavar="GAME", help="A name from 'zipai games', or a saved game's file."),
    ],
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="[BOT]...", help="Opponents, from 'zipai bots'. Default: expert."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="The same seed deals the same cards.")
    ] = None,
    rule: RuleTexts = None,
    seat: Annotated[
        int | None,
        typer.Option(metavar="N", help="Your seat. Default: 0, or a saved game's seat to move."),
    ] = None,
    only_ascii: Annotated[
        bool, typer.Option("--ascii", help="Show no suit signs or Chinese numerals.")
    ] = False,
) -> None:
    """Play in the terminal, or go on with a saved game.

    To start: zipai play chinese-ten
    """
    from zipai.human.faults import print_failure
    from zipai.human.game import HumanGame
    from zipai.human.saving import Saves, names_a_file
    from zipai.terminal.game import TerminalGame

    saves = Saves()
    if not names_a_file(game):
        state, own = read_game(game, rule).start(seed), 0
    elif rule or seed is not None:
        raise typer.BadParameter("a saved game keeps its own --seed and --rule")
    else:
        state = saves.load(game)
        own = state.player or 0
    human = HumanGame(state, own if seat is None else seat, bots or (), print_failure)
    if not TerminalGame(human, saves, only_ascii=only_ascii).run():
        raise typer.Exit(1)
