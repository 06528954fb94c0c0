"""Holds a run's bots, and plays games among them."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from zipai._core import CallMarker, Journal, View
from zipai._errors import BotError
from zipai.arena.faults import Fault, Notice, classify, details_of, is_interruption, traceback_of
from zipai.arena.job import Job
from zipai.arena.settings import DEFAULT_LOAD_TIME
from zipai.arena.stdio import Printing
from zipai.arena.workers.played import Played
from zipai.bots.batching import can_batch, seat_everywhere
from zipai.bots.code.bundle import Bundle
from zipai.bots.errors import BotFault, CannotLoad, SourceChanged
from zipai.bots.factory import load
from zipai.bots.process import Oversight
from zipai.bots.seated import Player, dismiss, seats_of

# No board is begun after this long, so that progress shows and a kill loses little.
_SHARD_SECONDS = 0.5
#: The label of output that no entry is known to have printed.
UNKNOWN_BOT = "a bot"


@dataclass(frozen=True)
class Surroundings:
    """How a host is connected to the rest of its run."""

    marker: CallMarker
    #: Takes an entry's name and what it has printed.
    output: Callable[[str, bytes], None]
    #: Takes each fault and notice at once, so that none is lost if this process dies.
    report: Callable[[Fault | Notice], None]
    #: Takes the name of each entry before it is loaded in this process, and `None` after it.
    announce: Callable[[str | None], None] = lambda name: None
    journal: Journal | None = None
    #: False in the caller's own process, where Ctrl-C stops play and a fault always stands.
    is_worker: bool = True


def is_timed(job: Job) -> bool:
    return job.settings.timings or job.settings.out is not None


def oversight_for(job: Job) -> Oversight:
    settings = job.settings
    return Oversight(
        move_time=settings.move_time,
        load_time=settings.load_time,
        is_default_load_time=settings.load_time == DEFAULT_LOAD_TIME,
        memory=settings.memory,
        environment={"PYTHONHASHSEED": job.hash_seed},
        sandbox=job.sandbox,
    )


class Host:
    def __init__(self, job: Job, bundles: Sequence[Bundle], surroundings: Surroundings) -> None:
        self._job, self._bundles, self._surroundings = job, bundles, surroundings
        self._plugins = [bundle.entry.name for bundle in bundles if not bundle.entry.builtin]
        self._loading: str | None = None
        self._game = self._plays = 0
        self.printing = Printing(self._print)
        #: The entries whose code runs in this process.
        self.residents: list[str] = []
        self.players: list[Player] = []
        self.batched = False

    def load(self, *, isolated: bool) -> None:
        """Raises `CannotLoad` with every entry that cannot."""
        job, surroundings = self._job, self._surroundings
        oversight = replace(
            oversight_for(job),
            output=surroundings.output,
            on_loaded=surroundings.marker.restart_clock,
            on_idle_fault=self._report_idle_fault,
        )
        problems: dict[str, str] = {}
        for bundle in self._bundles:
            try:
                self.players.append(self._seat(bundle, oversight, isolated))
            except SourceChanged:
                raise
            except BotError as error:
                problems[bundle.entry.name] = str(error)
                self.players.append([])
            self.printing.renew_streams()
        if problems:
            self._probe_programs(problems)
        # A batch holds views of several seats, which the sandbox must keep apart.
        self.batched = can_batch(self.players, job.game) and not job.sandbox

    def play(self, first_game: int, end: int, players: list[Player] | None = None) -> Played:
        """Plays up to the board `end`. After a moment it stops at the end of a board or block."""
        job, started = self._job, time.perf_counter()
        boards, per_board, players = job.boards, job.boards.games_per_board, players or self.players
        self._plays += 1
        self._game, wanted = first_game, range(first_game, end * per_board)
        watch = _Watch(job, self, self._surroundings, wanted)
        if self.batched and wanted:
            for seat in seats_of(self.players):
                seat.forget_games()
            # Its games end out of order, so a block cannot use the journal.
            watch.journal = None
            block = first_game // per_board, end
            games, error = boards.play_block(players, block, job.keep_moves, watch)
        else:
            span = wanted.start, wanted.stop
            games, error = boards.play_hosted(players, span, job.keep_moves, _SHARD_SECONDS, watch)
        if isinstance(error, CannotLoad):
            self._probe_programs(error.problems)
        if error and not isinstance(error, _Stop):
            raise error
        played = Played(first_game, *games, seconds=time.perf_counter() - started)
        played.stopped_by = error.fault if isinstance(error, _Stop) else None
        played.add_totals(self._surroundings.marker, self._plugins)
        self._game = max(first_game, played.end - 1)
        return played

    def close(self, *, gently: bool) -> None:
        dismiss(self.players, gently=gently)

    def _seat(self, bundle: Bundle, oversight: Oversight, isolated: bool) -> Player:
        job, entry = self._job, bundle.entry
        if entry.problem:
            raise BotError(entry.problem)
        if entry.builtin:
            return entry.builtin
        per_board = job.boards.games_per_board
        if bundle.is_program:
            return seat_everywhere(load(bundle.unpack(), oversight), job.game, per_board)
        if isolated or (bundle.folder and self._surroundings.is_worker):
            from zipai.arena.workers.isolation import seat_isolated

            return seat_isolated(bundle, job, oversight, self._current_game)
        self.residents.append(entry.name)
        self._loading = entry.name
        self._surroundings.announce(entry.name)
        try:
            return seat_everywhere(load(bundle.unpack(), oversight), job.game, per_board)
        finally:
            self.printing.flush_streams()
            self._loading = None
            self._surroundings.announce(None)

    def _probe_programs(self, problems: dict[str, str]) -> None:
        """A program loads when it is first asked, so this asks each one before it raises."""
        game = self._job.game
        state = game.start(0)
        while len(state.legal) == 1:
            state.apply(state.legal[0])
        for bundle, player in zip(self._bundles, self.players, strict=True):
            if bundle.is_program and bundle.entry.name not in problems:
                seat = seats_of([player])[state.view().seat]
                try:
                    with suppress(BotFault):
                        seat.choose(state.view())
                except CannotLoad as error:
                    problems |= error.problems
        if problems:
            raise CannotLoad({name: problems[name] for name in self._job.names if name in problems})

    def _current_game(self) -> object:
        call = self._surroundings.marker.call()
        return self._plays, call and call[0]

    def _print(self, data: bytes) -> None:
        call = self._surroundings.marker.call()
        only = self.residents[0] if len(self.residents) == 1 else UNKNOWN_BOT
        name = self._loading or (self._job.name_at(*call) if call else only)
        self._surroundings.output(name, data)

    def _report_idle_fault(self, name: str, error: BotFault) -> None:
        game, seat = self._surroundings.marker.call() or (self._game, 0)
        kind, message = classify(error)
        text = f"bot {name!r} failed in `finish` or between games, which cost no game: {message}"
        fault = Fault(max(0, game - 1), name, seat, kind, message, traceback_of(error) or None)
        self._surroundings.report(Notice(game, (name, "between games"), text, fault))


class _Stop(Exception):
    """Play must stop, at this fault or because the run has ended."""

    def __init__(self, fault: Fault | None) -> None:
        self.fault = fault


class _Watch:
    """What the Rust loop needs to deal with faults."""

    def __init__(self, job: Job, host: Host, surroundings: Surroundings, games: range) -> None:
        self.marker, self.journal = surroundings.marker, surroundings.journal
        self._job, self._host, self._surroundings, self._games = job, host, surroundings, games
        self._reported: set[tuple[str, str]] = set()

    def contain(self, error: BaseException) -> None:
        """Raises if the error is not a fault, and must stop play."""
        self._host.printing.renew_streams()
        if self.marker.is_stopped():
            raise _Stop(None)
        if isinstance(error, CannotLoad | SourceChanged) and self._is_ours(error):
            raise error
        # A worker gets no Ctrl-C and has no debugger to quit, so there a bot has raised these.
        if not self._surroundings.is_worker and is_interruption(error):
            raise KeyboardInterrupt from error

    def _is_ours(self, error: CannotLoad | SourceChanged) -> bool:
        """False if it is about a bot that one of the entries has loaded for its own use."""
        return isinstance(error, SourceChanged) or not error.problems.keys().isdisjoint(
            set(self._job.names) - set(self._host.residents)
        )

    def on_fault(self, game: int, view: View, error: BaseException) -> None:
        self.contain(error)
        if game not in self._games:
            return  # It was played only to complete a block.
        bot, (kind, message) = self._job.name_at(game, view.seat), classify(error)
        details = None if (bot, kind) in self._reported else details_of(error, view)
        self._reported.add((bot, kind))
        fault = Fault(game, bot, view.seat, kind, message, details)
        has_neighbour = self._surroundings.is_worker and set(self._host.residents) - {bot}
        if has_neighbour or self._job.settings.strict:
            raise _Stop(fault)
        self._surroundings.report(fault)

    def on_retry(self, game: int, seat: int, error: BaseException) -> None:
        bot = self._job.name_at(game, seat)
        if (bot, "retry") not in self._reported:
            self._reported.add((bot, "retry"))
            self._surroundings.report(retry_notice(self._games.start, bot, classify(error)[1]))


def retry_notice(game: int, bot: str, cause: str) -> Notice:
    """The retry may cause no fault, and then only this tells why the run is slow."""
    text = f"bot {bot!r} failed in batched play, which is tried again view by view: {cause}"
    return Notice(game, (bot, "retry"), text)
