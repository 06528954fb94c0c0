"""Text files as people save them."""

import json
import os

from zipai._errors import RecordError

_MAX_BYTES = 16 << 20


def read_text(path: str | os.PathLike[str]) -> str:
    """A file of JSON in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        with open(os.path.expanduser(path), "rb") as file:
            saved = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise RecordError(f"cannot read {path}: {error.strerror}") from None
    if len(saved) > _MAX_BYTES:
        raise RecordError(f"{path} is too large: the limit is {_MAX_BYTES >> 20} MiB")
    try:
        return saved.decode(json.detect_encoding(saved))
    except UnicodeDecodeError:
        raise RecordError(f"{path} is not text in UTF-8 or UTF-16") from None
