"""The names of cards, as people say and write them."""

from collections.abc import Iterable
from itertools import groupby

from zipai._core import Card
from zipai.text.catalogue import Catalogue, catalogue

#: The names of the two card backs. They can stand where a card's text would.
FRENCH_BACK, ZI_PAI_BACK = "french-back", "zi-pai-back"
WILD = Card("w")
#: The Chinese numerals for 1 to 10: everyday ones for the small suit, formal ones for the big.
NUMERALS = {"s": "一二三四五六七八九十", "b": "壹贰叁肆伍陆柒捌玖拾"}


def spoken_name(card: Card, lang: str = "en") -> str:
    """For example `queen of hearts` or `big 7`."""
    return spoken_names([card], lang)


def spoken_names(cards: Iterable[Card], lang: str = "en") -> str:
    """For example `small 5-5 and big 5`. Zi Pai cards in a row share the name of their suit."""
    say, names = catalogue(lang), list[str]()
    for suit, run in groupby(cards, key=lambda card: card.suit):
        if suit in NUMERALS:
            ranks = [numeral(card) if say.lang == "zh" else str(card.rank) for card in run]
            names.append(say(f"card:suit.{suit}", rank=say("card:between_ranks").join(ranks)))
        else:
            names += [say(f"card:suit.{suit}", rank=_french_rank(card, say)) for card in run]
    *most, last = names or [""]
    if not most:
        return last
    return say("card:several", most=say("card:between_cards").join(most), last=last)


def _french_rank(card: Card, say: Catalogue) -> str:
    return say(f"card:rank.{card.rank}") if card.rank in (1, 11, 12, 13) else str(card.rank)


def numeral(card: Card) -> str:
    """The Chinese character on a Zi Pai card."""
    return "花" if card == WILD else NUMERALS[card.suit][card.rank - 1]


def texts(cards: Iterable[Card | str | None]) -> list[str]:
    return [str(card) for card in cards if card is not None]
