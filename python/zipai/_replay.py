"""Goes through a game again, move by move."""

from collections.abc import Iterator

from zipai._core import Action, State


def unforced_moves(game: State) -> Iterator[tuple[int, State, Action]]:
    """Each move that had an alternative: its index in `history`, the state before it, and the move.

    The state is always the same object, so read it before taking the next move.
    """
    state = game.at(0)
    for number, move in enumerate(game.history):
        if len(state.legal) > 1:
            yield number, state, move
        state.apply(move)
