"""Small changes to text, bytes and JSON values, most of which leave them nearly right."""

import copy
import re

from support import FRENCH, KINDS

CARD = re.compile(r"\b(?:[sb](?:10|[1-9])|(?:10|[2-9AJQK])[CDHS]|w)\b")
PIECES = [
    *"sbw*?0179ATH♥️十拾贰 ,;:=/#.-_()[]{}（），、'\"\\\t\n\0ßİﬃ²½\u0301\u202e\ufeff\ud800😀",
    *("10", "???", "lay ", "chi ", "kan ", "pao ", "2-7-10 ", "true", "null", "1e999", "9" * 30),
]
NUMBERS = [
    *(-1, 0, 1, 2, 3, 4, 5, 14, 15, 20, 21, 24, 52, 80, 99, 100, 127, 255, 256, 999, 1000, 1001),
    *(
        sign * 2**bits + off
        for sign in (1, -1)
        for bits in (15, 16, 31, 32, 63, 64)
        for off in (-1, 0)
    ),
]
WORDS = [
    "take",
    "lay",
    "discard",
    "win",
    "peng",
    "chi",
    "bi",
    "kan",
    "wei",
    "pao",
    "ti",
    "jack",
    "red",
]
ODD = [
    None,
    True,
    False,
    "",
    "w",
    [],
    [[]],
    {},
    0.5,
    1e308,
    float("nan"),
    float("inf"),
    "x" * 20_000,
]


def times(rng):
    return range(rng.choice([1, 1, 1, 2, 2, 3, 6]))


def card_like(rng, card):
    return rng.choice(FRENCH if card in FRENCH else [*KINDS, "w"])


def text(rng, old):
    start = rng.randint(0, len(old))
    end = min(len(old), start + rng.choice([0, 1, 1, 2, 5, 20]))
    cards = list(CARD.finditer(old))
    if cards and rng.random() < 0.6:
        card, other = rng.choice(cards), rng.choice(cards)[0]
        start, end = card.span()
        new = ["", other, card_like(rng, other), f"*{card[0]}", f"{card[0]} {other}"]
    else:
        new = ["", rng.choice(PIECES), rng.choice(PIECES), old[start:end].swapcase()]
        new.append(old[start:end] * rng.choice([2, 5, 300]))
    return old[:start] + rng.choice(new) + old[end:]


def blob(rng, old):
    start = rng.randint(0, len(old))
    cut, new = rng.choice(
        [
            (1, rng.randbytes(1)),
            (1, bytes([rng.randrange(80)])),
            (1, b"\xff" * rng.randint(1, 4) + rng.choice([b"\x0f", b"\x7f"])),
            (0, old[start : start + rng.randint(1, 40)]),
            (rng.choice([1, 4, len(old)]), b""),
        ]
    )
    return old[:start] + new + old[start + cut :]


def value(rng, old):
    """A changed copy, with the change at any depth."""
    if rng.random() < 0.04:
        return copy.deepcopy(rng.choice(rng.choice([ODD, NUMBERS, WORDS])))
    match old:
        case bool():
            return not old
        case int() | float():
            return rng.choice(
                [old - 1, old + 1, rng.randrange(4), rng.randrange(40), rng.choice(NUMBERS)]
            )
        case bytes():
            return blob(rng, old)
        case str() if old in WORDS:
            return rng.choice(WORDS)
        case str() if CARD.fullmatch(old) and rng.random() < 0.8:
            return card_like(rng, old)
        case str():
            return text(rng, old)
        case dict() if old:
            key = rng.choice(list(old))
            rest = {name: item for name, item in old.items() if name != key}
            if rng.random() < 0.1:
                return rest if rng.random() < 0.8 else {**rest, text(rng, key): old[key]}
            return {**old, key: value(rng, old[key])}
        case list() if old:
            at, other = rng.randrange(len(old)), rng.randrange(len(old))
            new = list(old)
            match rng.randrange(8):
                case 0:
                    del new[at]
                case 1:
                    new[at:at] = [old[other]] * rng.choice([1, 1, 1, 2, 40])
                case 2:
                    new[at], new[other] = old[other], old[at]
                case _:
                    new[at] = value(rng, old[at])
            return new
    card = rng.choice([*KINDS, "w", rng.choice(FRENCH)])
    return [card] if old == [] else rng.choice([card, rng.randrange(4)])


def move_card(rng, table):
    """Moves a card to another place, or swaps two, so that the deck stays whole."""
    table = copy.deepcopy(table)
    places = list(_places(table))
    if places:
        (holder, key), (other, other_key) = rng.choice(places), rng.choice(places)
        card = rng.choice(CARD.findall(holder[key]))
        swapped = rng.choice(CARD.findall(other[other_key]))
        is_swap = rng.random() < 0.6
        holder[key] = re.sub(rf"\b{card}\b", swapped if is_swap else "", holder[key], count=1)
        given = card if is_swap else f"{swapped} {card}"
        other[other_key] = re.sub(rf"\b{swapped}\b", given, other[other_key], count=1)
    return table


def _places(holder):
    for key, item in holder.items() if isinstance(holder, dict) else enumerate(holder):
        if isinstance(item, dict | list):
            yield from _places(item)
        elif isinstance(item, str) and CARD.search(item):
            yield holder, key
