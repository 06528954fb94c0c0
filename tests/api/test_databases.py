"""A run, a league or a store that is given in place of another is named, and left as it is."""

import shutil

import pytest
import zipai
from support import DATA, cli
from zipai.web.store import Store

SAMPLES = {
    "run": "runs/format-2.db",
    "league": "leagues/format-1.db",
    "store": "stores/format-1.db",
}
USES = {
    "run": lambda file: zipai.tournament("zhen-pai", ["random"], games=1, out=file),
    "league": lambda file: zipai.league("zhen-pai", "entries", out=file, games=1, sandbox=False),
    "store": Store,
}


@pytest.mark.parametrize(("kind", "wanted"), [(a, b) for a in SAMPLES for b in USES if a != b])
def test_the_refusal_says_what_the_file_is(tmp_path, monkeypatch, kind, wanted):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "entries").mkdir()
    sample = DATA / SAMPLES[kind]
    shutil.copy(sample, "a.db")
    with pytest.raises(zipai.RecordError, match=f"^a.db is a {kind}, not a zipai {wanted}: "):
        USES[wanted]("a.db")
    assert (tmp_path / "a.db").read_bytes() == sample.read_bytes()


@pytest.mark.parametrize(
    ("command", "kind", "advice"), [("replay", "league", "report"), ("hint", "run", "replay")]
)
def test_a_command_names_the_one_that_reads_the_file(command, kind, advice):
    done = cli(command, DATA / SAMPLES[kind])
    assert done.returncode == 2
    assert f"is a {kind}, not" in done.stderr
    assert f"'zipai {advice}' shows" in done.stderr
