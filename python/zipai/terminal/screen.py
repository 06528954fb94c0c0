"""Draws a person's game in the terminal."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.text import Text

from zipai import Card, View
from zipai.terminal.console import console
from zipai.terminal.lines import can_print
from zipai.terminal.notation import SUIT_SIGNS, card_text, gap
from zipai.terminal.paohuzi import progress_rows
from zipai.terminal.wrapping import padded, page_width, print_markdown, words_of, wrapped
from zipai.text.cards import numeral
from zipai.text.catalogue import Catalogue
from zipai.text.escaping import printable
from zipai.text.guides import guide
from zipai.text.guides.base import Pile
from zipai.text.scene import Ending, Line, names, scene
from zipai.text.words import pieces

_COLOURS = {"D": "red", "H": "red", "b": "red", "w": "magenta"}
_LABEL_WIDTHS = {"en": 13, "zh": 14}
_PLAIN_SIGNS = str.maketrans("•─━×−÷", "*--x-/")
_CHINESE_NAME = re.compile(r" \([\u4e00-\u9fff]+\)")
# The screen rows needed for the hand and the prompt, above and below the list of moves.
_ROWS_AROUND_MOVES = 7


class Screen:
    """Falls back to ASCII where the console cannot show the suits and numerals."""

    def __init__(
        self, view: View, bots: Sequence[str | None], say: Catalogue, *, only_ascii: bool
    ) -> None:
        self._out, self._say = console(), say
        self._names, self._bots = names(view, say.lang), bots
        self._label_width = _LABEL_WIDTHS[say.lang]
        self._red_by_number = guide(view.game).style == "sichuan"
        self._has_signs = can_print("♠壹贰叁─")
        # A Chinese console without the suit signs can still show their names.
        self._ascii = only_ascii or (say.lang == "en" and not self._has_signs)

    @property
    def _width(self) -> int:
        return page_width(self._out)

    def tell(self, text: str = "", style: str = "", *, start: str = "") -> None:
        """Prints `start` and a paragraph of marked text. Later lines get a hanging indent."""
        indent = cell_len(start)
        for line in wrapped(self._drawn(text, style), max(self._width - 1 - indent, 10)):
            self._print(Text(start) + line)
            start = " " * indent

    def quote(self, text: str, style: str = "") -> None:
        """Prints text that may come from a user: on one line, and without reading cards in it."""
        self._print(Text(printable(text), style))

    def page(self, markdown: str) -> None:
        if self._ascii and self._say.lang == "en":
            print_markdown(self._out, _CHINESE_NAME.sub("", markdown), _in_ascii)
        else:
            print_markdown(self._out, markdown)

    def story(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.tell(line["text"])

    def table(self, view: View) -> None:
        say = self._say
        now = scene(view, say.lang)
        self._heading(say("terminal:heading", deal=now["deal"] + 1, count=now["stock"]))
        players = len(now["seats"])
        for seat in ((view.seat + step) % players for step in range(1, players + 1)):
            place = now["seats"][seat]
            summary = say("terminal:summary", score=place["score"], count=place["cards"])
            self._print(
                self._who(seat) + summary + say("terminal:dealer") * (seat == now["dealer"])
            )
            self._piles(place["piles"], indent="  ")
        self.tell()
        self._piles(now["middle"])
        rows = self._columns([Text().join(self._drawn(move["label"])) for move in now["moves"]])
        progress = progress_rows(say, view, now)
        # If the list of moves would push the hand off the screen, print the list first.
        tall = len(rows) + len(progress) + _ROWS_AROUND_MOVES > self._out.height
        if tall:
            self._print(Text("\n").join([*rows, Text()]))
        self._hand(now["hand"])
        for label, text in progress:
            self.tell(text, start=padded(label, self._label_width))
        self.tell()
        self.tell(now["prompt"], "bold")
        if not tall:
            self._print(Text("\n").join(rows))

    def ending(self, end: Ending) -> None:
        say = self._say
        self._heading(say("terminal:game_over"))
        self.tell(end["verdict"], "bold")
        for standing in end["standings"]:
            score = say("game:standing", who="", score=standing["score"])
            self._print(self._who(standing["seat"]) + score)
            for line in standing["account"]:
                self.tell(line, start="  ")
        self.tell(say("terminal:seed", seed=end["seed"]))

    def _who(self, seat: int) -> Text:
        bot = self._bots[seat]
        remark = self._say("game:remark", text=printable(bot)) if bot else ""
        return Text.assemble((self._names[seat], "bold"), remark)

    def _heading(self, title: str) -> None:
        rule = "-" if self._ascii or not self._has_signs else "─"
        start = f"{rule * 2} {title} "
        self.tell()
        self._print(Text(start + rule * (self._width - 1 - cell_len(start)), "cyan"))

    def _piles(self, piles: Iterable[Pile], indent: str = "") -> None:
        for pile in piles:
            if pile["sets"]:
                items = [Text.assemble("[", self._set(group), "]") for group in pile["groups"]]
            else:
                items = [card for group in pile["groups"] for card in self._cards(group)]
            self._flow(indent + pile["label"], items)

    def _hand(self, hand: Sequence[str]) -> None:
        """Prints the hand in columns of equal width, with a row for each Zi Pai suit."""
        label = self._say("game:your_hand")
        cell = max((card.cell_len for card in self._cards(hand)), default=0)
        for _, suit in groupby(hand, key=lambda card: card[0] in "bw"):
            cards = self._cards(suit)
            for card in cards:
                card.pad_left(cell - card.cell_len)
            self._flow(label, cards)
            label = ""

    def _flow(self, label: str, items: Sequence[Text]) -> None:
        line = Text(padded(label, self._label_width - 1))
        for item in items:
            if (
                line.cell_len + 1 + item.cell_len >= self._width
                and line.cell_len > self._label_width
            ):
                self._print(line)
                line = Text(" " * (self._label_width - 1))
            line += Text(" ") + item
        if items:
            self._print(line)

    def _columns(self, labels: Sequence[Text]) -> list[Text]:
        """Arranges the labels in columns, numbered from 1 down each column."""
        items = [
            Text.assemble((f"{number:>3}", "cyan"), " ", label)
            for number, label in enumerate(labels, 1)
        ]
        cell = max(item.cell_len for item in items) + 2
        rows = -(-len(items) // max(1, self._width // cell))
        lines = []
        for row in range(rows):
            line = Text()
            for column, item in enumerate(items[row::rows]):
                line.pad_right(column * cell - line.cell_len)
                line += item
            lines.append(line)
        return lines

    def _print(self, line: Text) -> None:
        self._out.print(line, soft_wrap=True)

    def _drawn(self, text: str, style: str = "") -> list[Text]:
        """The words of a marked text. A set of cards is one word, so that it stays on one line."""
        drawn = []
        for piece in pieces(text.translate(_PLAIN_SIGNS) if self._ascii else text):
            drawn += words_of(piece, style) if isinstance(piece, str) else [self._set(piece)]
        return drawn

    def _set(self, texts: Iterable[str]) -> Text:
        cards = self._cards(texts)
        return Text(gap(card.plain for card in cards)).join(cards)

    def _cards(self, texts: Iterable[str]) -> list[Text]:
        return [Text("?", "dim") if text == "?" else self._card(Card(text)) for text in texts]

    def _card(self, card: Card) -> Text:
        """In English, a Zi Pai card shows the text to type for it, then its Chinese numeral."""
        if self._ascii:
            shown = str(card)
        elif card.suit in SUIT_SIGNS and self._has_signs:
            shown = str(card)[:-1] + SUIT_SIGNS[card.suit]
        elif self._say.lang == "en":
            shown = f"{card}{numeral(card)}"
        else:
            shown = card_text(self._say, card)
        colour = _COLOURS.get(card.suit, "")
        if self._red_by_number:
            colour = "red" if card.rank in (2, 7, 10) else ""
        return Text(shown, f"bold {colour}".strip())


def _in_ascii(text: str) -> str:
    return text.translate(_PLAIN_SIGNS).encode("ascii", "replace").decode()
