"""No command destroys a run, or leaves half a file in place of a good one."""

import os
import shutil
import subprocess
import sys

import pytest
from support import DATA, cli
from systems import needs_limits, needs_links, needs_permissions, not_on_windows
from zipai import RecordError
from zipai._files import safe_write

RUN = DATA / "runs" / "format-1.db"
DECK = [sys.executable, "-m", "zipai", "deck", "--out"]


@pytest.mark.parametrize(
    "name", ["run.db", pytest.param("soft", marks=needs_links), "hard", "run.db-wal"]
)
def test_a_run_is_never_overwritten(tmp_path, name):
    run = shutil.copy(RUN, tmp_path / "run.db")
    if link := {"soft": os.symlink, "hard": os.link}.get(name):
        link(run, tmp_path / name)
    before = {file: RUN.read_bytes() for file in tmp_path.iterdir()}
    done = cli("deck", "--out", name, cwd=tmp_path)
    assert (done.returncode, "a run or another database" in done.stderr) == (2, True)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_run_that_appears_during_the_write_is_kept(tmp_path):
    with pytest.raises(RecordError, match="is a run"), safe_write(tmp_path / "a"):
        shutil.copy(RUN, tmp_path / "a")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [RUN.read_bytes()]


@needs_limits
def test_a_full_disk_keeps_the_earlier_file(tmp_path):
    (tmp_path / "deck.html").write_text("good")
    limited = ["sh", "-c", 'ulimit -f 4; exec "$@"', "sh", *DECK, "deck.html"]
    done = subprocess.run(limited, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, "cannot write deck.html" in done.stderr) == (2, True)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["good"]


@pytest.mark.parametrize("mode", ["wb", "xb"])
def test_an_interrupted_write_leaves_nothing(tmp_path, mode):
    def write_half():
        with safe_write(tmp_path / "a", mode) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert not list(tmp_path.iterdir())


def test_text_has_the_same_bytes_on_every_system(tmp_path):
    for text in ("old", "二七十\n"):
        with safe_write(tmp_path / "a") as file:
            file.write(text)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == ["二七十\n".encode()]


@needs_permissions
def test_a_link_and_the_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to("real")
    with safe_write(link) as file:
        file.write("new")
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert real.read_bytes() == b"new"


@not_on_windows("Windows has no /dev/stdout")
def test_standard_output_can_be_a_pipe_or_a_file_to_append_to(tmp_path):
    piped = subprocess.check_output([*DECK, "/dev/stdout"])
    assert piped.startswith(b"<!doctype html>")
    (tmp_path / "log").write_bytes(b"earlier")
    with open(tmp_path / "log", "ab") as log:
        subprocess.run([*DECK, "/dev/stdout"], stdout=log, check=True)
    assert (tmp_path / "log").read_bytes() == b"earlier" + piped
