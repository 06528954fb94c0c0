"""Card faces as SVG, for the printed deck, the browser game, the report and `zipai.svg`.

Put `sprite(style)` in a page once, and `card(text)` wherever a card should appear. A script may
also build the element that `card` returns. No other file, script or style sheet is needed. Set a
card's size in CSS, with a width or a height.
"""

from zipai._core import Card, short_repr
from zipai._errors import RulesError
from zipai.text.cards import FRENCH_BACK, NUMERALS, WILD, ZI_PAI_BACK, numeral, spoken_name
from zipai.text.catalogue import catalogue

#: The looks of the Zi Pai cards.
STYLES = ("modern", "sichuan", "hunan")
FRENCH_SIZE, ZI_PAI_SIZE = (100, 140), (50, 160)

RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
FRENCH = tuple(Card(rank + suit) for rank in RANKS for suit in "CDHS")
ZI_PAI = tuple(Card(f"{suit}{number}") for suit in "sb" for number in range(1, 11))

_BLACK, _RED, _GREEN, _GOLD, _PAPER = "#1b1b1f", "#c4161c", "#12823b", "#d9a93f", "#fff"
_BRUSH = "Kaiti SC,STKaiti,KaiTi,AR PL UKai CN,LXGW WenKai,Noto Serif CJK SC,Songti SC,serif"
_PLAIN = "Arial,Helvetica,Liberation Sans,sans-serif"

# The suit symbols are paths, as fonts may draw them as emoji. Each is 20 wide, centred on (0, 0).
_PIPS = {
    "C": "M0-10a4.7 4.7 0 0 1 3.7 7.6a4.8 4.8 0 1 1-2.7 6.2Q1.2 8 3.6 10h-7.2"
    "Q-1.2 8-1 3.8a4.8 4.8 0 1 1-2.7-6.2A4.7 4.7 0 0 1 0-10z",
    "D": "M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11z",
    "H": "M0 10C-3 5-10 1-10-4.5C-10-11-1.5-11.5 0-5C1.5-11.5 10-11 10-4.5C10 1 3 5 0 10z",
    "S": "M0-11C3-6 9.5-3 9.5 2C9.5 7 3 8 1 4Q1.2 8 3.6 10h-7.2Q-1.2 8-1 4"
    "C-3 8-9.5 7-9.5 2C-9.5-3-3-6 0-11z",
}
# For each rank: the y positions of the pips in the two side columns, and in the middle column.
_PIP_ROWS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (40, 100)),
    3: ((), (40, 70, 100)),
    4: ((40, 100), ()),
    5: ((40, 100), (70,)),
    6: ((40, 70, 100), ()),
    7: ((40, 70, 100), (55,)),
    8: ((40, 70, 100), (55, 85)),
    9: ((40, 60, 80, 100), (70,)),
    10: ((40, 60, 80, 100), (50, 90)),
}
_HEADWEAR = {
    11: "M38 62q0-14 13-14q6 0 12-6q1 8-2 11q2 4 1 9z",
    12: "M39 62l-3-13l7 5l1-9l4 7l2-10l2 10l4-7l1 9l7-5l-3 13z",
    13: "M38 62l-2-16l8 7l6-12l6 12l8-7l-2 16z",
}


def sprite(style: str | None = None) -> str:
    """An invisible SVG element that defines every face, for a web page that draws many cards.

    Put it in the page once. Then `<svg viewBox="0 0 50 160"><use href="#card-s7"/></svg>` draws a
    card. French cards are 100 by 140. The backs are `#card-french-back` and `#card-zi-pai-back`.
    """
    style = checked_style(style)
    pips = "".join(f'<path id="pip-{suit}" d="{path}"/>' for suit, path in _PIPS.items())
    every: list[Card | str] = [*FRENCH, *ZI_PAI, WILD, FRENCH_BACK, ZI_PAI_BACK]
    symbols = [
        f'<symbol id="card-{face}" {_view_box(face)} data-name="{_spoken(face)}">'
        f"{_whole(face, style)}</symbol>"
        for face in every
    ]
    for face in every:
        width, height = size(face)
        whole = f'<use href="#card-{face}" width="{width}" height="{height}"/>'
        symbols.append(
            f'<symbol id="head-{face}" {_view_box(face, head=True)}>{_head(face, whole)}</symbol>'
        )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" display="none" aria-hidden="true" lang="zh-Hans">'
        f"<defs>{pips}</defs>{''.join(symbols)}</svg>"
    )


def card(face: Card | str, *, head: bool = False, lang: str = "en") -> str:
    """One card, or `FRENCH_BACK` or `ZI_PAI_BACK`, on a page that holds the sprite.

    With `head`, only the part that identifies the card is drawn. It is readable at text size.
    """
    face = _read(face)
    return (
        f'<svg class="card {"french" if _is_french(face) else "zi-pai"}" '
        f'{_view_box(face, head=head)} role="img" aria-label="{_spoken(face, lang)}">'
        f'<use href="#{"head" if head else "card"}-{face}"/></svg>'
    )


def placed(
    face: Card | str,
    style: str,
    box: tuple[int, int, int, int],
    lang: str = "en",
    *,
    head: bool = False,
) -> str:
    """A card inside an SVG document that has no sprite. `box` is x, y, width and height."""
    face = _read(face)
    drawing = _whole(face, style)
    if head:
        drawing = _head(face, drawing)
    for suit, path in _PIPS.items():
        drawing = drawing.replace(f'<use href="#pip-{suit}"', f'<path d="{path}"')
    x, y, width, height = box
    return (
        f'<svg x="{x}" y="{y}" width="{width}" height="{height}" {_view_box(face, head=head)} '
        f'overflow="hidden" role="img" aria-label="{_spoken(face, lang)}">{drawing}</svg>'
    )


def size(face: Card | str, *, head: bool = False) -> tuple[int, int]:
    if head:
        return (38, 54) if _is_french(face) else (50, 70)
    return FRENCH_SIZE if _is_french(face) else ZI_PAI_SIZE


def checked_style(style: str | None) -> str:
    if style is None:
        return STYLES[0]
    if not isinstance(style, str) or style.lower() not in STYLES:
        raise RulesError(f"the styles are {', '.join(STYLES)}, not {short_repr(style)}")
    return style.lower()


def _read(face: Card | str) -> Card | str:
    return face if face in (FRENCH_BACK, ZI_PAI_BACK) else Card(face)


def _view_box(face: Card | str, *, head: bool = False) -> str:
    width, height = size(face, head=head)
    return f'viewBox="0 0 {width} {height}"'


def _whole(face: Card | str, style: str) -> str:
    if not isinstance(face, Card):
        drawing = _back(size(face), "#27477d" if face == FRENCH_BACK else "#8e1f24")
    elif face == WILD:
        drawing = _both_ends(_flower(25, 27), ZI_PAI_SIZE) + _middle("花", _RED)
    else:
        drawing = _french(face) if _is_french(face) else _zi_pai(face, style)
    width, height = size(face)
    return (
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="7" fill="{_PAPER}" '
        f'stroke="#b9b4a8"/>{drawing}'
    )


def _head(face: Card | str, whole: str) -> str:
    """A French card's rank and suit, or the top of a Zi Pai card's drawing `whole`."""
    width, height = size(face, head=True)
    outline = f'x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="5" stroke="#b9b4a8"'
    if isinstance(face, Card) and _is_french(face):
        index = _rank(face, 19, 26) + _pip(face.suit, 19, 40, 1)
        return f'<rect {outline} fill="{_PAPER}"/><g fill="{_ink(face)}">{index}</g>'
    if face == FRENCH_BACK:
        return f'<g transform="scale({width / FRENCH_SIZE[0]})">{whole}</g>'
    return f'{whole}<rect {outline} fill="none"/>'


def _is_french(face: Card | str) -> bool:
    return face == FRENCH_BACK or face in FRENCH


def _ink(face: Card) -> str:
    return _RED if face.suit in "DH" else _BLACK


def _rank(face: Card, x: int, y: int) -> str:
    return _text(RANKS[face.rank - 1], x, y, 27, _PLAIN, squeeze=face.rank == 10)


def _spoken(face: Card | str, lang: str = "en") -> str:
    return spoken_name(face, lang) if isinstance(face, Card) else catalogue(lang)("svg:face_down")


def _french(face: Card) -> str:
    ink = _ink(face)
    corner = _rank(face, 18 if face.rank == 10 else 15, 28)
    # On cards 2 to 10 the corner pip is smaller, so that nobody counts it with the others.
    corner += _pip(face.suit, 14, 41, 0.65 if face.rank in _PIP_ROWS else 0.9)
    if face.rank == 1:
        middle = _pip(face.suit, 50, 70, 2.2)
    elif face.rank in _HEADWEAR:
        middle = (
            f'<rect x="29" y="32" width="42" height="76" rx="4" fill="#fbf1d6" stroke="{ink}"/>'
            f'<path d="{_HEADWEAR[face.rank]}" fill="{_GOLD}" stroke="{ink}" '
            f'stroke-linejoin="round"/>{_pip(face.suit, 50, 84, 1.4)}'
        )
    else:
        sides, centre = _PIP_ROWS[face.rank]
        places = [(x, y) for y in sides for x in (35, 65)] + [(50, y) for y in centre]
        middle = "".join(_pip(face.suit, x, y, -0.85 if y > 70 else 0.85) for x, y in places)
    return f'<g fill="{ink}">{_both_ends(corner, FRENCH_SIZE)}{middle}</g>'


def _zi_pai(face: Card, style: str) -> str:
    big, marked = face.suit == "b", face.rank in (2, 7, 10)
    ink = _RED if (marked if style == "sichuan" else big) else _BLACK
    character = numeral(face) if style == "sichuan" else NUMERALS["s"][face.rank - 1]
    # In styles where both suits use the same numerals, a frame marks the big suit without colour.
    framed = big and style != "sichuan"
    end = _text(character, 25, 38, 34 if framed else 38, _BRUSH)
    if framed:
        end += (
            '<rect x="5" y="5.5" width="40" height="40" rx="4" fill="none" '
            f'stroke="{ink}" stroke-width="2"/>'
        )
    middle = _middle("大" if big else "小", ink)
    if style == "modern":
        end += _text(str(face.rank), 25, 66, 21, _PLAIN)
        if face.rank in (6, 9):  # Underlined, since a 6 upside down looks like a 9.
            end += '<path d="M19 67.5h12v1.4h-12z"/>'
        middle = f'<circle cx="25" cy="80" r="6" fill="{_GREEN}"/>' if marked else ""
    return f'<g fill="{ink}">{_both_ends(end, ZI_PAI_SIZE)}</g>{middle}'


def _middle(character: str, ink: str) -> str:
    return (
        f'<circle cx="25" cy="80" r="9.4" fill="none" stroke="{ink}" stroke-width=".8"/>'
        f'<g fill="{ink}">{_text(character, 25, 85, 13, _BRUSH)}</g>'
    )


def _flower(x: int, y: int) -> str:
    petals = "".join(
        f'<ellipse cy="-10.5" rx="6.5" ry="9" transform="rotate({angle})"/>'
        for angle in range(0, 360, 72)
    )
    return (
        f'<g transform="translate({x} {y})"><path d="M0 12v26M0 34q-13 0-14-11q12 0 14 11'
        f'q13 0 14-11q-12 0-14 11" fill="{_GREEN}" stroke="{_GREEN}" stroke-width="1.5"/>'
        f'<g fill="#e2557b" stroke="{_PAPER}">{petals}</g><circle r="4.5" fill="{_GOLD}"/></g>'
    )


def _back(size: tuple[int, int], colour: str) -> str:
    width, height = size
    lattice = "".join(
        f"M{x} {y - 8}l8 8l-8 8l-8-8z"
        for x in range(17 if width == 50 else 18, width - 10, 16)
        for y in range(16 if width == 50 else 22, height - 14, 16)
    )
    return (
        f'<rect x="4" y="4" width="{width - 8}" height="{height - 8}" rx="4" fill="{colour}"/>'
        f'<path d="{lattice}" fill="none" stroke="{_GOLD}" stroke-opacity=".75"/>'
    )


def _both_ends(drawing: str, size: tuple[int, int]) -> str:
    return f'{drawing}<g transform="rotate(180 {size[0] // 2} {size[1] // 2})">{drawing}</g>'


def _pip(suit: str, x: int, y: int, scale: float) -> str:
    return f'<use href="#pip-{suit}" transform="translate({x} {y}) scale({scale})"/>'


def _text(text: str, x: int, y: int, size: int, font: str, *, squeeze: bool = False) -> str:
    fit = ' textLength="26" lengthAdjust="spacingAndGlyphs"' if squeeze else ""
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" font-family="{font}" font-weight="700" '
        f'text-anchor="middle"{fit}>{text}</text>'
    )
