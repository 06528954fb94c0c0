"""A league's ladder as CSV, for a spreadsheet."""

from contextlib import closing

from zipai.arena.runs.export import csv_cell
from zipai.leagues.figures import read_rated
from zipai.leagues.ladder import ladder_row, ranked
from zipai.leagues.store import Store

_HEADER = "bot,version,status,games,rating,rating_low,rating_high,win_rate,mean_score,faults"


def ladder_csv(league: str) -> bytes:
    """The ladder as it is stored, best first. Nothing is played."""
    with closing(Store(league, writing=False)) as store:
        read_rated(store)
        rows = map(ladder_row, ranked(store.competitors))
    lines = [_HEADER]
    for row in rows:
        low, high = row.rating_ci or (None, None)
        figures = row.games, row.rating, low, high, row.win_rate, row.mean_score, row.faults
        lines.append(",".join(map(csv_cell, (row.bot, row.version, row.status, *figures))))
    return "".join(f"{line}\n" for line in lines).encode()
