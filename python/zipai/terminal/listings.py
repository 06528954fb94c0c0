"""Prints the list of games, a game's rules, and the list of bots."""

from zipai import _core
from zipai._core import Game
from zipai.bots.entry import installed_bots
from zipai.descriptions import about
from zipai.terminal.console import console, grid
from zipai.terminal.wrapping import print_markdown

_OWN_BOTS = [
    ("mine.py", "The one bot in a Python file"),
    ("mine.py:Hoarder", "A class or function in a file"),
    ("pkg.module:Hoarder", "One in an importable module"),
    ("exec:node bot.js", "Any program, with a line of JSON each way"),
    ("mine.py,nerve=0.9", "With arguments"),
    ("v2=mine.py", "Any bot under a name that you choose"),
]


def show_games() -> None:
    out = console()
    out.print(grid(("Game", "Players", "Aim"), map(_game_row, _core.games()), text_columns=3))
    out.print("\nTo learn one: zipai rules GAME")


def _game_row(name: str) -> tuple[str, str, str]:
    told = _core.about(Game(name))
    fewest, most = told["players"]
    return name, str(most) if fewest == most else f"{fewest} to {most}", told["summary"]


def show_bots() -> None:
    out = console()
    builtins = _core.builtin_bots()
    out.print(grid(("Built in", "How it plays"), builtins, text_columns=2))
    out.print()
    installed = sorted(installed_bots().items())
    if plugins := [(name, ":".join(filter(None, place))) for name, place in installed]:
        out.print(grid(("Installed", "From"), plugins, text_columns=2))
        out.print()
    out.print(grid(("Your own", "What that names"), _OWN_BOTS, text_columns=2))


def show_rules(game: Game, lang: str) -> None:
    print_markdown(console(), about(game, lang=lang).rules_page)
