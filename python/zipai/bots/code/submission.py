"""A bot as people send it: one Python file, a folder or a zip. None of its code is run here."""

import io
import os
import re
import stat
import sys
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath

from zipai._errors import BotError
from zipai._files import is_windows_device

MAX_BYTES, MAX_FILES = 200_000_000, 10_000
#: A folder or a zip must hold one of these. If it holds both, the first is used.
MAIN_FILES = ("bot.toml", "bot.py")

_STRAY = re.compile(r"(?i)__MACOSX|__pycache__|\.git|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini")
# Windows drops a dot or a space at the end of a name, and reads `:` as part of another file.
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\x01-\x1f]|[. ](/|$)')
_UTF8_FLAG = 0x800
_ZIP_ERRORS = zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError
# Python cannot remove folders that are nested a thousand deep.
_MAX_DEPTH, _MAX_PATH = 100, 1000
# Once it is read, a zip's index takes ten times its size.
_MAX_INDEX_BYTES = 8_000_000


def is_stray(name: str) -> bool:
    """Whether a path is one that an operating system or a tool leaves behind."""
    return any(map(_STRAY.fullmatch, name.split("/")))


def submission_files(path: str | Path) -> dict[str, tuple[int, int, int]]:
    """Each file's size, `mtime` and `ctime`, for a quick look. A zip is one file."""
    path = Path(path)
    try:
        files = _folder_files(path) if path.is_dir() else {path.name: path}
        found = {name: file.stat() for name, file in files.items()}
    except OSError as error:
        raise _unreadable(error) from None
    return {name: (own.st_size, own.st_mtime_ns, own.st_ctime_ns) for name, own in found.items()}


def read_submission(path: str | Path) -> dict[str, bytes]:
    """The contents by relative name, with `/` between folders. `BotError` says what is wrong."""
    path = Path(path)
    try:
        if path.is_dir():
            return {name: file.read_bytes() for name, file in _folder_files(path).items()}
        if not path.is_file():
            raise BotError("it is not a file or a folder")
        if path.suffix.lower() == ".zip":
            return _read_zip(path)
        _check_size([path.stat().st_size])
        return {path.name: path.read_bytes()}
    except OSError as error:
        raise _unreadable(error) from None


def write_submission(files: Mapping[str, bytes], folder: str | Path) -> None:
    """Anyone may read and run the files: a zip from Windows does not say which are programs."""
    folder = Path(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o755)
        for name, content in files.items():
            for parent in reversed(PurePosixPath(name).parents):
                (folder / parent).mkdir(exist_ok=True)
                (folder / parent).chmod(0o755)
            (folder / name).write_bytes(content)
            (folder / name).chmod(0o755)
    except OSError as error:
        raise BotError(f"cannot unpack it: {error.strerror}") from None


def top_folder(path: Path) -> Path:
    """The folder that holds the main file: this one, or the only one inside it that has one."""
    names = (f.relative_to(path).as_posix() for m in MAIN_FILES for f in _mains(path, m))
    return path / _top_prefix(name for name in names if not is_stray(name))


def _mains(path: Path, main: str) -> list[Path]:
    return [*path.glob(main), *path.glob(f"*/{main}")]


def _top_prefix(names: Iterable[str]) -> str:
    mains = (name.rpartition("/") for name in names)
    tops = {folder for folder, _, file in mains if file in MAIN_FILES and "/" not in folder}
    if "" in tops:
        return ""
    if len(tops) > 1:
        raise BotError(f"it holds several bots, in {', '.join(sorted(tops))}")
    if not tops:
        raise BotError("it holds no bot.py and no bot.toml")
    return f"{tops.pop()}/"


def _unreadable(error: OSError) -> BotError:
    return BotError(f"cannot read {os.path.basename(error.filename or 'it')}: {error.strerror}")


def _check_size(sizes: Iterable[int]) -> None:
    total = 0
    for files, size in enumerate(sizes, 1):
        total += size
        if files > MAX_FILES:
            raise _too_many("files")
        if total > MAX_BYTES:
            raise BotError(f"it is too large: the limit is {MAX_BYTES // 10**6} MB, unpacked")


def _check_folders(count: int) -> None:
    if count > MAX_FILES:
        raise _too_many("folders")


def _too_many(things: str) -> BotError:
    return BotError(f"it has too many {things}: the limit is {MAX_FILES:,}")


def _check_length(name: str) -> None:
    if name.count("/") > _MAX_DEPTH or len(name) > _MAX_PATH:
        limit = f"{_MAX_DEPTH} folders and {_MAX_PATH:,} characters"
        raise BotError(f"the path {name[:40]!r}... is too long: the limit is {limit}")


def _folder_files(path: Path) -> dict[str, Path]:
    whole = path.resolve()
    top = top_folder(whole)
    files: dict[str, Path] = {}
    folders = count(1)

    def walk(folder: Path, outer: tuple[Path, ...]) -> Iterator[int]:
        for file in sorted(folder.iterdir()):
            name, real = file.relative_to(top).as_posix(), Path(os.path.realpath(file))
            if is_stray(name):
                continue
            _check_length(name)
            if not real.is_relative_to(top):
                raise BotError(f"the link {name!r} leads outside it")
            if real.is_dir():
                if real in outer:
                    raise BotError(f"the folder {name!r} is nested without end")
                _check_folders(next(folders))
                yield from walk(file, (*outer, real))
            elif real.is_file():
                files[name] = real
                yield real.stat().st_size
            else:
                raise BotError(f"{name!r} is not a file or a folder")

    if top.is_symlink():
        raise BotError(f"the link {top.name!r} leads outside it")
    _check_size(walk(top, (top,)))
    return files


class _ZipSource(io.FileIO):
    """`zipfile` reads the index in one call, so its size can be checked only there."""

    is_at_index = True

    def read(self, size: int | None = -1) -> bytes:
        if self.is_at_index and (size or 0) > _MAX_INDEX_BYTES:
            raise _too_many("files")
        return super().read(size)


def _read_zip(path: Path) -> dict[str, bytes]:
    try:
        with _ZipSource(path) as source, zipfile.ZipFile(source) as archive:
            source.is_at_index = False
            listed = [(_checked_name(info), info) for info in archive.infolist()]
            members = {name: info for name, info in listed if name and not is_stray(name)}
            # `zipfile` stops reading a member at the size that the index gives.
            _check_size(info.file_size for info in members.values())
            prefix = _top_prefix(members)
            own = {n[len(prefix) :]: info for n, info in members.items() if n.startswith(prefix)}
            if clash := own.keys() & _folders_of(own):
                raise BotError(f"{min(clash)!r} is both a file and a folder")
            _check_for_this_system(own)
            targets = {name: _link_target(archive, name, own) for name in sorted(own)}
            _check_size(info.file_size for info in targets.values())
            return {name: _read_member(archive, info) for name, info in targets.items()}
    except BotError:
        raise
    except _ZIP_ERRORS as error:
        raise BotError(f"it is not a zip that can be read: {error}") from None


def _check_for_this_system(names: Iterable[str]) -> None:
    """Refuses a name under which this system would write to another file, or to a device."""
    seen: dict[str, str] = {}
    for name in names:
        is_odd = _NOT_ON_WINDOWS.search(name) or any(map(is_windows_device, name.split("/")))
        if sys.platform == "win32" and is_odd:
            raise BotError(f"Windows does not allow the path {name!r}")
        if (first := seen.setdefault(name.lower(), name)) != name and sys.platform != "linux":
            raise BotError(f"{first!r} and {name!r} would be one file on this system")


def _folders_of(names: Iterable[str]) -> set[str]:
    folders: set[str] = set()
    for name in names:
        folders.update(name[: slash.start()] for slash in re.finditer("/", name))
        _check_folders(len(folders))
    return folders


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & 1:
        raise BotError("the zip has a password")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # The other methods can unpack a few bytes into any amount of memory.
        raise BotError("the zip uses an unusual compression; make it with the usual one, Deflate")
    with archive.open(info) as member:
        return member.read(info.file_size + 1)


def _checked_name(info: zipfile.ZipInfo) -> str:
    """Empty for a folder."""
    name = info.orig_filename
    if not info.flag_bits & _UTF8_FLAG:
        # Finder writes UTF-8 without saying so, and Explorer writes the system's code page.
        for encoding in ("gb18030", "utf-8"):
            with suppress(UnicodeError):
                name = info.orig_filename.encode("cp437").decode(encoding)
    _check_length(name := name.replace("\\", "/"))
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if name.startswith("/") or ".." in parts or "\0" in name or re.match(r"[A-Za-z]:", name):
        raise BotError(f"the path {name!r} leads outside it")
    return "" if name.endswith("/") else "/".join(parts)


def _link_target(
    archive: zipfile.ZipFile, name: str, members: Mapping[str, zipfile.ZipInfo]
) -> zipfile.ZipInfo:
    """The member itself, or the one that it links to. A link is unpacked as a copy."""
    if not stat.S_ISLNK((info := members[name]).external_attr >> 16):
        return info
    target = _read_member(archive, info)[:4096].decode(errors="replace")
    found = members.get(os.path.normpath(PurePosixPath(name).parent / target).replace("\\", "/"))
    if found is None or stat.S_ISLNK(found.external_attr >> 16):
        raise BotError(f"the link {name!r} leads outside it, or to no file")
    return found
