"""What the set-up form offers: the games, their options and the bots."""

import re
from collections.abc import Iterable

from markdown_it import MarkdownIt

import zipai
from zipai import Game, RulesError
from zipai.human.game import DEFAULT_BOT
from zipai.text.guides import guide
from zipai.web.lobby import BUILT_IN

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_OPTION_ROW = re.compile(r"^\| `(\w+)` \| (.*?) \| (.*?) \|$", re.MULTILINE)
# An option that takes this number gets a box to type in, not a list.
_MANY = 10


def catalogue(bots: Iterable[str]) -> dict[str, object]:
    return {
        "games": [_describe(Game(name)) for name in zipai.games()],
        "bots": [{"name": name, "strength": BUILT_IN.get(name)} for name in bots],
        "default_bot": DEFAULT_BOT,
    }


def _describe(game: Game) -> dict[str, object]:
    told = guide(game)
    rows = [row for row in _OPTION_ROW.findall(told.rules_page) if row[0] in game.rules]
    return {
        "name": game.name,
        "title": told.title,
        "summary": told.summary,
        "emblem": told.emblem.split(),
        "players": game.players,
        "rules_html": _MARKDOWN.render(told.rules_page),
        "options": [_option(game, *row) for row in rows],
    }


def _option(game: Game, name: str, default: str, meaning: str) -> dict[str, object]:
    """The rules page gives the meaning, and the engine itself says which values it takes."""
    words = dict.fromkeys(re.findall(r"`(\w+)`", f"{default} {meaning}"))
    values = [value for value in (*words, *range(_MANY + 1)) if _takes(game, name, value)]
    return {
        "name": name,
        "meaning": meaning.replace("`", ""),
        "default": game.rules[name],
        # A default that names another option follows that one.
        "follows": default.strip("`") in game.rules,
        "choices": None if _MANY in values else values,
    }


def _takes(game: Game, name: str, value: int | str) -> bool:
    try:
        Game(game.name, **{name: value})
    except RulesError:
        return False
    return True
