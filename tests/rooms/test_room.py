"""Moves, refusals and bots in a room."""

import gc
import hashlib
import sys
import threading

import psutil
import pytest
import zipai
from support import whole_deck
from systems import command_line
from zipai import BotError, Game, IllegalMove, Room, RulesError


def play_on(room, moves=10**6):
    for _ in range(moves):
        if room.over:
            break
        (seat,) = room.waiting
        room.act(seat, room.view(seat).legal[0], turn=room.turn(seat))
    return room


def everything(room):
    seats = range(room.game.players)
    return room.to_json(), [*map(room.updates, (None, *seats))], [*map(room.turn, seats)]


def refusal(room, *arguments, **keywords):
    before = everything(room)
    with pytest.raises(IllegalMove) as caught:
        room.act(*arguments, **keywords)
    assert everything(room) == before
    return caught.value


def until_asked(room):
    while "pass" not in room.view(room.waiting[0]).legal:
        play_on(room, 1)
    return room.waiting[0]


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("chinese-ten", "0bcd20d74582"),
        ("2-7-10", "b0a211a0ce17"),
        ("zhen-pai", "8d0728e615c9"),
        ("paohuzi", "4b8cc02a5120"),
    ],
)
def test_a_seed_gives_the_game_that_the_first_release_played_with_a_person(name, digest):
    seats = ["random", None, "ismcts:iterations=20,version=1", "random"][: Game(name).players]
    moves = " ".join(map(str, play_on(Room(name, seats, 5)).state.history))
    assert hashlib.sha256(moves.encode()).hexdigest()[:12] == digest


def test_bots_alone_play_to_the_end_at_once():
    room = Room("zhen-pai", ["ann=expert", "greedy", "greedy"], 3)
    assert (room.over, room.waiting, room.bots) == (True, (), ("ann", "greedy", "greedy"))
    assert room.state == zipai.play("zhen-pai", ["expert", "greedy", "greedy"], 3)


def test_a_room_deals_as_the_game_does_and_shares_no_state():
    game = Game("zhen-pai", wild=True)
    state = game.start(4, decks=[whole_deck(game)])
    for room in (Room(game, [None] * 3, 4, decks=[whole_deck(game)]), Room(state, [None] * 3)):
        room.state.apply("draw")
        assert (room.game, room.state) == (game, state)
        room.act(0, "draw")
        assert state.history == ()


def test_a_room_goes_on_from_a_state_with_its_turns():
    room = play_on(Room("paohuzi", [None] * 3, 1), 20)
    assert everything(Room(room.state, [None] * 3)) == everything(room)
    assert sum(map(room.turn, range(3))) == 20


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (("zhen-pai", [None, None]), BotError, "needs 3 seats.* not 2"),
        (("zhen-pai", iter(lambda: None, 0)), BotError, "needs 3 seats.* not more"),
        (("chinese-ten", [None] * 3), BotError, "needs 4 seats.* the option players"),
        (("zhen-pai", ["Ann", "Bo", "Cy"]), BotError, "no bot 'Ann'.* person's seat is None"),
        (("zhen-pai", [None, None, "no.py"]), BotError, "there is no file no.py$"),
        (("zhen-pai", "expert"), BotError, "must be a list"),
        (("zhen-pai", [None, None, "exprt"]), BotError, "expert"),
        (("zhen-pai", [None] * 3, -1), RulesError, "seed"),
        ((Game("zhen-pai").start(1), [None] * 3, 1), RulesError, "its own seed"),
        ((None, [None] * 3), RulesError, "game"),
    ],
)
def test_a_bad_room_is_refused(arguments, error, message):
    with pytest.raises(error, match=message):
        Room(*arguments)


@pytest.mark.parametrize("bad", [3, -1, True, "0", 1.0])
def test_a_bad_seat_or_number_is_refused(bad):
    room = Room("zhen-pai", [None] * 3, 1)
    calls = [room.view, room.updates, room.turn, room.time_out, room.undo]
    calls += [lambda seat: room.act(seat, "draw"), lambda seat: room.state.apply("draw", seat=seat)]
    if bad != 3:
        calls += [lambda n: room.updates(0, n), lambda n: room.act(0, "draw", turn=n)]
    for call in calls:
        with pytest.raises(RulesError, match="must be a whole number"):
            call(bad)


def test_only_a_waiting_seat_moves_and_only_once_a_turn():
    room = Room("2-7-10", [None, None, "greedy"], 1)
    assert refusal(room, 1, "draw").reason == "not_your_turn"
    assert refusal(room, 2, "draw").reason == "not_your_turn"
    assert refusal(room, None, "draw").reason == "spectator"
    assert refusal(room, 0, "discard s1").reason == "must_take"
    assert refusal(room, 0, "draw", turn=1).reason == "stale_turn"
    room.act(0, "draw", turn=0)
    assert refusal(room, 0, room.view(0).legal[0], turn=0).reason == "stale_turn"
    assert [*map(room.turn, (0, 1, 2, None))] == [1, 0, 0, 0]
    assert refusal(play_on(room), 0, "draw").reason == "game_over"


def test_a_refusal_says_nothing_of_the_seat_that_is_asked():
    room = Room("paohuzi", [None] * 3, 1)
    other = (until_asked(room) + 1) % 3
    moves = [*room.state.legal, "discard s1", "nonsense"]
    messages = {str(refusal(room, other, move)) for move in moves}
    assert messages == {f"it is not seat {other}'s move"}


def test_apply_refuses_another_seats_turn():
    state = Game("zhen-pai").start(1)
    with pytest.raises(IllegalMove, match="not seat 1's move") as caught:
        state.apply("draw", seat=1)
    assert (caught.value.reason, state.history) == ("not_your_turn", ())
    state.apply("draw", seat=0)
    assert state.history == ("draw",)


def test_a_time_out_passes_or_else_plays_as_greedy():
    room, greedy = Room("paohuzi", [None, None, "expert"], 2), zipai.load_bot("greedy")
    with pytest.raises(IllegalMove, match="not seat 1's move"):
        room.time_out(1)
    with pytest.raises(IllegalMove, match="turn 4"):
        room.time_out(0, turn=4)
    verbs = set()
    while not room.over:
        view, at = room.view(room.waiting[0]), len(room.state.history)
        expected = "pass" if "pass" in view.legal else greedy.choose(view)
        assert room.time_out(view.seat) == room.state.history[at] == expected
        verbs.add(room.state.history[at].verb)
    assert verbs == {"pass", "discard"}


def test_undo_goes_back_to_before_the_seats_last_move():
    room = Room(Game("2-7-10", target=60), ["greedy", None, None], 1)
    assert not room.undo(1)
    play_on(room, 50)
    seat, before = room.waiting[0], everything(room)[1:]
    room.act(seat, room.view(seat).legal[-1])
    while room.waiting != (seat,):
        play_on(room, 1)
    assert room.undo(seat)
    assert everything(room)[1:] == before
    while room.undo(1):
        room.updates(1)
    while not room.over:
        room.time_out(room.waiting[0])
    assert room.updates(1, 60) == Room(room.state, [None] * 3).updates(1)[60:]
    with pytest.raises(RulesError, match="only a person"):
        room.undo(0)


class Noting(zipai.Bot):
    """Notes its calls, and raises what it is told to."""

    def __init__(self):
        self.calls, self.errors = [], {}

    def note(self, call):
        self.calls.append(call)
        if error := self.errors.get(call):
            raise error

    def start(self, game, seat):
        self.note("start")

    def choose(self, view):
        self.note("choose")
        return self.rng.choice(view.legal)

    def finish(self, view):
        self.note("finish")


def test_a_bot_is_started_and_finished_once_and_again_after_an_undo():
    bot = Noting()
    room = play_on(Room("zhen-pai", [None, bot, bot], 1))
    assert [call for call in bot.calls if call != "choose"] == ["start", "finish"]
    room.undo(0)
    play_on(room)
    assert [call for call in bot.calls if call != "choose"][:3] == ["start", "finish", "start"]


def test_a_bots_generator_repeats_without_holding_the_seed():
    bots = [Noting(), Noting()]
    one, other = (play_on(Room("zhen-pai", [None, bot, "random"], 2**40)) for bot in bots)
    assert one.state == other.state
    digest = hashlib.sha256(f"{2**40} 1".encode()).digest()
    assert vars(bots[0])["_zipai_seed"] == int.from_bytes(digest[:8], "big")


@pytest.mark.parametrize("error", [ValueError("I hold KS"), SystemExit(3), KeyboardInterrupt()])
def test_a_failing_bot_leaves_the_room_as_it_was(error):
    bot, failures = Noting(), []
    seats = [None, "random", bot, "random"]
    room = Room(Game("chinese-ten", dealer=3), seats, 1, on_failure=lambda *a: failures.append(a))
    before, bot.errors = everything(room), {"choose": error}
    is_the_bots = not isinstance(error, KeyboardInterrupt)
    with pytest.raises(BotError if is_the_bots else KeyboardInterrupt) as caught:
        play_on(room, 1)
    assert everything(room) == before
    assert failures == [(2, error)] * is_the_bots
    if is_the_bots:
        assert (str(caught.value), caught.value.__cause__) == ("the bot in seat 2 failed", error)
    bot.errors = {}
    unbroken = Room(room.game, [None, "random", Noting, "random"], 1)
    assert everything(play_on(room))[1:] == everything(play_on(unbroken))[1:]
    assert bot.calls.count("start") == 2


def test_a_bots_illegal_move_is_not_taken_for_the_persons():
    with pytest.raises(BotError, match=r"^the bot in seat 1 failed$") as caught:
        play_on(Room("zhen-pai", [None, lambda view: "lay s1 b1", "greedy"], 1))
    assert isinstance(caught.value.__cause__, IllegalMove)


def test_an_error_after_the_game_is_only_reported():
    bot, failures = Noting(), []
    bot.errors = {"finish": OSError("no room for my notes")}
    with pytest.warns(RuntimeWarning, match="seat 1 failed after the game.*my notes"):
        assert play_on(Room("zhen-pai", [None, bot, "greedy"], 1)).over
    assert Room("zhen-pai", ["greedy", bot, "greedy"], on_failure=lambda *a: failures.append(a))
    assert failures == [(1, bot.errors["finish"])]


PROGRAM = """
import json, sys
for line in sys.stdin:
    if view := json.loads(line).get("view"):
        print(json.dumps({"action": view["legal"][0]}), flush=True)
"""


def test_a_program_ends_with_its_game_or_its_room(write):
    def programs():
        return [child for child in psutil.Process().children() if script in command(child)]

    def command(process):
        return [] if process.status() == psutil.STATUS_ZOMBIE else process.cmdline()

    script = write("first_move.py", PROGRAM)
    room = play_on(
        Room("zhen-pai", [None, f"exec:{command_line(sys.executable, script)}", "greedy"], 1), 4
    )
    assert len(programs()) == 1
    assert (play_on(room).over, programs()) == (True, [])
    for _ in range(4):
        room.undo(0)
    assert (play_on(room, 1).over, len(programs())) == (False, 1)
    del room
    gc.collect()
    assert programs() == []


def test_another_thread_sees_the_room_as_it_was_while_a_bot_thinks():
    seen = []

    def thinker(view):
        reader = threading.Thread(target=lambda: seen.append(everything(room)))
        reader.start()
        reader.join()
        return view.legal[0]

    room = Room(Game("chinese-ten", players=2, dealer=1), [None, thinker], 1)
    before = everything(room)
    play_on(room, 1)
    assert seen[0] == before != everything(room)
