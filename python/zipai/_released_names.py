"""Lets pickles from earlier releases load, although the private modules they name have moved.

Importing this module installs a finder for the old names. Each package that had one imports it.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

#: For each module that no longer exists, where its names are now. No entry may ever be removed,
#: and no new module may take one of these names.
MOVED = {
    "zipai.arena.run": {
        "GameInfo": "zipai:GameInfo",
        "Run": "zipai:Run",
        "open_run": "zipai:open_run",
    },
    # A client of the first release calls this on a cluster, and is told to upgrade.
    "zipai.arena.remote": {"play": "zipai.arena.venues.remote:play"},
    "zipai.bots.pipes": {
        "CannotStart": "zipai:BotError",
        "Launch": "zipai.bots.program_process:ProgramLaunch",
        "ProgramFault": "zipai.bots.errors:BotFault",
    },
    "zipai.bots.loaded": {"LoadedBot": "zipai:LoadedBot", "load_bot": "zipai:load_bot"},
    "zipai.bots.pickling": {
        "_cached": "zipai.bots.code.pickling:_cached",
        "_code": "zipai.bots.code.pickling:_code",
    },
}


class _Finder:
    """Makes a module for each entry of `MOVED`. Python asks it only after every other finder."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Asks Python for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        for name, place in MOVED[module.__name__].items():
            home, _, attribute = place.partition(":")
            setattr(module, name, getattr(import_module(home), attribute))


sys.meta_path.append(_Finder())
