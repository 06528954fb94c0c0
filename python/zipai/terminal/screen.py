"""Draws a person's game in the terminal."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from rich.text import Text

from zipai._core import Card, View
from zipai.terminal.console import console
from zipai.text.cards import numeral
from zipai.text.escaping import printable
from zipai.text.guides import guide
from zipai.text.guides.base import Pile
from zipai.text.scene import Ending, Line, names, scene
from zipai.text.words import CARDS, counted

_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_COLOURS = {"D": "red", "H": "red", "b": "red", "w": "magenta"}
_LABEL_WIDTH, _MAX_WIDTH = 13, 100
# Replaces the spaces in a set while a paragraph is wrapped, to keep the set on one line.
_GLUE = "\ue000"
_PLAIN_SIGNS = str.maketrans("•─━×−÷", "*--x-/")
_CHINESE_NAME = re.compile(r" \([\u4e00-\u9fff]+\)")
# The screen rows needed for the hand and the prompt, above and below the list of moves.
_ROWS_AROUND_MOVES = 7


class Screen:
    """Falls back to ASCII where the console cannot show the suits and numerals."""

    def __init__(self, view: View, bots: Mapping[int, str], *, only_ascii: bool) -> None:
        self._out = console()
        self._names, self._bots = names(view), bots
        self._red_by_number = guide(view.game).style == "sichuan"
        self._ascii = only_ascii or not _can_encode("♠壹贰叁─", self._out.encoding)

    @property
    def _width(self) -> int:
        return min(self._out.width, _MAX_WIDTH)

    def say(self, text: str = "", style: str = "", *, start: str = "") -> None:
        """Prints `start` and a paragraph with its cards drawn. Later lines get a hanging indent."""
        self._hang(start, self._drawn(text, style, _GLUE))

    def quote(self, text: str, style: str = "") -> None:
        """Prints text that may come from a user: on one line, and without reading cards in it."""
        self._print(Text(printable(text), style))

    def page(self, markdown: str) -> None:
        from rich.markdown import Markdown  # Slow to import, and only this needs it.

        if self._ascii:
            markdown = _CHINESE_NAME.sub("", markdown)
        with self._out.capture() as drawn:
            self._out.print(Markdown(markdown), width=self._width)
        text = drawn.get()
        if self._ascii:
            text = text.translate(_PLAIN_SIGNS).encode("ascii", "replace").decode()
        self._out.file.write(text)

    def story(self, lines: Iterable[Line]) -> None:
        for line in lines:
            who = "" if line["seat"] is None else f"{self._names[line['seat']]} "
            self.say(f"{who}{', '.join(line['deeds'])}.")

    def table(self, view: View) -> None:
        now = scene(view)
        self._heading(f"Deal {now['deal'] + 1}, {counted(now['stock'], 'card')} in the stock")
        players = len(now["seats"])
        for seat in ((view.seat + step) % players for step in range(1, players + 1)):
            place = now["seats"][seat]
            summary = f": {place['score']}, {counted(place['cards'], 'card')} in hand"
            self._print(self._who(seat) + summary)
            self._piles(place["piles"], indent="  ")
        self.say()
        self._piles(now["middle"])
        rows = self._columns([self._drawn(move["label"]) for move in now["moves"]])
        # If the list of moves would push the hand off the screen, print the list first.
        tall = len(rows) + _ROWS_AROUND_MOVES > self._out.height
        if tall:
            self._print(Text("\n").join([*rows, Text()]))
        self._hand(now["hand"])
        self.say()
        self.say(now["prompt"], "bold")
        if not tall:
            self._print(Text("\n").join(rows))

    def ending(self, end: Ending) -> None:
        self._heading("Game over")
        self.say(end["verdict"], "bold")
        for standing in end["standings"]:
            self._print(self._who(standing["seat"]) + f": {standing['score']}")
            for line in standing["account"]:
                self.say(line, start="  ")
        self.say(f"The seed was {end['seed']}.")

    def _who(self, seat: int) -> Text:
        bot = f" ({printable(self._bots[seat])})" if seat in self._bots else ""
        return Text.assemble((self._names[seat], "bold"), bot)

    def _heading(self, title: str) -> None:
        rule = "-" if self._ascii else "─"
        self.say()
        self._print(Text(f"{rule * 2} {title} ".ljust(self._width - 1, rule), "cyan"))

    def _piles(self, piles: Iterable[Pile], indent: str = "") -> None:
        for pile in piles:
            groups = [self._cards(group) for group in pile["groups"]]
            if pile["sets"]:
                items = [Text.assemble("[", Text(" ").join(group), "]") for group in groups]
            else:
                items = [card for group in groups for card in group]
            self._flow(indent + pile["label"], items)

    def _hand(self, hand: Sequence[str]) -> None:
        """Prints the hand in columns of equal width, with a row for each Zi Pai suit."""
        label, cell = "Your hand", max((card.cell_len for card in self._cards(hand)), default=0)
        for _, suit in groupby(hand, key=lambda card: card[0] in "bw"):
            cards = self._cards(suit)
            for card in cards:
                card.pad_left(cell - card.cell_len)
            self._flow(label, cards)
            label = ""

    def _flow(self, label: str, items: Sequence[Text]) -> None:
        line = Text(label.ljust(_LABEL_WIDTH - 1))
        for item in items:
            if line.cell_len + 1 + item.cell_len >= self._width and line.cell_len > _LABEL_WIDTH:
                self._print(line)
                line = Text(" " * (_LABEL_WIDTH - 1))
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

    def _hang(self, start: str, text: Text) -> None:
        for line in text.wrap(self._out, max(self._width - 1 - len(start), 10)):
            line.rstrip()
            line.plain = line.plain.replace(_GLUE, " ")
            self._print(Text(start) + line)
            start = " " * len(start)

    def _print(self, line: Text) -> None:
        self._out.print(line, soft_wrap=True)

    def _drawn(self, text: str, style: str = "", glue: str = " ") -> Text:
        parts = CARDS.split(text)
        return Text.assemble(
            *(
                Text(glue).join(self._cards(part.split())) if index % 2 else (part, style)
                for index, part in enumerate(parts)
            )
        )

    def _cards(self, texts: Iterable[str]) -> list[Text]:
        return [Text("?", "dim") if text == "?" else self._card(Card(text)) for text in texts]

    def _card(self, card: Card) -> Text:
        """Draws a card. A Zi Pai card shows the text to type for it, then its Chinese numeral."""
        if self._ascii:
            shown = str(card)
        elif card.suit in _SIGNS:
            shown = str(card)[:-1] + _SIGNS[card.suit]
        else:
            shown = f"{card}{numeral(card)}"
        colour = _COLOURS.get(card.suit, "")
        if self._red_by_number:
            colour = "red" if card.rank in (2, 7, 10) else ""
        return Text(shown, f"bold {colour}".strip())


def _can_encode(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True
