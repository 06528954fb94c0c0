"""An entry's private page, and the records of the games that it forfeited."""

import os
from base64 import b64encode
from collections import Counter
from contextlib import suppress
from html import escape
from itertools import count
from pathlib import Path

from zipai._core import State
from zipai._files import safe_write
from zipai._shell import command_line
from zipai.arena.settings import DEFAULT_LOAD_TIME, DEFAULT_MOVE_TIME, SANDBOX_MEMORY
from zipai.leagues.ladder import figures_of, ladder_row
from zipai.leagues.store import KEPT_BYTES
from zipai.leagues.versions import KEPT_FAULTS, Competitor, KeptGame
from zipai.report.games import ShownGame, ending, viewer
from zipai.report.league.overview import Overview
from zipai.report.league.rows import VERSION_TITLES, Row, bar_table, version_rows
from zipai.report.markup import FAULT_KINDS, Section, document, name, page_header, text
from zipai.text import figures
from zipai.text import ladder as words
from zipai.text.escaping import printable
from zipai.text.words import counted

#: Size limits in bytes, after escaping.
_MESSAGE, _DETAILS, _LOG = 2_000, 40_000, 8 * KEPT_BYTES


class EntryPage:
    def __init__(
        self, overview: Overview, entry: Competitor, games: list[KeptGame], log: bytes, folder: Path
    ) -> None:
        self._overview, self._entry, self._games, self._log = overview, entry, games, log
        self._by, self._figures = overview.header.by, figures_of(entry)
        self._folder, self._stem = folder, overview.stems[entry.name]
        forfeited = enumerate((game for game in games if game.message is not None), 1)
        self._faults = {self._record_path(number): game for number, game in forfeited}

    def write(self) -> None:
        records = {path: game.record for path, game in self._faults.items()}
        for path, content in {**records, self._folder / f"{self._stem}.html": self._html()}.items():
            with safe_write(path) as file:
                file.write(content)
        # An earlier report may have had more records.
        with suppress(OSError):
            for number in count(len(records) + 1):
                self._record_path(number).unlink()

    def _record_path(self, number: int) -> Path:
        return self._folder / f"{self._stem}.fault-{number}.json"

    def _html(self) -> str:
        parts = (
            self._reason(),
            self._fault_list(),
            self._timings(),
            self._output(),
            self._versions(),
            self._rivals(),
            self._viewer(),
        )
        title = f"{text(printable(self._entry.name), 400)} in the {self._overview.title}"
        return document(title, self._header(), parts)

    def _header(self) -> str:
        overview, entry = self._overview, self._entry
        cells = words.cells(ladder_row(entry), self._by)
        facts = {key: cell for key, cell in zip(words.HEADERS, cells, strict=True) if cell != "-"}
        lead = f"It is {entry.status} in the {overview.title}."
        if (rank := overview.rank(entry)) is not None:
            lead = f"Number {rank + 1} of {len(overview.ladder)} in the {overview.title}."
        return page_header(name(entry.name), f"{lead} This page is for its author alone.", facts)

    def _reason(self) -> Section | None:
        if not (reason := self._entry.reason):
            return None
        explanation = "It plays again once it has been fixed and sent again."
        return Section("Why it is broken", explanation, _block(reason, _DETAILS))

    def _fault_list(self) -> Section | None:
        if not self._faults:
            return Section("Faults", "It forfeited no game.") if self._figures.games else None
        forfeits = self._figures.faults
        explanation = (
            f"It forfeited {counted(forfeits, 'game')} of {self._figures.games:,}. "
            * bool(forfeits)
            + f"Here are the first faults, up to {KEPT_FAULTS} of each kind. To try your bot on "
            "one, save its record, and put your own two paths in the command."
        )
        items = (
            self._fault(*fault, is_open=not at) for at, fault in enumerate(self._faults.items())
        )
        return Section("Faults", explanation, "".join(items))

    def _fault(self, path: Path, game: KeptGame, *, is_open: bool) -> str:
        moves = len(State.from_json(game.record).history)
        record = f"data:application/json;base64,{b64encode(game.record.encode()).decode()}"
        return (
            f"<details{' open' * is_open}><summary>It {FAULT_KINDS.get(game.kind, 'faulted')} in "
            f"seat {game.seat}, after {counted(moves, 'move')}</summary>"
            f"<p><bdi>{text(game.message or '', _MESSAGE)}</bdi></p>"
            f"{_block(game.details or '', _DETAILS)}"
            f'<p><a download="{escape(path.name)}" href="{record}">Save the record</a></p>'
            f'<pre class="command" tabindex="0">{text(self._command(path, game), _DETAILS)}</pre>'
            "</details>\n"
        )

    def _command(self, record: Path, game: KeptGame) -> str:
        header = self._overview.header
        limits, bot = header.limits, _from_here(Path(header.folder, self._entry.source))
        command = ["zipai", "try-bot", bot, _from_here(record), "--seat", str(game.seat)]
        command += ["--seating", str(game.seating)]
        command.append("--sandbox" if limits["sandbox"] else "--isolate")
        memory = SANDBOX_MEMORY if limits["sandbox"] else None
        usual = {"move_time": DEFAULT_MOVE_TIME, "load_time": DEFAULT_LOAD_TIME, "memory": memory}
        for key, default in usual.items():
            if (limit := limits.get(key)) not in (default, None):
                command += [f"--{key.replace('_', '-')}", f"{limit:.10g}"]
        return command_line(command)

    def _timings(self) -> Section | None:
        if not self._figures.games:
            return None
        ((_, calls, mean, most),) = figures.timing_rows({"": self._figures.timing.to_dict()})
        limit = self._overview.header.limits["move_time"]
        summary = f"{calls} calls took {mean} ms on average, and the longest took {most} ms."
        return Section("Timings", f"{summary} The limit is {limit:g} s.")

    def _output(self) -> Section:
        if not self._log:
            return Section("Log", "This version printed nothing.")
        cut = f", up to the limit of {KEPT_BYTES // 1000} kB" * (len(self._log) >= KEPT_BYTES)
        output = self._log.decode(errors="backslashreplace").replace("\r\n", "\n")
        return Section("Log", f"What this version printed{cut}.", _block(output, _LOG))

    def _versions(self) -> Section:
        rows = version_rows(self._entry, self._by, self._overview.rank(self._entry))
        explanation = f"{words.rating_note(self._by)} Small figures and bars are 95% intervals."
        return Section("Versions", explanation, bar_table(("", *VERSION_TITLES), rows))

    def _rivals(self) -> Section | None:
        overview, own, rows = self._overview, self._entry.current.id, []
        for rank, rival in enumerate(overview.ladder):
            if lead := overview.meetings.lead(own, rival.current.id):
                mean, interval = figures.difference_text(*lead, self._by)
                games = f"{overview.meetings.games(own, rival.current.id):,}"
                unit, (middle, (low, high)) = 100 if self._by == "wins" else 1, lead
                bar = unit * middle, (unit * low, unit * high)
                cells = games, f"{mean}<small>{interval}</small>"
                rows.append(Row(overview.label(rival), cells, bar, rank))
        if not rows:
            return None
        measure = "win rate" if self._by == "wins" else "mean score"
        explanation = (
            f"Its lead in {measure} over each current rival, in the games that they shared."
        )
        return Section("Head to head", explanation, bar_table(("Rival", "Games", "Lead"), rows))

    def _viewer(self) -> Section | None:
        cast = [*dict.fromkeys(bot for game in self._games for bot in game.bots)]
        shown, seen = [], Counter[str]()
        for game in sorted(self._games, key=lambda game: game.message is not None):
            seen[game.kind] += 1
            if seen[game.kind] == 1:
                state = State.from_json(game.record)
                title = f"A {game.kind}" if game.message is None else f"A fault: {game.kind}"
                fault = None if game.message is None else (game.seat, game.message)
                seated = [cast.index(bot) for bot in game.bots]
                shown.append(
                    ShownGame(state, title, f"In seat {game.seat}", seated, ending(state, fault))
                )
        if not shown:
            return None
        labels = f'<div class="cast" hidden>{"".join(map(self._overview.label, cast))}</div>'
        return Section(
            "Games", "Step through a game with every hand shown.", labels + viewer(shown)
        )


def _block(content: str, most: int) -> str:
    return f'<pre class="output" tabindex="0">{text(content, most)}</pre>'


def _from_here(path: Path) -> str:
    """Relative if it is inside the working directory, but never like an option or a built-in."""
    whole = Path(os.path.abspath(path))
    if whole.is_relative_to(Path.cwd()):
        return os.path.join(".", whole.relative_to(Path.cwd()))
    return str(whole)
