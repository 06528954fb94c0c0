"""An entry that is broken on purpose: it reads a file that its author forgot to send."""

from pathlib import Path

import zipai

FAVOURITE = Path("favourite.txt").read_text(encoding="utf-8").strip()


def dee(view: zipai.View) -> zipai.Action:
    return max(view.legal, key=lambda move: FAVOURITE in str(move))
