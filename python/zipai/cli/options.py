"""Arguments and options that several commands share, such as the game and its rules."""

import re
import unicodedata
from typing import Annotated, Any

import typer

from zipai._core import Game, describe_options, games
from zipai._errors import RulesError
from zipai._values import read_value
from zipai.cli import streams
from zipai.types import Order

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A name from 'zipai games'.")]
RuleTexts = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="KEY=VALUE", help="An option from 'zipai rules GAME'; can be repeated."
    ),
]
Iterations = Annotated[
    int | None,
    typer.Option(
        metavar="N", help="Playouts for a decision, up to 1000000; more are more accurate."
    ),
]
AdviseBy = Annotated[
    Order, typer.Option(case_sensitive=False, help="Judge moves by the chance to win, or by score.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
ByObjective = Annotated[
    str | None,
    typer.Option(metavar="wins|score", help="What a gain is in. Default: the game's objective."),
]
SearchSeed = Annotated[int | None, typer.Option(metavar="S", help="Makes the search repeatable.")]

Lang = Annotated[
    str | None,
    typer.Option(metavar="en|zh", help="English or Chinese. Default: the locale's language."),
]

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def language(given: str | None) -> str:
    """The code of the language to speak. It also makes sure that the language can be printed."""
    from zipai.cli.locales import system_language
    from zipai.terminal.lines import can_print
    from zipai.text.catalogue import catalogue

    lang = system_language() if given is None else catalogue(given).lang
    if lang == "en" or can_print("胡"):
        return lang
    if given is None:
        return "en"
    streams.use_utf_8()
    return lang


def read_count(text: str | int) -> int:
    """A whole number, also as `1,000,000` or `1e6`."""
    text = str(text).strip()
    if found := re.fullmatch(r"(\d{1,20}|\d{1,3}(?:[,_ ]\d{3}){1,6})(?:[eE](\d\d?))?", text):
        return int(re.sub(r"\D", "", found[1]) + "0" * int(found[2] or 0))
    raise typer.BadParameter(f"{text!r} is not a whole number from 1 up")


def game_name(typed: str) -> str:
    """A game's name, if `typed` is its Chinese title. Any other text stays as it is."""
    if typed.isascii():
        return typed
    from zipai.descriptions import about

    return next((name for name in games() if about(name, lang="zh").title == typed), typed)


def read_game(name: str, rule_texts: list[str] | None) -> Game:
    return Game(game_name(name), **read_rules(rule_texts))


def read_rules(rule_texts: list[str] | None) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for text in rule_texts or ():
        key, equals, value = unicodedata.normalize("NFKC", text).lower().partition("=")
        key = key.strip().replace("-", "_")
        if not equals or key == "name":
            raise RulesError(f"--rule takes an option as KEY=VALUE, like wild=true, not {text!r}")
        if key in rules:
            raise RulesError(f"the option {key} is given twice")
        if key == "preset" and not value.isascii():
            value = _preset_name(value.strip())
        rules[key] = _FLAGS.get(value.strip(), read_value(value))
    return rules


def _preset_name(typed: str) -> str:
    """A preset's name, if `typed` is its Chinese title."""
    from zipai.text.catalogue import catalogue

    say = catalogue("zh")
    options = describe_options(Game("paohuzi"))
    (names,) = (option["choices"] or () for option in options if option["name"] == "preset")
    return next((str(name) for name in names if say(f"game:preset.{name}") == typed), typed)
