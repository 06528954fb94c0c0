"""Arguments and options that several commands share, such as the game and its rules."""

import unicodedata
from typing import Annotated, Any

import typer

from zipai._core import Game
from zipai._errors import RulesError
from zipai._values import read_value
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
SearchSeed = Annotated[int | None, typer.Option(metavar="S", help="Makes the search repeatable.")]

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def read_game(name: str, rule_texts: list[str] | None) -> Game:
    return Game(name, **read_rules(rule_texts))


def read_rules(rule_texts: list[str] | None) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for text in rule_texts or ():
        key, equals, value = unicodedata.normalize("NFKC", text).lower().partition("=")
        key = key.strip().replace("-", "_")
        if not equals or key == "name":
            raise RulesError(f"--rule takes an option as KEY=VALUE, like wild=true, not {text!r}")
        if key in rules:
            raise RulesError(f"the option {key} is given twice")
        rules[key] = _FLAGS.get(value.strip(), read_value(value))
    return rules
