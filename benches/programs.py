"""What an `exec:` program pays for zipai. Times include the program's own CPU time."""

import os
import shlex
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import zipai
from tables import heading, print_tables, row
from timing import HERE, microseconds_each, one_core

PROGRAM = [sys.executable, "-S", str(HERE / "first_move_program.py")]
# Enough that starting the programs is a small part, as in a real tournament.
GAMES = {"chinese-ten": 100, "2-7-10": 300, "zhen-pai": 300, "paohuzi": 450}
# The id of the process that read it, and the line.
Line = tuple[bytes, bytes]


def play(game: zipai.Game | str, games: int, *arguments: str) -> zipai.Result:
    bot = f"program=exec:{shlex.join([*PROGRAM, *arguments])}"
    return zipai.tournament(game, [bot], games=games, seed=1, workers=0)


def lines_sent(game: str, games: int) -> list[Line]:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        log.touch()
        play(game, games, str(log))
        lines = (line.partition(b" ") for line in log.read_bytes().splitlines(keepends=True))
        return [(process, line) for process, _, line in lines]


def bare_loop(lines: list[Line]) -> None:
    with ExitStack() as running:
        pipes = {}
        for process in {process for process, _ in lines}:
            program = subprocess.Popen(PROGRAM, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            running.enter_context(program)
            assert program.stdin
            assert program.stdout
            pipes[process] = program.stdin.fileno(), program.stdout.readline
        for process, line in lines:
            pipe, read = pipes[process]
            os.write(pipe, line)
            if line.startswith(b'{"view"'):
                read()


def tournaments() -> None:
    heading("µs a decision", "In a tournament", "In a bare loop")
    for game, games in GAMES.items():
        lines = lines_sent(game, games)
        decisions = sum(line.startswith(b'{"view"') for _, line in lines)
        ours = microseconds_each(partial(play, game, games), decisions)
        row(game, ours, microseconds_each(partial(bare_loop, lines), decisions), 1.3, most=True)


def long_games() -> None:
    heading("µs a move", "100 rounds", "10 rounds")
    long = partial(play, zipai.Game("chinese-ten", rounds=100), 2)
    short = partial(play, zipai.Game("chinese-ten", rounds=10), 20)
    ours, theirs = (microseconds_each(work, work().moves) for work in (long, short))
    row("A program", ours, theirs, 1.2, most=True)


if __name__ == "__main__":
    with one_core():
        print_tables(tournaments, long_games)
