"""`zipai play`."""

import sys
from typing import Annotated

import typer

from zipai._errors import BotError
from zipai.cli.options import Lang, RuleTexts, game_name, language, read_game


def play(
    game: Annotated[
        str,
        typer.Argument(metavar="GAME", help="A name from 'zipai games', or a saved game's file."),
    ],
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="BOT", help="Opponents, from 'zipai bots'. Default: expert."),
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
    lang: Lang = None,
) -> None:
    """Play in the terminal, or go on with a saved game.

    To start: zipai play chinese-ten
    """
    from zipai.bots.entry import read_entry
    from zipai.bots.tracebacks import explain
    from zipai.human.seats import seats_around
    from zipai.rooms.room import Room
    from zipai.terminal.game import TerminalGame
    from zipai.terminal.saving import Saves, names_a_file

    lang = language("en" if only_ascii and lang is None else lang)
    saves = Saves(lang)
    if not names_a_file(game_name(game)):
        state, own = read_game(game, rule).start(seed), 0
    elif rule or seed is not None:
        raise typer.BadParameter("a saved game keeps its own --seed and --rule")
    else:
        state = saves.load(game)
        own = state.player or 0
    own = own if seat is None else seat
    seats = seats_around(state.game, own, bots or ())
    for spec in bots or ():
        read_entry(spec)  # A room would refuse it too, but with advice for programmers.
    failed = []

    def report(bot_seat: int, error: BaseException) -> None:
        failed.append(bot_seat)
        message = f"zipai: the bot in seat {bot_seat} failed: {explain(error)}"
        print(message, file=sys.stderr, flush=True)

    try:
        room = Room(state, seats, on_failure=report)
    except BotError:
        if failed:
            raise typer.Exit(1) from None
        raise
    known_events = len(state.view(own).events) if state.history else 0
    specs = [spec for spec in seats if spec is not None]
    TerminalGame(room, own, specs, saves, lang=lang, only_ascii=only_ascii).run(known_events)
