"""Assembles the report, and writes its header, its faults and the command that repeats the run."""

from zipai import _core
from zipai.arena.job import Job
from zipai.arena.runs.analysis import Analysis, analyse
from zipai.arena.runs.run import Run
from zipai.arena.settings import Settings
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
        _repeat(found, run._job),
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


def _repeat(found: Analysis, job: Job) -> Section:
    command, explanation = found.command, "With the same bots, this plays the same games again."
    if command is None:
        explanation = "Some bots were Python objects. With the same ones, run:"
        command = _python_call(job, found.result.games)
    body = f'<pre class="command" tabindex="0">{text(command, _COMMAND)}</pre>'
    return Section("Repeat this run", explanation, body)


def _python_call(job: Job, games: int) -> str:
    rules = (f"{key}={value!r}" for key, value in _core.changed_rules(job.game).items())
    game, settings = ", ".join([repr(job.game.name), *rules]), job.settings
    lines = [f"bots = [...]  # {printable(', '.join(job.listed))}"]
    options = [f"games={games}", f"seed={job.seed}", f"by={settings.by!r}"]
    if job.champion is not None:
        lines.append(f"champion = ...  # {printable(job.champion)}")
        options.append("against=champion")
    usual = Settings.read({"sandbox": settings.sandbox})
    options += ["sandbox=True"] * settings.sandbox
    for key in ("deals", "move_time", "memory"):
        if (value := getattr(settings, key)) != getattr(usual, key):
            options.append(f"{key}={value!r}")
    return "\n".join([*lines, f"zipai.tournament(zipai.Game({game}), bots, {', '.join(options)})"])
