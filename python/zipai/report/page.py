"""Assembles the report, and writes its header, its faults and the command that repeats the run."""

from zipai import _core
from zipai.arena.runs.analysis import Analysis, analyse
from zipai.arena.runs.run import Run
from zipai.report import charts, tables
from zipai.report.games import games
from zipai.report.markup import FAULT_KINDS, Section, document, label, name, page_header, text
from zipai.text import figures
from zipai.text.escaping import printable
from zipai.text.words import counted

#: Size limits in bytes: for the details of all faults together, and for the command.
_DETAILS, _COMMAND = 250_000, 50_000


def page(run: Run) -> str:
    found = analyse(run)
    result = found.result
    title = figures.headline(result.game, result.games, result.boards, result.seed)
    parts = (
        tables.standings(found),
        tables.head_to_head(found),
        charts.convergence(found),
        charts.scores(found),
        tables.seats(found),
        tables.timings(found),
        _faults(found),
        games(run, found),
        _repeat(found, run._job.listed),
    )
    header = _header(found, _core.about(run._job.game)["title"])
    return document(title, header, parts)


def _header(found: Analysis, title: str) -> str:
    result = found.result
    facts = {
        "Games": f"{result.games:,}",
        "Boards": f"{result.boards:,}",
        "Moves": f"{result.moves:,}",
        "Time": f"{result.seconds:,.2f} s",
        "Seed": str(result.seed),
        "Rules": figures.changed_rules(result.game, result.rules) or "standard",
    }
    return page_header(title, _lead(found), facts)


def _lead(found: Analysis) -> str:
    best, *rest = (row.bot for row in found.result.standings)
    if not rest and found.result.against:
        return f"{name(best)} played alone against a table of {name(found.result.against)}."
    if not rest:
        return f"{name(best)} played against itself."
    if rest[0] in found.result._level:
        return f"{name(best)} leads, but cannot be told apart from {name(rest[0])}."
    return f"{name(best)} leads, clearly ahead of {name(rest[0])}."


def _faults(found: Analysis) -> Section:
    if not found.faults:
        return Section("Faults", "No bot forfeited a game.")
    ranks, room = found.ranked, _DETAILS // len(found.faults)
    items = "".join(
        f"<details{' open' * (len(found.faults) <= 2)}><summary>"
        f"{label(ranks.index(fault.bot), fault.bot)} "
        f"<span>{FAULT_KINDS.get(fault.kind, 'faulted')} in {counted(count, 'game')}</span>"
        "</summary>"
        f"<p>First in game {fault.game}, seat {fault.seat}: "
        f"<bdi>{text(fault.message, 600)}</bdi></p>"
        f'<pre tabindex="0">{text(str(fault.details or ""), room)}</pre></details>\n'
        for fault, count in found.faults
    )
    advice = " To see game N again, add <code>--workers 0 --only N</code> to the command below."
    explanation = "A bot that faults forfeits that game." + advice * bool(found.command)
    return Section("Faults", explanation, items)


def _repeat(found: Analysis, names: tuple[str, ...]) -> Section:
    result, explanation = found.result, "With the same bots, this plays the same games again."
    if (command := found.command) is None:
        explanation = "Some bots were Python objects. With the same ones, run:"
        rules = _core.changed_rules(_core.Game(result.game, **result.rules))
        game = ", ".join([repr(result.game), *(f"{key}={value}" for key, value in rules.items())])
        options = f"games={result.games}, seed={result.seed}, by={found.by!r}"
        command = f"bots = [...]  # {printable(', '.join(names))}\n"
        if result.against:
            command += f"champion = ...  # {printable(result.against)}\n"
            options += ", against=champion"
        command += f"zipai.tournament(zipai.Game({game}), bots, {options})"
    body = f'<pre class="command" tabindex="0">{text(command, _COMMAND)}</pre>'
    return Section("Repeat this run", explanation, body)
