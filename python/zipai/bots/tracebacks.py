"""Tracebacks for a bot's author, without zipai's own frames."""

import contextlib
import importlib
import os
import re
import tokenize
import traceback
from collections.abc import Callable
from itertools import islice
from pathlib import Path

_PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"
# The private package of a bot's file, which stands before the names of its own exceptions.
_COPY = re.compile(r"zipai\.bots\.copies\.\w+\.")
# A bot can write a dump of its own. A real one has at most this many frames for a thread.
_MAX_FRAMES = 100
_MAX_SOURCE_BYTES, _MAX_SOURCE_LINE = 1 << 20, 200


def explain(error: BaseException) -> str:
    """The error, then the bot's own frames if it has any."""
    return f"{summary(error)}\n{own_traceback(error)}".rstrip()


def summary(error: BaseException) -> str:
    lines = traceback.format_exception_only(error)
    # A syntax error's place comes first, indented; notes come last.
    return _COPY.sub("", next(line for line in lines if line[0] != " ").strip())


def own_traceback(error: BaseException) -> str:
    """Empty if the error never passed through the bot's code."""
    report = traceback.TracebackException.from_exception(error)
    _drop_our_frames(report)
    if not report.stack and not isinstance(error, SyntaxError):
        return ""
    return _COPY.sub("", "".join(report.format()).rstrip())


def source_line(file: str, number: int) -> str:
    """Empty if the file is not a source file of a usual size, or has no such line."""
    with contextlib.suppress(OSError, ValueError, LookupError, SyntaxError):
        if os.path.isfile(file) and os.path.getsize(file) <= _MAX_SOURCE_BYTES:
            with tokenize.open(file) as source:
                return next(islice(source, number - 1, None), "").strip()[:_MAX_SOURCE_LINE]
    return ""


def from_dump(dump: str, read_line: Callable[[str, int], str] = source_line) -> str:
    """The same from `faulthandler`'s dump, which has the latest call first.

    Of several threads it takes the one that crashed, or else the main one, which comes last.
    """
    # On Windows, there may be earlier dumps of exceptions that the process survived.
    dump = re.split(r"(?m)^(?:Windows fatal exception|Fatal Python error)", dump)[-1]
    threads = re.split(r"(?m)^(?=(?:Current t|T)hread 0x)", dump)
    dump = next((text for text in threads[::-1] if text.startswith("Current")), threads[-1])
    calls = re.findall(r'(?m)^  File "(.{,4000})", line (\d{1,9}) in (.*)$', dump)
    frames = [
        traceback.FrameSummary(
            path := _unescaped(file), int(line), _unescaped(name), line=read_line(path, int(line))
        )
        for file, line, name in calls[:_MAX_FRAMES]
    ]
    own = [frame for frame in reversed(frames) if not _is_ours(frame.filename)]
    # The worker's first frame is its `python -c`.
    lines = traceback.format_list(own[1:] if own and own[0].filename == "<string>" else own)
    return f"Traceback (most recent call last):\n{''.join(lines).rstrip()}" if lines else ""


def _unescaped(text: str) -> str:
    escape = r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U000[0-9a-f]{5})"
    return re.sub(escape, lambda found: chr(int(found[1][1:], 16)), text)


def _drop_our_frames(report: traceback.TracebackException) -> None:
    chain = [report]
    for link in chain:
        link.stack[:] = [frame for frame in link.stack if not _is_ours(frame.filename)]
        chain.extend(earlier for earlier in (link.__cause__, link.__context__) if earlier)


def _is_ours(filename: str) -> bool:
    return filename.startswith(
        (_PACKAGE, "<frozen importlib", importlib.__file__, contextlib.__file__)
    )
