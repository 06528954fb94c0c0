"""`tune`: a search of a bot's numeric arguments."""

import importlib
import json
import sys

import pytest
import tuning
import zipai
from sandboxing import needs_sandbox
from support import cli
from zipai import BotError, RulesError

pytestmark = pytest.mark.slow

# It is best with `depth=3` and a low `slips`.
KNOBS = """
    import zipai
    EXPERT = zipai.load_bot("expert")
    class Knobs(zipai.Bot):
        def __init__(self, slips=1.0, depth=0, label=""):
            assert type(depth) is int
            self.slips = slips + abs(depth - 3) / 3
            {also}
        def choose(self, view):
            if self.rng.random() < self.slips:
                return self.rng.choice(view.legal)
            return EXPERT.choose(view)
"""
QUICK = {"games": 100, "seed": 1, "workers": 0}


def test_the_command_finds_a_planted_optimum_and_prints_a_spec_that_plays(write, tmp_path):
    bot = write("knobs.py", KNOBS.format(also="")) + ',label="a, b",slips=0.9'
    words = "slips=0:1.0", "depth=0:7", "--games", 3000, "--seed", 1, "--workers", 0, "--json"
    found = json.loads(cli("tune", "zhen-pai", bot, *words, cwd=tmp_path).stdout)
    assert found.keys() == zipai.types.TuningDict.__required_keys__
    slips = found["best"]["slips"]
    assert (slips < 0.35, found["best"]["depth"]) == (True, 3)
    assert found["spec"] == f'knobs.py,label="a, b",slips={slips},depth=3'
    bots, low, high = [found["spec"], bot], *found["gain_ci"]
    result = zipai.tournament("zhen-pai", bots, against="expert", games=1200, seed=5, workers=0)
    tuned, given = result.standings
    assert 0 < low < tuned.win_rate - given.win_rate < high


@pytest.mark.parametrize("games", [100, 777])
def test_it_keeps_to_its_games_and_measures_on_new_boards(games):
    hands = []

    class Watcher(zipai.Bot):
        def __init__(self, x=-1.0):
            self.x = x

        def finish(self, view):
            hands.append((self.x, view.events[:1], view.hand, view.seat))

        def choose(self, view):
            return view.legal[0]

    found = zipai.tune("zhen-pai", Watcher, {"x": (0.0, 1.0)}, **QUICK | {"games": games})
    assert 0.9 * games < len(hands) == found.games <= games
    measured = games // 30 * 6
    assert {x for x, *_ in hands[-measured:]} == {-1.0, found.best["x"]}
    played = [tuple(game) for _, *game in hands]
    assert not set(played[-measured:]) & set(played[:-measured])
    # The versions play alike, so on the same boards they have the same games.
    assert (found.gain, len(set(played)) <= len(played) / 2) == (0, True)
    assert found.gain_ci[0] < 0 < found.gain_ci[1]


def test_removing_luck_narrows_the_interval_of_the_gain():
    def slipping(view, often=1.0):
        is_slip = view.phase == "take" and view.stock_size % 10 < 10 * often
        return view.legal[0] if is_slip else zipai.load_bot("expert").choose(view)

    plain, adjusted = (
        zipai.tune("zhen-pai", slipping, {"often": (0.0, 0.1)}, **QUICK | options).gain_ci
        for options in ({"games": 300}, {"games": 300, "adjust_luck": True})
    )
    assert adjusted[1] - adjusted[0] < plain[1] - plain[0]
    assert plain[0] < sum(adjusted) / 2 < plain[1]


def test_a_gain_is_rarely_claimed_where_there_is_none():
    assert tuning.false_claims(runs=20, games=100) <= 1


def test_a_function_is_tuned_alike_on_any_workers(write, tmp_path, monkeypatch):
    # In a module of its own, so that no worker has to import pytest.
    write(
        "placed.py", "def with_argument(view, place=0):\n    return view.legal[: place + 1][-1]\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    with_argument, logs = importlib.import_module("placed").with_argument, tmp_path / "logs"
    here = zipai.tune("paohuzi", with_argument, {"place": (0, 3)}, **QUICK)
    options = QUICK | {"workers": 2, "timings": True, "logs": logs}
    there = zipai.tune("paohuzi", with_argument, {"place": (0, 3)}, **options)
    assert here == there
    assert (here.by, here.spec) == ("score", f"placed:with_argument,place={here.best['place']}")
    assert [*there.timings] == [log.stem for log in logs.iterdir()] == ["with_argument"]


@pytest.mark.parametrize("also", ["assert depth < 4", "self.slips = None if depth > 3 else 0"])
def test_candidates_that_cannot_play_count_as_the_worst(write, capsys, also):
    bot = write("knobs.py", KNOBS.format(also=also))
    found = zipai.tune("zhen-pai", bot, {"depth": (0, 6)}, **QUICK | {"games": 1500})
    assert (found.best["depth"] < 4, found.games <= 1500) == (True, True)
    told = capsys.readouterr().err
    assert (told.count("count as the worst"), told.count("Traceback")) == (1, 1)


def test_an_edit_ends_the_search_with_the_best_so_far(write):
    bot = write("knobs.py", KNOBS.format(also="open(__file__, 'a').write('#')"))
    with pytest.raises(BotError, match=r"changed.*\nthe best so far.* knobs.py,slips=0\."):
        zipai.tune("zhen-pai", bot, {"slips": (0.0, 1.0)}, **QUICK)


@needs_sandbox
def test_no_candidate_runs_outside_the_sandbox(write, tmp_path):
    mark = f"try: open({str(tmp_path / 'mark')!r}, 'w')\nexcept OSError: pass\n"
    bot = write("a.py", f"{mark}def bot(view, x=0):\n    return view.legal[-x]\n")
    found = zipai.tune("zhen-pai", bot, {"x": (0, 1)}, games=100, workers=1, sandbox=True)
    assert (found.faults, (tmp_path / "mark").exists()) == (0, False)


@pytest.mark.parametrize(
    ("bot", "ranges", "error", "complaint"),
    [
        ("a.py", {"nerv": (0, 1)}, BotError, "nerv.*nerve"),
        ("a.py,other=1", {"nerve": (0, 1)}, BotError, "other"),
        ("a.py", {"nerve": (1, 1)}, RulesError, "range of nerve is empty"),
        ("a.py", {"nerve": (2.0, 1)}, RulesError, "range of nerve is empty"),
        ("a.py", {"nerve": (0, float("nan"))}, RulesError, "two finite numbers"),
        ("a.py", {"nerve": "01"}, RulesError, "two finite numbers"),
        ("a.py", {"a,b": (0, 1)}, RulesError, "not the name of an argument"),
        ("a.py", {}, RulesError, "give the ranges"),
        ("a.py", {f"x{n}": (0, 1) for n in range(17)}, RulesError, "the limit is 16"),
        ("ismcts", {"iterations": (0, 99)}, BotError, "iterations"),
        ("expert", {"nerve": (0, 1)}, BotError, "expert"),
        ("exec:node bot.js", {"nerve": (0, 1)}, BotError, "a program takes no arguments"),
        (tuning.Planted(), {"a": (0, 1)}, BotError, "give its class"),
    ],
)
def test_bad_input_is_refused_before_any_game(write, tmp_path, bot, ranges, error, complaint):
    write("a.py", "def bot(view, nerve=0):\n    open('played', 'w')\n")
    with pytest.raises(error, match=complaint):
        zipai.tune("zhen-pai", bot, ranges, workers=0)
    assert not (tmp_path / "played").exists()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "cmaes", None)
    with pytest.raises(RulesError, match=r"zipai\[tune\]"):
        zipai.tune("zhen-pai", tuning.Planted, tuning.RANGES)


@pytest.mark.parametrize(
    ("ranges", "complaint"), [("x=1", "NAME=LOW:HIGH"), ("x=0:1 x=0:2", "given twice")]
)
def test_the_command_refuses_a_range_that_it_cannot_read(ranges, complaint):
    run = cli("tune", "zhen-pai", "ismcts", *ranges.split())
    assert (run.returncode, complaint in run.stderr) == (2, True)
