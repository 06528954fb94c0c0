"""A league's ladder, in a terminal."""

from zipai.leagues.ladder import Ladder
from zipai.terminal.lines import say
from zipai.terminal.standings import show_table, show_timings
from zipai.text import figures
from zipai.text import ladder as words
from zipai.text.escaping import printable


def show_ladder(ladder: Ladder) -> None:
    say(words.headline(ladder.game, ladder.played), bold=True)
    if changed := figures.changed_rules(ladder.game, ladder.rules):
        say(f"Rules: {changed}")
    say()
    show_table(words.HEADERS, words.rows(ladder.ladder, ladder.by), frozenset())
    say()
    say(words.rating_note(ladder.by))
    for note in words.notes(ladder.ladder):
        say(printable(note), bold=True)
    if ladder._is_adjusted:
        say()
        say(f"{words.ADJUSTED_TITLE}:")
        show_table(words.ADJUSTED_HEADERS, words.adjusted_rows(ladder.ladder), frozenset())
    show_timings(ladder.timings)
