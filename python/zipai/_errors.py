"""The errors. The Rust core raises these same classes."""


class ZipaiError(Exception):
    """The base of every error that zipai raises."""

    __module__ = "zipai"

    # A failure in play, unlike every other error, is no mistake in the command.
    _in_play = False


class RulesError(ZipaiError, ValueError):
    """A bad game, option, setting, deck or position."""

    __module__ = "zipai"


class CardError(ZipaiError, ValueError):
    """Something that cannot be read as a card."""

    __module__ = "zipai"


class IllegalMove(ZipaiError, ValueError):
    """A move that cannot be made. The message says why."""

    __module__ = "zipai"


class RecordError(ZipaiError, ValueError):
    """A record or run that is damaged, too large, from a later format, or cannot be continued."""

    __module__ = "zipai"


class BotError(ZipaiError, ValueError):
    """A bot that cannot be loaded, or that failed in a tournament."""

    __module__ = "zipai"


def in_play(error: ZipaiError) -> ZipaiError:
    """Marks the error as the failure of a run that had begun."""
    error._in_play = True
    return error
