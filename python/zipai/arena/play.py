"""One game between bots."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from zipai import _core
from zipai._core import Game, State
from zipai._errors import BotError
from zipai._values import as_game
from zipai.bots.entry import read_entries
from zipai.bots.factory import BotFactory, BotLike, load
from zipai.bots.seated import Player, Seated, dismiss


def play(game: Game | str, bots: Iterable[BotLike], seed: int | None = None) -> State:
    """Plays one game in this process, a bot per seat, and returns the final state.

    The seed fixes the decks and the bots' `rng`. A bot's own error passes through unchanged, and
    an answer that is not legal raises `IllegalMove`.

    >>> import zipai
    >>> zipai.play("zhen-pai", ["expert", "greedy", "random"], seed=1).over
    True
    """
    game, seed, entries = as_game(game), _core.pick_seed(seed), read_entries(bots)
    if len(entries) != game.players:
        raise BotError(f"{game.name} needs {game.players} bots, one a seat, not {len(entries)}")
    with seated_for_one_game(game, [load(entry) for entry in entries]) as players:
        return _core.play_game(game, players, seed, 0)


@contextmanager
def seated_for_one_game(game: Game, factories: list[BotFactory]) -> Iterator[list[Player]]:
    """A player for each seat, as the Rust loop takes them."""
    players: list[Player] = []
    for seat, factory in enumerate(factories):
        if factory.is_builtin:
            players.append(factory.bot)
        else:
            already_seated = any(earlier.bot is factory.bot for earlier in factories[:seat])
            players.append([None] * seat + [Seated(factory.make(spare=already_seated), game, seat)])
    try:
        yield players
        dismiss(players, gently=True)
    finally:
        dismiss(players, gently=False)
