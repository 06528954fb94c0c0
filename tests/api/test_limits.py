"""Values just inside and just beyond each limit, and JSON nested too deep for any stack.

Those that have a test beside their subject are not repeated: the bots, the games, a `VecEnv`'s
rows, a record's size and decks, a program's line, and `alpha` and `margin` at 0 and 1.
"""

import itertools
import json
import math
import sqlite3
import sys
import zlib
from contextlib import closing
from functools import reduce
from pathlib import Path

import pytest
import zipai
from apart import apart
from serving import serving
from support import FRENCH
from zipai import BotError, Game, RecordError, Room, RulesError, State, View, ZipaiError
from zipai.cli.options import read_game
from zipai.positions import read_position

pytestmark = pytest.mark.slow

TEN = Game("chinese-ten")
VIEW = TEN.start(1).view()
# Depths near the limits of serde, pickle and `json`, and far beyond them.
DEPTHS = [100, 127, 129, 330, 495, *range(930, 1000, 6), 1400, 4900, 200_000]


def tournament(bot="random", **settings):
    return zipai.tournament("zhen-pai", [bot], **{"games": 1, **settings})


def compare(**settings):
    return zipai.compare("zhen-pai", "greedy", "random", **{"max_games": 600, **settings})


def nested(depths=DEPTHS):
    for depth in depths:
        yield "[" * depth + "]" * depth
        yield '{"":' * depth + "0" + "}" * depth


def stored_settings(path):
    with closing(sqlite3.connect(path)) as database:
        return json.loads(database.execute("SELECT settings FROM run").fetchone()[0])


def store_settings(path, text):
    """With the right checksum, so that the text reaches the reader."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("PRAGMA synchronous = OFF")
        row = text, zlib.crc32(f"{text}\n{{}}".encode())
        database.execute("UPDATE run SET settings = ?, notes = '{}', checksum = ?", row)


def position_file(size):
    Path("a.json").write_text(json.dumps(VIEW.to_dict()).ljust(size))
    return read_position("a.json", {}, {})


COUNTS = {
    "workers": (lambda n: tournament(games=3000, workers=n), 256, "to 256"),
    "max_games": (lambda n: compare(max_games=n), 10**9, "to 1000000000"),
    "ismcts": (lambda n: zipai.load_bot(f"ismcts:iterations={n}"), 10**6, "to 1000000"),
    "review": (lambda n: zipai.review(TEN.start(1), iterations=n), 10**6, "to 1000000"),
    "decks": (lambda n: TEN.start(decks=[FRENCH] * n), 1000, "1000 decks"),
    "cards": (lambda n: TEN.sets("AS 9S".ljust(n)), 10_000, "10000 bytes"),
    "move": (lambda n: TEN.action("play AS".ljust(n)), 10_000, "10000 bytes"),
    "spec": (lambda n: zipai.load_bot("greedy".ljust(n)), 10_000, "10,000 characters"),
    "position": (position_file, 16 << 20, "16 MiB"),
}


@apart
def test_a_count_is_taken_at_its_limit_and_refused_beyond():
    for attempt, limit, named in COUNTS.values():
        assert attempt(limit) is not None
        with pytest.raises(ZipaiError, match=named):
            attempt(limit + 1)
    with pytest.raises(RulesError, match="to 1000000"):
        zipai.hint(VIEW, iterations=10**6 + 1)


@apart
def test_threads_are_taken_at_their_limit_and_refused_beyond():
    from zipai.envs import VecEnv

    assert VecEnv(TEN, 1, threads=256).reset() is not None
    with pytest.raises(ZipaiError, match="to 256"):
        VecEnv(TEN, 1, threads=257).reset()


def test_a_time_is_positive_and_finite():
    for seconds in (5e-324, sys.float_info.max, 10**400):
        assert tournament(move_time=seconds).games == 1
    for seconds in (0, -5e-324, math.inf, math.nan, True, "1", None):
        with pytest.raises(RulesError, match="positive, finite"):
            tournament(move_time=seconds)


@pytest.mark.parametrize("option", ["margin", "alpha"])
@pytest.mark.parametrize("share", [math.nextafter(0, 1), math.nextafter(1, 0)])
def test_a_share_may_lie_next_to_0_or_1(option, share):
    found = compare(seed=1, **{option: share})
    low, high = found.difference_ci
    assert -1 <= low <= found.difference <= high <= 1


@apart
def test_any_setting_refuses_a_value_too_vast_to_print():
    deep = reduce(lambda inner, _: [inner], range(100_000), [])
    settings = ("games", "seed", "workers", "by", "out", "moves", "move_time", "strict", "bot")
    attempts = [
        *(lambda value, name=name: tournament(**{name: value}) for name in settings),
        *(lambda value, name=name: compare(**{name: value}) for name in ("alpha", "max_games")),
        *(zipai.hint, zipai.review, zipai.open_run, zipai.load_bot("greedy").choose),
        *(Game, View.from_dict, State.from_json, TEN.sets, TEN.start().apply),
        lambda value: zipai.tournament(TEN, value),
        lambda value: Game("2-7-10", target=value),
        lambda value: TEN.view(hand=value),
    ]
    for attempt, value in itertools.product(attempts, [-(10**5000), deep]):
        with pytest.raises(ZipaiError) as raised:
            attempt(value)
        assert len(str(raised.value)) < 250


@apart
def test_a_position_that_never_ends_or_would_fill_memory_is_refused():
    (loop := []).append(loop)
    for endless in (loop, itertools.repeat(None), itertools.repeat("AS " * 3000)):
        with pytest.raises(RulesError, match="limited to"):
            TEN.view(hand=endless)
    with pytest.raises(RulesError, match="an entry for each"):
        TEN.view(hand="AS", captured="/" * 60_000)
    with pytest.raises(RulesError, match=r"100000 bytes of text \(exceeded at 'captured'"):
        TEN.view(hand="AS", captured="/" * 60_000_000)
    with pytest.raises(RulesError, match="events are limited to 4000000 values"):
        TEN.view(hand="AS", events=itertools.repeat({"kind": "deal", "notes": "x" * 90_000}))


@pytest.mark.parametrize(
    "many", [[[]] * 10_000, dict.fromkeys(map(str, range(10_000))), "w" * 10**5 + "w"], ids=type
)
def test_a_large_part_is_refused_by_name_unless_a_record_ignores_it(many, write):
    state, seen = VIEW.sample(1), VIEW.to_dict()
    record = json.loads(state.to_json())
    assert State.from_json(json.dumps({"notes": many} | record)) == state
    for change, named in [
        ({"rules": {"players": many}}, "its 'rules': it is limited to .* at 'players'"),
        ({"decks": [FRENCH, many]}, "deck 1: it is limited to"),
        ({"position": {"stock": many}}, "its 'position': it is limited to .* at 'stock'"),
    ]:
        room = {"format": 1, "seats": [None] * 4, "record": record | change}
        for load, plain in ((State.from_json, record | change), (Room.from_json, room)):
            with pytest.raises(RecordError, match=named):
                load(json.dumps(plain))
    for change, named in [
        ({"hand": many}, "a position is limited to .* at 'hand'"),
        ({"events": [{"kind": "deal", "cards": many}]}, "an event is limited to"),
    ]:
        with pytest.raises(RulesError, match=named):
            View.from_dict(seen | change)
        with pytest.raises(RulesError, match=named):
            read_position(write("a.json", json.dumps(seen | change)), {}, {})


def test_a_long_match_loads_by_every_way_in(write):
    state = Game("chinese-ten", rounds=100).start(1).playout("random", seed=1)
    view = state.view(0)
    assert len(view.events) > 8000
    assert State.from_json(state.to_json().encode("utf-16")) == state
    assert Room.from_json(Room(state, [None] * 4).to_json()).state == state
    assert View.from_dict(view.to_dict()) == view
    assert (
        read_position(write("a.json", json.dumps(view.to_dict(), sort_keys=True)), {}, {}) == view
    )


def test_a_runs_settings_may_list_many_files_but_not_many_tiny_values(tmp_path):
    def store(**change):
        stored = stored_settings(path)
        store_settings(path, json.dumps(stored | {"bots": [stored["bots"][0] | change]}))

    tournament(out=(path := tmp_path / "a.db"))
    store(identity={f"file {number}": "0" * 64 for number in range(150_000)}, spec="[{," * 10**5)
    with zipai.open_run(path) as run:
        assert len(run) == 1
    store(identity=[[]] * 150_000)
    with pytest.raises(RecordError, match="far more values"):
        zipai.open_run(path)
    store_settings(path, json.dumps({"seed": ["😀" + "1" * 2**20]}))
    with pytest.raises(RecordError, match="far longer text"):
        zipai.open_run(path)
    store_settings(path, f'"{"😀" * 2**20}"')
    with pytest.raises(RecordError, match="characters that zipai never stores"):
        zipai.open_run(path)


@apart
def test_nested_json_in_a_record_a_position_or_a_rule():
    record, seen = json.loads(VIEW.sample(1).to_json()), VIEW.to_dict()
    records = [record | {"rules": {"players": "@"}}, *(record | {key: "@"} for key in record)]
    records += [record | {"position": record["position"] | {k: "@"}} for k in record["position"]]
    for value in nested([120, 129, 990, 200_000]):
        for plain in records:
            with pytest.raises(RecordError):
                State.from_json(json.dumps(plain).replace('"@"', value))
        for key in seen:
            Path("a.json").write_text(json.dumps(seen | {key: "@"}).replace('"@"', value))
            with pytest.raises(RulesError):
                read_position("a.json", {}, {})
    for value in nested():
        with pytest.raises(RulesError, match="target must be"):
            read_game("2-7-10", [f"target={value}"])


@apart
def test_nested_json_in_a_bots_argument():
    Path("a.py").write_text("def bot(view, given): return view.legal[0]")
    for value in nested():
        with pytest.raises(BotError):
            zipai.load_bot(f"ismcts:iterations={value}")
    assert tournament(f"a.py:given={next(nested([100]))}", out="a.db").games == 1
    for value in nested([101, *DEPTHS[1:]]):
        with pytest.raises(BotError, match="limited to"):
            tournament(f"a.py:given={value}", out="b.db")


@apart
def test_nested_json_in_a_runs_settings():
    tournament(out="a.db")
    stored = stored_settings("a.db")
    (bot,) = stored["bots"]
    changes = [{key: "@"} for key in stored if key != "zipai"]
    changes += [{"bots": [bot | {key: "@"}]} for key in bot]
    changes += [{"rules": {"wild": "@"}}, {"bots": [bot | {"identity": {"spec": "@"}}]}]
    for change, value in itertools.product(changes, nested([100, 900, 200_000])):
        text = json.dumps(stored | change).replace('"@"', value)
        store_settings("a.db", text)
        with pytest.raises(RecordError, match="damaged") as raised:
            zipai.open_run("a.db")
        assert "checksum" not in str(raised.value)


@apart
def test_nested_json_in_a_programs_answer():
    Path("a.py").write_text(
        "import sys\n"
        "for line in sys.stdin:\n"
        "    if line.startswith('{\"view'): print(open('answer').read(), flush=True)"
    )
    bot = zipai.load_bot(f"exec:'{sys.executable}' -S a.py")
    for value in nested([900, 980, 200_000]):
        Path("answer").write_text(f'{{"action": {value}}}')
        with pytest.raises(BotError) as raised:
            bot.choose(VIEW)
        assert len(str(raised.value)) < 250


def test_the_server_refuses_to_review_a_game_beyond_its_limit():
    with serving() as server:
        # A deal has at least 24 moves.
        game = server.start("chinese-ten", rules={"rounds": 2000 // 24 + 1}, bots=["random"])
        server.play_out(game, min)
        status, answer = server.ask(f"games/{game['id']}/review")
    assert (status, "limited to 2,000 moves" in answer["error"]) == (422, True)


def test_a_request_at_its_limits_and_nested_as_deep_as_fits():
    with serving() as server:
        body = b'{"game": "chinese-ten", "rules": {"dealer": 3}}'
        assert [server.ask("games", body.ljust(size))[0] for size in (4096, 4097)] == [201, 413]
        game = server.start("2-7-10", bots=["ismcts:iterations=20000"])
        for depth in (100, 400, 900, 960, 2000):
            value = "[" * depth + "]" * depth
            for path, template in [
                ("games", "%s"),
                ("games", '{"game": %s}'),
                ("games", '{"game": "2-7-10", "rules": {"target": %s}}'),
                (f"games/{game['id']}/moves", '{"turn": 0, "action": %s}'),
            ]:
                status, answer = server.ask(path, (template % value).encode())
                assert status in (400, 422), answer
        assert server.ask(f"games/{game['id']}") == (200, game)
