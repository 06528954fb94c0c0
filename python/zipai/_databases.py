"""Tells zipai's three kinds of SQLite file from each other, and from any other file."""

import os
from typing import Literal, NamedTuple

from zipai._errors import RecordError

Kind = Literal["run", "league", "store"]

APPLICATION_IDS: dict[Kind, int] = {
    "run": int.from_bytes(b"ZPAI", "big"),
    "league": int.from_bytes(b"ZPAL", "big"),
    "store": int.from_bytes(b"ZPAS", "big"),
}
_SIGNATURE = b"SQLite format 3\0"
_USES: dict[Kind, str] = {
    "run": "'zipai tournament' or 'zipai compare' resumes it, and 'zipai replay' shows its games",
    "league": "'zipai league' updates it, and 'zipai report' shows some games of each entry",
    "store": "it holds the tables of 'zipai serve --store'",
}


class Marks(NamedTuple):
    """What a database's header says about it."""

    application_id: int = 0
    format: int = 0

    @property
    def kind(self) -> Kind | None:
        return {id: kind for kind, id in APPLICATION_IDS.items()}.get(self.application_id)


def is_database(path: str) -> bool:
    """Whether the file is an SQLite database, of any program."""
    return _start_of(path).startswith(_SIGNATURE)


def read_marks(path: str) -> Marks:
    """Reads the file without SQLite, whose recovery could change another program's database."""
    return marks_in(_start_of(path))


def marks_in(content: bytes) -> Marks:
    """The marks of a file that starts with these bytes. They are 0 unless it is a database."""
    if not content.startswith(_SIGNATURE):
        return Marks()
    return Marks(int.from_bytes(content[68:72], "big"), int.from_bytes(content[60:64], "big"))


def refuse_other_kinds(path: str, marks: Marks, wanted: str) -> None:
    """If the file is another of zipai's databases, raises an error that says what it is for."""
    if (kind := marks.kind) and kind != wanted:
        raise RecordError(f"{path} is a {kind}, not a zipai {wanted}: {_USES[kind]}")


def check_marks(path: str, marks: Marks, wanted: Kind, latest_format: int) -> None:
    """Refuses a file of any other kind, or in a format that this version does not know."""
    refuse_other_kinds(path, marks, wanted)
    if marks.kind is None:
        raise RecordError(f"{path} is not a zipai {wanted}")
    if not 1 <= marks.format <= latest_format:
        raise RecordError(
            f"{path} is a {wanted} in format {marks.format}, and this zipai reads up to format "
            f"{latest_format}: a later version wrote it, so upgrade zipai"
        )


def _start_of(path: str) -> bytes:
    # A pipe can be read only once.
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return b""
    with open(path, "rb") as file:
        return file.read(72)
