"""Prints the speed of Paohuzi's split finder and of its random play, with their baselines."""

import subprocess
from functools import partial

import peer
import zipai
from tables import heading, row
from timing import HERE, Measure, one_core, per_second, tournament
from zipai import Game

MANIFEST = str(HERE.parent / "Cargo.toml")
SPLIT = ["cargo", "bench", "--quiet", "--manifest-path", MANIFEST, "-p", "zipai-games"]
SPLIT += ["--bench", "best_split"]


def nanoseconds(a_second: Measure) -> Measure:
    return lambda: 1e9 / a_second()


def deal_time(game: Game, bot: str, deals: int) -> float:
    games = deals // game.rules["deals"]
    result = zipai.tournament(game, [f"a={bot}", f"b={bot}"], games=games, seed=1, workers=1)
    return 1e9 * result.seconds / (result.games * int(game.rules["deals"]))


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
        for bot, deals in (("random", 200_000), ("expert", 20_000)):
            heading(f"A deal among {bot} bots, nanoseconds", "preset", "default")
            usual = partial(deal_time, Game("paohuzi"), bot, deals)
            for preset in ("changde-full", "huaihua", "loudi"):
                # Two deals, so that nearly every game has both, even with a target.
                game = Game("paohuzi", preset=preset, deals=2)
                row(preset, partial(deal_time, game, bot, deals), usual, 1.3, most=True)


if __name__ == "__main__":
    main()
