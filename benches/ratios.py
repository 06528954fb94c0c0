"""The engine's speed: built-ins in a tournament, a game loop in Python, and start-up."""

import platform
import random
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import peer
import zipai
from tables import cells, columns, heading, print_tables, row
from timing import HERE, ROUNDS, TOURNAMENT, one_core, per_second, rate, tournament

SHARE_OF_FLOOR = {"chinese-ten": 0.9, "2-7-10": 0.9, "zhen-pai": 0.65}
START_UPS = [
    ("`import zipai`", ["-c", "import zipai"], 3),
    ("`zipai --help`", ["-m", "zipai", "--help"], 10),
    ("A tournament of 60 games", [*TOURNAMENT[1:], "2-7-10", "greedy", "random", "--games=60"], 10),
]


def self_play(unit: str, game: str, *bots: str) -> float:
    """Games or moves a CPU second, in tournaments among these built-ins."""
    games = 10_000 if "expert" in bots else 100_000

    def play(seed: int) -> int:
        result = zipai.tournament(game, bots, games=games, seed=seed, workers=1)
        return int(getattr(result, unit))

    return rate(play)


def random_loop(name: str) -> float:
    game, choice = zipai.Game(name), random.Random(1).choice

    def play(seed: int) -> int:
        state, moves = game.start(seed), 0
        while not state.over:
            moves += 1
            state.apply(choice(state.legal))
        return moves

    return rate(play)


def start_up_milliseconds(*arguments: str) -> float:
    command = [sys.executable, *arguments]
    return 1e3 / rate(lambda _: bool(subprocess.run(command, check=True, capture_output=True)))


def built_ins() -> None:
    line_ups = (["expert"], ["expert", "greedy", "random"], ["greedy"], ["random"])
    columns("Games a second", *(f"`{' '.join(bots)}`" for bots in line_ups))
    for game in zipai.games():
        rates = ([self_play("games", game, *bots) for _ in range(ROUNDS)] for bots in line_ups)
        cells(game, *map(statistics.median, rates))


def expert() -> None:
    def nanoseconds(game: str, bot: str) -> float:
        return 1e9 / self_play("moves", game, bot)

    heading("ns a move", "`expert`", "`random`")
    for game in zipai.games():
        ours, theirs = (partial(nanoseconds, game, bot) for bot in ("expert", "random"))
        row(game, ours, theirs, 10, most=True)


def floor() -> None:
    if platform.machine().lower() not in ("x86_64", "amd64"):
        print("\nfloor.rs is for x86-64 only, so that comparison is left out.")
        return
    heading("Random games a second", "zipai", "`floor.rs`")
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder, "floor"))
        flags = ["--edition", "2024", "-C", "opt-level=3", "-C", "target-cpu=native"]
        subprocess.run(["rustc", *flags, HERE / "floor.rs", "-o", program], check=True)
        for game, share in SHARE_OF_FLOOR.items():
            ours = tournament("games", game, "random", games=400_000)
            row(game, ours, partial(per_second, "games", [program, game]), share)


def python_loop() -> None:
    heading("`state.apply(choice(state.legal))`, moves a second", "zipai", "OpenSpiel")
    for game in zipai.games():
        row(game, partial(random_loop, game), peer.python_loop, 2.5)


def start_up() -> None:
    heading("From start to exit, ms", "zipai", "Bare `python`")
    bare = partial(start_up_milliseconds, "-c", "pass")
    for label, arguments, most in START_UPS:
        row(label, partial(start_up_milliseconds, *arguments), bare, most, most=True)


if __name__ == "__main__":
    with one_core():
        print_tables(built_ins, expert, floor, python_loop, start_up)
