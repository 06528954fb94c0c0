"""The game and its rules, as the commands take them."""

import unicodedata
from typing import Annotated, Any

import typer

from zipai._core import Game
from zipai._errors import RulesError
from zipai._values import read_value

GameName = Annotated[str, typer.Argument(metavar="GAME", help="A name from 'zipai games'.")]
RuleTexts = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="KEY=VALUE", help="An option from 'zipai rules GAME'; can be repeated."
    ),
]

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def read_game(name: str, rule_texts: list[str] | None) -> Game:
    rules: dict[str, Any] = {}
    for text in rule_texts or ():
        key, equals, value = unicodedata.normalize("NFKC", text).lower().partition("=")
        key = key.strip().replace("-", "_")
        if not equals or key == "name":
            raise RulesError(f"--rule takes an option as KEY=VALUE, like wild=true, not {text!r}")
        if key in rules:
            raise RulesError(f"the option {key} is given twice")
        rules[key] = _FLAGS.get(value.strip(), read_value(value))
    return Game(name, **rules)
