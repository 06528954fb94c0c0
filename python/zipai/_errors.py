"""The errors. The Rust core raises these same classes."""


class ZipaiError(Exception):
    """The base of every error that zipai raises."""

    __module__ = "zipai"

    # True if a run failed after it began. Any other error means that the command was wrong.
    _in_play = False


class RulesError(ZipaiError, ValueError):
    """A bad game, option, setting, deck or position."""

    __module__ = "zipai"


class CardError(ZipaiError, ValueError):
    """Something that cannot be read as a card."""

    __module__ = "zipai"


class IllegalMove(ZipaiError, ValueError):
    """A move that cannot be made. The message says why, and `reason` says it as a stable code.

    - Not a move of this game: `not_a_move`, `unknown_id`, `unknown_verb`, `not_in_deck`,
      `wrong_card_count`, `not_a_set`, `several_wilds`, `ambiguous_wild`, `star_outside_set`,
      `several_moves`.
    - Not one move for each game: `bad_batch`, `wrong_shape`.
    - Every game: `game_over`, `not_your_turn`, `wrong_verb`, `not_held`, `too_few_held`.
    - In a room: `spectator`, `stale_turn`.
    - Chinese Ten: `must_capture`, `nothing_pending`, `no_match`, `not_on_table`.
    - 2-7-10 and Zhen Pai: `must_take`, `already_taken`, `nothing_to_claim`, `must_use_offer`,
      `must_use_drawn`, `must_lay`, `already_laid`, `no_dui`, `scores_nothing`,
      `too_many_mixed_pairs`.
    - Paohuzi: `must_discard`, `splits_kan`, `asked_to_win`, `asked_to_peng`, `asked_to_chi`,
      `not_the_offer`, `chi_must_use`, `must_bi`, `cannot_bi`, `no_discard_left`, `must_win`.
    - Raised by your own code: `other`.

    Later versions may add codes.
    """

    __module__ = "zipai"

    reason: str = "other"

    # The facts that the message is made from, as plain data. `move` is among them only if the
    # game has the move.
    _details: dict[str, object] = {}  # noqa: RUF012  (replaced, never changed)


class RecordError(ZipaiError, ValueError):
    """A record, room or run that is damaged, too large, from a later format, or cannot go on."""

    __module__ = "zipai"


class BotError(ZipaiError, ValueError):
    """A bot that cannot be loaded, or that failed in a tournament or a room."""

    __module__ = "zipai"


def illegal_move(reason: str, message: str, **details: object) -> IllegalMove:
    """An `IllegalMove` with its code and details. Both survive pickling."""
    error = IllegalMove(message)
    error.reason, error._details = reason, details
    return error


def in_play(error: ZipaiError) -> ZipaiError:
    """Marks the error as the failure of a run that had begun."""
    error._in_play = True
    return error


def cannot_load(name: str, cause: object = "") -> str:
    """The message for a bot that cannot be loaded. With no `cause`, only its prefix."""
    return f"cannot load bot {name!r}: {cause}"


def missing_extra(user: str, package: str | None, extra: str) -> str:
    """Says how to install a package. Double quotes work in every shell, cmd.exe included."""
    return (
        f"{user} needs {package}, which comes with the extra '{extra}': "
        f'pip install "zipai[{extra}]", or in a clone pip install ".[{extra}]"'
    )
