"""Some consecutive games, which need not end with a board. A shard is put together from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from zipai._core import CallMarker
from zipai.arena.faults import Fault, Notice
from zipai.arena.job import Job, Shard
from zipai.arena.timings import Timing, add_timings


@dataclass
class Played:
    #: The number of the first game.
    first: int
    games: int = 0
    outcomes: bytes = b""
    moves: bytes | None = None
    faults: list[Fault] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    timings: dict[str, Timing] = field(default_factory=dict)
    played_through: dict[str, int] = field(default_factory=dict)
    seconds: float = 0.0
    #: The fault that stopped play in a later game: any fault of a strict run, or one that another
    #: bot in the same process may have caused.
    stopped_by: Fault | None = None

    @property
    def end(self) -> int:
        return self.first + self.games

    def add_totals(self, marker: CallMarker, plugins: Sequence[str]) -> None:
        """Takes the totals from the marker. `plugins` are the plugin entries' names, in order."""
        for guest, name in enumerate(plugins):
            calls, total, most, game = marker.take_totals(guest)
            self.timings[name] = Timing(calls, total, most)
            if game is not None:
                self.played_through[name] = game

    def add_reports(self, reports: Iterable[Fault | Notice]) -> None:
        """Leaves out the fault of a game that was not finished, since it will be played again."""
        for report in reports:
            if isinstance(report, Notice):
                self.notices.append(report)
            elif report.game < self.end:
                self.faults.append(report)

    def extend(self, later: "Played") -> None:
        self.games += later.games
        self.outcomes += later.outcomes
        if later.moves is not None:
            self.moves = (self.moves or b"") + later.moves
        self.faults += later.faults
        self.notices += later.notices
        add_timings(self.timings, later.timings)
        self.played_through = later.played_through | self.played_through
        self.seconds += later.seconds
        self.stopped_by = later.stopped_by

    def keep_first(self, games: int, job: Job) -> None:
        outcomes_end, moves_end = job.boards.extent(self.outcomes, self.moves, games)
        self.games, self.outcomes = games, self.outcomes[:outcomes_end]
        self.moves = self.moves and self.moves[:moves_end]

    def to_shard(self, job: Job, *, batched: bool, isolated: bool) -> Shard:
        """The whole boards among the games."""
        per_board = job.boards.games_per_board
        boards, extra_games = divmod(self.games, per_board)
        if extra_games:
            self.keep_first(boards * per_board, job)
        return Shard(
            first=self.first // per_board,
            boards=boards,
            outcomes=self.outcomes,
            moves=self.moves,
            faults=(*self.faults, *filter(None, [self.stopped_by])),
            seconds=self.seconds,
            batched=batched,
            isolated=isolated,
            notices=tuple(self.notices),
            timings=self.timings,
            played_through=self.played_through,
        )
