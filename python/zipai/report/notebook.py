"""A tournament's result, in a notebook."""

from html import escape

from zipai.arena.result import Result
from zipai.terminal.lines import printable
from zipai.text import figures

# Jupyter would read what stands between two dollar signs as mathematics.
_PLAIN = "tex2jax_ignore mathjax_ignore"


def result_html(result: Result) -> str:
    title = figures.headline(result.game, result.games, result.boards, result.seed)
    if changed := figures.changed_rules(result.game, result.rules):
        title += f", {changed}"
    head = "".join(f"<th>{header}</th>" for header in ("Bot", *figures.HEADERS, ""))
    body = "".join(
        f"<tr><th>{_text(standing.bot)}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}"
        f"<td>{figures.LEVEL_MARK * (standing.bot in result._level)}</td></tr>"
        for standing, cells in zip(result.standings, figures.rows(result.standings), strict=True)
    )
    notes = [figures.LEVEL_NOTE] if result._level else []
    notes += [figures.seat_rates(result), *figures.notes(result)]
    return (
        f'<div class="{_PLAIN}"><p><b>{_text(title)}</b></p>'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        f"<p>{'<br>'.join(map(_text, notes))}</p></div>"
    )


def _text(text: str) -> str:
    return escape(printable(text))
