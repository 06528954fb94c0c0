"""Checks the statistics by seeded simulation. `docs/reference/statistics.md` holds the figures.

The tests run short versions of the same simulations.
"""

import io
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stderr
from pathlib import Path
from typing import Any, cast

import numpy as np
import zipai
from numpy.typing import NDArray
from tables import print_tables
from zipai import Game, Result, _core
from zipai.arena.job import Job
from zipai.arena.result import summarise
from zipai.report import write_report
from zipai.stats.intervals import Estimate

THREE_SEATS, FOUR_SEATS = Game("zhen-pai"), Game("chinese-ten")


def outcomes(winners: NDArray[np.int64], players: int) -> bytes:
    """Encodes games as a shard does, with these winning seats and no moves or scores."""
    games = np.zeros((winners.size, 2 + players), np.uint8)
    games[:, 0] = 1 << winners.ravel()
    return games.tobytes()


def seatings(job: Job, boards: int) -> NDArray[np.int64]:
    """The bot in each seat of each game of each board."""
    games = range(boards * job.boards.games_per_board)
    return np.array(list(map(job.boards.seating, games))).reshape(boards, -1, job.game.players)


def rated_runs(game: Game, ratings: Sequence[float], boards: int, runs: int) -> Iterator[Result]:
    """Tournaments among simulated bots, called `0`, `1` and so on, whose true ratings are these.

    The seat with the most strength plus Gumbel luck wins, which is exactly the ratings' model.
    Half of the games keep their board's luck, so that a board's games are far from independent.
    """
    job = Job(game, 0, tuple(map(str, range(len(ratings)))))
    strengths = (np.array(ratings) * np.log(10) / 400)[seatings(job, boards)]
    for seed in range(runs):
        rng = np.random.default_rng(seed)
        dealt = rng.gumbel(size=(boards, 1, game.players))
        keeps = rng.random((*strengths.shape[:2], 1)) < 0.5
        luck = np.where(keeps, dealt, rng.gumbel(size=strengths.shape))
        tally = _core.Tally(job.boards)
        tally.add(boards, outcomes((strengths + luck).argmax(axis=2), game.players))
        yield summarise(job, tally, 0, "wins")


def coverage(results: Iterator[Result], truth: Callable[[str], float]) -> float:
    rows = (row for result in results for row in result.standings)
    return statistics.fmean(row.rating_ci[0] <= truth(row.bot) <= row.rating_ci[1] for row in rows)


def known_coverage(game: Game, bots: int, spread: float, boards: int, runs: int) -> float:
    """Coverage for simulated bots whose ratings are evenly spaced over `spread`."""
    ratings = np.linspace(-spread / 2, spread / 2, bots).tolist()
    return coverage(rated_runs(game, ratings, boards, runs), lambda bot: ratings[int(bot)])


def played_coverage(game: str, bots: Sequence[str], games: int, runs: int) -> float:
    """Coverage for real bots. If they differ, their true ratings come from a far longer run."""
    truth: dict[str, float] = {}
    if len(set(bots)) > 1:
        long_run = zipai.tournament(game, bots, games=500 * games, seed=0, workers=1)
        truth = {row.bot: row.rating for row in long_run.standings}
    results = (
        zipai.tournament(game, bots, games=games, seed=seed, workers=1)
        for seed in range(1, runs + 1)
    )
    return coverage(results, lambda bot: truth.get(bot, 0))


def verdicts(
    ties: float, difference: float, boards: int, runs: int, margin: float = 1e-9
) -> Counter[str]:
    """Counts verdicts on simulated bots. On a board that is not tied, one bot wins every game.

    The default margin is so small that the test never stops with `equal`.
    """
    job = Job(THREE_SEATS, 0, ("new", "old"))
    (seated,) = seatings(job, 1)
    kinds = [np.zeros(len(seated), np.int64), seated.argmin(axis=1), seated.argmax(axis=1)]
    encoded = np.array([list(outcomes(winners, 3)) for winners in kinds], np.uint8)
    # Winning every game is a difference of 2/3 in win rate.
    chances = [ties, (1 - ties + 1.5 * difference) / 2, (1 - ties - 1.5 * difference) / 2]
    found = Counter[str]()
    for seed in range(runs):
        rng = np.random.default_rng(seed)
        test = _core.SequentialTest(job.boards, False, margin, 0.05)
        while not test.verdict and (size := min(2000, boards - test.boards)):
            test.add(size, encoded[rng.choice(3, size, p=chances)].tobytes())
        found[test.verdict or "undecided"] += 1
    return found


class Slip(zipai.Bot):
    """Plays as a built-in does, except that some moves are random, and at some it forfeits."""

    def __init__(self, bot: str = "greedy", slips: float = 0.05, faults: float = 0.0) -> None:
        self.bot, self.slips, self.faults = zipai.load_bot(bot), slips, faults

    def choose(self, view: zipai.View) -> zipai.Action:
        chance = self.rng.random()
        if chance >= 1 - self.faults:
            raise ValueError("a planned fault")
        return self.rng.choice(view.legal) if chance < self.slips else self.bot.choose(view)


def reach(interval: tuple[float, float]) -> float:
    return (interval[1] - interval[0]) / 2


def challenger(game: str, bot: object, boards: int, seed: int, *, adjust: bool = True) -> Result:
    """One bot against a table of experts, in this process."""
    games = boards * Game(game).players
    options: dict[str, Any] = {"against": "expert", "workers": 0, "timings": True}
    with redirect_stderr(io.StringIO()):
        return zipai.tournament(
            game, [cast(Any, bot)], games=games, seed=seed, adjust_luck=adjust, **options
        )


def plain_and_adjusted(game: str, result: Result) -> tuple[Estimate, Estimate]:
    """The challenger's figures for the game's objective, with win rates in per cent."""
    row: Any = result.standings[0]
    if Game(game).objective == "score":
        return (row.mean_score, row.mean_score_ci), (row.adjusted_score, row.adjusted_score_ci)

    def in_per_cent(mean: float, ends: tuple[float, float]) -> Estimate:
        return 100 * mean, (100 * ends[0], 100 * ends[1])

    return (
        in_per_cent(row.win_rate, row.win_rate_ci),
        in_per_cent(row.adjusted_win_rate, row.adjusted_win_rate_ci),
    )


def duplicate_gain(game: str, boards: int, folder: Path) -> tuple[float, float]:
    """The lead of `greedy` over `Slip`, and how many times fewer games duplicate play needs.

    With a fresh deal for each seating, a board's variance would be the sum of its games'.
    """
    path, per_board = folder / f"{game}.db", 2 ** Game(game).players - 2
    games = boards * per_board
    zipai.tournament(game, ["greedy", Slip], games=games, seed=1, workers=0, out=path, moves=False)
    with zipai.open_run(path) as run:
        job = run._job
        payoffs = run.to_arrow()["payoff"].to_numpy().reshape(boards, per_board, -1)
    leads = (payoffs * (1 - 2 * seatings(job, 1))).sum(axis=2)
    lead = leads.mean() * 2 / job.game.players
    return float(lead), float(leads.var(axis=0).sum() / leads.sum(axis=1).var())


def ratings() -> None:
    print("Coverage of 95% rating intervals, by boards a bot")
    for label, game, bots, spread in [
        ("2 equal, 4 seats", FOUR_SEATS, 2, 0),
        ("2 bots 200 apart, 3 seats", THREE_SEATS, 2, 200),
        ("3 bots over 400, 3 seats", THREE_SEATS, 3, 400),
        ("8 bots over 600, 4 seats", FOUR_SEATS, 8, 600),
        ("64 bots over 600, 3 seats", THREE_SEATS, 64, 600),
    ]:
        each = max(1, bots / game.players)
        found = {
            boards: known_coverage(game, bots, spread, round(boards * each), 6400 // bots)
            for boards in (3, 10, 100, 1000)
        }
        print(f"  simulated, {label:30}", *(f"{n}: {share:.1%}" for n, share in found.items()))
    for name in zipai.games():
        for field in (["random"] * 2, ["greedy", "random"], ["greedy"] * 2 + ["random"] * 3):
            per_board = _core.Boards(Game(name), len(field), 0).games_per_board
            games = per_board * max(1, len(field) / Game(name).players)
            found = {n: played_coverage(name, field, round(n * games), 1000) for n in (10, 100)}
            label = f"{name}, {field.count('greedy')} greedy, {field.count('random')} random"
            print(f"  {label:41}", *(f"{n}: {share:.1%}" for n, share in found.items()))


def errors() -> None:
    print("Wrong verdicts at alpha 0.05, in 2,000 comparisons of up to 20,000 boards")
    for ties in (0, 0.5, 0.99):
        found = verdicts(ties, 0, 20_000, 2000)
        print(f"  equal bots, {ties:.0%} ties: {(found['better'] + found['worse']) / 2000:.1%}")
    found = verdicts(0.9, 0.01, 20_000, 2000, margin=0.01)
    print(f"  called equal, at the very edge of the margin: {found['equal'] / 2000:.1%}")


def lengths() -> None:
    print("Games to a verdict with the defaults: median and most, and the verdicts, of 100 seeds")
    for name in zipai.games():
        for new, old in (("greedy", "random"), ("greedy", "greedy"), ("random", "random")):
            found = [zipai.compare(name, new, old, seed=seed, workers=1) for seed in range(100)]
            games = [comparison.games for comparison in found]
            said = dict(Counter(comparison.verdict for comparison in found))
            print(f"  {name}, {new} : {old}: {statistics.median(games):,.0f}, {max(games):,}", said)


def duplicates() -> None:
    print("greedy against greedy with 5% random moves, on 5,000 boards")
    with tempfile.TemporaryDirectory() as folder:
        for name in zipai.games():
            lead, gain = duplicate_gain(name, 5000, Path(folder))
            print(f"  {name}: lead {lead:+.1%}; duplicate play needs {gain:.1f} times fewer games")


def luck_gains(boards: int = 1500) -> None:
    print("Against experts, --adjust-luck needs this many times fewer games, and adds this time")
    for name in zipai.games():
        bots = {"near": Slip("expert"), "greedy": Slip(slips=0), "random": Slip(slips=1)}
        for label, bot in bots.items():
            size = boards if label == "near" else boards // 4
            start = time.process_time()
            challenger(name, bot, size, 1, adjust=False)
            middle, result = time.process_time(), challenger(name, bot, size, 1)
            added = time.process_time() - middle - (middle - start)
            (_, plain), (_, adjusted) = plain_and_adjusted(name, result)
            calls = sum(timing["calls"] for timing in (result.timings or {}).values())
            gain = (reach(plain) / reach(adjusted)) ** 2
            print(f"  {name}, {label}: {gain:.1f}, {1e3 * added / calls:.2f} ms a decision")


def luck_coverage(boards: int = 50) -> None:
    print("Adjusted intervals: coverage of win rate and of score, and the adjusted and plain mean")
    # The slow cases get few runs, unless their tails are heavy.
    for name, label, bot, runs in [
        ("chinese-ten", "near", Slip("expert"), 35),
        ("2-7-10", "near", Slip("expert"), 160),
        ("zhen-pai", "near", Slip("expert"), 195),
        ("paohuzi", "near", Slip("expert"), 290),
        ("zhen-pai", "with forfeits", Slip("expert", faults=0.01), 95),
        ("zhen-pai", "random", Slip(slips=1), 24),
    ]:
        results = [challenger(name, bot, boards, seed) for seed in range(runs)]
        plain, adjusted = zip(*(plain_and_adjusted(name, each) for each in results), strict=True)
        rows: list[Any] = [each.standings[0] for each in results]
        wins = _covered([(row.adjusted_win_rate, row.adjusted_win_rate_ci) for row in rows])
        scores = _covered([(row.adjusted_score, row.adjusted_score_ci) for row in rows])
        title = f"  {name}, {label}, {runs} runs: {wins:.1%}, {scores:.1%}"
        print(title, *map(_pooled, (adjusted, plain)), sep=", ")


def _covered(estimates: Sequence[Estimate]) -> float:
    """The share of the intervals that hold the mean of all."""
    truth = statistics.fmean(mean for mean, _ in estimates)
    return statistics.fmean(low <= truth <= high for _, (low, high) in estimates)


def _pooled(estimates: Sequence[Estimate]) -> str:
    means = [mean for mean, _ in estimates]
    error = 1.96 * statistics.stdev(means) / len(means) ** 0.5
    return f"{statistics.fmean(means):.2f} ± {error:.2f}"


def luck_verdicts(runs: int = 30) -> None:
    print(f"Zhen Pai, {runs} comparisons with --adjust-luck and without")

    def verdicts_and_games(old: object, new: Slip, adjust: bool, most: int | None) -> str:
        options: dict[str, Any] = {"workers": 0, "adjust_luck": adjust, "max_games": most}
        with redirect_stderr(io.StringIO()):
            found = [
                zipai.compare("zhen-pai", new, cast(Any, old), seed=seed, **options)
                for seed in range(runs)
            ]
        games = statistics.median(each.games for each in found)
        return f"{dict(Counter(each.verdict for each in found))}, median {games:,.0f} games"

    faulty = Slip("expert", faults=0.01)
    print("  equal bots that forfeit:", verdicts_and_games(faulty, faulty, True, 1200))
    for adjust in (True, False):
        print("  near, against expert:", verdicts_and_games("expert", Slip("expert"), adjust, None))


def reports() -> None:
    print("The report of 10 million games")
    for name, bots in (("zhen-pai", 2), ("chinese-ten", 64)):
        with tempfile.TemporaryDirectory() as folder:
            run = f"{folder}/run.db"
            zipai.tournament(name, ["greedy"] + ["random"] * (bots - 1), games=10**7, out=run)
            start = time.process_time()
            size = write_report(run, None).stat().st_size
            spent = time.process_time() - start
        print(f"  {name}, {bots} bots: {spent:.1f} s of CPU, {size / 1e6:.2f} MB")


if __name__ == "__main__":
    luck = luck_gains, luck_coverage, luck_verdicts
    print_tables(ratings, errors, lengths, duplicates, *luck, reports)
