"""Finds the entries in a league's folder, and copies them. None of their code is run here."""

import hashlib
import os
import re
import sys
import time
import unicodedata
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from zipai._errors import BotError, RulesError
from zipai.arena.fault_log import warn
from zipai.bots.code.submission import is_stray, read_submission, submission_files, write_submission
from zipai.text.escaping import encodable

MAX_ENTRIES = 1000

_ENTRY_SUFFIXES = (".py", ".zip")
# Somebody probably meant such a file as an entry. Notepad may add `.txt` to a name.
_UNREAD_SUFFIXES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".ipynb", ".js", ".py.txt")
# A file's times are coarse, so an edit this soon after the last may leave them unchanged.
_UNSETTLED_NANOSECONDS = 2 * 10**9


def find_entries(folder: str) -> dict[str, list[Path]]:
    """The files and subfolders with each entry's name, in the order of the names."""
    try:
        paths = sorted(Path(folder).iterdir())
    except OSError as error:
        raise RulesError(f"cannot read the folder {folder}: {error.strerror}") from None
    found = defaultdict[str, list[Path]](list)
    for path in paths:
        if path.name.startswith(".") or is_stray(path.name):
            continue
        if os.path.isdir(path):
            found[_name(path.name)].append(path)
        elif path.suffix.lower() in _ENTRY_SUFFIXES:
            found[_name(path.stem)].append(path)
        elif path.name.lower().endswith(_UNREAD_SUFFIXES):
            warn(f"warning: {path} is left out: an entry is a .py file, a folder or a .zip")
    if (count := sum(map(len, found.values()))) > MAX_ENTRIES:
        raise RulesError(f"{folder} holds {count:,} entries: the limit is {MAX_ENTRIES:,}")
    return dict(sorted(found.items()))


def _name(stem: str) -> str:
    # macOS writes accents as separate characters.
    return unicodedata.normalize("NFC", encodable(stem))


def stamp(path: Path) -> str | None:
    """Changes whenever the entry's files do. `None` if that cannot be promised."""
    if sys.platform == "win32":
        return None  # There `ctime` is when a file was made, and any program can set `mtime`.
    try:
        files = submission_files(path)
    except BotError:
        return None
    settled = time.time_ns() - _UNSETTLED_NANOSECONDS
    if any(changed > settled for _, _, changed in files.values()):
        return None
    return hashlib.sha256(ascii(files).encode()).hexdigest()


def read_entry_files(path: Path) -> tuple[str, dict[str, bytes] | BotError]:
    """A digest of the entry's bytes, and its files or why they are refused."""
    digest = hashlib.sha256()
    try:
        files = read_submission(path)
    except BotError as error:
        digest.update(ascii(str(error)).encode())
        with suppress(BotError):
            digest.update(ascii([own[:2] for own in submission_files(path).values()]).encode())
        return digest.hexdigest(), error
    for name in sorted(files):
        digest.update(ascii((name, len(files[name]))).encode())
        digest.update(files[name])
    return digest.hexdigest(), files


def copy_entry(path: Path, files: dict[str, bytes], folder: Path) -> Path:
    """Writes the files into a new folder, and returns the path of the bot there."""
    if os.path.isdir(path) or path.suffix.lower() != ".py":
        write_submission(files, folder)
        return folder
    # Other characters could be read as part of a spec.
    name = re.sub(r"\W", "_", path.stem) + ".py"
    write_submission({name: files[path.name]}, folder)
    return folder / name
