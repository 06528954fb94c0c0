"""Prints the speed of Paohuzi's split finder and of its random play, with their baselines."""

import subprocess
from functools import partial

import peer
from tables import heading, row
from timing import HERE, Measure, one_core, per_second, tournament

MANIFEST = str(HERE.parent / "Cargo.toml")
SPLIT = ["cargo", "bench", "--quiet", "--manifest-path", MANIFEST, "-p", "zipai-games"]
SPLIT += ["--bench", "best_split"]


def nanoseconds(a_second: Measure) -> Measure:
    return lambda: 1e9 / a_second()


def main() -> None:
    subprocess.run([*SPLIT, "--no-run"], check=True)
    with one_core():
        heading("Best split of a full hand, nanoseconds", "split", "Chinese Ten")
        move = nanoseconds(tournament("moves", "chinese-ten", "random", games=200_000))
        for hands in ("dealt", "complete"):
            split = nanoseconds(partial(per_second, "hands", [*SPLIT, "--", hands]))
            row(hands, split, move, 20, most=True)
        heading("Random bots inside the engine, moves a second", "zipai", "OpenSpiel")
        row("paohuzi", tournament("moves", "paohuzi", "random", games=200_000), peer.native_bots, 1)


if __name__ == "__main__":
    main()
