"""`make` and `make.py`, as far as they go without building."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT

needs_make = pytest.mark.skipif(
    sys.platform == "win32" or not shutil.which("make"), reason="this system has no `make`"
)


def run_bare(folder, *command):
    """Runs a copy of the two files, with only the programs in that folder."""
    for name in ("Makefile", "make.py"):
        shutil.copy(ROOT / name, folder)
    bare = os.environ | dict.fromkeys(("PATH", "HOME", "USERPROFILE"), str(folder))
    return subprocess.run(command, cwd=folder, env=bare, capture_output=True, encoding="utf-8")


@needs_make
@pytest.mark.parametrize(
    ("present", "complaint"), [([], "Python is missing"), (["python3"], "Rust is missing")]
)
def test_make_says_plainly_what_is_missing(tmp_path, present, complaint):
    for name in present:
        (tmp_path / name).symlink_to(sys.executable)
    run = run_bare(tmp_path, shutil.which("make"), "demo")
    assert run.returncode != 0
    assert complaint in run.stderr


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["demo"], "Rust is missing"),
        (["test"], "Rust is missing"),
        (["tset"], "no task tset"),
        (["demo", "GAMS=5"], "no setting GAMS"),
    ],
)
def test_the_script_says_plainly_what_is_wrong(tmp_path, words, complaint):
    run = run_bare(tmp_path, sys.executable, "make.py", *words)
    assert run.returncode == 1
    assert complaint in run.stderr
    assert not (tmp_path / ".venv").exists()


@needs_make
def test_make_passes_on_every_task_and_setting_of_the_script():
    usage = subprocess.check_output([sys.executable, ROOT / "make.py", "help"], encoding="utf-8")
    tasks = re.findall(r"(?m)^  (\S+)", usage)
    settings = set(re.findall(r" ([A-Z]+)=", usage))
    assert {"demo", "test"} <= set(tasks)
    assert "GAMES" in settings
    make = ["make", "--dry-run", *tasks, *(f"{name}=1" for name in settings)]
    calls = subprocess.check_output(make, cwd=ROOT, encoding="utf-8")
    assert re.findall(r"make\.py (\S+)", calls) == tasks
    assert set(re.findall(r'"([A-Z]+)=', calls)) == settings
