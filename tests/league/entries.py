"""Entries for the tests of a league, and a league to put them in."""

import textwrap

import zipai

FIRST = "def bot(view):\n    return view.legal[0]\n"
LAST = "def bot(view):\n    return view.legal[-1]\n"
ALWAYS_FAULTS = "def bot(view):\n    raise ValueError('never works')\n"


class League:
    def __init__(self, place, game="zhen-pai", **settings):
        self.place, self.folder, self.file = place, place / "entries", place / "league.db"
        self.game, self.settings = game, {"games": 6, "sandbox": False, "workers": 1, **settings}
        self.folder.mkdir()

    def send(self, name, source):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(textwrap.dedent(source), encoding="utf-8")

    def update(self, **settings):
        """Returns the rows by name, and keeps the whole ladder in `last`."""
        self.last = zipai.league(self.game, self.folder, out=self.file, **self.settings | settings)
        return {row.bot: row for row in self.last.ladder}
