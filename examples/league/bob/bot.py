"""An entry as a folder, with a data file that says how much it wants to keep each card."""

import json
from pathlib import Path

import zipai

# The entry's folder is its working directory.
WORTH: dict[str, int] = json.loads(Path("worth.json").read_text(encoding="utf-8"))


class Bob(zipai.Bot):
    def choose(self, view: zipai.View) -> zipai.Action:
        if view.phase == "discard":
            return min(view.legal, key=lambda move: WORTH.get(str(move.cards[0]), 0))
        return max(view.legal, key=lambda move: move.points)
