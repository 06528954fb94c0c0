"""Makes text from users and bots safe to show."""

import re

# Control characters other than tab and newline, and those that change the direction of text.
_CONTROLS = re.compile("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u202a-\\u202e\\u2066-\\u2069]")
# Tabs, line breaks, and lone surrogates, which cannot be encoded.
_BREAKS = re.compile("[\\t\\n\\u2028\\u2029\\ud800-\\udfff]")


def printable_lines(text: str) -> str:
    """Replaces each control character with its escape, but keeps lines, tabs and all spaces."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def printable(text: str) -> str:
    """Replaces each character that is not printable, such as a control code, with its escape."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def printable_line(text: str) -> str:
    """As `printable_lines`, but the result is one line. Unlike `printable`, it keeps all emoji."""
    return _BREAKS.sub(lambda found: ascii(found[0])[1:-1], printable_lines(text))


def encodable(text: str) -> str:
    """Escapes lone surrogates, which a file's name can have and UTF-8 cannot."""
    return text.encode(errors="backslashreplace").decode()
