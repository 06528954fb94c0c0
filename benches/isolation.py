"""What `--isolate` costs: the time of a decision, and the memory of many entries."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from typing import Any

import psutil
import zipai
from tables import cells, columns, heading, print_tables, row
from timing import HERE, TOURNAMENT, microseconds_each, one_core

BOT = str(HERE / "first_move.py")
GAMES = {"chinese-ten": 300, "2-7-10": 600, "zhen-pai": 600, "paohuzi": 1500}
ECHO = "import os\nwhile data := os.read(0, 4096): os.write(1, data)"
ROUND_TRIPS = 20_000
ENTRIES, MOST_MEGABYTES = 30, 1500


def round_trips() -> None:
    command = [sys.executable, "-S", "-c", ECHO]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as echo:
        assert echo.stdin
        assert echo.stdout
        there, back = echo.stdin.fileno(), echo.stdout.fileno()
        for _ in range(ROUND_TRIPS):
            os.write(there, b"0123456789")
            os.read(back, 4096)


def play(game: str, games: int, *, timings: bool = False) -> zipai.Result:
    return zipai.tournament(
        game, [BOT], games=games, seed=1, workers=1, isolate=True, timings=timings
    )


def decision_microseconds(game: str, calls: int) -> float:
    """Takes off the CPU time of a run of one game, which is that of starting the processes."""
    whole, start = (microseconds_each(partial(play, game, n), calls)() for n in (GAMES[game], 1))
    return whole - start


def decisions() -> None:
    heading("µs a decision", "Isolated", "A bare round trip")
    for game, games in GAMES.items():
        timings = play(game, games, timings=True).timings
        assert timings
        ours = partial(decision_microseconds, game, timings[BOT]["calls"])
        row(game, ours, microseconds_each(round_trips, ROUND_TRIPS), 2, most=True)


def sandboxed() -> None:
    """As in a league, each seat has another entry, so both sides have as many processes.

    It uses the clock, since the CPU time of a sandbox's processes does not reach this one.
    """

    def microseconds(game: str, sandbox: bool) -> float:
        bots = [f"bot{seat}={BOT}" for seat in range(zipai.Game(game).players)]
        settings: dict[str, Any] = {"isolate": True, "deals": "fresh", "sandbox": sandbox}
        result = zipai.tournament(
            game, bots, games=GAMES[game], workers=1, timings=True, **settings
        )
        assert result.timings
        return 1e6 * result.seconds / sum(own["calls"] for own in result.timings.values())

    heading("µs a decision", "Sandboxed", "Isolated")
    for game in GAMES:
        measure = partial(microseconds, game)
        row(game, partial(measure, True), partial(measure, False), 1.2, most=True)


def memory() -> None:
    """RSS counts a shared page in every process that has it. PSS, on Linux, counts it once."""
    bots = [f"bot{number}={BOT}" for number in range(ENTRIES)]
    command = [*TOURNAMENT, "zhen-pai", *bots, "--isolate", "--workers=2", "--games=300"]
    most = 0, 0, 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                sizes = [one.memory_full_info() for one in (run, *run.children(recursive=True))]
                shared_once = sum(getattr(size, "pss", size.uss) for size in sizes)
                most = max(most, (sum(size.rss for size in sizes), shared_once, len(sizes)))
            time.sleep(0.3)
    assert run.returncode == 0
    columns("MB at most", "RSS", "PSS", "Processes", "Aim")
    label = f"{ENTRIES} entries on 2 workers"
    cells(label, most[0] / 1e6, most[1] / 1e6, str(most[2]), f"< {MOST_MEGABYTES:,}")


if __name__ == "__main__":
    with one_core():
        print_tables(decisions, sandboxed, memory)
