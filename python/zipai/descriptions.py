"""What an application can tell its users of a game."""

from dataclasses import dataclass

from zipai import _core
from zipai._core import Game
from zipai._values import as_game


@dataclass(frozen=True)
class About:
    """A game in words, which are the same under all options."""

    title: str
    #: The aim, in a line.
    summary: str
    #: The whole rules and the options, in Markdown.
    rules_page: str


def about(game: Game | str) -> About:
    """A game's title, aim and rules, for people to read. The wording may change in any release."""
    told = _core.about(as_game(game))
    return About(told["title"], told["summary"], told["rules_page"])
