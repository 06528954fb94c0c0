"""The names of cards, as people say and write them."""

from zipai._core import Card

#: The names of the two card backs. They can stand where a card's text would.
FRENCH_BACK, ZI_PAI_BACK = "french-back", "zi-pai-back"
WILD = Card("w")
#: The Chinese numerals for 1 to 10: everyday ones for the small suit, formal ones for the big.
NUMERALS = {"s": "一二三四五六七八九十", "b": "壹贰叁肆伍陆柒捌玖拾"}

_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = {1: "ace", 11: "jack", 12: "queen", 13: "king"}


def spoken_name(card: Card) -> str:
    """For example `queen of hearts` or `big 7`."""
    if card.suit in _SUIT_NAMES:
        return f"{_RANK_NAMES.get(card.rank, card.rank)} of {_SUIT_NAMES[card.suit]}"
    return "wild" if card == WILD else f"{'small' if card.suit == 's' else 'big'} {card.rank}"


def numeral(card: Card) -> str:
    """The Chinese character on a Zi Pai card."""
    return "花" if card == WILD else NUMERALS[card.suit][card.rank - 1]
