"""Exports a run as text for other programs, one shard at a time."""

import csv
import io
from collections.abc import Callable
from typing import TextIO

from zipai.arena.runs.run import Run

_COLUMNS = "game,board,seat,bot,score,payoff,fault"
_ROWS_AT_ONCE = 8192


def write_csv(run: Run, out: TextIO) -> None:
    """A row for each game and seat."""
    job, file = run._job, run._file
    boards, per_board = job.boards, job.boards.games_per_board
    names = [_cell(name) for name in job.names]
    out.write(f"{_COLUMNS}\n")
    for shard in file.shards():
        faults = {(fault.game, fault.seat): _cell(fault.kind) for fault in shard.faults}
        for skip in range(0, shard.boards * per_board, _ROWS_AT_ONCE):
            with file.reading():
                rows = boards.rows(shard.outcomes, skip, _ROWS_AT_ONCE)
            lines = (
                f"{game},{game // per_board},{seat},{names[bot]},{scores[seat]},{payoffs[seat]},"
                f"{faults.get((game, seat), '')}\n"
                for game, (scores, payoffs) in enumerate(rows, shard.first * per_board + skip)
                for seat, bot in enumerate(boards.seating(game))
            )
            out.write("".join(lines))


def write_jsonl(run: Run, out: TextIO) -> None:
    """A record for each game."""
    run._need_moves()
    boards = run._job.boards
    for shard in run._file.shards(with_moves=True):
        first, moves = shard.first * boards.games_per_board, shard.moves or b""
        boards.write_records(first, shard.outcomes, moves, lambda line: out.write(f"{line}\n"))


def _cell(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text."""
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    line = io.StringIO()
    csv.writer(line).writerow([f"'{text}" if is_formula else text])
    return line.getvalue().removesuffix("\r\n")


FORMATS: dict[str, Callable[[Run, TextIO], None]] = {"csv": write_csv, "jsonl": write_jsonl}
