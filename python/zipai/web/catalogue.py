"""What the set-up form offers: the games, their options and the bots."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from markdown_it import MarkdownIt

import zipai
from zipai import Game
from zipai._core import describe_options
from zipai.human.game import DEFAULT_BOT
from zipai.text.guides import guide
from zipai.web.lobby import BUILT_IN

if TYPE_CHECKING:
    from zipai._core import _OptionSpec

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# A number that can be this large gets a box to type in. A smaller one gets a list.
_MANY = 10


def catalogue(bots: Iterable[str]) -> dict[str, object]:
    return {
        "games": [_describe(Game(name)) for name in zipai.games()],
        "bots": [{"name": name, "strength": BUILT_IN.get(name)} for name in bots],
        "default_bot": DEFAULT_BOT,
    }


def _describe(game: Game) -> dict[str, object]:
    told = guide(game)
    return {
        "name": game.name,
        "title": told.title,
        "summary": told.summary,
        "emblem": told.emblem.split(),
        "style": told.style,
        "players": game.players,
        "rules_html": _MARKDOWN.render(told.rules_page),
        "options": [_option(spec) for spec in describe_options(game)],
    }


def _option(spec: "_OptionSpec") -> dict[str, object]:
    return {
        "name": spec["name"],
        "meaning": spec["meaning"].replace("`", ""),
        "type": spec["type"],
        "default": spec["default"],
        # True if the default depends on another option.
        "follows": spec["follows"] is not None,
        "choices": _choices(spec),
    }


def _choices(spec: "_OptionSpec") -> Sequence[object] | None:
    """The values for a drop-down list: empty for a checkbox, and `None` for a box to type in."""
    if spec["type"] == "flag":
        return []
    if spec["range"]:
        low, high = spec["range"]
        return list(range(low, high + 1)) if high < _MANY else None
    return spec["choices"]
