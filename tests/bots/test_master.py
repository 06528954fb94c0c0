"""`master`: its strength, and where it plays as `expert`."""

from statistics import mean

import pytest
import zipai
from support import ROOT, walk
from zipai import Game, load_bot


def challenge(game, games, **settings):
    (row,) = zipai.tournament(
        game, ["master"], against="expert", games=games, seed=1, workers=1, **settings
    ).standings
    return row


def decisions(game, seeds):
    states = (state for seed in seeds for state in walk(game.start(seed), seed))
    return [state.view() for state in states if len(state.legal) > 1]


def playouts(view, action, count):
    """The ends of games that go on with this move, each with its own hidden cards."""
    ends = []
    for seed in range(count):
        state = view.sample(seed)
        state.apply(action)
        ends.append(state.playout())
    return ends


def test_it_beats_expert_at_paohuzi():
    assert challenge("paohuzi", 9000, by="score").mean_score_ci[0] > 0


def test_it_beats_expert_at_zhen_pai():
    assert challenge("zhen-pai", 15_000).win_rate_ci[0] > 1 / 3


@pytest.mark.parametrize("game", [Game("2-7-10"), Game("chinese-ten", scoring="red")], ids=repr)
def test_with_no_network_it_plays_as_expert(game):
    master, expert = load_bot("master"), load_bot("expert")
    for view in decisions(game, range(3)):
        assert master.values(view) == expert.values(view)


def test_it_chooses_the_last_capture_of_a_game():
    game = Game("chinese-ten", rounds=1)
    rest = [f"{rank}{suit}" for rank in [*"A2346789JQK", "10"] for suit in "CDHS"]
    deck = [*rest[:24], "5C", "5D", "5H", *rest[24:], "5S"]
    end = game.start(decks=[deck]).playout("master")
    view = end.at(len(end.history) - 1).view()
    assert (view.pending, view.stock_size) == ("5S", 0)
    assert all(0 <= value <= 1 for value in load_bot("master").values(view).values())


def test_it_plays_for_what_the_house_rules_pay():
    def black_wins(bonuses):
        game = Game("paohuzi", bonuses=bonuses)
        payments = (game.start(seed).playout("master").payment for seed in range(500))
        return sum(bool(payment and payment.bonuses[1:]) for payment in payments)

    assert black_wins("points 0+: plus 1; red 0: fan 8") > 2 * black_wins(
        "points 0+: plus 1; red 0: fan 1"
    )


def test_the_value_of_a_win_is_its_payment():
    master, game = load_bot("master"), Game("paohuzi")
    for seed in range(10):
        end = game.start(seed).playout("master")
        if end.payment:
            view = end.at(len(end.history) - 1).view()
            assert master.values(view)[game.action("win")] == pytest.approx(end.scores[view.seat])


@pytest.mark.parametrize(
    "rules",
    [
        {"min_points": 100},
        {"min_points": 0, "players": 2, "removed": 0},
        {"removed": 19},
        {"bonuses": "points 0+: times 1000; red 0+: fan 1000+", "deals": 3},
        {"bonuses": "", "target": 1, "discard_wins": "forced", "deals": 3},
    ],
    ids=str,
)
def test_it_plays_under_rules_far_from_its_training(rules):
    result = zipai.tournament(
        Game("paohuzi", **rules), ["master", "random"], games=60, seed=1, workers=1, strict=True
    )
    scores = {row.bot: row.mean_score for row in result.standings}
    assert scores["master"] >= scores["random"]


NINES = {"hand": "AS 5H QD 3C 7D 4S", "table": "9H 9C 2D KS"}
NO_CAPTURES = {"hand": "AS 5H QD 3C", "table": "9H 2D KS 7C", "stock_size": 16}


@pytest.mark.parametrize(
    ("game", "seen"),
    [
        (Game("chinese-ten", rounds=1), NINES),
        (Game("chinese-ten", rounds=1), NO_CAPTURES),
        (Game("paohuzi", min_points=40), None),
        (Game("paohuzi", removed=6), None),
    ],
    ids=["choice of captures", "unknown captures", "only draws", "many draws"],
)
def test_a_hint_agrees_with_whole_playouts(game, seen):
    view = game.view(**seen) if seen else game.start(1).view()
    rated = zipai.hint(view, iterations=200 * len(view.legal), seed=1, by="score").moves
    for move in (rated[0], rated[-1]):
        ends = playouts(view, move.action, 500)
        assert move.win_rate == pytest.approx(mean(e.payoffs[view.seat] for e in ends), abs=0.07)
        score = mean(end.scores[view.seat] for end in ends)
        assert move.mean_score == pytest.approx(score, rel=0.08, abs=1)


@pytest.mark.parametrize("target", [1, 100])
def test_with_a_target_a_hint_rates_a_win_by_the_tallies_that_it_leaves(target):
    game = Game("paohuzi", target=target, deals=20)
    match = game.start(1).playout()
    number = list(match.history).index("win")
    view, after = match.at(number).view(), match.at(number + 1)
    rated = {move.action: move for move in zipai.hint(view, iterations=8, seed=1).moves}["win"]
    assert after.over == (target == 1)
    if after.over:
        assert (rated.win_rate, rated.mean_score) == (1, after.scores[view.seat])
    else:
        assert rated.mean_score == 2 * after.payment.value
        assert 1 / 3 < rated.win_rate < 0.6


def test_with_a_target_a_hint_agrees_with_whole_playouts():
    # A choice of two moves while the stock is still large, where a forecast would end a playout.
    game = Game("paohuzi", target=10)
    view = next(state.view() for state in walk(game.start(1), 1) if len(state.legal) == 2)
    assert view.stock_size > 15
    for move in zipai.hint(view, iterations=3000, seed=1, by="score").moves:
        ends = playouts(view, move.action, 1500)
        assert move.win_rate == pytest.approx(mean(e.payoffs[view.seat] for e in ends), abs=0.05)
        assert move.mean_score == pytest.approx(mean(e.scores[view.seat] for e in ends), abs=2.5)


def test_an_entry_point_called_master_keeps_its_name_except_in_a_league(tmp_path, monkeypatch):
    view = Game("chinese-ten").start(1).view()
    assert load_bot("master").values(view)
    (installed := tmp_path / "mine-1.dist-info").mkdir()
    points = "[zipai.bots]\nmaster = my_master:last\ngreedy = my_master:last\n"
    (installed / "entry_points.txt").write_text(points, "utf-8")
    (installed / "METADATA").write_text("Name: mine\nVersion: 1\n", "utf-8")
    (tmp_path / "my_master.py").write_text("def last(view):\n    return view.legal[-1]\n", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(zipai.BotError, match="gives no values"):
        load_bot("master").values(view)
    assert load_bot("greedy").values(view)
    (entries := tmp_path / "entries").mkdir()
    options = {"out": tmp_path / "a.db", "games": 1, "with_bots": ["master"], "sandbox": False}
    ladder = zipai.league("zhen-pai", entries, **options).ladder
    assert {row.bot: row.status for row in ladder}["master"] == "playing"


@pytest.mark.parametrize("name", ["master", "Master"])
def test_a_module_called_master_keeps_its_name(name, tmp_path, monkeypatch):
    (tmp_path / f"{name}.py").write_text("def last(view):\n    return view.legal[-1]\n", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    view = Game("chinese-ten").start(1).view()
    assert load_bot(f"{name}:last").choose(view) == view.legal[-1]


def test_the_weights_are_small():
    networks = list((ROOT / "rust" / "bots" / "networks").iterdir())
    assert 0 < sum(file.stat().st_size for file in networks) < 3_000_000
