import json
import pickle
import statistics

import pytest
import zipai
from support import timeless
from zipai import Game, tournament


def first(view):
    return view.legal[0]


class Watcher(zipai.Bot):
    """Keeps the last view of each game that it plays."""

    ends = None

    def choose(self, view):
        return self.rng.choice(view.legal)

    def finish(self, view):
        self.ends.append(view)


def watcher(name):
    return type(name, (Watcher,), {"ends": []})


@pytest.mark.parametrize(
    ("name", "bots", "per_board"),
    [
        ("zhen-pai", 1, 1),
        ("zhen-pai", 2, 6),
        ("zhen-pai", 3, 6),
        ("zhen-pai", 7, 6),
        ("chinese-ten", 2, 14),
        ("chinese-ten", 3, 36),
        ("chinese-ten", 4, 24),
    ],
)
def test_games_are_rounded_up_to_whole_boards(name, bots, per_board):
    result = tournament(name, ["random"] * bots, games=2 * per_board + 1)
    assert (result.boards, result.games) == (3, 3 * per_board)
    seated = min(bots, Game(name).players)
    assert sum(row.games for row in result.standings) == seated * result.games


@pytest.mark.parametrize("name", zipai.games())
@pytest.mark.parametrize("bots", [2, 5])
def test_results_are_the_same_on_any_number_of_workers(name, bots):
    def run(workers, seed=1):
        entered = ["greedy"] + ["random"] * (bots - 1)
        return timeless(tournament(name, entered, games=20_000, seed=seed, workers=workers))

    assert run(0) == run(1) == run(2) == run(7) == run(None) != run(1, seed=2)


@pytest.mark.parametrize("name", zipai.games())
def test_a_built_in_plays_the_same_from_python(name):
    greedy = zipai.load_bot("greedy")
    native = tournament(name, ["greedy", "random"], games=100, seed=1)
    hosted = tournament(name, [lambda view: greedy.choose(view), "random"], games=100, seed=1)
    assert json.dumps(timeless(hosted)).replace("<lambda>", "greedy") == json.dumps(
        timeless(native)
    )


def test_the_figures_are_what_the_bots_saw():
    bots = [watcher(name) for name in "ABCD"]
    result = tournament("2-7-10", bots, games=240, seed=1, workers=0)
    rows = {row.bot: row for row in result.standings}
    for bot in bots:
        row = rows[bot.__name__]
        assert row.games == len(bot.ends) == 180
        assert row.win_rate == pytest.approx(statistics.mean(v.payoffs[v.seat] for v in bot.ends))
        assert row.mean_score == pytest.approx(statistics.mean(v.scores[v.seat] for v in bot.ends))
    games = [view for bot in bots for view in bot.ends if view.seat == 0]
    by_seat = [statistics.mean(view.payoffs[seat] for view in games) for seat in range(3)]
    assert result.seat_win_rates == pytest.approx(by_seat)
    verbs = ("draw", "claim", "lay", "discard")
    assert result.moves == sum(event.kind in verbs for view in games for event in view.events)


def test_a_board_is_one_deck_and_a_longer_run_begins_with_the_shorter():
    short, long = watcher("short"), watcher("long")
    tournament("zhen-pai", [short, "random", "greedy"], games=12, seed=1, workers=0)
    tournament("zhen-pai", [long, "random", "greedy"], games=30, seed=1, workers=0)
    assert long.ends[:12] == short.ends
    dealt = [view.events[0].cards for view in long.ends if view.seat == 0]
    assert dealt[::2] == dealt[1::2]
    assert len(set(dealt)) == 5


@pytest.mark.parametrize("name", zipai.games())
@pytest.mark.parametrize("bot", ["greedy", first])
@pytest.mark.parametrize("copies", [1, 2, 3, 6])
def test_a_deterministic_bot_against_itself_gets_exactly_an_even_share(name, bot, copies):
    for row in tournament(name, [bot] * copies, games=200, seed=1, workers=0).standings:
        assert row.win_rate == 1 / Game(name).players
        assert row.win_rate_ci[0] < row.win_rate < row.win_rate_ci[1]


def test_64_bots_play_within_a_board_of_each_other():
    games = [row.games for row in tournament("zhen-pai", ["random"] * 64, games=5000).standings]
    assert (len(games), max(games) - min(games)) == (64, 6)


def test_a_bot_that_never_sat_comes_last_with_nothing_known():
    last = tournament("zhen-pai", ["random"] * 4, games=1).standings[-1]
    assert (last.games, last.win_rate_ci, last.mean_score_ci) == (0, (0, 1), (0, 8))


def test_by_only_orders_the_standings():
    by_wins, by_score = (
        tournament("2-7-10", ["random"] * 8, games=300, seed=1, by=by).standings
        for by in ("wins", "score")
    )
    assert set(by_wins) == set(by_score)
    assert by_wins != by_score
    assert [r.win_rate for r in by_wins] == sorted((r.win_rate for r in by_wins), reverse=True)
    assert [r.mean_score for r in by_score] == sorted((r.mean_score for r in by_wins), reverse=True)


def test_a_result_is_plain_json_pickles_and_tells_its_seed():
    result = tournament(Game("2-7-10", target=5), ["greedy", "random"], games=60)
    plain = result.to_dict()
    assert json.loads(json.dumps(plain, allow_nan=False)) == plain
    assert pickle.loads(pickle.dumps(result)) == result
    again = Game(plain["game"], **plain["rules"])
    assert tournament(again, ["greedy", "random"], games=60, seed=plain["seed"]) == result
