"""`diff`: one bot is asked at another's decisions."""

import json
import os
from collections import Counter

import pytest
import zipai
from sandboxing import needs_sandbox
from support import cli, running, wait_for
from systems import interrupt, python_program
from zipai import BotError, Game, RecordError, RulesError, State

LAST = "def last(view):\n    return view.legal[-1]\n"
DICER = """
    import zipai
    class Dicer(zipai.Bot):
        def choose(self, view):
            return self.rng.choice(view.legal)
"""
PROGRAM = """
    import json, sys
    for line in sys.stdin:
        if legal := json.loads(line).get("view", {}).get("legal"):
            print(json.dumps({"action": legal[-1]}), flush=True)
"""
BATCH = """
    import zipai
    class Batch(zipai.Bot):
        def choose_batch(self, views):
            return [view.legal[-1] for view in views]
"""
# It fails in seat 0, where it plays the first game of each board against a champion.
SHAKY = """
    import os, time, zipai
    class Shaky(zipai.Bot):
        def choose(self, view):
            if view.seat == 0:
                return {failure}
            return view.legal[-1]
"""


def never_wins(view):
    """`expert`, except that it passes every win."""
    move = zipai.load_bot("expert").choose(view)
    return "pass" if move.verb == "win" else move


def test_it_counts_what_a_replay_of_the_games_counts(tmp_path):
    game, options = Game("chinese-ten", rounds=1), {"games": 2, "seed": 1, "against": "random"}
    found = zipai.diff(game, "greedy", "expert", **options)
    zipai.tournament(game, ["greedy"], out=tmp_path / "run.db", **options)
    expert, decisions, kinds = zipai.load_bot("expert"), 0, Counter()
    with zipai.open_run(tmp_path / "run.db") as run:
        for seat, state in enumerate(run):
            for number, move in enumerate(state.history):
                if len((view := state.at(number).view(seat)).legal) > 1:
                    decisions += 1
                    kinds[move.verb] += expert.choose(view) != move
    assert (found.games, found.decisions, found.differences) == (4, decisions, kinds.total())
    assert {kind.a: kind.differences for kind in found.kinds} == +kinds != {}


def test_a_planted_blunder_comes_first_with_its_true_cost():
    found = zipai.diff("paohuzi", never_wins, "expert", games=2, seed=3, workers=0)
    assert (found.by, [(k.phase, k.a, k.b) for k in found.kinds]) == (
        "score",
        [("win", "pass", "win")],
    )
    worst = found.worst[0]
    hint = zipai.hint(worst.state.view(), iterations=4000, seed=1, by="score")
    scores = {move.action: move.mean_score for move in hint.moves}
    assert worst.gain == pytest.approx(scores[worst.b] - scores[worst.a], rel=0.15)
    assert worst.gain > 1


def test_the_command_saves_the_records_that_it_lists(tmp_path):
    words = "diff", "zhen-pai", "greedy", "expert", "--games", 1, "--seed", 1, "--save", "a/b"
    found = json.loads(cli(*words, "--json", cwd=tmp_path).stdout)
    assert found == zipai.diff("zhen-pai", "greedy", "expert", games=1, seed=1, workers=1).to_dict()
    assert found.keys() == zipai.types.DiffDict.__required_keys__
    gains = [one["gain"] for one in found["worst"]]
    assert gains == sorted(gains, reverse=True) != []
    for one, file in zip(found["worst"], sorted((tmp_path / "a/b").iterdir()), strict=True):
        assert json.loads(file.read_text()) == one["record"]
        view = State.from_json(file.read_text()).view()
        moves = [str(zipai.load_bot(bot).choose(view)) for bot in ("greedy", "expert")]
        assert moves == [one["a"], one["b"]]


def test_the_records_of_an_earlier_call_are_removed_but_no_other_file(tmp_path):
    (folder := tmp_path / "saved").mkdir()
    for name in ("diff-01.json", "diff-10.json", "diff-notes.json"):
        (folder / name).write_text("{}", "utf-8")
    assert not zipai.diff("zhen-pai", "greedy", "greedy", games=1, save=folder).worst
    assert os.listdir(folder) == ["diff-notes.json"]


def test_a_bot_that_uses_chance_agrees_with_itself(write):
    options = {"games": 9, "seed": 1, "workers": 1, "timings": True}
    found = zipai.diff("zhen-pai", write("d.py", DICER), "d.py", **options)
    assert (found.differences, found.worst, found.kinds, found.b) == (0, (), (), "d.py#2")
    assert [own["calls"] for own in found.timings.values()] == [found.decisions] * 2


def test_programs_and_batches_work_on_either_side(write):
    program = python_program(write("program.py", PROGRAM))
    batch = write("batch.py", BATCH)
    found = [
        zipai.diff("zhen-pai", *pair, games=3, seed=1, workers=1, strict=True)
        for pair in ((program, batch), (batch, program))
    ]
    assert [(one.decisions, one.differences) for one in found] == [(found[0].decisions, 0)] * 2
    assert found[0].decisions > 50


@pytest.mark.slow
@pytest.mark.parametrize(
    ("failure", "complaint", "where"),
    [
        ("1 / 0", "ZeroDivisionError", {"workers": 0, "isolate": False}),
        ("'discard w'", "you hold no w", {}),
        ("os._exit(3)", "status 3", {}),
        ("time.sleep(999)", "no answer within", {"move_time": 1}),
    ],
)
def test_a_fault_of_either_bot_costs_only_that_game(write, capsys, failure, complaint, where):
    shaky, last = write("shaky.py", SHAKY.format(failure=failure)), write("last.py", LAST)
    options = {"games": 3, "seed": 2, "workers": 1, "against": "greedy", "isolate": True} | where
    asked = zipai.diff("zhen-pai", last, shaky, **options)
    told = capsys.readouterr().err
    assert "'shaky.py' failed when asked" in told
    assert complaint in told
    played = zipai.diff("zhen-pai", shaky, last, **options)
    assert asked.faults == played.faults[::-1] == (0, 1)
    assert (asked.decisions, asked.differences) == (played.decisions, 0)
    assert asked.decisions > 9


def test_a_strict_run_or_a_hopeless_bot_ends_with_an_error(write):
    shaky = write("shaky.py", SHAKY.format(failure="1 / 0"))
    with pytest.raises(BotError, match="ZeroDivisionError"):
        zipai.diff("zhen-pai", "greedy", shaky, seed=2, workers=0, strict=True)
    with pytest.raises(BotError, match="always faults"):
        zipai.diff("zhen-pai", "greedy", lambda view: 1 / 0, workers=0)


def test_each_bot_has_its_own_log(write, tmp_path):
    for name in "ab":
        write(f"{name}.py", f"def bot(view):\n    print('{name}')\n    return view.legal[0]\n")
    found = zipai.diff("zhen-pai", "a.py", "b.py", games=1, workers=1, logs="logs")
    for name in "ab":
        assert (tmp_path / f"logs/{name}.py.log").read_text() == f"{name}\n" * found.decisions


@needs_sandbox
def test_neither_bot_runs_outside_the_sandbox(write, tmp_path):
    mark = f"try: open({str(tmp_path / 'mark')!r}, 'w')\nexcept OSError: pass\n"
    bots = write("a.py", mark + LAST), write("b.py", mark + LAST)
    found = zipai.diff("zhen-pai", *bots, games=2, workers=0, sandbox=True, strict=True)
    assert (found.decisions > 30, found.differences) == (True, 0)
    assert not (tmp_path / "mark").exists()


def test_ctrl_c_does_not_wait_for_a_bot_that_hangs(write, tmp_path):
    write("slow.py", "import time\ndef slow(view):\n    open('asked', 'w')\n    time.sleep(999)\n")
    words = "diff", "zhen-pai", "greedy", "slow.py", "--move-time", 999, "--workers", 1
    with running(*words, cwd=tmp_path) as process:
        wait_for((tmp_path / "asked").exists)
        interrupt(process)
        assert process.communicate(timeout=60) == ("", "zipai: interrupted\n")


@pytest.mark.parametrize(
    ("changes", "error", "complaint"),
    [
        ({"b": "exprt"}, BotError, "expert"),
        ({"b": "broken.py"}, BotError, "ZeroDivisionError"),
        ({"games": 0}, RulesError, "games"),
        ({"by": "luck"}, RulesError, "wins"),
        ({"save": "broken.py"}, RecordError, "cannot save records"),
    ],
)
def test_bad_input_is_refused_before_any_game(write, changes, error, complaint):
    write("broken.py", "1 / 0")
    asked = []
    with pytest.raises(error, match=complaint):
        zipai.diff("zhen-pai", asked.append, **{"b": "expert", "workers": 0, **changes})
    assert not asked
