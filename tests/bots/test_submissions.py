"""A bot as a folder or a zip, and fresh deals."""

import os
import shutil
import stat
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import zipai
from sandboxing import needs_sandbox
from support import cli
from systems import needs_links, only_on_windows
from zipai.bots.code import submission

pytestmark = pytest.mark.usefixtures("write")

BOT = "import tools\ndef bot(view): return view.legal[tools.SIGN * int(open('数据/n.txt').read())]"
FILES = {"bot.py": BOT, "tools.py": "SIGN = -1", "数据/n.txt": "1", "README.md": "Mine."}
PROGRAM = """\
import json, sys
for line in sys.stdin:
    if view := json.loads(line).get("view"):
        print(json.dumps({"action": view["legal"][-int(open("n.txt").read())]}), flush=True)
"""


def play(bot, **settings):
    settings = {"games": 12, "seed": 2**40, "workers": 1, "deals": "fresh", **settings}
    return zipai.tournament("zhen-pai", [bot, "greedy"], **settings)


def it(view):
    return view.legal[-1]


class Legacy(zipfile.ZipInfo):
    """A name in an encoding that the zip does not state, as Finder and Explorer write it."""

    def _encodeFilenameFlags(self):
        return self.filename.encode(self.comment.decode()), self.flag_bits & ~0x800


def zipped(files, encoding=None, links=()):
    with zipfile.ZipFile("ann.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            info = Legacy(name) if encoding else zipfile.ZipInfo(name)
            info.comment, info.compress_type = (encoding or "").encode(), zipfile.ZIP_DEFLATED
            info.external_attr = (stat.S_IFLNK << 16) * (name in links)
            archive.writestr(info, text)
    return "ann.zip"


def folder(files):
    for name, text in files.items():
        Path("ann", name).parent.mkdir(parents=True, exist_ok=True)
        Path("ann", name).write_text(text, encoding="utf-8", newline="")
    return "ann"


def wrapped(top):
    return {f"{top}{name}": text for name, text in FILES.items()}


def program():
    toml = f"\ufeffcommand = '\"{sys.executable}\" -S main.py'\r\n"
    return {"bot.toml": toml, "main.py": PROGRAM, "n.txt": "1"}


FINDER = {**wrapped("安/"), "__MACOSX/安/._bot.py": "", "安/.DS_Store": "", "README.txt": ""}
FORMS = {
    "folder": lambda: folder(FILES),
    "nested": lambda: folder(wrapped("ann/")) + "/",
    "zip": lambda: zipped(FILES),
    "finder": lambda: zipped(FINDER, "utf-8"),
    "explorer": lambda: zipped({k.replace("/", "\\"): v for k, v in wrapped("安/").items()}, "gbk"),
    "program": lambda: folder(program()),
    "zipped-program": lambda: zipped(program()),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_plays_in_its_own_folder(form):
    spec = f"it={FORMS[form]()}"
    assert play(spec) == play(it, workers=0)
    here = os.getcwd()
    assert zipai.play("2-7-10", [spec] * 3, 1) == zipai.play("2-7-10", [it] * 3, 1)
    assert os.getcwd() == here


@needs_sandbox
@pytest.mark.parametrize("form", ["finder", "program"])
def test_they_play_the_same_in_the_sandbox(form):
    assert play(f"it={FORMS[form]()}", sandbox=True) == play(it, workers=0)


def test_a_folder_travels_to_a_cluster_with_its_data():
    class Elsewhere(ThreadPoolExecutor):
        def submit(self, *task):
            shutil.rmtree("ann", ignore_errors=True)
            return super().submit(*task)

    with Elsewhere(1) as executor:
        assert play(f"it={folder(FILES)}", executor=executor) == play(it, workers=0)


def test_a_run_is_not_continued_with_other_data():
    play(folder(FILES), out="a.db")
    folder({".DS_Store": "new"})
    play("ann", out="a.db", games=18)
    folder({"数据/n.txt": "0"})
    with pytest.raises(zipai.RecordError, match=r"file 数据/n\.txt"):
        play("ann", out="a.db", games=24)


def linked_folder():
    Path("secret").write_text("")
    os.symlink("../secret", Path(folder(FILES), "link"))
    return "ann"


def huge_folder():
    with open(Path(folder(FILES), "weights"), "wb") as file:
        file.truncate(200_000_001)
    return "ann"


def huge_zip():
    content = Path(zipped({"big": "abc", **FILES})).read_bytes()
    size = content.index(b"PK\1\2") + 24
    Path("ann.zip").write_bytes(content[:size] + b"\0\0\0\x10" + content[size + 4 :])
    return "ann.zip"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({**FILES, "../up.py": ""}), "leads outside"),
        (lambda: zipped({**FILES, "..\\up.py": ""}), "leads outside"),
        (lambda: zipped({**FILES, "/root.py": ""}), "leads outside"),
        (lambda: zipped({**FILES, "C:\\drive.py": ""}), "leads outside"),
        (lambda: zipped({**FILES, "link": "../secret"}, links=["link"]), "leads outside"),
        pytest.param(linked_folder, "leads outside", marks=needs_links),
        (huge_folder, "200 MB"),
        (huge_zip, "200 MB"),
        (lambda: zipped({**FILES, **dict.fromkeys(map(str, range(10_000)), "")}), "10,000"),
        (lambda: zipped({"main.py": ""}), "no bot.py and no bot.toml"),
        (lambda: zipped({**wrapped("a/"), **wrapped("b/")}), "several bots"),
        (lambda: zipped({**FILES, "tools.py/x": ""}), "both a file and a folder"),
        (lambda: Path("ann.zip").write_text("no zip") and "ann.zip", "not a zip"),
        (lambda: folder({"bot.toml": "command = node"}), "cannot read its bot.toml"),
        (lambda: folder({"bot.toml": "run = 'node'"}), "command = "),
    ],
)
def test_a_bad_one_is_refused_with_nothing_unpacked(make, cause, tmp_path, monkeypatch):
    (temporary := tmp_path / "temp" / "inner").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    with pytest.raises(zipai.BotError, match=f"cannot load bot 'ann.*{cause}"):
        play(make())
    assert not [path for path in temporary.parent.rglob("*") if path.is_file()]


@only_on_windows("other systems allow these names")
@pytest.mark.parametrize("name", ["con", "data/NUL.txt", "bot.py:x", "bot.py.", "a /b", "what?"])
def test_a_path_that_windows_would_misread_is_refused(name):
    with pytest.raises(zipai.BotError, match="Windows does not allow the path"):
        play(zipped({**FILES, name: ""}))


@pytest.mark.skipif(sys.platform == "linux", reason="Linux keeps such files apart")
def test_names_that_differ_only_by_case_are_refused():
    with pytest.raises(zipai.BotError, match=r"'Tools\.py' would be one file"):
        play(zipped({**FILES, "Tools.py": ""}))


def test_fresh_deals_give_every_game_its_own_cards_in_every_loop(tmp_path):
    zipai.tournament("zhen-pai", ["expert", "greedy"], games=12, seed=1, deals="fresh", out="a.db")
    expert = zipai.load_bot("expert")

    class Batched(zipai.Bot):
        def choose_batch(self, views):
            return map(expert.choose, views)

    native = list(zipai.open_run("a.db"))
    assert len({state.at(0).hands for state in native}) == 12
    for name, bot in (("b.db", expert.choose), ("c.db", Batched)):
        play(bot, seed=1, workers=0, out=name)
        assert list(zipai.open_run(name)) == native
    again = ("tournament", "zhen-pai", "expert", "greedy", "--seed=1", "--deals=fresh", "--only=7")
    assert cli(*again).stdout == cli("replay", "a.db", 7, cwd=tmp_path).stdout
    with pytest.raises(zipai.RecordError, match="its deals are fresh, not duplicate"):
        zipai.tournament("zhen-pai", ["expert", "greedy"], games=24, out="a.db")


def test_intervals_cover_under_fresh_deals():
    runs = (
        zipai.tournament("zhen-pai", ["greedy"] * 3, games=120, seed=seed, deals="fresh", workers=1)
        for seed in range(300)
    )
    covered = [
        row.win_rate_ci[0] <= 1 / 3 <= row.win_rate_ci[1] for r in runs for row in r.standings
    ]
    assert 0.93 <= sum(covered) / len(covered) <= 0.98


def test_subfolders_do_not_count_as_files(monkeypatch):
    monkeypatch.setattr(submission, "MAX_FILES", len(FILES))
    assert submission.read_submission(folder(FILES)).keys() == FILES.keys()
    for number in range(len(FILES)):
        Path("ann", str(number)).mkdir()
    with pytest.raises(zipai.BotError, match="too many folders"):
        submission.read_submission("ann")
