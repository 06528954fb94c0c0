"""Reads a move as a person types it: its number in the list, its cards, or in full."""

import re
from collections import Counter

from zipai import Action, Card, CardError, IllegalMove, State, ZipaiError
from zipai._errors import illegal_move

# The screen puts a Zi Pai card's numeral straight after its name.
_AS_SHOWN = re.compile(r"\b([sb]\d+|w)[\u4e00-\u9fff]\b", re.IGNORECASE)


def read_move(text: str, state: State) -> Action:
    """The legal move that the player means. The error says why there is none."""
    legal = state.legal
    if re.fullmatch(r"[-+]?\d{1,9}[.)]?", text):
        if not 1 <= (number := int(text.rstrip(".)"))) <= len(legal):
            choices = f"from 1 to {len(legal)}" if len(legal) > 1 else "1"
            message = f"there is no move {number}: type {choices}"
            raise illegal_move("unknown_number", message, number=number, count=len(legal))
        return legal[number - 1]
    text = _AS_SHOWN.sub(r"\1", text)
    word, _, cards = " ".join(text.replace(",", " ").split()).partition(" ")
    if (verb := word.lower()) not in {action.verb for action in state.game.actions}:
        return _from_cards(text, [action for action in legal if action.cards], state)
    if moves := [action for action in legal if action.verb == verb]:
        return _from_cards(cards, moves, state) if cards else _only(moves, state)
    if not cards:
        verbs = list(dict.fromkeys(action.verb for action in legal))
        message = f"you cannot {verb} now, only {' or '.join(verbs)}"
        raise illegal_move("wrong_verb", message, verb=verb, verbs=verbs)
    return _checked(text, state)


def _from_cards(text: str, among: list[Action], state: State) -> Action:
    # A claim may be typed without the card on offer.
    offer = getattr(state.view(), "offer", None)
    refusals = []
    for cards in [text, f"{text} {offer}"] if offer else [text]:
        moves = _made_of(cards, among)
        for verb in dict.fromkeys(action.verb for action in among or state.legal):
            try:
                moves.add(_checked(f"{verb} {cards}", state))
            except ZipaiError as refusal:
                refusals.append(refusal)
        if moves:
            return _only(list(moves), state)
    if not among and not isinstance(refusals[0], CardError):
        example = str(state.legal[0])
        message = f"no card can be played now: type {example}"
        raise illegal_move("no_card_move", message, example=example)
    # The most helpful error is about a move that the game has, but that is not legal now.
    raise next(filter(_is_about_a_move, refusals), refusals[0])


def _is_about_a_move(error: ZipaiError) -> bool:
    return isinstance(error, IllegalMove) and "move" in error._details


def _made_of(text: str, among: list[Action]) -> set[Action]:
    """The moves made of these cards. As in the list, the wild card is `w` and has no star."""
    try:
        cards = Counter(map(Card, text.replace(",", " ").split()))
    except CardError:
        return set()
    return {action for action in among if Counter(action.cards) == cards}


def _checked(text: str, state: State) -> Action:
    trial = state.copy()
    trial.apply(text)
    return trial.history[-1]


def _only(moves: list[Action], state: State) -> Action:
    if len(moves) > 1:
        numbers = sorted(state.legal.index(move) + 1 for move in moves)
        message = f"that could be several moves: type one of {', '.join(map(str, numbers))}"
        raise illegal_move("ambiguous_move", message, numbers=numbers)
    return moves[0]
