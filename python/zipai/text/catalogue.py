"""The messages of each language. They are in gettext files, `messages/LANGUAGE/AREA.po`.

A message's id is `AREA:name`, and its text is a Python format string. A file is read when one of
its messages is first needed. There is no current language: each caller passes its own.
"""

import json
import os
import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from zipai._languages import LANGUAGES, as_language, first_language

__all__ = ["FOLDER", "LANGUAGES", "Catalogue", "catalogue", "first_language"]

FOLDER = os.path.join(os.path.dirname(__file__), "messages")
# A keyword and its quoted text, which may go on over several lines.
_PO_FIELD = re.compile(r'^(msgid|msgstr)(?:\[\d\])? (".*"(?:\n".*")*)', re.MULTILINE)


class _Area(NamedTuple):
    #: Each message's text, or its plural forms.
    forms: dict[str, tuple[str, ...]]
    #: Gives the index of the plural form for a count.
    plural: Callable[[int], int]


class Catalogue:
    """One language's messages. Call it with a message's id and the values of its placeholders.

    The value `count` also chooses the plural form.
    """

    def __init__(self, lang: str) -> None:
        self.lang = lang

    def __call__(self, message: str, /, **values: object) -> str:
        area = _area(self.lang, message.partition(":")[0])
        forms = area.forms[message]
        form = area.plural(values["count"]) if len(forms) > 1 else 0  # type: ignore[arg-type]
        return forms[form].format_map(values)

    def __contains__(self, message: str) -> bool:
        return message in _area(self.lang, message.partition(":")[0]).forms

    def to_dict(self, area: str) -> dict[str, list[str]]:
        """The plural forms of each message of an area, for a page's script."""
        return {message: list(forms) for message, forms in _area(self.lang, area).forms.items()}


_CATALOGUES = {lang: Catalogue(lang) for lang in LANGUAGES}


def catalogue(lang: str) -> Catalogue:
    """The messages for a language's code or a locale's name, such as `zh` or `zh_CN.UTF-8`."""
    return _CATALOGUES[as_language(lang)]


@cache
def _area(lang: str, name: str) -> _Area:
    # Imported here, because a command that shows no game does not need it.
    import gettext

    with open(os.path.join(FOLDER, lang, f"{name}.po"), encoding="utf-8-sig") as file:
        forms = _read_messages(file.read())
    (header,) = forms.pop("")
    return _Area(forms, gettext.c2py(header.partition("plural=")[2].partition(";")[0]))


def _read_messages(text: str) -> dict[str, tuple[str, ...]]:
    """Reads as much of the `.po` format as zipai's own files use. A test compares it with polib."""
    forms: dict[str, tuple[str, ...]] = {}
    message = ""
    for keyword, quoted in _PO_FIELD.findall(text):
        # The escapes that these files use are also those of JSON.
        value = "".join(map(json.loads, quoted.splitlines()))
        if keyword == "msgid":
            message = value
        else:
            forms[message] = (*forms.get(message, ()), value)
    return forms
