"""Commands for people to paste into a shell."""

import os
import shlex


def as_typed(word: str) -> str:
    """One word, quoted if it needs to be."""
    plain = all(letter.isalnum() or letter in f"._-/:={os.sep}" for letter in word)
    if plain and word[:1] not in ("", "="):
        return word
    if os.name != "nt" and not word.isprintable():
        # These quotes let a control character be shown as text.
        def escaped(letter: str) -> str:
            if letter.isprintable() and letter not in "'\\":
                return letter
            return "".join(f"\\x{byte:02x}" for byte in letter.encode(errors="surrogateescape"))

        return f"$'{''.join(map(escaped, word))}'"
    if os.name == "nt" or ("'" in word and not set(word) & set('"$`\\!')):
        return '"{}"'.format(word.replace('"', r"\""))
    return shlex.quote(word)
