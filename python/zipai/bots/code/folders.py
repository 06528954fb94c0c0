"""Turns the spec of a folder or a zip into that of the Python file or the program inside it."""

import functools
import hashlib
import re
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from zipai._errors import BotError, cannot_load
from zipai.bots.code.sources import Sources, is_code, script_word
from zipai.bots.code.submission import MAIN_FILES, read_submission, top_folder, write_submission
from zipai.bots.spec import Spec, read_command

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

# The memory that `tomllib` takes for a dotted key grows with the square of the key's length.
_MAX_TOML_BYTES = 8000
_EXAMPLE = 'a line like command = "node bot.js"'
_BACKSLASH_ADVICE = "write each backslash in a path as /"


def open_submission(
    spec: Spec, copy_to: Path | None = None, *, with_data: bool = False
) -> tuple[Spec, Sources]:
    """Returns a spec with a `folder`, and the entry's files.

    A folder is used where it is, unless `copy_to` is given. A zip is always unpacked. A Python file
    or a program's script is copied alone. Data files are only digested, unless `with_data`.
    """
    word = script_word(spec) if spec.command else None
    path = Path(spec.source if word is None else spec.command[word]).expanduser()
    try:
        files = read_submission(path)
        if copy_to is None and path.is_dir():
            folder = top_folder(path.resolve())
        else:
            folder = (copy_to or _folder_for(files)).resolve()
            write_submission(files, folder)
        if spec.is_submission:
            main = next(name for name in MAIN_FILES if name in files)
            inner = _from_toml(spec, files[main]) if main == "bot.toml" else spec
        else:
            main, words = path.name, enumerate(spec.command)
            inner = replace(
                spec, command=tuple(f"./{main}" if at == word else w for at, w in words)
            )
    except BotError as error:
        raise BotError(cannot_load(spec.name, error)) from None
    source = inner.source if inner.command else str(folder / main)
    kept = {main: files[main]} | {n: text for n, text in files.items() if with_data or is_code(n)}
    data = {name: hashlib.sha256(text).hexdigest() for name, text in files.items()}
    inner = replace(inner, source=source, folder=str(folder), is_submission=False)
    return inner, Sources(folder, kept, {n: data[n] for n in data if n != main and not is_code(n)})


def _from_toml(spec: Spec, content: bytes) -> Spec:
    command = _read_toml(content).get("command")
    if not isinstance(command, str) or not command.strip():
        raise BotError(f"its bot.toml needs {_EXAMPLE}")
    # In TOML, "bin\bot.exe" holds a backspace, and "bin\run.bat" a carriage return.
    if re.search(r"[\0\b\f]|\r(?!\n)", command):
        raise BotError(f"the command in its bot.toml has a control character; {_BACKSLASH_ADVICE}")
    if spec.attribute or spec.arguments:
        raise BotError("it is a program, so it takes no arguments")
    return replace(spec, source="exec", command=read_command(command, command, expand=False))


def _read_toml(content: bytes) -> dict[str, object]:
    if len(content) > _MAX_TOML_BYTES:
        raise BotError(f"its bot.toml is too large: the limit is {_MAX_TOML_BYTES:,} bytes")
    try:
        # Notepad may save it with a byte order mark, or as UTF-16.
        is_wide = content.startswith((b"\xff\xfe", b"\xfe\xff"))
        return tomllib.loads(content.decode("utf-16" if is_wide else "utf-8-sig"))
    except UnicodeError:
        raise BotError("cannot read its bot.toml: save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        advice = _BACKSLASH_ADVICE if b"\\" in content else f"it needs {_EXAMPLE}"
        raise BotError(f"cannot read its bot.toml: {error}; {advice}") from None


@functools.cache
def _scratch() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="zipai-", ignore_cleanup_errors=True)


def _folder_for(files: Mapping[str, bytes]) -> Path:
    """A folder that lasts as long as this process, and is the same for the same files."""
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(ascii((name, len(content))).encode() + content)
    return Path(_scratch().name, digest.hexdigest()[:16])
