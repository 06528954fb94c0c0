"""A Zi Pai deck and its rules sheet, as one page to print."""

import re
from html import escape
from importlib.resources import files
from pathlib import Path

from zipai._core import Card, Game
from zipai._errors import ZipaiError
from zipai._files import safe_write
from zipai.svg import faces
from zipai.text.cards import WILD, spoken_name
from zipai.text.guides import guide
from zipai.text.words import CARDS

#: Width and height in millimetres. Letter is rounded down, so that a sheet fits one page.
PAPERS = {"letter": (215, 279), "a4": (210, 296)}

_COLUMNS, _ROWS, _CARD_WIDTH, _CARD_HEIGHT = 7, 3, 25, 80
_SUITS = {
    "modern": "Small cards are black, and big ones red and framed. A green spot marks 2, 7 and 10.",
    "sichuan": "Small cards bear everyday numerals, and big ones formal. 2, 7 and 10 are red.",
    "hunan": "Small cards are black and marked 小; big ones are red, framed and marked 大.",
}
_FOURTH_CARD = (
    "A fourth card, drawn or claimed, may join your own three alike, and their new value replaces "
    "the old. They stay face down only if it was drawn. A set ends your turn, with no discard."
)
_RED_CARDS = (
    "A red card means a 2, 7 or 10 of either suit, whatever its colour in this deck. "
    "<code>zipai deck --style sichuan</code> prints just those in red."
)
_PAOHUZI_DEAL = (
    "Use the 80 numbered cards. Deal 20 each, and a 21st face up to the dealer, on which anyone "
    "may win. Four alike are laid down at once. The dealer discards first."
)
_PAOHUZI_MORE = (
    "A turned card first makes its turner's wei, or ti (a fourth card). If not, the order is: a "
    "win; a pao (a fourth card), which is compulsory; a peng by anyone; a chi by the turner, and "
    "then by the next player. A pao scores 6 small or 9 big, and a ti 9 or 12.",
    "In a chi, your other copies of the claimed card must go down in chis too. After your second "
    "pao or ti you do not discard. If nobody takes a card, the next player turns one.",
    "Each loser pays 1, and 1 for every 3 points above 15, and 1 if the winner turned the card. "
    "Multiply by 5 for no red card, 3 for one, 2 for ten to twelve, and 4 for more. If the stock "
    "runs out, nobody pays.",
)


def write_deck(path: Path, style: str, paper: str, *, wild: bool) -> None:
    if path.suffix.lower() == ".pdf":
        raise ZipaiError("the deck is an HTML page: write deck.html, and print that to PDF")
    with safe_write(path) as file:
        file.write(_page(style, paper, wild))


def _page(style: str, paper: str, wild: bool) -> str:
    cards = [card for card in faces.ZI_PAI for _ in range(4)] + [WILD] * wild
    each = _COLUMNS * _ROWS
    sheets = [cards[start : start + each] for start in range(0, len(cards), each)]
    width, height = PAPERS[paper]
    title = f"Zi Pai deck: {len(cards)} cards, {style.capitalize()} style"
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
@page {{ size: {paper}; margin: 0; }}
:root {{ --sheet-width: {width}mm; --sheet-height: {height}mm; --columns: {_COLUMNS};
  --card-width: {_CARD_WIDTH}mm; --card-height: {_CARD_HEIGHT}mm; }}
{files(__package__).joinpath("deck.css").read_text(encoding="utf-8")}</style>
{faces.sprite(style)}
<p class="advice">{title}. Print at 100% on {paper.capitalize()} paper, one-sided, the stiffer the
better. Cut along the marks.</p>
{"".join(map(_sheet, sheets))}
{_rules_sheet(style, wild)}
</html>
"""


def _sheet(cards: list[Card]) -> str:
    return (
        f'<section class="sheet cards"><div class="grid">{"".join(map(faces.card, cards))}'
        f"{_cut_marks()}</div></section>\n"
    )


def _cut_marks() -> str:
    """Short lines outside the grid of cards, which show where to cut."""
    width, height = _COLUMNS * _CARD_WIDTH, _ROWS * _CARD_HEIGHT
    ticks = [f"M{x} -2v-6M{x} {height + 2}v6" for x in range(0, width + 1, _CARD_WIDTH)]
    ticks += [f"M-2 {y}h-6M{width + 2} {y}h6" for y in range(0, height + 1, _CARD_HEIGHT)]
    return (
        f'<svg class="marks" viewBox="-10 -10 {width + 20} {height + 20}" aria-hidden="true">'
        f'<path d="{"".join(ticks)}"/></svg>'
    )


def _rules_sheet(style: str, wild: bool) -> str:
    key = "".join(
        f"<figure>{faces.card(card, head=True)}"
        f"<figcaption>{spoken_name(card)}</figcaption></figure>"
        for card in faces.ZI_PAI
    )
    return f"""<section class="sheet rules">
<h1>Zi Pai <span lang="zh-Hans">字牌</span></h1>
<p>The deck has the numbers 1 to 10 in a small and a big suit, four of each. {_SUITS[style]}</p>
<div class="key">{key}</div>
<p>All three games are for three players. In the first two, deal one card at a time; the rest are
the stock, face down. Play passes to the left. Only the next player may claim a discard. After the
turn that draws the stock's last card, shuffle and deal again. Each deal starts one player further
left.</p>
<div class="games">
{_game("2-7-10", wild, "Deal 20 cards each. Points are kept from deal to deal.", _FOURTH_CARD)}
{_game("zhen-pai", wild, "Deal 15 cards each. Nothing is kept from deal to deal.")}
</div>
{_paohuzi(style)}
<p class="more">For every rule and option, and for each town's Paohuzi:
<code>zipai games</code> and
<code>zipai rules GAME</code>.</p>
</section>"""


def _paohuzi(style: str) -> str:
    wording = guide(Game("paohuzi"))
    aim, *steps = wording.basics()
    red = "" if style == wording.style else _RED_CARDS
    items = "".join(f"<li>{_drawn(step)}</li>" for step in (_PAOHUZI_DEAL, *steps, *_PAOHUZI_MORE))
    return (
        f"<article><h2>{wording.title}</h2><p><b>{_drawn(aim)}</b> {red}</p>"
        f'<ul class="wide">{items}</ul></article>'
    )


def _game(name: str, wild: bool, deal: str, *more: str) -> str:
    wording = guide(Game(name, wild=wild))
    aim, *steps = wording.basics()
    items = "".join(f"<li>{_drawn(step)}</li>" for step in (deal, *steps, *more))
    return f"<article><h2>{wording.title}</h2><p><b>{_drawn(aim)}</b></p><ul>{items}</ul></article>"


def _drawn(text: str) -> str:
    def draw(cards: re.Match[str]) -> str:
        heads = (faces.card(card, head=True) for card in cards[1].split())
        return f'<span class="set">{"".join(heads)}</span>'

    return CARDS.sub(draw, escape(text))
