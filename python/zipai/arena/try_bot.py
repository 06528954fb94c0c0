"""Asks a bot at each of one seat's decisions in a recorded game, to repeat a fault."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass

from zipai import _core
from zipai._core import Action, CallMarker, State, View
from zipai._errors import BotError, RecordError, RulesError, in_play
from zipai._replay import unforced_moves
from zipai.arena.faults import classify, details_of, is_interruption
from zipai.arena.job import Job
from zipai.arena.output import Labelled, Limited
from zipai.arena.roster import Roster
from zipai.arena.runner import sandbox_for
from zipai.arena.settings import Settings
from zipai.arena.workers.host import Host, Surroundings
from zipai.bots.errors import CannotLoad
from zipai.bots.seated import Player, Seat, Seated, seats_of

_MOST_SEATINGS = 1000


@dataclass
class Attempt:
    seat: int
    decisions: int = 0
    #: At how many of them the bot chose another move than the record's.
    differences: int = 0
    #: Its move where an unfinished record ends, if that is its turn.
    last_move: Action | None = None


def try_bot(bot: str, record: State, seat: int | None, seating: int, settings: Settings) -> Attempt:
    """The game follows the record, whatever the bot answers. Raises `BotError` at a fault."""
    game = record.game
    if (seat := record.player if seat is None else seat) is None:
        raise RulesError("the record's game is over, so say which --seat the bot is to take")
    attempt = Attempt(_core.check_number("seat", seat, 0, game.players - 1))
    seating = _core.check_number("seating", seating, 0, _MOST_SEATINGS)
    if record.at(0) != game.start(record.seed):
        raise RecordError("the record must be of a game that was dealt from its seed")
    script = _Script(record)
    with _seated(bot, record, seat, settings) as own:
        tried = _TriedSeat(own, script, attempt, record.at(0).view(seat))
        players: list[Player] = [
            [None] * at + [tried if at == seat else Seated(script.next_move, game, at)]
            for at in range(game.players)
        ]
        try:
            with suppress(_RecordEnded):
                _core.play_game(game, players, record.seed, seating)
        except BaseException as error:
            if is_interruption(error) or isinstance(error, CannotLoad):
                raise
            account = f"the bot faults: {classify(error)[1]}\n{details_of(error, tried.last_view)}"
            raise in_play(BotError(account)) from error
    return attempt


@contextmanager
def _seated(bot: str, record: State, seat: int, settings: Settings) -> Iterator[Seat]:
    with closing(Roster([bot], settings)) as roster:
        if not roster.plugins:
            raise BotError(f"{bot} is a built-in, which never faults; give a bot of your own")
        sandbox = sandbox_for(settings, [".", *roster.origins]) if settings.sandbox else None
        job = Job(record.game, record.seed, (*roster.plugins,), settings=settings, sandbox=sandbox)
        marker, output = CallMarker(None, job.game, False), Limited(Labelled())
        host = Host(
            job, roster.bundles(), Surroundings(marker, output.write, print, is_worker=False)
        )
        with host.printing.redirected():
            try:
                host.load(isolated=settings.isolate)
                yield seats_of(host.players)[seat]
            finally:
                host.close(gently=False)


class _RecordEnded(Exception):
    pass


class _Script:
    """The record's moves that were not forced, in order."""

    def __init__(self, record: State) -> None:
        self.moves = deque(move for _, _, move in unforced_moves(record))

    def next_move(self, view: View) -> Action:
        if not self.moves:
            raise _RecordEnded
        return self.moves.popleft()


class _TriedSeat:
    choose_batch = choose_among = None

    def __init__(self, own: Seat, script: _Script, attempt: Attempt, first_view: View) -> None:
        self._own, self._script, self._attempt = own, script, attempt
        self.start, self.last_view = own.start, first_view
        self.forget_games, self.dismiss = own.forget_games, own.dismiss

    def choose(self, view: View) -> Action:
        self.last_view = view
        answer = view._check(self._own.choose(view))
        self._attempt.decisions += 1
        if not self._script.moves:
            self._attempt.last_move = answer
        move = self._script.next_move(view)
        self._attempt.differences += answer != move
        return move

    def finish(self, view: View) -> None:
        self.last_view = view
        if self._own.finish:
            self._own.finish(view)
