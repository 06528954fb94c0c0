"""The bot that `zipai new-bot` writes."""

from pathlib import Path

from zipai._core import Game
from zipai._errors import BotError
from zipai._files import safe_write

_FRAME = '''\
"""A zipai bot for {subject}."""

import zipai


class MyBot(zipai.Bot):
    def choose(self, view: zipai.View) -> zipai.Action:
        """Returns one of `view.legal`. The view holds all that this seat may know."""
        # Leave chance to self.rng, so that a tournament's seed repeats your play too.
        moves = list(view.legal)
        self.rng.shuffle(moves)
        return max(moves, key=lambda move: self.appeal(view, move))

    def appeal(self, view: zipai.View, move: zipai.Action) -> float:
        """How much the bot likes a move. Start here; print(view) shows the table."""
{appeal}'''

_ANY_GAME = """\
        # Every game has view.hand, view.unseen, view.scores, view.stock_size and view.events.
        # A move has a verb and its cards, as in "play 7H" or "lay s2 s7 s10".
        if move.verb == "play":
            captures = view.game.sets([*move.cards, *view.table])
            return sum(move.cards[0] in (capture.cards or ()) for capture in captures)
        if move.verb == "discard":
            return -view.hand.count(move.cards[0])
        return len(move.cards) + move.points + (move.verb == "win")
"""

_APPEALS = {
    "chinese-ten": """\
        # The moves are "play 7H", and "take 3D" when view.pending has several matches.
        # Also of use: view.hand, view.unseen, view.captured, view.scores and view.dealer.
        card = move.cards[0]
        others = view.table if view.pending is None else (view.pending,)
        captures = [meld for meld in view.game.sets([card, *others]) if card in (meld.cards or ())]
        return max((meld.points or 0 for meld in captures), default=0)
""",
    "2-7-10": """\
        # The moves are "draw", "claim b4 b4 b4" (for view.offer), "lay s2 s7 s10" (with
        # view.drawn) and "discard b4".
        # Also of use: view.unseen, view.melds, view.discards, view.scores and view.phase.
        if move.verb == "discard":
            return -view.hand.count(move.cards[0])
        return move.points
""",
    "zhen-pai": """\
        # The moves are "draw", "claim s3 s3" (for view.offer), "lay s3 b3" and "discard b9".
        # Also of use: view.unseen, view.melds, view.discards, view.drawn and view.phase.
        if move.verb == "discard":
            return -sum(card.rank == move.cards[0].rank for card in view.hand)
        return 0 if move.verb == "draw" else 1
""",
    "paohuzi": """\
        # The moves are "win", "peng s5", "chi s4 s5 s6" and "pass" (all for view.offer), and
        # "discard b9". Also of use: view.unseen, view.melds, view.passed and game.best_hand.
        # view.waits_after(move) has an Out for each card that would then complete the hand.
        if move.verb == "discard":
            sets = view.game.sets(view.hand)
            return -sum(1 + (m.points or 0) for m in sets if move.cards[0] in (m.cards or ()))
        if move.verb == "chi":
            return (view.game.sets(move.cards)[0].points or 0) - 1
        return 0 if move.verb == "pass" else 1
""",
}


def write_template(file: str, game: Game | None) -> None:
    """Writes a working bot for one game, or for all, to a file that is not there yet."""
    if Path(file).suffix.lower() != ".py" or not file.lower().endswith(".py"):
        raise BotError(f"a bot's file needs a name that ends in .py, like mine.py, not {file!r}")
    with safe_write(file, "x") as stream:
        stream.write(_source(game))


def _source(game: Game | None) -> str:
    if game is None:
        return _FRAME.format(subject="every game", appeal=_ANY_GAME)
    subject = f"one game; `zipai rules {game.name}` explains it"
    return _FRAME.format(subject=subject, appeal=_APPEALS[game.name])
