"""`zipai report`, read in a real browser."""

import shlex
import shutil
import statistics
from collections import Counter

import pytest
import zipai
from clipping import unsigned_cuts
from playwright.sync_api import expect
from support import DATA, cli, texts, timeless, tournament_json
from zipai import Game, open_run, tournament
from zipai.arena.runs.analysis import analyse
from zipai.report import write_report

pytestmark = pytest.mark.slow

HOSTILE = ["<img src=x onerror=alert(1)>", "</script><!--{s1}\"'&amp;", "高手" + "W" * 200]
MESSAGE = "</pre></script><script>alert(1)</script> {b2} &lt;"
PHONE = {"width": 340, "height": 700}

CARDS = "all => all.map(use => use.href.baseVal.replace('#card-', ''))"
SPILL = "document.documentElement.scrollWidth - innerWidth"


def shaky(view):
    if view.seat == 1 and view.stock_size < 20:
        raise ValueError(MESSAGE)
    return view.legal[0]


@pytest.fixture
def report(tmp_path, new_page):
    """Plays a run, and returns its result and its report's page."""

    def report(game, bots, viewport=None, **options):
        result = tournament(game, bots, seed=1, out=tmp_path / "run.db", workers=0, **options)
        page = new_page(viewport=viewport, offline=True)
        page.goto(write_report(str(tmp_path / "run.db"), None).as_uri())
        return result, page

    return report


@pytest.mark.parametrize("by", ["wins", "score"])
def test_the_figures_are_those_of_the_games(tmp_path, by):
    bots = ["random", "greedy", "a=random", "b=greedy"]
    result = tournament("paohuzi", bots, games=1200, seed=1, out=tmp_path / "a.db", by=by)
    run = open_run(tmp_path / "a.db")
    found, games = analyse(run), list(map(run.info, range(len(run))))
    ranked = [row.bot for row in result.standings]

    def value(game, bot):
        return (game.payoffs if by == "wins" else game.scores)[game.bots.index(bot)]

    assert found.result == result
    assert found.result.seat_win_rates_ci == result.seat_win_rates_ci
    for rank, bot in enumerate(ranked):
        own = [game for game in games if bot in game.bots]
        assert found.scores[rank] == Counter(game.scores[game.bots.index(bot)] for game in own)
        for rival, lead in zip(ranked, found.leads[rank], strict=True):
            gaps = [value(game, bot) - value(game, rival) for game in own if rival in game.bots]
            assert lead is None if rival == bot else lead[0] == pytest.approx(statistics.mean(gaps))
        for played, estimates in found.history[1:]:
            values = [value(game, bot) for game in games[:played] if bot in game.bots]
            assert estimates[rank][0] == pytest.approx(statistics.mean(values))
    assert found.history[-1][0] == len(games)
    gaps = [max(game.scores) - min(game.scores) for game in games]
    assert found.samples[gaps.index(max(gaps))] == "The widest margin"


def test_the_page_shows_the_result_and_a_command_that_repeats_it(report):
    bots = ["old bot=random", "greedy", "greedy"]
    result, page = report(Game("2-7-10", target=9), bots, games=600)
    rows = page.locator(".standings tbody tr").all()
    for row, standing in zip(rows, result.standings, strict=True):
        for figure in (standing.bot, f"{standing.win_rate:.2%}", f"{standing.rating:+.0f}"):
            assert figure in row.inner_text()
    assert ["~" in row.inner_text() for row in rows] == [False, True, False]
    best, _, worst = (row.locator(".range").bounding_box() for row in rows)
    assert worst["x"] < worst["x"] + worst["width"] < best["x"]
    cells = page.eval_on_selector_all(".matrix tbody td", "all => all.map(td => td.className)")
    assert cells == ["", "", "ahead", "", "", "ahead", "behind", "behind", ""]
    for part in ("#convergence polyline", "#scores figure", "#seat-advantage .bar"):
        assert page.locator(part).count() == 3
    again, _ = tournament_json(*shlex.split(page.inner_text(".command"))[2:])
    assert again == timeless(result)

    def brightness(scheme):
        page.emulate_media(color_scheme=scheme)
        style = "getComputedStyle(document.body)"
        return page.evaluate(f"[{style}.backgroundColor, {style}.color].map(c => +c.match(/\\d+/))")

    (paper, ink), (dark_paper, dark_ink) = brightness("light"), brightness("dark")
    assert min(paper - ink, dark_ink - dark_paper) > 150


def test_the_standings_say_who_forfeited(report):
    result, page = report("zhen-pai", ["greedy", shaky], PHONE, games=60)
    sound, broken = page.locator(".standings tbody tr").all()
    assert "forfeited" not in sound.inner_text()
    link = broken.get_by_role("link")
    assert link.inner_text() == f"{result.standings[1].faults} forfeited"
    assert "shaky" in page.inner_text(link.get_attribute("href"))
    above, below = (row.locator(".bar").bounding_box() for row in (sound, broken))
    assert below["width"] == pytest.approx(above["width"], abs=1)


@pytest.mark.parametrize("name", zipai.games())
def test_games_can_be_stepped_through_with_their_cards(report, tmp_path, name):
    _, page = report(name, ["greedy", "random"], PHONE, games=60)
    run = open_run(tmp_path / "run.db")

    def check(number, moves):
        state = run[number].at(moves)
        assert page.inner_text("output") == f"Move {moves} of {len(run[number].history)}"
        for seat, shown in enumerate(page.locator(".seat").all()):
            hand = shown.locator(".pile").first.locator("use").evaluate_all(CARDS)
            assert set(hand) <= set(texts(state.hands[seat]))
            assert len(hand) == len(state.hands[seat]) or name == "paohuzi"
            assert shown.locator("bdi").inner_text() == run.info(number).bots[seat]
            assert int(shown.locator("b").inner_text().split()[0]) == state.scores[seat]
        assert page.evaluate(SPILL) == 0

    check(0, 0)
    page.click(".back")
    page.click(".forward")
    page.keyboard.press("ArrowRight")
    check(0, 2)
    assert page.inner_text(".caption").startswith(f"Seat {run[0].at(1).player}")
    assert page.locator(".felt use").first.bounding_box()["width"] > 15
    last = page.locator(".choices button").last
    last.click()
    page.press("input", "End")
    number = int(last.inner_text().split()[-1])
    check(number, len(run[number].history))
    assert f"{run[number].winners[-1]} " in page.inner_text(".caption strong")


def test_names_and_errors_stay_text(report):
    bots = [type(name, (), {"choose": staticmethod(shaky)}) for name in HOSTILE]
    result, page = report("zhen-pai", [*bots, "random"], PHONE, games=240)
    names = page.locator(".standings bdi").all_text_contents()
    assert names == [row.bot for row in result.standings]
    faulty = {row.bot: row.faults for row in result.standings if row.faults}
    assert len(faulty) == page.locator("details").count() == 3
    for entry in page.locator("details").all():
        entry.locator("summary").click()
        assert (
            f"in {faulty[entry.locator('summary bdi').text_content()]} games" in entry.inner_text()
        )
        assert (
            f"in shaky\n    raise ValueError(MESSAGE)\nValueError: {MESSAGE}" in entry.inner_text()
        )
    page.get_by_text("The first forfeit").click()
    page.press("input", "End")
    assert page.inner_text(".caption strong") == f"Seat 1 forfeits: ValueError: {MESSAGE}"
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    assert page.evaluate(SPILL) == 0
    assert unsigned_cuts(page) == []


@pytest.mark.parametrize(("bots", "games"), [(1, 1), (2, 1), (64, 1), (64, 20_000)])
def test_any_size_of_run_fits_a_phone(report, bots, games):
    _, page = report("chinese-ten", ["random"] * bots, PHONE, games=games, moves=False)
    assert page.locator(".standings tbody tr").count() == bots
    assert "--no-moves" in page.inner_text("#games")
    assert page.evaluate(SPILL) == 0
    assert unsigned_cuts(page) == []


def test_a_table_that_is_cut_says_so_and_fades_until_its_end_is_in_sight(report):
    _, page = report("zhen-pai", ["random"] * 7, PHONE, games=600, moves=False)
    expect(page.locator("#head-to-head .sign")).to_have_text("Scroll sideways for more columns →")
    table = page.locator("#head-to-head .scroll")
    expect(table).not_to_have_css("mask-image", "none")
    table.evaluate("box => box.scrollLeft = box.scrollWidth")
    expect(table).to_have_css("mask-image", "none")


def test_the_page_stays_under_2_mb_whatever_bots_say_and_however_long_games_are(tmp_path):
    def loud(view):
        if view.seat == 0 and view.deal == 16:
            raise ValueError('"' * 20_000)
        return view.legal[0]

    bots = [type(f"{n}" + '"' * 2000, (), {"choose": staticmethod(loud)}) for n in range(62)]
    game, out = Game("chinese-ten", rounds=17), tmp_path / "a.db"
    tournament(game, [*bots, "greedy", "random"], games=384, seed=1, out=out, workers=0)
    html = write_report(str(out), None).read_bytes()
    assert html.count(b"<details") > 40
    assert len(html) < 2_000_000


def test_the_command_writes_beside_the_run_or_where_it_is_told(tmp_path):
    shutil.copy(DATA / "runs" / "format-1.db", tmp_path / "old.db")
    for options, name in [([], "old.html"), (["--out", "页.html"], "页.html")]:
        run = cli("report", "old.db", *options, cwd=tmp_path)
        assert (run.returncode, name in run.stdout) == (0, True)
    assert (tmp_path / "old.html").read_bytes() == (tmp_path / "页.html").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["missing.db"], "no such file"),
        ([__file__], "not a zipai run"),
        (["run.html"], "is a run"),
        (["run.html", "--out", "./run.html"], "is a run"),
        (["run.html", "--out", "nowhere/a.html"], "cannot write"),
    ],
)
def test_mistakes_are_named_and_the_run_is_safe(tmp_path, arguments, complaint):
    sample = DATA / "runs" / "format-1.db"
    shutil.copy(sample, tmp_path / "run.html")
    run = cli("report", *arguments, cwd=tmp_path)
    assert (run.returncode, complaint in run.stderr) == (2, True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [sample.read_bytes()]
