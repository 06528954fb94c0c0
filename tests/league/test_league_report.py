"""A league's report in a real browser, and `zipai try-bot`."""

import os
import re
import shlex

import pytest
import sandboxing
import zipai
from clipping import unsigned_cuts
from entries import FIRST, LAST, League
from support import cli
from systems import WINDOWS

pytestmark = pytest.mark.slow

HOSTILE = "<img src=x onerror=alert(1)>'\"&amp; a=b,c: 高手"
if WINDOWS:
    HOSTILE = re.sub('[<>":]', "", HOSTILE)  # No file's name can hold these.
SECRET = "</pre></script><script>alert(1)</script> for my eyes"
SEED = 987654321987
SHAKY = f"""
    import zipai
    print({SECRET!r})
    class Shaky(zipai.Bot):
        def choose(self, view):
            if view.seat == 1 and self.rng.random() < 0.3:
                raise ValueError({SECRET!r}, self.rng.random())
            return view.legal[0]
"""
SPILL = "document.documentElement.scrollWidth - innerWidth"


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    league = League(tmp_path_factory.mktemp("league"), seed=SEED, move_time=30)
    league.send("ann.py", FIRST)
    league.update()
    league.send("ann.py", LAST)
    league.send(f"{HOSTILE}.py", SHAKY)
    league.send("dud.py", f"raise ValueError({SECRET!r})")
    league.rows = league.update()
    run = cli("report", "league.db", "--out", "site", cwd=league.place)
    assert run.returncode == 0, run.stderr
    (league.shaky_page,) = league.place.glob("site/private/*img*.html")
    return league


def test_the_public_page_shows_the_ladder_and_nothing_private(league, new_page):
    page, path = new_page(viewport={"width": 340, "height": 700}), league.place / "site/index.html"
    page.goto(path.as_uri())
    playing = [row for row in league.last.ladder if row.status == "playing"]
    assert page.locator("#ladder tbody bdi").all_inner_texts() == [row.bot for row in playing]
    shown = page.locator('#ladder [data-title="Rating"]').all_inner_texts()
    assert [int(cell.split()[0]) for cell in shown] == [round(row.rating) for row in playing]
    assert "broken" in page.locator("#not-ranked tbody").inner_text()
    assert page.locator("#versions tbody th").all_inner_texts() == ["Version 2", "Version 1"]
    assert page.locator("#head-to-head td[title]").count() >= 6
    assert page.evaluate(SPILL) <= 0
    assert unsigned_cuts(page) == []
    assert page.locator('a:not([href^="#"]), img').count() == 0
    for secret in ("for my eyes", "ValueError", str(league.place)):
        assert secret not in path.read_text(encoding="utf-8")


def test_no_file_holds_the_seed(league):
    for file in (league.file, *league.place.glob("site/**/*.*")):
        assert str(SEED).encode() not in file.read_bytes()


def test_an_entrys_page_keeps_its_text_as_text_and_steps_through_games(league, new_page):
    page = new_page(viewport={"width": 340, "height": 700})
    page.goto(league.shaky_page.as_uri())
    assert page.locator("h1").inner_text() == HOSTILE
    assert SECRET in page.locator("#log pre").inner_text()
    assert SECRET in page.locator("#faults details").first.inner_text()
    assert "calls took" in page.locator("#timings").inner_text()
    page.get_by_role("button", name="A fault: error").click()
    page.locator(".controls input").press("End")
    assert "Seat 1 forfeits" in page.locator(".caption").inner_text()
    assert page.locator(".seat bdi").nth(1).inner_text() == HOSTILE
    assert (page.locator("img").count(), page.evaluate(SPILL) <= 0) == (0, True)
    assert unsigned_cuts(page) == []
    with page.expect_download() as saving:
        page.get_by_text("Save the record").first.click()
    assert zipai.State.from_json(saving.value.path().read_bytes()).player == 1

    page.goto((league.place / "site/private/dud.html").as_uri())
    assert SECRET in page.locator("#why-it-is-broken pre").inner_text()
    assert "for my eyes" not in (league.place / "site/private/ann.html").read_text(encoding="utf-8")


def test_a_faults_command_repeats_it_with_the_same_random_numbers(league, page):
    page.goto(league.shaky_page.as_uri())
    message = page.locator("#faults p bdi").first.inner_text()
    # On Windows, a line for PowerShell may follow.
    line = page.locator("#faults .command").first.inner_text().splitlines()[0]
    _, *words = shlex.split(line.replace(os.sep, "/"))
    assert words[-3:] == ["--isolate", "--move-time", "30"]
    for mode in ["--isolate"] if sandboxing.PROBLEM else ["--isolate", "--sandbox"]:
        run = cli(*words[:-3], mode, cwd=league.place)
        assert (run.returncode, message in run.stderr) == (1, True), run.stderr

    fixed = cli("try-bot", "entries/ann.py", words[2], cwd=league.place)
    assert (fixed.returncode, "Where the record ends, it plays" in fixed.stdout) == (0, True)


def test_try_bot_finds_an_illegal_answer_in_a_finished_game(tmp_path):
    (tmp_path / "game.json").write_text(zipai.play("2-7-10", ["greedy"] * 3, seed=1).to_json())
    (tmp_path / "wrong.py").write_text("def bot(view): return 'win'")
    no_seat = cli("try-bot", "wrong.py", "game.json", cwd=tmp_path)
    assert (no_seat.returncode, "--seat" in no_seat.stderr) == (2, True)
    run = cli("try-bot", "wrong.py", "game.json", "--seat=2", cwd=tmp_path)
    assert (run.returncode, "seat 2 to move" in run.stderr) == (1, True)
