"""A league's ladder, in a terminal."""

from zipai.leagues.ladder import Ladder
from zipai.terminal.lines import print_line
from zipai.terminal.standings import show_heading, show_table, show_timings
from zipai.text import ladder as words
from zipai.text.escaping import printable


def show_ladder(ladder: Ladder) -> None:
    show_heading(words.headline(ladder.game, ladder.played), ladder.game, ladder.rules)
    show_table(words.HEADERS, words.rows(ladder.ladder, ladder.by))
    print_line()
    print_line(words.rating_note(ladder.by))
    for note in words.notes(ladder.ladder):
        print_line(printable(note), bold=True)
    if ladder._is_adjusted:
        print_line()
        print_line(f"{words.ADJUSTED_TITLE}:")
        show_table(words.ADJUSTED_HEADERS, words.adjusted_rows(ladder.ladder))
    show_timings(ladder.timings)
