"""`--against`: each listed bot alone at a table of champions."""

import math

import pytest
import zipai
from support import cli, paste, reproducing_command, tournament_json
from zipai import BotError, RecordError, compare, open_run, tournament

SHAKY = """
def shaky(view):
    if len(view.legal) == 5:
        raise ValueError("five")
    return view.legal[0]
"""


def test_each_bot_takes_each_seat_of_the_same_boards_alone(tmp_path):
    bots, path = ["random", "greedy"], tmp_path / "run"
    result = tournament("zhen-pai", bots, against="greedy", games=595, seed=1, out=path)
    assert (result.games, result.boards, result.against) == (600, 100, "greedy#2")
    assert [(row.bot, row.games) for row in result.standings] == [("greedy", 300), ("random", 300)]
    with open_run(path) as run:
        assert run.result() == result
        assert len({run[number].seed for number in range(6)}) == 1
        won = dict.fromkeys(bots, 0.0)
        for number, info in enumerate(map(run.info, range(600))):
            bot, seat = bots[number % 6 // 3], number % 3
            assert info.bots == tuple(bot if at == seat else "greedy#2" for at in range(3))
            won[bot] += info.payoffs[seat] / 300
    assert {row.bot: row.win_rate for row in result.standings} == pytest.approx(won)
    twin, weak = result.standings
    assert (twin.win_rate, twin.rating) == pytest.approx((1 / 3, 0))
    odds = 2 * weak.win_rate / (1 - weak.win_rate)
    assert weak.rating == pytest.approx(400 * math.log10(odds), abs=5)
    assert weak.rating_ci[0] < weak.rating < weak.rating_ci[1] < 0
    assert not result._level


class Batched(zipai.Bot):
    def choose_batch(self, views):
        return [view.legal[0] for view in views]


@pytest.mark.parametrize("bot", ["random", lambda view: view.legal[0], Batched])
def test_a_row_does_not_depend_on_who_else_is_listed(bot):
    def result(*bots):
        return tournament("2-7-10", bots, against="random", games=30 * len(bots), seed=2, workers=0)

    twice, (alone,) = result(bot, bot), result(bot).standings
    assert [row.mean_score_ci for row in twice.standings] == [alone.mean_score_ci] * 2
    assert twice._level == {twice.standings[1].bot}


def test_a_champions_forfeits_are_shown_and_can_be_reproduced(write, tmp_path):
    write("shaky.py", SHAKY)
    words = ["zhen-pai", "greedy", "--against", "shaky.py:shaky", "--seed", "3", "--games", "60"]
    played = cli("tournament", *words, "--out", "run", cwd=tmp_path)
    with open_run(tmp_path / "run") as run:
        result = run.result()
        assert result.against_faults == sum(bool(run.info(n).fault) for n in range(60)) > 0
    assert f"{result.against} forfeited {result.against_faults} game" in played.stdout
    again = paste(reproducing_command(played.stderr), tmp_path)
    assert (again.returncode, "ValueError: five" in again.stderr) == (1, True)
    assert cli("report", "run", "--out", "page.html", cwd=tmp_path).returncode == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "--against shaky.py:shaky" in page
    assert "played alone against" in page


def test_a_run_resumes_only_against_its_own_champion(tmp_path):
    def play(*bots, **options):
        return tournament("zhen-pai", bots, seed=1, **options)

    path = tmp_path / "run"
    play("greedy", against="random", games=30, out=path)
    with pytest.raises(RecordError, match="begun against random, not without --against"):
        play("greedy", "random", out=path)
    with pytest.raises(RecordError, match="begun against random, not against expert"):
        play("greedy", against="expert", out=path)
    longer = play("greedy", against="random", games=90, out=path)
    assert longer == play("greedy", against="random", games=90)


def test_the_json_names_a_champion_only_if_there_is_one():
    assert "against" not in tournament_json("zhen-pai", "greedy", "--games", "3")[0]
    found, _ = tournament_json("zhen-pai", "greedy", "--against", "random", "--games", "3")
    assert (found["against"], found["against_faults"], len(found["standings"])) == ("random", 0, 1)


def test_a_comparison_is_the_difference_of_the_two_rows():
    found = compare("zhen-pai", "greedy", "random", against="expert", seed=1)
    bots = ["greedy", "random"]
    new, old = tournament("zhen-pai", bots, against="expert", seed=1, games=found.games).standings
    assert (found.verdict, found.against) == ("better", "expert")
    assert found.difference == pytest.approx(new.win_rate - old.win_rate)


@pytest.mark.parametrize(
    ("bots", "champion", "message"),
    [
        (["greedy"], "expret", "did you mean 'expert'"),
        (["greedy"], 3, "3 is not a bot"),
        ([], "expert", "at least one bot"),
        (["greedy"] * 64, "expert", "limit is 64, counting the one"),
    ],
)
def test_a_bad_field_is_refused(bots, champion, message):
    with pytest.raises(BotError, match=message):
        tournament("zhen-pai", bots, against=champion)
