"""Lays out a picture from top to bottom: panels with a heading, and piles of cards that wrap."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

from zipai.svg import faces

WIDTH = 760
_MARGIN, _PADDING = 8, 12
_LEFT, _RIGHT = _MARGIN + _PADDING, WIDTH - _MARGIN - _PADDING
_CARD_GAP, _GROUP_GAP, _PILE_GAP, _LINE_GAP = 2, 9, 22, 6
_LABEL_SIZE, _LABEL_HEIGHT, _HEADING_SIZE = 13, 19, 16
_FELT, _PANEL, _INK, _QUIET, _GOLD = "#1d5c45", "#174a37", "#fff", "#cfe0d6", "#ffd166"
_FONT = "system-ui,Segoe UI,Helvetica,Arial,PingFang SC,Microsoft YaHei,Noto Sans CJK SC,sans-serif"
# XML has no way to write these two characters.
_NOT_XML = re.compile("[\ufffe\uffff]")


class DrawnPile(NamedTuple):
    """Groups of cards below a label. A group is split over two lines only if it fills one."""

    label: str
    groups: Sequence[Sequence[str]]
    #: Whether the cards are drawn whole. If not, only their heads are.
    whole: bool = False


class Canvas:
    """Every text that it is given is plain, and is escaped here."""

    def __init__(self, style: str, lang: str) -> None:
        self._style, self._lang = style, lang
        self._parts: list[str] = []
        self._top = _MARGIN

    def panel(
        self, left: str, right: str, piles: Iterable[DrawnPile], *, marked: bool = False
    ) -> None:
        """A box with a heading in two parts. A long `right` goes on lines of its own."""
        y = self._top + _PADDING + _HEADING_SIZE - 2
        inside = [_text(left, _LEFT, y, _HEADING_SIZE, _INK, 'font-weight="700"')]
        if text_width(left + right, _HEADING_SIZE) + _PILE_GAP <= _RIGHT - _LEFT:
            inside.append(_text(right, _RIGHT, y, _HEADING_SIZE, _INK, 'text-anchor="end"'))
        else:
            for line in _wrapped(right, _HEADING_SIZE):
                y += _HEADING_SIZE + _LINE_GAP
                inside.append(_text(line, _LEFT, y, _HEADING_SIZE, _INK))
        bottom = self._flow(piles, y + _LINE_GAP + 2, inside) + _PADDING
        outline = f' stroke="{_GOLD}" stroke-width="2"' if marked else ""
        self._parts.append(
            f'<g><rect x="{_MARGIN}" y="{self._top}" width="{WIDTH - 2 * _MARGIN}" '
            f'height="{bottom - self._top}" rx="8" fill="{_PANEL}"{outline}/>{"".join(inside)}</g>'
        )
        self._top = bottom + _MARGIN

    def document(self, title: str) -> str:
        felt = f'<rect width="{WIDTH}" height="{self._top}" rx="12" fill="{_FELT}"/>'
        body = f'{felt}<g font-family="{_FONT}">{"".join(self._parts)}</g>'
        return document(title, (WIDTH, self._top), body, self._lang)

    def _flow(self, piles: Iterable[DrawnPile], top: int, drawn: list[str]) -> int:
        """Adds the piles to `drawn`, side by side where they fit. Returns where they end."""
        left, bottom = _LEFT, top - _LINE_GAP
        for pile in (pile for pile in piles if pile.groups):
            width, height = _card_size(pile)
            cards = sum(len(group) * (width + _CARD_GAP) + _GROUP_GAP for group in pile.groups)
            needed = max(cards - _GROUP_GAP, text_width(pile.label, _LABEL_SIZE))
            if left > _LEFT and left + needed > _RIGHT:
                left, top = _LEFT, bottom + _LINE_GAP
            drawn.append(_text(pile.label, left, top + _LABEL_SIZE, _LABEL_SIZE, _QUIET))
            for face, x, line in _places(pile.groups, left, width):
                y = top + _LABEL_HEIGHT + line * (height + _LINE_GAP)
                box = (x, y, width, height)
                drawn.append(faces.placed(face, self._style, box, self._lang, head=not pile.whole))
                bottom = max(bottom, y + height)
            left += needed + _PILE_GAP
        return bottom


def document(title: str, size: tuple[int, int], body: str, lang: str) -> str:
    """A whole SVG document. `title` is plain text, and `body` is SVG."""
    width, height = size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" style="max-width:100%;height:auto" '
        f'xml:lang="{language_tag(lang)}">'
        f"<title>{_escaped(title)}</title>{body}</svg>"
    )


def language_tag(lang: str) -> str:
    """With the script named, a browser picks the simplified forms of the characters."""
    return "zh-Hans" if lang == "zh" else lang


def text_width(text: str, size: int) -> int:
    """An estimate, since the font is the reader's."""
    return round(size * sum(map(_letter_width, text)))


def shortened(text: str) -> str:
    """A name that takes at most half of a heading."""
    most = (_RIGHT - _LEFT) // 2
    kept = text[:100]
    while text_width(kept, _HEADING_SIZE) > most:
        kept = kept[:-1]
    return text if kept == text else f"{kept}…"


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@":
        return 1.05
    return 0.75 if letter.isupper() else 0.6


def _wrapped(text: str, size: int) -> Iterator[str]:
    line = ""
    # A line may end after a space or a Chinese character.
    for word in re.findall(r"[!-~]+ ?|.", text):
        if line and text_width(line + word, size) > _RIGHT - _LEFT:
            yield line
            line = ""
        line += word
    yield line


def _card_size(pile: DrawnPile) -> tuple[int, int]:
    width, height = faces.size(pile.groups[0][0], head=not pile.whole)
    # 21 Zi Pai cards, or 12 French ones, fit on a line.
    shown = 56 if (width, height) == faces.FRENCH_SIZE else 32
    return shown, round(shown * height / width)


def _places(
    groups: Sequence[Sequence[str]], left: int, width: int
) -> Iterator[tuple[str, int, int]]:
    """Each card with its x position and the number of its line."""
    x, line = left, 0
    for group in groups:
        for index, face in enumerate(group):
            cards_ahead = len(group) if index == 0 else 1
            if x > left and x + cards_ahead * (width + _CARD_GAP) - _CARD_GAP > _RIGHT:
                x, line = left, line + 1
            yield face, x, line
            x += width + _CARD_GAP
        x += _GROUP_GAP


def _text(text: str, x: int, y: int, size: int, colour: str, more: str = "") -> str:
    if not text:
        return ""
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" {more}>{_escaped(text)}</text>'
    )


def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))
