"""What the set-up form offers: the games, their options and the bots."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from markdown_it import MarkdownIt

import zipai
from zipai import Game
from zipai._core import describe_options
from zipai.human.seats import DEFAULT_BOT
from zipai.text.guides import guide
from zipai.web.feed import has_secret_questions
from zipai.web.opponents import BUILT_IN
from zipai.web.table_info import DEFAULT_PAUSE, MAX_NAME, PAUSE_RANGE, TIMER_RANGE

if TYPE_CHECKING:
    from zipai._core import _OptionSpec

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
# A number that can be this large gets a box to type in. A smaller one gets a list.
_MANY = 10


def offering(bots: Iterable[str], lang: str) -> dict[str, object]:
    return {
        "games": [_describe(Game(name), lang) for name in zipai.games()],
        "bots": [{"name": name, "strength": BUILT_IN.get(name)} for name in bots],
        "default_bot": DEFAULT_BOT,
        "default_pause": DEFAULT_PAUSE,
        "limits": {"name": MAX_NAME, "timer": TIMER_RANGE, "pause": PAUSE_RANGE},
    }


def _describe(game: Game, lang: str) -> dict[str, object]:
    told, options = guide(game, lang), describe_options(game)
    presets = next((spec["choices"] for spec in options if spec["name"] == "preset"), None)
    return {
        "name": game.name,
        "title": told.title,
        "summary": told.summary,
        "emblem": told.emblem.split(),
        "style": told.style,
        "players": game.players,
        "rules_html": _MARKDOWN.render(told.rules_page),
        "options": [_option(spec) for spec in options],
        "presets": [
            {
                "name": name,
                "title": told.say(f"server:preset.{name}"),
                "rules": dict(Game(game.name, preset=name).rules),
            }
            for name in presets or ()
        ],
        "secret_questions": has_secret_questions(game),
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
