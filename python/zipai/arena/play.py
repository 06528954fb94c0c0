"""One game between bots."""

from collections.abc import Iterable

from zipai import _core
from zipai._core import Game, State
from zipai._errors import BotError
from zipai._values import as_game
from zipai.bots.entrant import BotLike, Entrant, load
from zipai.bots.entry import read_entries
from zipai.bots.seated import Seated


def play(game: Game | str, bots: Iterable[BotLike], seed: int | None = None) -> State:
    """Plays one game in this process, a bot per seat, and returns the final state.

    The seed fixes the decks and the bots' `rng`. A bot's own error passes through unchanged, and
    an answer that is not legal raises `IllegalMove`.
    """
    game, seed, entries = as_game(game), _core.pick_seed(seed), read_entries(bots)
    if len(entries) != game.players:
        raise BotError(f"{game.name} needs {game.players} bots, one a seat, not {len(entries)}")
    return _core.play_game(game, seat_all(game, [load(entry) for entry in entries]), seed, 0)


def seat_all(game: Game, entrants: list[Entrant]) -> list[str | list[Seated | None]]:
    """A player for each seat, as the Rust loop takes them."""
    players: list[str | list[Seated | None]] = []
    for seat, entrant in enumerate(entrants):
        if entrant.is_builtin:
            players.append(entrant.bot)
        else:
            already_seated = any(earlier.bot is entrant.bot for earlier in entrants[:seat])
            players.append([None] * seat + [Seated(entrant.make(spare=already_seated), game, seat)])
    return players
