"""Over twin deals, which differ only in hidden cards, a viewer is sent the same.

The deals reach a real server through its store.
"""

import asyncio
import json
import random
import time
from contextlib import closing
from itertools import pairwise

import pytest
import zipai
from serving import moves, next_question, serving
from support import KINDS, start, texts
from zipai.web.feed import Feed
from zipai.web.opponents import SlowBots
from zipai.web.store import Store
from zipai.web.table import Table
from zipai.web.table_info import TableInfo

PAOHUZI = zipai.Game("paohuzi")
OTHERS = (0, 1, None)


def paohuzi(suit):
    """Seat 2 has pairs of one suit. Seat 0 is to discard, and s3, b9, b4 and s6 will be turned."""
    dealer = [card for card in KINDS if card not in ("s3", "b4", "s6")] + ["s9", "s10", "b8"]
    pairs = [f"{suit}{number}" for number in range(1, 8)] * 2
    hands = map(" ".join, [dealer, KINDS, [*pairs, "s8", "s9", "s10", "b8", "b9", "b10"]])
    return start(PAOHUZI, *hands, then="b10 s3 b9 b4 s6")


def same_first_hand(avoid):
    game = zipai.Game("2-7-10")
    return start(game, " ".join(texts(game.start(1).hands[0])), avoid=avoid)


TWINS = {
    "passing": ([paohuzi("s"), paohuzi("b")], {"timer": 3000}),
    "probing": ([paohuzi("s"), paohuzi("b")], {"timer": 3000, "pause": 3000}),
    "pausing": ([paohuzi("s"), paohuzi("b")], {"pause": 0.6}),
    "2-7-10": ([same_first_hand(avoid) for avoid in ("s1 s2", "b8 b9")], {}),
}


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    """For each name in `TWINS`, the links of its two tables."""
    path, infos = str(tmp_path_factory.mktemp("twins") / "twins.db"), {name: [] for name in TWINS}
    with closing(Store(path)) as store:
        for name, (states, settings) in TWINS.items():
            assert states[0].hands[2] != states[1].hands[2]
            for state in states:
                info = TableInfo.new([None] * 3, **settings)
                info.joined, info.is_started = [True] * 3, True
                store.put(info, zipai.Room(state, [None] * 3).to_json())
                infos[name].append(info)
    with serving("--store", path) as server:
        yield {
            name: [server.links(info.keys, info.spectator) for info in pair]
            for name, pair in infos.items()
        }


def without_keys(link, sent):
    return json.dumps(sent).replace(link.key, "").replace(link.look()["spectator"], "")


def without_seconds(events):
    return [(name, number, {**data, "seconds": None}) for name, number, data in events]


def test_a_first_look_does_not_depend_on_the_other_hands(twins):
    for viewer in (0, None):
        first, second = (
            without_keys(links[viewer], links[viewer].look()) for links in twins["2-7-10"]
        )
        assert first == second


def test_the_streams_are_the_same_whoever_was_asked(twins):
    sent, asked = [], []
    for links in twins["passing"]:
        streams = {viewer: link.listen() for viewer, link in links.items()}
        links[0].move("discard s5")
        asked.append([])
        while (question := next_question(links)) and not (
            question[0] == 1 and "chi s6 s7 s8" in question[1]
        ):
            asked[-1].append(question)
            links[question[0]].move("pass")
        links[1].move("chi s6 s7 s8")
        while "discard b1" not in moves(links[1].look()):
            links[1].move(moves(links[1].look())[0])
        for stream in streams.values():
            stream.next("frame", lambda frame: frame["scene"]["player"] == 1)
        for viewer, stream in streams.items():
            stream.until(links[viewer].look()["next"])
            assert stream.next("clock")["seat"] == 1
        sent.append([without_seconds(streams[viewer].seen) for viewer in OTHERS])
    pengs = [[legal for seat, legal in own if seat == 2 and "peng" in legal[-1]] for own in asked]
    assert [len(own) for own in pengs] == [3, 1]
    assert sent[0] == sent[1]


def test_no_answer_differs_while_somebody_is_asked(twins):
    answers = []
    for links in twins["probing"]:
        links[0].move("discard s5")
        answers.append([])
        for link in map(links.get, OTHERS):
            turn = link.look()["turn"]
            tries = [
                ("/moves", {"turn": turn, "action": move}) for move in ("pass", "peng s5", "?")
            ]
            tries += [("/moves", {"turn": 7, "action": "pass"})]
            tries += [(end, None) for end in ("", "/hint", "/review", "/record")]
            answers[-1] += [without_keys(link, link.ask(*each)) for each in tries]
            answers[-1].append(link.server.ask(f"games/{link.key}"))
    assert [moves(links[2].look()) for links in twins["probing"]] == [["pass", "peng s5"], []]
    assert answers[0] == answers[1]


def test_an_offer_takes_the_pause_whether_or_not_anybody_is_asked(twins):
    for links, is_asked in zip(twins["pausing"], (True, False), strict=True):
        since = {viewer: link.look()["next"] for viewer, link in links.items()}
        streams = {viewer: links[viewer].listen(f"since={since[viewer]}") for viewer in links}
        began = time.monotonic()
        links[0].move("discard s5")
        if is_asked:
            links[2].move("pass")
        streams[1].next("frame", lambda frame: frame["scene"]["moves"])
        assert time.monotonic() - began >= 0.3
        links[1].move("pass")
        streams[None].until(since[None] + 2)
        assert time.monotonic() - began >= 0.6


@pytest.mark.parametrize("preset", ["changde", "loudi"])
@pytest.mark.parametrize("seed", range(5))
def test_quick_answers_never_make_an_offer_longer_than_the_pause(preset, seed):
    room = zipai.Room(zipai.Game("paohuzi", preset=preset, deals=2), [None] * 3, seed=seed)
    feeds = {viewer: Feed(room, viewer, 2, is_new=True) for viewer in (0, 1, 2, None)}
    choose, now, news = random.Random(seed).choice, 0, {viewer: {0} for viewer in feeds}
    for feed in feeds.values():
        feed.begin(now)
    while not all(feed.latest.over for feed in feeds.values()):
        for viewer, feed in feeds.items():
            feed.take_in(now)
            if feed.show_until(now):
                news[viewer].add(now)
        asked = [seat for seat in room.waiting if feeds[seat].next_time is None]
        if asked:
            room.act(asked[0], choose(feeds[asked[0]].latest.legal))
        else:
            now += 1
    assert {after - before for before, after in pairwise(sorted(news[None]))} == {2}
    assert all(news[None] <= times and max(times) == max(news[None]) for times in news.values())


def test_a_table_with_a_pause_waits_for_everybody(twins):
    server = twins["pausing"][0][0].server
    links = server.open_table("paohuzi", [None, None, "expert"], rules={"dealer": 2}, pause=0.01)
    stream = links[0].listen()
    time.sleep(0.1)
    table = links[0].look()
    assert (table["next"], table["joined"], moves(table)) == (1, [True, False, True], [])
    links[1].look()
    assert stream.until(3)


def stored(tmp_path, state, bots, **settings):
    """The arguments that serve this one table, and its keys."""
    info = TableInfo.new(bots, **settings)
    info.joined, info.is_started = [True] * 3, True
    with closing(Store(str(tmp_path / "s.db"))) as store:
        store.put(info, zipai.Room(state, [None] * 3).to_json())
    return ("--store", tmp_path / "s.db"), (info.keys, info.spectator)


@pytest.mark.slow
def test_an_offer_is_shown_at_once_though_a_bot_thinks_about_it(write, tmp_path):
    write("slow.py", "import time\ndef slow(view):\n    time.sleep(600)")
    store, keys = stored(tmp_path, paohuzi("s"), [None, None, "slow.py"])
    with serving("slow.py", "--move-time", 600, *store, cwd=tmp_path) as server:
        links = server.links(*keys)
        stream = links[1].listen(f"since={links[1].look()['next']}")
        links[0].move("discard s5")
        frame = stream.next("frame")
        assert ("{s5}" in frame["story"][0]["text"], frame["scene"]["player"]) == (True, None)


def test_nobody_waits_for_the_secret_questions_of_somebody_who_has_left():
    async def on_the_event_loop():
        room, info = zipai.Room(paohuzi("s"), [None] * 3), TableInfo.new([None] * 3, timer=600)
        info.is_started = True
        table = Table(info, room, SlowBots(None, {}, room), None)
        table.open(print)
        table.play(0, 0, "discard s5")
        assert (room.waiting, table.clock_for(2).seat, table.clock_for(None)) == ((2,), 2, None)
        # The clock jumps, and so seat 2's time for a peng runs out. Then seat 1 is asked.
        loop, clock = asyncio.get_running_loop(), time.monotonic
        loop.time = lambda: clock() + 601
        await asyncio.sleep(0.01)
        assert (room.waiting, room.turn(2)) == ((1,), 1)
        table.play(1, 0, "pass")
        assert room.waiting == (2,)
        await asyncio.sleep(0.01)
        assert (room.waiting, room.turn(2)) == ((1,), 2)

    asyncio.run(on_the_event_loop())
