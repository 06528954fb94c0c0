"""Plain lines on standard output. Rich's console is too slow to import for a short run."""

import os
import shutil
import sys
import textwrap


def width() -> int:
    """At least 80 columns. A narrower terminal wraps the lines, so no name or digit is cut off."""
    return max(shutil.get_terminal_size().columns, 80)


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except (UnicodeError, LookupError):
        return False
    return True


def print_line(text: str = "", *, bold: bool = False) -> None:
    if len(text) > width():
        text = textwrap.fill(text, width(), break_on_hyphens=False)
    # Older Windows consoles would print the escape codes as text.
    is_styled = bold and os.name == "posix" and os.environ.get("TERM", "dumb") != "dumb"
    print(f"\x1b[1m{text}\x1b[0m" if is_styled and sys.stdout.isatty() else text)
