"""Draws, seat intervals and timings, in a result and wherever it is shown."""

import json
import pickle
import re
import statistics
from dataclasses import replace
from html import unescape

import pytest
import zipai
from support import DATA, cli
from zipai import _core, open_run, tournament
from zipai.arena.runs.analysis import analyse
from zipai.report import tables, write_report
from zipai.terminal.standings import show_result

TIMINGS = {"<b>": {"calls": 1234, "mean_ms": 0.25, "max_ms": 31.5}}


def shown(result, capsys):
    show_result(result)
    return capsys.readouterr().out


def test_the_standings_come_last_in_the_json():
    result = tournament("zhen-pai", ["random"], against="greedy", games=3, timings=True)
    assert list(result.to_dict())[-1] == "standings"


def test_a_report_gives_python_code_that_repeats_a_run_of_objects(tmp_path):
    game, bots = zipai.Game("chinese-ten", scoring="red", rounds=1), [lambda view: view.legal[0]]
    options = {"games": 8, "against": "random", "deals": "fresh", "move_time": 3, "workers": 0}
    result = tournament(game, bots, out=tmp_path / "a.db", **options)
    page = write_report(str(tmp_path / "a.db"), None).read_text(encoding="utf-8")
    call = unescape(re.search(r"\n(zipai\.tournament\(.*)</pre>", page)[1])
    assert "move_time=3" in call
    assert eval(call, {"zipai": zipai, "bots": bots, "champion": "random"}) == result


def test_draws_and_seat_intervals_are_those_of_the_games(tmp_path, capsys):
    bots = ["greedy", "random"]
    result = tournament("paohuzi", bots, games=1200, seed=1, out=tmp_path / "a.db")
    with open_run(tmp_path / "a.db") as run:
        payoffs, found = [run.info(game).payoffs for game in range(len(run))], analyse(run)
        test = _core.SequentialTest(run._job.boards, False, 0.01, 0.05)
        for shard in run._file.shards():
            test.add(shard.boards, shard.outcomes)
    is_draw, per_board = [max(each) < 0.5 for each in payoffs], result.games // result.boards
    assert 0 < result.draw_rate == sum(is_draw) / 1200
    assert 0 < test.draws == sum(is_draw[: test.boards * per_board])
    for seat, (low, high) in enumerate(result.seat_win_rates_ci):
        own = [each[seat] for each in payoffs]
        boards = [statistics.mean(own[at : at + per_board]) for at in range(0, 1200, per_board)]
        error = statistics.stdev(boards) / len(boards) ** 0.5
        assert low < statistics.mean(boards) < high
        assert high - low == pytest.approx(2 * 1.97 * error, rel=0.05)
    line = f"Draws: {result.draw_rate:.1%} of games"
    for text in (shown(result, capsys), result._repr_html_(), str(tables.standings(found))):
        assert line in text
    assert "Draws" not in shown(replace(result, draw_rate=0.0), capsys)
    assert "Draws: 0.001%" in shown(replace(result, draw_rate=1e-5), capsys)


def test_a_forfeit_is_not_a_draw():
    def quitter(view):
        if view.events[-1].kind == "discard" or len(view.hand) < 20:
            raise ValueError
        return view.legal[0]

    result = tournament("paohuzi", [quitter], games=5, seed=1, workers=0)
    assert (result.standings[0].faults, result.draw_rate) == (result.games, 0)


def test_timings_are_optional(tmp_path, capsys):
    result = tournament("zhen-pai", ["<b>=random"], games=6, seed=1, out=tmp_path / "a.db")
    timed = replace(result, timings=TIMINGS)
    assert (result.timings, "timings" in result.to_dict()) == (None, False)
    assert (timed, hash(timed)) == (result, hash(result))
    assert timed.to_dict() == json.loads(json.dumps(result.to_dict())) | {"timings": TIMINGS}
    assert shown(timed, capsys).endswith("Max ms\n<b>  1,234    0.250  31.500\n")
    with open_run(tmp_path / "a.db") as run:
        section = str(tables.timings(replace(analyse(run), result=timed)))
    for html in (timed._repr_html_(), section):
        assert ("<td>31.500</td>" in html, "<b></" in html, "&lt;b&gt;" in html) == (1, 0, 1)


def test_a_table_by_score_shows_nothing_in_another_order():
    command = ["tournament", "paohuzi", "greedy", "random", "--games", "60"]
    by_wins, by_score = cli(*command).stdout, cli(*command, "--by", "score").stdout
    assert ("--by score" in by_wins, "--by score" in by_score) == (True, False)
    assert by_score.splitlines()[2].split() == ["Bot", "Games", "Score", "95%", "interval"]
    assert "--by score" in cli("compare", *command[1:4], "--max-games", "6").stdout


def test_a_released_result_gets_the_new_fields():
    old = pickle.loads((DATA / "pickles" / "0.1.0" / "results.pickle").read_bytes())[0]
    built = zipai.Result(*list(vars(old).values())[:9])
    for result in (old, built):
        assert result.to_dict()["seat_win_rates_ci"] == [[0, 1]] * 3
        assert (result.draw_rate, result.timings) == (0, None)
