"""The standings, the head-to-head matrix, the seats and the timings."""

from collections.abc import Sequence

from zipai.arena.runs.analysis import Analysis
from zipai.report.markup import Section, badge, colour, density, label, scrolling
from zipai.report.scales import Scale, percent, plain
from zipai.stats.intervals import Estimate
from zipai.text import figures


def standings(found: Analysis) -> Section:
    result, by_score = found.result, found.by == "score" or len(found.ranked) == 1
    drawn = [
        (row.mean_score, row.mean_score_ci) if by_score else (row.rating, row.rating_ci)
        for row in result.standings
        if row.games
    ]
    scale = Scale.around(end for _, interval in drawn for end in interval)
    titles = ("Games", "Score") if found.by == "score" else ("Games", "Win rate", "Score", "Rating")
    rows = []
    for rank, (games, *cells) in enumerate(
        figures.rows(result.standings, found.by, result.against)
    ):
        bot = result.standings[rank].bot
        if found.by == "wins":
            cells[-1], _, reach = cells[-1].partition(" ")
            cells.append(reach)
        estimates = "".join(
            f'<td data-title="{title}">{mean}<small>{interval}</small></td>'
            for title, mean, interval in zip(titles[1:], cells[::2], cells[1::2], strict=True)
        )
        level = f'<abbr title="{figures.LEVEL_NOTE[2:]}">{figures.LEVEL_MARK}</abbr>'
        bar = scale.bar(drawn[rank], None if by_score else 0) if rank < len(drawn) else ""
        if faults := result.standings[rank].faults:
            games += f'<small><a href="#faults">{faults:,} forfeited</a></small>'
        rows.append(
            f'<tr class="{colour(rank)}"><th scope="row">{label(rank, bot)}</th>'
            f'<td data-title="Games">{games}</td>{estimates}'
            f'<td class="level">{level * (bot in result._level)}</td>'
            f'<td class="chart">{bar}</td></tr>\n'
        )
    champion = ""
    if result.against:
        # The game viewer copies each bot's label from this table.
        forfeits = f', <a href="#faults">{result.against_faults:,} forfeited</a>'
        champion = (
            f'<tfoot><tr><td colspan="{len(titles) + 3}">'
            f"Each played alone against a table of {label(len(rows), result.against)}"
            f"{', which is rated 0' * (found.by == 'wins')}"
            f"{forfeits * bool(result.against_faults)}</td></tr></tfoot>"
        )
    headers = "".join(f"<th>{title}</th>" for title in ("Bot", *titles))
    measure = "score" if by_score else "rating"
    sentences = (
        f"Small figures are 95% intervals, and the bars show the {measure}.",
        "A bot rated 400 higher is ten times as likely to win." * (found.by == "wins"),
        f"A bot marked {figures.LEVEL_NOTE}." * bool(result._level),
        figures.draws(result.draw_rate, len(result.seat_win_rates)),
        figures.objective_note(result.game, found.by),
    )
    return Section(
        "Standings",
        " ".join(filter(None, sentences)),
        f'<table class="standings"><thead><tr>{headers}<td></td>'
        f'<td class="chart">{scale.axis(plain, scale.ticks())}</td></tr></thead>'
        f"<tbody>\n{''.join(rows)}</tbody>{champion}</table>",
    )


def head_to_head(found: Analysis) -> Section | None:
    bots = [row.bot for row in found.result.standings]
    return lead_matrix(bots, found.leads, found.by) if len(bots) > 1 else None


def lead_matrix(
    bots: Sequence[str], leads: Sequence[Sequence[Estimate | None]], by: str
) -> Section:
    factor = 100 if by == "wins" else 1
    widest = max(abs(lead[0]) for row in leads for lead in row if lead)
    decimals = 1 if factor * widest >= 2 else 2

    def cell(lead: Estimate | None) -> str:
        if lead is None:
            return "<td></td>"
        mean, (low, high) = lead
        shade = ""
        if low > 0 or high < 0:
            depth = 15 + 45 * abs(mean) / widest
            shade = f' class="{"ahead" if low > 0 else "behind"}" style="--depth:{depth:.0f}%"'
        title = f"{factor * low:+.2f} to {factor * high:+.2f}"
        return f'<td{shade} title="{title}">{figures.signed(factor * mean, decimals)}</td>'

    head = "".join(f'<th scope="col">{badge(rank)}</th>' for rank in range(len(bots)))
    rows = "".join(
        f'<tr><th scope="row">{label(rank, bots[rank])}</th>{"".join(map(cell, row))}</tr>\n'
        for rank, row in enumerate(leads)
    )
    measure = "win rate, in percentage points" if by == "wins" else "mean score"
    return Section(
        "Head to head",
        f"Each row's lead over each column in {measure}, on the boards that they shared. A cell is "
        "coloured if its 95% interval excludes 0. Between equal bots, one cell in twenty does.",
        scrolling(
            f'<table class="matrix {density(len(bots))}">'
            f"<thead><tr><td></td>{head}</tr></thead><tbody>\n{rows}</tbody></table>"
        ),
    )


def seats(found: Analysis) -> Section:
    rates = list(zip(found.result.seat_win_rates, found.result.seat_win_rates_ci, strict=True))
    even = 1 / len(rates)
    scale = Scale.around([even, *(end for _, interval in rates for end in interval)])
    rows = "".join(
        f'<tr><th scope="row">Seat {seat}</th><td>{mean:.2%}'
        f"<small>{figures.rate_interval((low, high))}</small></td>"
        f'<td class="chart">{scale.bar((mean, (low, high)), even)}</td></tr>'
        for seat, (mean, (low, high)) in enumerate(rates)
    )
    return Section(
        "Seat advantage",
        f"Each seat's win rate; the line is an even share, {even:.1%}. Every bot sits in every "
        "seat equally often, so this does not affect the standings.",
        f'<table class="seats"><tbody>{rows}</tbody><tfoot><tr><td colspan="2"></td>'
        f'<td class="chart">{scale.axis(percent, scale.ticks(4))}</td></tr></tfoot></table>',
    )


def timings(found: Analysis) -> Section | None:
    if not found.result.timings:
        return None
    ranks = {bot: rank for rank, bot in enumerate(found.ranked)}
    ranked = sorted(figures.timing_rows(found.result.timings), key=lambda row: ranks[row[0]])
    head = "".join(f"<th>{title}</th>" for title in ("Bot", *figures.TIMING_HEADERS))
    rows = "".join(
        f'<tr><th scope="row">{label(ranks[bot], bot)}</th>'
        f"{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>\n"
        for bot, *cells in ranked
    )
    return Section(
        "Timings",
        "How long each plugin bot took for a call, in milliseconds. Built-in bots are not timed.",
        scrolling(
            f'<table class="timings"><thead><tr>{head}</tr></thead><tbody>\n{rows}</tbody></table>'
        ),
    )
