"""Makes standard output and error safe to use, even if they are closed or not UTF-8."""

import errno
import io
import os
import stat
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


def prepare() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # A console that is not UTF-8 prints `?` for a character that it cannot show.
            stream.reconfigure(errors="replace")
    if sys.stdout is sys.__stdout__ and _is_windows_pipe(1):
        sys.stdout = _open_output(1)


def use_utf_8() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def reserve_stdout() -> None:
    """Keeps standard output for `sys.stdout` alone. C code and child processes get stderr."""
    descriptor = sys.stdout.fileno()
    sys.stdout = _open_output(os.dup(descriptor))
    os.dup2(sys.stderr.fileno(), descriptor)


def abandon_stdout() -> None:
    """Sends standard output to the null device, so that Python does not retry a write at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _open_output(descriptor: int) -> TextIO:
    """A stream like `sys.stdout`, on this descriptor."""
    encoding = sys.stdout.encoding
    if not _is_windows_pipe(descriptor):
        return open(descriptor, "w", encoding=encoding)
    pipe = io.BufferedWriter(_WindowsPipe(descriptor, "w", closefd=False))
    is_unbuffered = getattr(sys.stdout, "write_through", False)
    return io.TextIOWrapper(pipe, encoding, "replace", line_buffering=is_unbuffered)


def _is_windows_pipe(descriptor: int) -> bool:
    return sys.platform == "win32" and stat.S_ISFIFO(os.fstat(descriptor).st_mode)


class _WindowsPipe(io.FileIO):
    """Raises `BrokenPipeError` once its reader has gone, which Windows reports as `EINVAL`."""

    def write(self, data: "ReadableBuffer") -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno != errno.EINVAL:
                raise
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
