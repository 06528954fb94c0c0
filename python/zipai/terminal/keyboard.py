"""Reads the lines that a person types, or pipes in."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import suppress

_PROMPT = "> "
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


def is_typed() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def input_lines() -> Iterator[str]:
    """Asks for each line when it is wanted, until the end of input."""
    if sys.stdin is None:
        return
    try:
        yield from _typed_lines() if is_typed() else _piped_lines()
    except EOFError:
        print()
    except KeyboardInterrupt:
        print()
        raise


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  Importing it gives `input` editing and history.
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while True:
        yield input(_PROMPT)


def _piped_lines() -> Iterator[str]:
    # `peek` waits for input, so the first prompt must be printed before it.
    print(_PROMPT, end="", flush=True)
    if isinstance(sys.stdin, io.TextIOWrapper):
        source = sys.stdin.buffer
        start = source.peek() if isinstance(source, io.BufferedReader) else b""
        sys.stdin.reconfigure(encoding=_encoding_of(start), errors="replace")
    line = input().lstrip("\ufeff")
    while True:
        print()
        yield line
        line = input(_PROMPT)


def _encoding_of(start: bytes) -> str | None:
    """The encoding of input that starts with these bytes, or `None` for the system's own.

    Files on Windows are often in UTF-8 or UTF-16, although the system's encoding is another.
    """
    if marked := [name for mark, name in _MARKS.items() if start.startswith(mark)]:
        return marked[0]
    with suppress(UnicodeDecodeError):
        # Chinese takes three bytes in UTF-8. A character in GBK can pass for one that takes two.
        if max(codecs.getincrementaldecoder("utf-8")().decode(start), default="") >= "\u0800":
            return "utf-8"
    return None
