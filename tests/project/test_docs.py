"""Runs the examples in the README and the docs."""

import doctest
import os
import re
import shlex
import shutil
import sys

import pytest
import typer
from packages import need
from support import ROOT, cli
from zipai.cli.app import app

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
# As in an activated virtual environment, where `python` is this one.
ACTIVATED = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
#: A page whose examples have this text needs these packages.
NEEDS = {"zipai.envs": ("gymnasium", "pettingzoo"), "to_arrow": ("pyarrow", "pandas")}


def name(page):
    return page.relative_to(ROOT).as_posix().removeprefix("docs/")


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def pages(with_blocks_of):
    found = [page for page in PAGES if blocks(page, with_blocks_of)]
    marks = {"tutorial.md": pytest.mark.slow}
    return [pytest.param(page, id=name(page), marks=marks.get(page.name, ())) for page in found]


@pytest.mark.parametrize("page", pages("pycon"))
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(folder_for(page, tmp_path))
    source = "\n".join(blocks(page, "pycon"))
    for sign, packages in NEEDS.items():
        need(*packages * (sign in source))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


def without_timing(text):
    # `check-bot` plays for a fixed time, so even its game counts vary.
    text = re.sub(r"(?m)(?<=^  )(Legal +yes|Speed|Against \w+).*", r"\1", text)
    return [line.partition(" moves in ")[0].rstrip() for line in text.splitlines()]


def folder_for(page, empty):
    """Where to run a page: a folder with the examples, and its `# name.py` blocks as files."""
    shutil.copytree(ROOT / "examples", empty / "examples")
    for block in blocks(page, "python"):
        if named := re.match(r"# (\w+\.py)\n", block):
            (empty / named[1]).write_text(block, encoding="utf-8")
    return empty


@pytest.mark.parametrize("page", pages("console"))
def test_command_line_examples(page, tmp_path):
    folder = folder_for(page, tmp_path)
    for block in blocks(page, "console"):
        line, _, expected = block.partition("\n")
        words = shlex.split(line.removeprefix("$ zipai "))
        # `tune` starts its workers anew for each generation, which here costs more than the games.
        run = cli(*words, *["--workers", "0"] * (words[0] == "tune"), cwd=folder, PATH=ACTIVATED)
        # Only some versions of Python underline a traceback.
        complaints = re.sub(r"(?m)^ +[~^]+\n", "", run.stderr.replace(f"{folder}{os.sep}", ""))
        shown = complaints + run.stdout
        if words[0] == "tune":
            # The optimiser's path depends on its version, and on the linear algebra library.
            shown, expected = (re.sub(r"\d[\d,.]*", "0", text) for text in (shown, expected))
            # The spec is quoted for this system's shell.
            shown, expected = (re.sub("['\"]", "", text) for text in (shown, expected))
        assert without_timing(shown) == without_timing(expected)


def test_links_lead_somewhere():
    for page in PAGES:
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{name(page)}: {link}"


def test_commands_that_are_only_shown_have_valid_flags():
    commands = typer.main.get_command(app).commands
    shown = [block for page in PAGES for block in blocks(page, "sh")]
    lines = re.findall(r"(?m)^zipai ([^|\n]*)", "".join(shown))
    assert lines
    for line in lines:
        command, *words = shlex.split(line, comments=True)
        commands[command].make_context(command, words)
