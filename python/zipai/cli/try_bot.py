"""`zipai try-bot`."""

from typing import Annotated

import typer

from zipai.cli.run_options import RunOptions, with_run_options


@with_run_options("move_time", "isolate", "memory", "load_time", "sandbox")
def try_bot(
    options: RunOptions,
    bot: Annotated[str, typer.Argument(metavar="BOT", help="A bot of your own.")],
    record: Annotated[str, typer.Argument(metavar="RECORD", help="A game's record.")],
    seat: Annotated[
        int | None,
        typer.Option(metavar="N", help="Its seat. Default: the one to move where the record ends."),
    ] = None,
    seating: Annotated[
        int, typer.Option(metavar="N", help="From a league's report. It selects the bot's rng.")
    ] = 0,
) -> None:
    """Repeat a fault: ask a bot at its turns in a recorded game.

    It exits 1 if the bot faults. Without --isolate or --sandbox, the bot runs untimed in this
    process, where breakpoint() works.
    """
    from zipai._core import State
    from zipai._files import read_json_file
    from zipai.arena.settings import Settings
    from zipai.arena.try_bot import try_bot
    from zipai.text.words import counted

    state = State.from_json(read_json_file(record))
    attempt = try_bot(bot, state, seat, seating, Settings.read(options))
    print(f"No fault in {counted(attempt.decisions, 'decision')} in seat {attempt.seat}.")
    if attempt.differences:
        print(f"At {attempt.differences:,} of them it chose another move than the record's.")
    if attempt.last_move:
        print(f"Where the record ends, it plays: {attempt.last_move}")
