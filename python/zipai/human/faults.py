"""An opponent's accident."""

import sys

from zipai.bots.tracebacks import explain


class BotFailed(Exception):
    """Its message is safe to show a player. Its cause may name the bot's cards."""

    def __init__(self, seat: int) -> None:
        super().__init__(f"the bot in seat {seat} failed")

    def report(self) -> None:
        """Tells whoever ran the command what the bot did."""
        print(f"zipai: {explain(str(self), self.__cause__ or self)}", file=sys.stderr, flush=True)
