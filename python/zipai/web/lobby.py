"""The live games, and the opponents that a request may choose."""

import re
import secrets
import time
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice

import zipai
from zipai import Game
from zipai.human.game import DEFAULT_BOT, HumanGame, OnFailure
from zipai.web.answers import Refusal
from zipai.web.live_game import LiveGame

BUILT_IN = {"random": "easiest", "greedy": "easy", "expert": "hard", "ismcts": "hard, and slower"}
MAX_ITERATIONS = 20_000
IDLE_SECONDS = 3600

_SEARCH = re.compile(r"ismcts:iterations=([1-9][0-9]{0,8})")


class Lobby:
    """Holds the live games. `bots` maps names to the specs from the command line.

    Only `deal` may be called from another thread. The other methods belong on the event loop.
    """

    def __init__(
        self, bots: Mapping[str, str], on_failure: OnFailure, *, seed: int | None, max_games: int
    ) -> None:
        for spec in bots.values():
            zipai.load_bot(spec)  # Fail at start-up if a bot cannot be loaded.
        self.bots = {**{name: name for name in BUILT_IN}, **bots}
        self._on_failure, self._seed, self._max_games = on_failure, seed, max_games
        # Each game with the time of its last use, least recently used first.
        self._games: OrderedDict[str, tuple[LiveGame, float]] = OrderedDict()
        self._reserved = 0

    def deal(self, game: Game, seat: int, opponents: Sequence[str]) -> LiveGame:
        opponents = opponents or [DEFAULT_BOT]
        specs = [self._spec(name) for name in opponents]
        human = HumanGame(game.start(self._seed), seat, specs, self._on_failure)
        shown = {other: opponents[specs.index(spec)] for other, spec in human.specs.items()}
        return LiveGame(secrets.token_urlsafe(16), human, shown)

    def _spec(self, name: str) -> str:
        """Looks up a bot. A request's text is never used as a spec: it could name a program."""
        if name in self.bots:
            return self.bots[name]
        if not (search := _SEARCH.fullmatch(name)):
            raise Refusal(422, f"there is no bot {name!r} here: choose from {', '.join(self.bots)}")
        if (iterations := int(search[1])) > MAX_ITERATIONS:
            raise Refusal(422, f"a search is limited to {MAX_ITERATIONS:,} iterations here")
        return f"ismcts:iterations={iterations}"

    @contextmanager
    def room(self) -> Iterator[None]:
        """Reserves a place while a game is dealt. A full server refuses before it does any work."""
        self._spares(self._reserved + 1)
        self._reserved += 1
        try:
            yield
        finally:
            self._reserved -= 1

    def admit(self, live: LiveGame) -> None:
        """Adds a game. An idle game is evicted only now, as its player may have just returned."""
        for key in self._spares(1):
            del self._games[key]
        self._touch(live)

    def _spares(self, places: int) -> list[str]:
        """The finished or idle games to evict to free `places` places. Refuses if too few exist."""
        needed = max(len(self._games) + places - self._max_games, 0)
        long_ago = time.monotonic() - IDLE_SECONDS
        unused = (key for key, (game, used) in self._games.items() if game.over or used < long_ago)
        if len(spares := list(islice(unused, needed))) < needed:
            raise Refusal(429, f"the server is full: its limit is {self._max_games:,} live games")
        return spares

    def _touch(self, live: LiveGame) -> None:
        self._games[live.id] = live, time.monotonic()
        self._games.move_to_end(live.id)

    def find(self, key: str) -> LiveGame:
        if key not in self._games:
            raise Refusal(404, "there is no such game: it may have ended with the server")
        live, _ = self._games[key]
        self._touch(live)
        return live
