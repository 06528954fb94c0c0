"""One game between bots."""

from collections.abc import Iterable

from zipai import _core
from zipai._core import Game, State
from zipai._errors import BotError
from zipai._values import as_game
from zipai.bots.entrant import BotLike, enter_all
from zipai.bots.seated import Seated


def play(game: Game | str, bots: Iterable[BotLike], seed: int | None = None) -> State:
    """Plays one game in this process, a bot per seat, and returns the final state.

    The seed fixes the decks and the bots' `rng`. A bot's own error passes through unchanged, and
    an answer that is not legal raises `IllegalMove`.
    """
    game, seed, entrants = as_game(game), _core.pick_seed(seed), enter_all(bots)
    if len(entrants) != game.players:
        raise BotError(f"{game.name} needs {game.players} bots, one a seat, not {len(entrants)}")
    entries: list[str | list[Seated | None]] = []
    for seat, entrant in enumerate(entrants):
        if entrant.is_builtin:
            entries.append(entrant.bot)
        else:
            already_seated = any(earlier.bot is entrant.bot for earlier in entrants[:seat])
            entries.append([None] * seat + [Seated(entrant.make(spare=already_seated), game, seat)])
    return _core.play_game(game, entries, seed, 0)
