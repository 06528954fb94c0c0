"""Reads a move as a person types it: its number in the list, its cards, or in full."""

import re

from zipai import Action, CardError, IllegalMove, State, ZipaiError


def read_move(text: str, state: State) -> Action:
    """The legal move that the player means. The error says why there is none."""
    legal = state.legal
    if re.fullmatch(r"[-+]?\d{1,9}[.)]?", text):
        if not 1 <= (number := int(text.rstrip(".)"))) <= len(legal):
            choices = f"from 1 to {len(legal)}" if len(legal) > 1 else "1"
            raise IllegalMove(f"there is no move {number}: type {choices}")
        return legal[number - 1]
    word = re.split(r"[\s,]", text.lower())[0]
    if word not in {action.verb for action in state.game.actions}:
        return _from_cards(text, state)
    if word == text.lower() and (moves := [action for action in legal if action.verb == word]):
        return _only(moves, state)
    return _checked(text, state)


def _from_cards(text: str, state: State) -> Action:
    verbs = dict.fromkeys(action.verb for action in state.legal if action.cards)
    # A claim may be typed without the card on offer.
    offer = getattr(state.view(), "offer", None)
    endings = ["", f" {offer}"] if offer else [""]
    moves, refusals = [], []
    for ending in endings:
        for verb in verbs or [state.legal[0].verb]:
            try:
                moves.append(_checked(f"{verb} {text}{ending}", state))
            except ZipaiError as refusal:
                refusals.append(refusal)
        if moves:
            return _only(moves, state)
    if not verbs and not isinstance(refusals[0], CardError):
        raise IllegalMove(f"no card can be played now: type {state.legal[0]}")
    # The reason that fits best is that of a move which exists, though it is not legal now.
    raise next((error for error in refusals if "is not legal" in str(error)), refusals[0])


def _checked(text: str, state: State) -> Action:
    trial = state.copy()
    trial.apply(text)
    return trial.history[-1]


def _only(moves: list[Action], state: State) -> Action:
    if len(moves) > 1:
        numbers = [state.legal.index(move) + 1 for move in moves]
        some = ", ".join(map(str, sorted(numbers)))
        raise IllegalMove(f"that could be several moves: type one of {some}")
    return moves[0]
