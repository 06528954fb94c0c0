"""`expert` and `ismcts`: their strength, their arguments, and stopping a search."""

import subprocess
import sys
import threading

import pytest
import zipai
from packages import need
from support import ROOT, environment, timeless
from zipai import BotError, Game

TWENTY = "s1 s1 s2 s3 s4 s4 s5 s7 s8 s9 b1 b2 b2 b4 b5 b6 b7 b8 b9 b9"


def standing(game, bots, games):
    result = zipai.tournament(game, bots, games=games, seed=1, workers=1)
    return next(row for row in result.standings if row.bot == bots[0])


def choice(bot, game, **seen):
    return zipai.load_bot(bot, seed=1).choose(game.view(**seen))


@pytest.mark.parametrize(
    "game",
    [
        Game("chinese-ten"),
        Game("chinese-ten", players=2),
        Game("chinese-ten", players=3, scoring="red"),
        Game("2-7-10"),
        Game("2-7-10", wild=True, one_two_three=True),
        Game("2-7-10", any_set=True),
        Game("2-7-10", forced_sets=False, discard_after_set=True, claim_any_set=True),
        Game("zhen-pai"),
        Game("zhen-pai", wild=True),
        Game("zhen-pai", pure_pairs=8),
        Game("zhen-pai", pure_pairs=0),
    ],
    ids=repr,
)
def test_expert_beats_greedy(game):
    assert standing(game, ["expert", "greedy"], 12_000).win_rate_ci[0] > 1 / game.players


def test_expert_saves_a_capture_that_nobody_else_can_make():
    seen = {"hand": "KS 3C 2D 4H 6S", "table": "KH 7D", "dealer": 3}
    seen["captured"] = "KC KD / QC QD / JC JD / 10C 10D 5C 5D"
    assert choice("greedy", Game("chinese-ten"), **seen) == "play KS"
    assert choice("expert", Game("chinese-ten"), **seen) == "play 3C"


def test_expert_claims_a_poor_set_only_to_win():
    seen = {"hand": TWENTY, "offer": "s4"}
    assert choice("expert", Game("2-7-10"), **seen) == "draw"
    assert choice("expert", Game("2-7-10"), **seen, scores=[17, 0, 0]) == "claim s4 s4 s4"


def test_expert_keeps_its_mixed_pair_and_the_card_with_more_outs():
    melds = "s5 s5, s6 s6, s7 s7, s8 s8, s9 s9, s10 s10 / s3 s3 / "
    assert choice("expert", Game("zhen-pai"), hand="s1 b1 s2 s3", melds=melds) == "discard s3"


def test_search_overrules_expert_to_good_effect():
    """Where the two differ, the search's move wins more often, as measured in many new worlds."""
    search, expert, gains = zipai.load_bot("ismcts", seed=1), zipai.load_bot("expert"), []
    for seed in range(4):
        state = zipai.play("zhen-pai", ["expert"] * 3, seed)
        for view in (state.at(n).view() for n in range(len(state.history))):
            if (move := search.choose(view)) != (usual := expert.choose(view)):
                rated = zipai.hint(view, iterations=200 * len(view.legal), seed=2).moves
                rates = {one.action: one.win_rate for one in rated}
                gains.append(rates[move] - rates[usual])
    assert len(gains) > 5
    assert sum(gains) > 0


@pytest.mark.parametrize("game", zipai.games())
def test_search_repeats_from_its_seed_wherever_it_runs(game):
    def result(workers):
        bots = ["ismcts:iterations=60", "random"]
        return timeless(zipai.tournament(game, bots, games=20, seed=3, workers=workers))

    assert result(0) == result(1) == result(2)


def test_a_budget_is_part_of_a_stored_run(tmp_path):
    def run(bot):
        return zipai.tournament("2-7-10", [f"a={bot}"], games=2, seed=1, out=tmp_path / "run.db")

    assert timeless(run("ismcts:iterations=9")) == timeless(run("ISMCTS: iterations = 9"))
    with pytest.raises(zipai.ZipaiError, match="bot 'a' has changed"):
        run("ismcts:iterations=10")


@pytest.mark.parametrize(
    ("spec", "reason"),
    [
        ("ismcts:iterations=0", "from 1 to 1000000, not 0"),
        ("ismcts:iterations=1000001", "from 1 to 1000000"),
        ("ismcts:iterations=true", "not true"),
        ("ismcts:iterations=2.5", "whole number"),
        ("ismcts:iterations=[1,2]", "whole number"),
        ("ismcts:iteration=5", "did you mean 'iterations'"),
        ("ismcts:version=7", "only earlier version is 1"),
        ("ismcts:500", "name=value"),
        ("expert:iterations=5", "expert takes no arguments"),
    ],
)
def test_a_bad_argument_is_refused(spec, reason):
    with pytest.raises(BotError, match=reason):
        zipai.load_bot(spec)


def test_the_example_search_bot_beats_random():
    bot = f"{ROOT / 'examples/sampler.py'},worlds=4"
    assert standing("2-7-10", [bot, "random"], 90).win_rate_ci[0] > 1 / 3


SLOW = "ismcts:iterations=1000000"
SEARCHES = {
    "choose": f"zipai.load_bot('{SLOW}').choose(view)",
    "hint": "zipai.hint(view, iterations=10**6)",
    "review": "zipai.review(zipai.play(game, ['random'] * 4), iterations=10**6)",
    "play": f"zipai.play(game, ['{SLOW}'] * 4)",
    "tournament": f"zipai.tournament(game, ['{SLOW}'], workers=2)",
    "foreground": f"zipai.tournament(game, ['{SLOW}', lambda view: view.legal[0]], workers=0)",
    "environment": f"VecEnv(game, 16, opponents='{SLOW}', threads=2).reset()",
}


@pytest.mark.slow
@pytest.mark.parametrize("search", SEARCHES)
def test_ctrl_c_stops_a_search(search):
    """One move would take seconds. Work is counted in processor time, which load does not alter."""
    if search == "environment":
        need("gymnasium", "pettingzoo")
    script = f"""
import signal, threading, time, zipai
{"from zipai.envs import VecEnv" * ("VecEnv" in SEARCHES[search])}
signal.signal(signal.SIGINT, signal.default_int_handler)
game = zipai.Game("chinese-ten", rounds=100)
view = game.view(hand="AS 5H KD 3C 7D 9S", table="KH 5C 7S 10S")
zipai.hint, zipai.tournament, zipai.play
signalled = time.process_time() + 0.2
def interrupt():
    while time.process_time() < signalled:
        time.sleep(0.005)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=interrupt).start()
try:
    {SEARCHES[search]}
except KeyboardInterrupt:
    print(time.process_time() - signalled)
"""
    command = [sys.executable, "-c", script]
    run = subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=120)
    assert float(run.stdout) < 1


@pytest.mark.parametrize(
    "search",
    [zipai.hint, zipai.load_bot("ismcts:iterations=300000").choose],
    ids=["hint", "choose"],
)
def test_other_threads_run_during_a_search(search):
    view, ticks = Game("chinese-ten").start(1).view(), 0
    thread = threading.Thread(target=search, args=[view])
    thread.start()
    while thread.is_alive():
        thread.join(0.001)
        ticks += 1
    assert ticks > 5
