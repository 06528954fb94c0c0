"""Reads text files as people save them, and writes files without destroying any."""

import errno
import json
import os
import re
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import IO, Any, BinaryIO, Literal, TextIO, overload

from zipai._databases import is_database, marks_in, refuse_other_kinds
from zipai._errors import RecordError

_MAX_BYTES = 16 << 20


def read_json_file(path: str | os.PathLike[str]) -> bytes:
    """A file in UTF-8, UTF-16 or UTF-32, with or without a byte order mark.

    The result is UTF-8, since one emoji makes a whole `str` take four bytes a character.
    """
    try:
        with open(os.path.expanduser(path), "rb") as file:
            saved = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from None
    refuse_other_kinds(str(path), marks_in(saved), "record")
    if len(saved) > _MAX_BYTES:
        raise RecordError(f"{path} is too large: the limit is {_MAX_BYTES >> 20} MiB")
    try:
        return saved.decode(json.detect_encoding(saved)).encode()
    except UnicodeDecodeError:
        raise RecordError(f"{path} is not text in UTF-8 or UTF-16") from None


def is_windows_device(name: str) -> bool:
    """Whether Windows takes a file of this name for a device, in any folder."""
    return bool(re.match(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)", name))


@overload
def safe_write(
    path: str | os.PathLike[str], mode: Literal["w", "x"] = "w"
) -> AbstractContextManager[TextIO]: ...
@overload
def safe_write(
    path: str | os.PathLike[str], mode: Literal["wb", "xb"]
) -> AbstractContextManager[BinaryIO]: ...
@contextmanager
def safe_write(path: str | os.PathLike[str], mode: str = "w") -> Iterator[Any]:
    """Opens a file for a `with` block to write. Text is UTF-8, with line ends as given.

    An existing file is replaced only if the block ends without an error, and never if it is a
    database. Mode `x` replaces no file at all. A pipe or a device is written directly.
    Any `OSError` but a broken pipe becomes a `RecordError` that names the file.
    """
    name = os.path.expanduser(path)
    if not name or "\0" in name:
        raise RecordError(f"cannot write {name!r}: it is not a file's name")
    try:
        with _new_file(name, mode) if "x" in mode else _destination(name, mode) as file:
            yield file
    except BrokenPipeError:
        raise
    except FileExistsError:
        raise RecordError(f"{path} already exists: pick another name") from None
    except OSError as error:
        folder, cause = os.path.dirname(name), error.strerror or error
        if error.errno in (errno.ENOENT, errno.ENOTDIR) and folder and not os.path.isdir(folder):
            cause = f"there is no folder {folder}"
        raise RecordError(f"cannot write {path}: {cause}") from None


def _destination(name: str, mode: str) -> AbstractContextManager[IO[Any]]:
    _refuse_database(name)
    try:
        old = os.stat(name)
    except FileNotFoundError:
        if not os.path.basename(name):
            raise
        return _replacement(name, mode, None)
    for descriptor in (1, 2):
        with suppress(OSError):
            # The shell has opened this file, perhaps to append to it.
            if stat.S_ISREG(old.st_mode) and os.path.samestat(old, os.fstat(descriptor)):
                return _open(os.dup(descriptor), mode)
    # `/dev/fd/N` can be a file that has no name to rename to.
    if not stat.S_ISREG(old.st_mode) or not os.path.exists(os.path.realpath(name)):
        return _open(name, mode)
    # A rename ignores the file's permissions. An unreadable file could be a database.
    if not os.access(name, os.R_OK | os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    return _replacement(name, mode, stat.S_IMODE(old.st_mode))


@contextmanager
def _replacement(name: str, mode: str, permissions: int | None) -> Iterator[IO[Any]]:
    """A temporary file beside the real one, which is renamed to it once it is complete."""
    real = os.path.realpath(name)
    draft = os.path.join(os.path.dirname(real), f".zipai-{os.urandom(6).hex()}.tmp")
    with _new_file(draft, mode.replace("w", "x")) as file:
        if permissions is not None:
            with suppress(OSError):  # Some file systems have no permissions.
                os.chmod(draft, permissions)
        yield file
        file.close()  # The block may have closed it already, so the sync opens it again.
        with open(draft, "ab") as written:
            os.fsync(written.fileno())
        _refuse_database(name)  # A run may have started there during a long write.
        os.replace(draft, real)


@contextmanager
def _new_file(name: str, mode: str) -> Iterator[IO[Any]]:
    """A file that must not exist yet. It is removed if the block fails."""
    file = _open(name, mode)
    try:
        with file:
            yield file
    except BaseException:
        with suppress(OSError):
            os.unlink(name)
        raise


def _open(file: str | int, mode: str) -> IO[Any]:
    return open(file, mode) if "b" in mode else open(file, mode, encoding="utf-8", newline="")


def _refuse_database(name: str) -> None:
    real = os.path.realpath(name)
    if is_database(name):
        raise RecordError(f"{name} is a run or another database: pick another name")
    # SQLite keeps a database's latest changes in files with these endings.
    if is_database(re.sub(r"-(wal|shm|journal)$", "", real)):
        raise RecordError(f"{name} is part of a run or another database: pick another name")
