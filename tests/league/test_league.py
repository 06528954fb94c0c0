"""`zipai league`, with real entries in real processes."""

import csv
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest
import zipai
from entries import ALWAYS_FAULTS, FIRST, LAST, League
from sandboxing import needs_sandbox
from support import DATA, ROOT, cli, running, wait_for
from systems import INTERRUPT, KILL, interrupt
from zipai.leagues.store import Store
from zipai.report import write_report


@pytest.fixture
def league(tmp_path):
    return League(tmp_path)


def statuses(rows):
    return {name: (row.version, row.status) for name, row in rows.items()}


def test_entries_join_change_leave_and_return(league):
    league.send("ann.py", FIRST)
    league.send("bob/bot.py", LAST)
    league.send("bob/data.txt", "1")
    league.send("README.md", "Not an entry.")
    rows = league.update()
    assert statuses(rows) == dict.fromkeys(["ann", "bob", "greedy", "expert"], (1, "playing"))
    assert min(row.games for row in rows.values()) >= 6
    assert sum(row.games for row in rows.values()) == 3 * league.last.played
    assert (rows["greedy"].rating, rows["greedy"].rating_ci) == (0, (0, 0))
    ratings = [row.rating for row in league.last.ladder]
    assert ratings == sorted(ratings, reverse=True)

    os.utime(league.folder / "ann.py")
    assert (league.update(), league.last.played) == (rows, 0)

    # Neither the size nor the modification time tells of this change.
    before = (league.folder / "bob/data.txt").stat()
    league.send("bob/data.txt", "2")
    os.utime(league.folder / "bob/data.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    (league.folder / "ann.py").unlink()
    later = league.update()
    assert (statuses(later)["ann"], statuses(later)["bob"]) == ((1, "retired"), (2, "playing"))
    assert (later["ann"].games, later["bob"].games) == (rows["ann"].games, league.last.played)

    league.send("ann.py", FIRST)
    assert (statuses(league.update())["ann"], league.last.played) == ((1, "playing"), 0)


def test_broken_entries_stop_nothing_and_change_no_rating(league):
    reasons = {
        "syntax": "SyntaxError",
        "faulty": "it always faults: ValueError: never works",
        "twin": "twin.py and twin.zip have the same name",
        "Random": "the name of a built-in",
        "empty": "no bot.py",
        "escape": "leads outside",
    }
    league.send("syntax.py", "def bot(view)")
    league.send("faulty.py", ALWAYS_FAULTS)
    for name in ("twin.py", "twin.zip", "Random.py", "empty/notes.txt"):
        league.send(name, FIRST)
    with zipfile.ZipFile(league.folder / "escape.zip", "w") as archive:
        archive.writestr("../bot.py", FIRST)
    rows = league.update()
    for name, reason in reasons.items():
        row = rows[name]
        assert reason in row.reason
        assert (row.status, row.games, row.rating_ci, row.win_rate) == ("broken", 0, None, None)
    assert "zipai-" not in rows["syntax"].reason
    assert rows["greedy"].games == rows["expert"].games == league.last.played
    assert (league.update(), league.last.played) == (rows, 0)

    (league.folder / "twin.zip").unlink()
    assert statuses(league.update())["twin"] == (1, "playing")


def test_an_entry_named_greedy_is_broken_and_leaves_no_row_behind(league):
    def greedy_rows():
        league.update()
        return [row.status for row in league.last.ladder if row.bot == "greedy"]

    league.send("greedy.py", FIRST)
    assert greedy_rows() == ["playing", "broken"]
    (league.folder / "greedy.py").unlink()
    assert greedy_rows() == ["playing"]
    assert "Not ranked" not in write_report(str(league.file), None).read_text(encoding="utf-8")


def test_an_entry_is_not_blamed_for_a_rival_that_always_faults(league):
    # Neither finishes a game while both play, and `early` faults first in most of them.
    early = "def bot(view):\n    assert view.seat == 0\n    return view.legal[0]\n"
    late = """
        import zipai
        class Late(zipai.Bot):
            def choose(self, view): return view.legal[0]
            def finish(self, view): raise ValueError
    """
    league.send("early.py", early)
    league.send("late.py", late)
    rows = league.update(games=54, seed=3)
    assert (rows["early"].status, rows["late"].status) == ("playing", "broken")
    assert rows["early"].faults == rows["early"].games * 2 / 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "failing", ["_check()\n" + FIRST, "def bot(v): return _check() or v.legal[0]"]
)
def test_a_version_that_breaks_later_loses_its_games_until_it_is_retried(league, failing):
    switch = league.place / "switch"
    check = f"import os\ndef _check(): assert not os.path.exists({str(switch)!r})\n"
    league.send("ann.py", check + failing)
    assert league.update()["ann"].games == 6
    switch.touch()
    rows = league.update(games=12)
    assert (rows["ann"].status, rows["greedy"].games) == ("broken", league.last.played)
    switch.unlink()
    assert league.update()["ann"].status == "broken"
    assert statuses(league.update(retry=True))["ann"] == (1, "playing")


def test_an_edit_during_play_waits_for_the_next_update(league):
    original = league.folder / "ann.py"
    league.send("ann.py", f"open({str(original)!r}, 'w').write('broken(')\n{FIRST}")
    row = league.update(games=12)["ann"]
    assert (row.version, row.status, row.games) == (1, "playing", 12)
    assert statuses(league.update())["ann"] == (2, "broken")


def stored_games(path):
    with closing(Store(str(path), writing=False)) as store:
        return sum(6 * batch.boards for batch in store.batches().values())


@pytest.mark.slow
@pytest.mark.parametrize(("stop", "status"), [KILL, INTERRUPT])
def test_a_stopped_update_keeps_its_games(league, stop, status):
    stall, stalled = league.place / "stall", league.place / "stalled"
    league.send(
        "ann.py",
        f"""
        import os, time
        if os.path.exists({str(stall)!r}):
            open({str(stalled)!r}, "w").close()
            time.sleep(100)
        open({str(stall)!r}, "w").close()
        def bot(view): return view.legal[0]
        """,
    )
    arguments = "league", "zhen-pai", "entries", "--out=league.db", "--no-sandbox", "--workers=1"
    with running(*arguments, "--games=36", cwd=league.place) as process:
        wait_for(lambda: stalled.exists() and stored_games(league.file) == 12)
        with pytest.raises(zipai.RecordError, match="another process is writing it"):
            league.update()
        stop(process)
        output, errors = process.communicate(timeout=60)
    assert process.returncode == status
    if stop is interrupt:
        assert "12 new games" in output
        assert "the same command resumes league.db" in errors
    assert "ann" in write_report(str(league.file), None).read_text(encoding="utf-8")
    stall.unlink()
    assert (league.update(games=18)["ann"].games, league.last.played) == (18, 6)


def test_an_update_with_nothing_to_do_writes_nothing_and_loads_no_numpy(league):
    league.update()
    before = league.file.read_bytes()
    code = "import sys, zipai; zipai.league('zhen-pai', 'entries', out='league.db', games=6, "
    code += "sandbox=False); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=league.place, check=True)
    assert league.file.read_bytes() == before


def test_the_figures_follow_the_objective_and_other_built_ins_come_and_go(tmp_path):
    league = League(tmp_path, "paohuzi", games=240, seed=1)
    rows = league.update(with_bots=["weak=random"])
    assert league.last.by == "score"
    # All three were in every game, so ratings are differences of mean scores.
    lead = rows["expert"].mean_score - rows["greedy"].mean_score
    assert rows["expert"].rating == pytest.approx(lead, rel=0.01)
    assert sum(row.win_rate for row in rows.values()) == pytest.approx(1)
    rows = league.update(by="wins")
    assert (league.last.played, rows["weak"].status) == (0, "retired")
    odds = rows["weak"].win_rate / rows["greedy"].win_rate
    assert 10 ** (rows["weak"].rating / 400) == pytest.approx(odds, rel=0.03)


def test_luck_is_adjusted_as_in_a_tournament_and_earlier_games_count_as_they_were(league):
    league.update(games=300, seed=1)
    assert "adjusted_score" not in league.last.to_dict()["ladder"][0]
    before = league.update(games=300, adjust_luck=True)["expert"]
    assert (before.adjusted_win_rate, league.last.played) == (pytest.approx(before.win_rate), 0)
    league.file.unlink()
    league.send("dud.py", "(")
    after = league.update(games=300, seed=1, adjust_luck=True)["expert"]
    assert league.last.to_dict()["ladder"][-1]["adjusted_score"] is None
    assert after.adjusted_win_rate != after.win_rate
    settings = {"games": 300, "seed": 1, "deals": "fresh", "adjust_luck": True}
    theirs = zipai.tournament("zhen-pai", ["expert", "greedy"], **settings).standings[0]
    for key in ("adjusted_win_rate_ci", "adjusted_score_ci"):
        (low, high), (their_low, their_high) = getattr(after, key), getattr(theirs, key)
        assert high - low == pytest.approx(their_high - their_low, rel=0.4)
        assert max(low, their_low) < min(high, their_high)


def test_each_update_has_new_decks(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
    one, other = (League(tmp_path / name, "2-7-10", games=600).update() for name in "ab")
    assert one != other


@needs_sandbox
def test_the_example_folder_plays_in_the_sandbox_by_default(tmp_path):
    shutil.copytree(ROOT / "examples/league", tmp_path / "entries")
    (tmp_path / "entries/spy.py").write_text(f"open({str(tmp_path / 'entries/ann.py')!r})\n{FIRST}")
    run = cli("league", "2-7-10", "entries", "--out=a.db", "--games=6", "--json", cwd=tmp_path)
    assert (run.returncode, run.stderr) == (0, "")
    ladder = json.loads(run.stdout)
    assert [*ladder] == ["game", "rules", "by", "played", "ladder"]
    broken = {row["bot"]: row["reason"] for row in ladder["ladder"] if row["rating"] is None}
    assert (broken.keys(), len(ladder["ladder"])) == ({"dee", "spy"}, 7)
    assert "FileNotFoundError" in broken["spy"]


def test_without_a_sandbox_nothing_is_run_or_written(league):
    league.send("ann.py", f"open({str(league.place / 'ran')!r}, 'w')\n{FIRST}")
    run = cli("league", "2-7-10", "entries", "--out=a.db", cwd=league.place, PATH="")
    assert (run.returncode, "bubblewrap" in run.stderr) == (2, True)
    assert os.listdir(league.place) == ["entries"]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"games": 0}, "games must be"),
        ({"with_bots": ["ann.py"]}, "put any other bot in the folder"),
        ({"with_bots": "random"}, "must be a list"),
        ({"with_bots": ["greedy=random"]}, "two built-ins have the name"),
        ({"by": "luck"}, "cannot rank by"),
    ],
)
def test_bad_settings_are_refused(league, settings, complaint):
    with pytest.raises(zipai.ZipaiError, match=complaint):
        league.update(**settings)
    assert not league.file.exists()


def test_a_missing_or_overfull_folder_is_refused(league):
    for number in range(1001):
        league.send(f"{number}.py", "")
    with pytest.raises(zipai.RulesError, match="the limit is 1,000"):
        league.update()
    shutil.rmtree(league.folder)
    with pytest.raises(zipai.RulesError, match="cannot read the folder"):
        league.update()


def test_the_ladder_is_exported_for_a_spreadsheet(league, capsys):
    league.send("=王, 小明.py", FIRST)
    league.send("broken.py", "def")
    league.send("late.py.txt", FIRST)
    ladder = league.update()
    assert "late.py.txt is left out" in capsys.readouterr().err
    marks = league.place / "marks.csv"
    assert cli("export", league.file, "--out", marks).returncode == 0
    rows = {row["bot"]: row for row in csv.DictReader(marks.read_text("utf-8-sig").splitlines())}
    assert [name.lstrip("'") for name in rows] == [*ladder]
    written, entry = rows["'=王, 小明"], ladder["=王, 小明"]
    figures = [float(written[key]) for key in ("games", "rating", "rating_low", "rating_high")]
    assert figures == [entry.games, entry.rating, *entry.rating_ci]
    assert (rows["broken"]["status"], rows["broken"]["rating"]) == ("broken", "")
    assert "only its ladder" in cli("export", league.file, "--table", "moves").stderr


def test_a_file_that_cannot_be_continued_is_left_as_it_is(league, capsys):
    def refuses(complaint, **settings):
        before = league.file.read_bytes()
        with pytest.raises(zipai.RecordError, match=complaint):
            league.update(games=12, **settings)
        assert (league.file.read_bytes(), capsys.readouterr().err) == (before, "")

    zipai.tournament("zhen-pai", ["random"], games=1, out=league.file)
    refuses("not a zipai league")
    league.file.unlink()
    league.update()
    league.game = "2-7-10"
    refuses("it is a league of zhen-pai", move_time=3)
    league.game = zipai.Game("zhen-pai", wild=True)
    refuses("its rules have wild=false")
    league.game = "zhen-pai"
    for change, complaint in [
        ("UPDATE batches SET json = replace(json, '1', '2')", "is damaged"),
        ("PRAGMA user_version = 2", "upgrade zipai"),
    ]:
        with closing(sqlite3.connect(league.file, isolation_level=None)) as database:
            database.execute(change)
        refuses(complaint)


def test_a_league_of_format_1_is_read_and_continued(league):
    shutil.copy(DATA / "leagues/format-1.db", league.file)
    stored = json.loads((DATA / "leagues/format-1.json").read_text(encoding="utf-8"))
    page = write_report(str(league.file), None).with_name("private") / "shaky.html"
    assert "no luck in seat 1" in page.read_text(encoding="utf-8")
    # A change of `by` makes it fit the ratings again, from the stored batches.
    league.update(by="score")
    rows = league.update()
    for row in (row for row in stored["ladder"] if row["bot"] not in ("greedy", "expert")):
        now = rows[row["bot"]]
        assert (now.version, now.games, now.faults) == (row["version"], row["games"], row["faults"])
        assert (now.status, now.win_rate) == ("retired", row["win_rate"])
