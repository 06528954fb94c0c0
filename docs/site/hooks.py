"""MkDocs hooks that fill two pages from the source: the commands, and the example files."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from zipai.cli.app import app

ROOT = Path(__file__).resolve().parents[2]
COMMANDS_PAGE, EXAMPLES_PAGE = "reference/commands.md", "reference/examples.md"
EXAMPLE_LINK = re.compile(r"\]\((?:\.\./)+(examples/[^)]+)\)")
# For those who read a page's source, where the generated part is missing.
SOURCE_NOTE = re.compile(r"^The built manual .*\n", re.MULTILINE)
LANGUAGES = {".js": "js", ".json": "json", ".py": "python", ".toml": "toml"}


def on_page_markdown(markdown: str, page: Any, **_: object) -> str:
    source = page.file.src_uri
    markdown = SOURCE_NOTE.sub("", markdown)
    if source == COMMANDS_PAGE:
        markdown += "\n".join(command_sections())
    if source == EXAMPLES_PAGE:
        markdown += "\n".join(example_sections())
    # On a git host a link opens the example's file. The site has a section for it instead.
    target = Path(os.path.relpath(EXAMPLES_PAGE, Path(source).parent)).as_posix()
    return EXAMPLE_LINK.sub(lambda link: f"]({target}#{anchor(link[1])})", markdown)


def command_sections() -> Iterator[str]:
    program: Any = typer.main.get_command(app)
    for name, command in program.commands.items():
        context = command.make_context(name, [], resilient_parsing=True)
        usage = " ".join(command.collect_usage_pieces(context))
        yield f"\n## zipai {name}\n\n```text\nzipai {name} {re.sub('[{}]', '', usage)}\n```\n"
        for paragraph in command.help.split("\n\n"):
            # In a help text, `\b` marks a paragraph whose lines must stay as they are.
            is_code = paragraph.startswith("\b")
            yield f"```sh{paragraph[1:]}\n```\n" if is_code else f"{paragraph}\n"
        if command.params:
            yield "| Argument or option | Meaning |\n|---|---|"
        for parameter in command.params:
            form, meaning = parameter.get_help_record(context)
            form = re.sub(r" <(str|int|list\[str\])>", "", form)
            meaning = re.sub(r"([\[<|*])", r"\\\1", meaning)
            yield f"| `{form}` | {meaning} |"


def example_sections() -> Iterator[str]:
    for path in sorted((ROOT / "examples").rglob("*")):
        name = path.relative_to(ROOT).as_posix()
        heading = f"\n{'#' * (name.count('/') + 1)} {name}"
        if path.suffix in LANGUAGES:
            yield f"{heading}\n\n```{LANGUAGES[path.suffix]}\n{path.read_text('utf-8')}```"
        elif any(file.suffix in LANGUAGES for file in path.rglob("*")):
            yield heading


def anchor(heading: str) -> str:
    return re.sub(r"[^\w-]", "", heading)
