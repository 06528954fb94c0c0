"""The parent package of the bot files that `zipai.bots.code.importer` has loaded.

Bots' own pickles name modules under it, so its name must never change. Importing it lets a new
process, such as one of a `multiprocessing` pool, find them.
"""

from zipai.bots.code import importer  # noqa: F401

__path__: list[str] = []
