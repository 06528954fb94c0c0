"""Commands for people to paste into a shell."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Mapping

# Variables, escapes, quotes within quotes, and words like `-x.py`, which it splits in two.
_CHANGED_BY_POWERSHELL = re.compile(r'[$`“”„]|""|^-[^-]')


def as_typed(word: str) -> str:
    """One word, quoted if it needs to be."""
    plain = all(letter.isalnum() or letter in f"._-/:={os.sep}" for letter in word)
    if plain and word[:1] not in ("", "="):
        return word
    if sys.platform == "win32":
        # cmd and PowerShell both read a doubled quote. Backslashes escape only before a quote.
        return '"{}"'.format(re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""'))
    if not word.isprintable():
        # These quotes let a control character be shown as text.
        def escaped(letter: str) -> str:
            if letter.isprintable() and letter not in "'\\":
                return letter
            return "".join(f"\\x{byte:02x}" for byte in letter.encode(errors="surrogateescape"))

        return f"$'{''.join(map(escaped, word))}'"
    if "'" in word and not set(word) & set('"$`\\!'):
        return f'"{word}"'
    return shlex.quote(word)


def command_line(words: Iterable[str], variables: Mapping[str, str] | None = None) -> str:
    """A command to paste. On Windows, each shell may need its own line.

    `variables` are set in its environment. Their values are not quoted, so they must be numbers.
    """
    typed, pairs = [*map(as_typed, words)], (variables or {}).items()
    if sys.platform != "win32":
        return " ".join([*(f"{name}={value}" for name, value in pairs), *typed])
    for_cmd = " ".join([*(f'set "{name}={value}" &&' for name, value in pairs), *typed])
    if any(map(_CHANGED_BY_POWERSHELL.search, typed)):
        # Its versions disagree on quotes in a program's arguments, except with this command.
        arguments = re.sub("['‘’‚‛]", r"\g<0>\g<0>", " ".join(typed[1:]))
        typed = ["Start-Process -NoNewWindow -Wait", typed[0], f"'{arguments}'"]
    for_powershell = " ".join([*(f"$env:{name}={value};" for name, value in pairs), *typed])
    if for_cmd == for_powershell:
        return for_cmd
    return f"{for_cmd}\nOr, in PowerShell:\n{for_powershell}"
