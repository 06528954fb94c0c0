"""Measures and breaks lines that hold Chinese, which has wide characters and no spaces."""

import re
from collections.abc import Callable, Iterable, Iterator

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

_MAX_WIDTH = 100
_HAN = "\u4e00-\u9fff"
# A line does not start with a closing mark, or end with an opening one.
_CLOSING, _OPENING = "，。、；：？！）”,.;:?!)] ", "（“(["
_WIDE = re.compile(f"[{_HAN}，。、；：？！（）]")
_WORDS = re.compile(f"{_WIDE.pattern}| +|(?:(?!{_WIDE.pattern})[^ ])+")
_BREAK = re.compile(f"(?<=[{_HAN}，。、；：？！）])(?=[{_HAN}（])")
# A line that is indented by four spaces is code, and stays a line of its own.
_SOFT_BREAK = re.compile(f"(?<={_WIDE.pattern})\n {{0,3}}(?=[{_HAN}（])")
# Rich breaks lines only at white space. This control code is white space of no width.
_NO_WIDTH = "\x1f"


def page_width(console: Console) -> int:
    return min(console.width, _MAX_WIDTH)


def padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def words_of(text: str, style: str = "") -> list[Text]:
    """The parts of a text that are never broken: words, spaces and single Chinese characters."""
    return [Text(word, style) for word in _WORDS.findall(text)]


def wrapped(words: Iterable[Text], width: int) -> Iterator[Text]:
    """Lines of at most `width` columns, unless one word is longer. There is at least one."""
    line = Text()
    for chunk in _chunks(words):
        if line and line.cell_len + cell_len(chunk.plain.rstrip()) > width:
            line.rstrip()
            yield line
            line = Text()
        line.append_text(chunk)
    line.rstrip()
    yield line


def spaced(items: Iterable[str]) -> list[Text]:
    """Items that are never broken, with spaces between them."""
    return [Text(f"{item} ") for item in items]


def hanging(start: str, words: Iterable[Text], width: int) -> Iterator[str]:
    """Plain lines. The first begins with `start`, and the others are indented as far."""
    indent = cell_len(start)
    for line in wrapped(words, width - indent):
        yield start + line.plain
        start = " " * indent


def _chunks(words: Iterable[Text]) -> Iterator[Text]:
    chunk = Text()
    for word in filter(None, words):
        if chunk and _can_break(chunk.plain[-1], word.plain[0]):
            yield chunk
            chunk = Text()
        chunk.append_text(word)
    yield chunk


def _can_break(before: str, after: str) -> bool:
    if after in _CLOSING or before in _OPENING:
        return False
    return before == " " or bool(_WIDE.search(before + after))


def print_markdown(console: Console, markdown: str, respell: Callable[[str], str] = str) -> None:
    """Prints a page. `respell` changes its text once that has been laid out."""
    from rich.markdown import Markdown, TableDataElement  # Slow to import, and only needed here.

    class WholeCell(TableDataElement):
        """Rich counts the space after a full line of wide characters, and would crop the line."""

        def on_leave(self, context: object) -> None:
            self.content.overflow = "fold"

    breakable = _BREAK.sub(_NO_WIDTH, _SOFT_BREAK.sub("", markdown))
    page = Markdown(breakable)
    page.elements = {**page.elements, "td_open": WholeCell}  # type: ignore[misc]
    drawn = console.render(page, console.options.update_width(page_width(console)))
    parts = (Segment(respell(text.replace(_NO_WIDTH, "")), style) for text, style, _ in drawn)
    console.print(Segments(parts), crop=False)
