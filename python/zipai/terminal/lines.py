"""Plain lines on standard output. Rich's console is too slow to import for a short run."""

import os
import shutil
import sys
import textwrap


def width() -> int:
    """A narrow terminal had better wrap the lines itself than lose names and digits."""
    return max(shutil.get_terminal_size().columns, 80)


def say(text: str = "", *, bold: bool = False) -> None:
    if len(text) > width():
        text = textwrap.fill(text, width(), break_on_hyphens=False)
    # Older Windows consoles would show the codes.
    is_styled = bold and os.name == "posix" and os.environ.get("TERM", "dumb") != "dumb"
    print(f"\x1b[1m{text}\x1b[0m" if is_styled and sys.stdout.isatty() else text)
