"""`exec:` bots."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import zipai
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import ROOT, cli, faults
from systems import WINDOWS, python_program
from zipai import BotError

PROGRAM = """
    import json, os, sys, time
    {before}
    for line in sys.stdin:
        message = json.loads(line)
        {each}
        if "start" in message:
            seat = message["start"]["seat"]
        if view := message.get("view"):
            if seat == 1 and view["stock_size"] < 33:
                {failure}
            print(json.dumps({{"action": view["legal"][0]}}), flush=True)
"""


def program(write, before="", each="", failure="pass"):
    write("my bot.py", PROGRAM.format(before=before, each=each, failure=failure))
    return f"it={python_program('my bot.py')}"


def play(bot, **settings):
    settings = {"games": 6, "seed": 1, "workers": 1, **settings}
    return zipai.tournament("zhen-pai", [bot, "random", "greedy"], **settings)


def it(view):
    return view.legal[0]


@pytest.mark.parametrize("workers", [0, 2])
def test_a_program_plays_as_a_python_bot_would(write, workers):
    assert play(program(write), games=60, workers=workers) == play(it, games=60, workers=0)


def test_the_messages(write):
    spec = program(write, each="print(line, end='', file=open('log', 'a'))")
    state = zipai.play("2-7-10", ["random", spec, "greedy"], seed=1)
    start, *views, finish = map(json.loads, Path("log").read_text().splitlines())
    assert 0 <= start["start"].pop("seed") < 2**53
    assert start == {
        "start": {"game": "2-7-10", "rules": state.game.rules, "seat": 1, "move_time": None}
    }
    assert finish == {"finish": state.view(1).to_dict()}
    positions = map(state.at, range(len(state.history)))
    asked = [p.view().to_dict() for p in positions if p.player == 1 and len(p.legal) > 1]
    events = []
    for message, view in zip(views, asked, strict=True):
        events += message["view"]["events"]
        assert {**message["view"], "events": events} == view


def test_a_loaded_program_is_told_afresh_after_an_undo(write):
    bot = zipai.load_bot(program(write, each="print(*message, file=open('log', 'a'))"))
    state = zipai.play("chinese-ten", ["greedy"] * 4, seed=1)
    seat = state.at(0).player
    own = [view for n in range(20) if len((view := state.at(n).view(seat)).legal) > 1]
    for view in (own[0], own[1], own[0]):
        assert bot.choose(view) is view.legal[0]
    assert Path("log").read_text().split() == ["start", "view", "view", "start", "view"]


@pytest.mark.parametrize(
    ("failure", "kind", "cause"),
    [
        ("os._exit(3)", "crash", "exited with status 3"),
        ("time.sleep(600)", "timeout", "no answer within 1 s"),
        ("print('thinking')", "illegal", "wrote 'thinking'"),
        ("print('[' * 100_000)", "illegal", "not a line like"),
        ("print('{\"action\": null}')", "illegal", "not None"),
        ("view['legal'] = ['pass']", "illegal", "pass"),
        ("while True: print('x' * 9999, end='')", "illegal", "limit of 1 MiB"),
    ],
)
def test_a_fault_forfeits_that_game_alone(write, failure, kind, cause):
    def it(view):
        return None if view.seat == 1 and view.stock_size < 33 else view.legal[0]

    limit = 1 if kind == "timeout" else 60
    result = play(program(write, failure=failure), move_time=limit, out="a.db")
    assert faults(result)["it"] == 2
    assert result == play(it, workers=0)
    fault = next(filter(None, (zipai.open_run("a.db").info(n).fault for n in range(6))))
    assert fault.kind == kind
    assert cause in fault.message


def test_a_program_is_timed_in_the_foreground_too(write):
    before = set(psutil.Process().children(recursive=True))
    result = play(program(write, failure="time.sleep(600)"), workers=0, move_time=0.5)
    assert faults(result)["it"] >= 2
    assert set(psutil.Process().children(recursive=True)) <= before


def test_a_line_of_exactly_one_mebibyte_is_read(write):
    answer = "print(json.dumps({'action': view['legal'][0]}).ljust(1 << 20), flush=True); continue"
    assert faults(play(program(write, failure=answer)))["it"] == 0


def test_starting_up_is_not_counted_against_a_move(write):
    bot = program(write, before="if not os.path.exists('a'): os.mkdir('a'), time.sleep(1.5)")
    assert faults(play(bot, move_time=1))["it"] == 0


def test_a_program_may_exit_after_each_game(write):
    assert play(program(write, each="if 'finish' in message: break")) == play(it, workers=0)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("exec:", "has no command"),
        ("exec:no-such-program x", "no program 'no-such-program'"),
        ("exec:node 'bot.js", "no closing quotation"),
        ("examples/bot.js", "run a program with 'exec:"),
    ],
)
def test_a_program_that_cannot_be_run_exits_2(spec, cause):
    run = cli("tournament", "zhen-pai", spec)
    assert (run.returncode, cause in run.stderr, len(run.stderr.splitlines())) == (2, True, 1)


@pytest.mark.parametrize("workers", [0, 1])
def test_a_program_that_fails_before_it_reads_cannot_be_loaded(write, tmp_path, workers):
    Path(write("no-shebang.exe", "hello")).chmod(0o700)
    for spec in (python_program("missing.py"), "exec:./no-shebang.exe"):
        run = cli("tournament", "zhen-pai", spec, "--games=1", "--workers", workers, cwd=tmp_path)
        assert (run.returncode, run.stdout, "cannot load bot" in run.stderr) == (2, "", True)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["action", "x"]), inner),
    max_leaves=4,
)
LINES = st.binary() | (JSON | st.fixed_dictionaries({"action": JSON})).map(
    lambda value: json.dumps(value).encode()
)


@pytest.mark.slow
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(LINES)
def test_garbage_is_a_bot_error_or_a_legal_move(write, line):
    Path("answer").write_bytes(line)
    view = zipai.Game("chinese-ten").start(1).view()
    with suppress(BotError):
        move = zipai.load_bot("exec:cmd /c type answer" if WINDOWS else "exec:cat answer").choose(
            view
        )
        assert move in view.legal
        assert json.loads(line)["action"] in (move, move.id)


@pytest.mark.slow
@pytest.mark.parametrize("name", zipai.games())
def test_the_node_example_is_legal_and_repeats(name):
    if not shutil.which("node"):
        pytest.skip("needs Node.js")
    bots = [f"js=exec:node '{ROOT / 'examples' / 'bot.js'}'", "random"]
    result = zipai.tournament(name, bots, games=28, seed=1, workers=1)
    assert faults(result)["js"] == 0
    if name == "zhen-pai":
        assert result == zipai.tournament(name, bots, games=28, seed=1, workers=2)


def test_a_loaded_program_is_told_only_new_events_of_views_that_come_from_dicts(write):
    each = "print(len(message.get('view', {}).get('events', ())), file=open('log', 'a'))"
    bot = zipai.load_bot(program(write, each=each))
    state = zipai.play("chinese-ten", ["greedy"] * 4, seed=1)
    seat = state.at(0).player
    own = [view for n in range(20) if len((view := state.at(n).view(seat)).legal) > 1]
    for view in own:
        assert bot.choose(zipai.View.from_dict(view.to_dict())) == view.legal[0]
    told = [*map(int, Path("log").read_text().split())]
    assert (len(told), sum(told)) == (1 + len(own), len(own[-1].events))


@pytest.mark.parametrize(
    ("line", "is_move"),
    [
        ('{"action":"%s"}', True),
        (' { "action" : "%s" , "why": [1] }\\r', True),
        ('{"action": "pass", "action": "%s"}', True),
        ('["%s"]', False),
        ('{"action": "%s"} x', False),
    ],
)
def test_an_answer_is_read_as_any_json_would_be(write, line, is_move):
    answer = f"print('{line}' % view['legal'][0], flush=True); continue"
    assert (faults(play(program(write, failure=answer), workers=0))["it"] == 0) == is_move
