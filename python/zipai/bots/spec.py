"""Reads a bot's spec: `[name=]source[:attribute][,argument=value]...` or `[name=]exec:command`."""

import json
import os
import re
import shlex
import sys
from dataclasses import dataclass, field
from itertools import accumulate

from zipai._errors import BotError
from zipai._values import read_value

_MAX_LENGTH = 10_000
# Much deeper values would overflow the stack when they are written or sent to a worker.
_MAX_DEPTH = 100
# Not `PATHEXT`, which also lists scripts that only a shell can start, such as `.js`.
_WINDOWS_PROGRAMS = (".com", ".exe", ".bat", ".cmd")

_NAME = re.compile(r"([^=:,]*)=(.*)", re.DOTALL)
# A path may hold any character, so it is recognised by its `.py`. Others may start with a drive.
_SOURCE = re.compile(r".*?\.(?:py|zip)(?=$|[:,])|(?:[a-z]:[\\/])?[^:,]*", re.DOTALL | re.IGNORECASE)
_ATTRIBUTE = re.compile(r":([^=,]*)(?=$|,)")
_ARGUMENT = re.compile(r"[:,]\s*([^\W\d]\w*)\s*=\s*")
_NEXT_ARGUMENT = re.compile(r"\s*(?=$|,\s*[^\W\d]\w*\s*=)")
_TEXT_OR_BRACKET = re.compile(r'"(?:\\.|[^"\\])*"?|[][{}]')


@dataclass(frozen=True)
class Spec:
    name: str
    source: str
    attribute: str | None = None
    arguments: dict[str, object] = field(default_factory=dict)
    #: The words of an `exec:` program's command.
    command: tuple[str, ...] = ()
    #: Whether `source` is a folder or a zip that has not been opened yet.
    is_submission: bool = False
    #: The bot's own working directory, if it has one.
    folder: str | None = None

    @property
    def is_file(self) -> bool:
        return self.source.lower().endswith(".py") and not self.is_submission


def read_spec(text: str) -> Spec:
    if len(text) > _MAX_LENGTH:
        raise BotError(f"a bot's spec is limited to {_MAX_LENGTH:,} characters")
    if "\0" in text:
        raise BotError(f"bot {text!r} holds a null character")
    name = rest = text.strip()
    # `lr=0.1/bot.py` may be a path, and not a name with a path.
    if (named := _NAME.fullmatch(rest)) and not os.path.exists(_source(rest)):
        name, rest = named[1].strip(), named[2].strip()
        if not name:
            raise BotError(f"bot {text!r} has no name before its '='")
    if rest.lower().startswith("exec:"):
        return Spec(name, "exec", command=read_command(rest.partition(":")[2], text))
    source = _source(rest)
    rest = rest[len(source) :]
    attribute = None
    if chosen := _ATTRIBUTE.match(rest):
        attribute, rest = chosen[1].strip(), rest[chosen.end() :]
    return Spec(name, source.strip(), attribute or None, _read_arguments(rest, text))


def _source(text: str) -> str:
    if os.path.isdir(text):
        return text
    found = _SOURCE.match(text)
    return found[0] if found else ""


def read_command(text: str, spec: str, *, expand: bool = True) -> tuple[str, ...]:
    """With `expand`, it is a command for the working folder, and `~` is the user's home."""
    reader = shlex.shlex(text, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if sys.platform == "win32":
        reader.escape = ""  # A backslash belongs to a path.
    try:
        words = list(reader)
    except ValueError as error:
        raise BotError(f"bot {spec!r}: cannot read the command: {str(error).lower()}") from None
    if not words:
        raise BotError(f"bot {spec!r} has no command; write one as in 'exec:node bot.js'")
    if not expand:
        return tuple(words)
    program, *arguments = map(os.path.expanduser, words)
    if sys.platform == "win32":
        # Windows looks in the working folder first. As a path, the program counts as the bot's own.
        program = windows_program(os.path.join(os.curdir, program)) or program
    return program, *arguments


def windows_program(path: str) -> str | None:
    """The file that Windows can run under this path, whose suffix may be left out."""
    suffixes = ("",) if path.lower().endswith(_WINDOWS_PROGRAMS) else _WINDOWS_PROGRAMS
    return next(filter(os.path.isfile, (path + suffix for suffix in suffixes)), None)


def _read_arguments(text: str, spec: str) -> dict[str, object]:
    arguments: dict[str, object] = {}
    while text:
        argument = _ARGUMENT.match(text)
        if not argument:
            raise BotError(f"bot {spec!r}: write each argument as name=value, not {text[1:]!r}")
        if argument[1] in arguments:
            raise BotError(f"bot {spec!r}: the argument {argument[1]} is given twice")
        text = text[argument.end() :]
        if text.startswith(("[", "{")) and _depth(text) > _MAX_DEPTH:
            raise BotError(f"a bot's arguments are limited to JSON nested {_MAX_DEPTH} deep")
        following = _NEXT_ARGUMENT.search(text, _json_length(text))
        end = following.end() if following else len(text)
        arguments[argument[1]], text = read_value(text[:end]), text[end:]
    return arguments


def _depth(text: str) -> int:
    steps = {"[": 1, "{": 1, "]": -1, "}": -1}
    return max(accumulate(steps.get(part, 0) for part in _TEXT_OR_BRACKET.findall(text)))


def _json_length(text: str) -> int:
    """The length of the JSON value at the start. Commas inside it do not separate arguments."""
    try:
        return json.JSONDecoder().raw_decode(text)[1]
    except (ValueError, RecursionError):
        return 0
