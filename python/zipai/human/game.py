"""One person's game against bots. It plays through the public API, as any application can."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import cycle

import zipai
from zipai import Action, RulesError, State, View

DEFAULT_BOT = "expert"

#: Called with a headline and a bot's error. The error may name the bot's cards, so it is for the
#: person who runs the program, not for the player.
OnFailure = Callable[[str, BaseException], None]


class BotFailed(Exception):
    """A bot failed. Its error went to `on_failure`; this message is safe to show to a player."""


class HumanGame:
    """The person has `seat`. `bots` fill the other seats in order, and repeat if too few."""

    def __init__(self, state: State, seat: int, bots: Sequence[str], on_failure: OnFailure) -> None:
        game = state.game
        if not 0 <= seat < game.players:
            raise RulesError(f"your seat must be from 0 to {game.players - 1}, not {seat}")
        if len(bots) >= game.players:
            raise RulesError(
                f"too many opponents: this game of {game.name} has room for {game.players - 1}, "
                f"not {len(bots)}"
            )
        self.state, self.seat, self._on_failure = state, seat, on_failure
        others = [other for other in range(game.players) if other != seat]
        self.specs = dict(zip(others, cycle(bots or [DEFAULT_BOT])))
        self._bots = {
            other: zipai.load_bot(spec, self._bot_seed(other)) for other, spec in self.specs.items()
        }
        self._started: set[int] = set()

    @property
    def view(self) -> View:
        return self.state.view(self.seat)

    def play(self, action: Action | str | None = None) -> list[View]:
        """Makes the person's move, if any. Then the bots play until it is the person's turn.

        Returns the person's view after each move that they could see. The last view is current.
        If the move is illegal or a bot fails, the game stays as it was.
        """
        state = self.state.copy()
        if action is not None:
            state.apply(action)
        views = [state.view(self.seat)]
        self._start_bots()
        while (player := state.player) is not None and player != self.seat:
            with self._blaming(player):
                state.apply(self._bots[player].choose(state.view(player)))
            view = state.view(self.seat)
            if len(view.events) == len(views[-1].events):
                views.pop()  # The number of views must not reveal a secret move.
            views.append(view)
        self.state = state
        if state.over:
            self._dismiss_bots()
        return views

    def undo(self) -> bool:
        """Takes back the person's last move and all later moves. Returns whether there was one."""
        replayed, last = self.state.at(0), None
        for number, action in enumerate(self.state.history):
            if replayed.player == self.seat:
                last = number
            replayed.apply(action)
        if last is not None:
            self.state = self.state.at(last)
            self._started.clear()
        return last is not None

    def _start_bots(self) -> None:
        """Calls `start` on new bots, and again on bots that saw moves which were taken back."""
        for seat in sorted(self.specs.keys() - self._started):
            with self._blaming(seat):
                if seat not in self._bots:
                    self._bots[seat] = zipai.load_bot(self.specs[seat], self._bot_seed(seat))
                self._bots[seat].start(self.state.game, seat)
            self._started.add(seat)

    def _dismiss_bots(self) -> None:
        """Calls `finish` and drops the bots to end their programs. Errors are only reported."""
        for seat, bot in self._bots.items():
            with suppress(BotFailed), self._blaming(seat):
                bot.finish(self.state.view(seat))
        self._bots.clear()
        self._started.clear()

    def _bot_seed(self, seat: int) -> int:
        """A hash of the game's seed: play is repeatable, but a bot cannot recover that seed."""
        digest = hashlib.sha256(f"{self.state.seed} {seat}".encode()).digest()
        return int.from_bytes(digest[:8], "big")

    @contextmanager
    def _blaming(self, seat: int) -> Iterator[None]:
        """Reports any error in the block as this seat's failure, and raises `BotFailed`."""
        try:
            yield
        except (Exception, SystemExit) as error:
            self._started.clear()
            headline = f"the bot in seat {seat} failed"
            self._on_failure(headline, error)
            raise BotFailed(headline) from error
