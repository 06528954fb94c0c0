"""Tables of friends in `zipai serve`: links, pushed moves, names, the timer and the limits."""

import json
import random
import subprocess
import time

import pytest
import zipai
from serving import CARD, check_frames, play_on, serving
from support import wait_for
from systems import interrupt
from zipai.web.stream import MAX_SEAT_STREAMS

SEED = 987_654_321_012
FRIENDS = [None, None, "greedy"]


@pytest.fixture(scope="module")
def server():
    with serving("--seed", SEED) as server:
        yield server


def record_of(link):
    status, record = link.ask("/record")
    assert status == 200
    return zipai.State.from_json(json.dumps(record))


@pytest.mark.parametrize(
    ("game", "rules", "seats"),
    [
        ("chinese-ten", {"players": 2, "rounds": 1}, [None, None]),
        ("2-7-10", {"target": 12}, ["expert", None, None]),
        ("zhen-pai", {"max_deals": 1}, FRIENDS),
        ("paohuzi", {"preset": "huaihua", "deals": 2}, [None, "ismcts:iterations=2", None]),
    ],
)
def test_each_viewer_is_pushed_the_whole_game_and_no_hidden_card(server, game, rules, seats):
    links = server.open_table(game, seats, rules=rules, pause=0)
    streams = {viewer: link.listen() for viewer, link in links.items()}
    play_on(links, random.Random(1).choice)
    for viewer, stream in streams.items():
        *earlier, (_, last, end) = stream
        assert str(SEED) not in json.dumps(earlier)
        assert end["ending"]["seed"] == str(SEED)
        assert [number for number, _ in stream.frames] == [*range(1, last + 1)]
        check_frames([frame for _, frame in stream.frames], record_of(links[viewer]), viewer)
        assert links[viewer].listen(f"since={last}").response.status == 204


def test_a_link_gives_one_seat_and_no_other(server):
    links = server.open_table("zhen-pai", [None] * 3)
    hands = zipai.Game("zhen-pai").start(SEED).hands
    assert len({link.key for link in links.values()}) == 4
    for viewer, link in links.items():
        table = link.look()
        hand = table["frames"][-1]["scene"]["hand"]
        assert table["seat"] == viewer
        assert sorted(hand) == sorted(map(str, () if viewer is None else hands[viewer]))
        others = [links[seat].key for seat in range(3) if seat != viewer]
        assert not [key for key in others if key in json.dumps(table)]
        assert link.ask("/record")[0] == 409
        assert server.ask(f"games/{link.key}")[0] == 404

    before, draw = links[0].look(), {"turn": 0, "action": "draw"}
    assert [links[viewer].ask("/moves", draw)[0] for viewer in (1, 2, None)] == [409, 409, 403]
    assert links[1].ask("/moves", {**draw, "seat": 0})[0] == 422
    assert server.ask(f"games/{links[0].key}/moves", draw)[0] == 404
    assert [links[viewer].ask("/hint")[0] for viewer in (1, None)] == [409, 403]
    assert [links[viewer].ask("/review")[0] for viewer in (1, None)] == [409, 403]
    assert links[None].ask("/name", {"name": "Eve"})[0] == 403
    assert links[0].look() == before
    assert [links[0].ask("/moves", draw)[0] for _ in range(2)] == [200, 409]


def test_a_dropped_connection_loses_nothing_and_repeats_nothing(server):
    links = server.open_table("2-7-10", FRIENDS)
    steady, choose, pieces = links[1].listen(), random.Random(2).choice, []
    for _ in range(4):
        play_on(links, choose, most=3)
        # A browser connects again to the same address, and adds the header.
        again = links[1].listen("since=0", Last_Event_ID=str(len(pieces)))
        again.until(links[1].look()["next"])
        again.close()
        pieces += again.frames
    steady.until(len(pieces))
    assert pieces == steady.frames

    (reloaded,) = links[1].look()["frames"]
    told = [deed for _, frame in pieces for line in frame["story"] for deed in line["deeds"]]
    assert [deed for line in reloaded["story"] for deed in line["deeds"]] == told
    assert reloaded["scene"] == pieces[-1][1]["scene"]
    assert [name for name, *_ in links[1].listen("since=9999")] == ["reset"]
    assert links[1].ask("/events?since=-1")[0] == 422


def test_a_poll_ends_with_its_first_news(server):
    links = server.open_table("zhen-pai", FRIENDS)
    links[0].look()
    poll = links[None].listen("since=1&poll=1")
    links[0].move("draw")
    assert [name for name, *_ in poll] == ["seats", "frame"]


def test_each_connection_has_its_language(server):
    links = server.open_table("zhen-pai", FRIENDS, names=["Ann", None, None])
    english, chinese = links[1].listen("since=1"), links[1].listen("since=1&lang=zh")
    assert english.next("seats")["names"] == ["Ann", "You", "Crane"]
    assert chinese.next("seats")["names"][:2] == ["Ann", "你"]
    links[0].move("draw")
    assert "draws" in english.next("frame")["story"][0]["text"]
    assert "摸" in chinese.next("frame")["story"][0]["text"]

    draw = {"turn": 1, "action": "draw"}
    refusals = [
        links[0].ask("/moves?lang=zh", draw),
        links[1].ask("/moves?lang=zh", draw),
        links[None].ask("/moves?lang=zh-CN", draw),
        server.ask("tables/nonesuch?lang=zh"),
    ]
    for _, answer in refusals:
        assert not any(letter.isascii() and letter.isalpha() for letter in answer["error"]), answer


def test_the_catalogue_offers_the_presets_by_name(server):
    games = {game["name"]: game for game in server.ask("catalogue?lang=zh")[1]["games"]}
    presets = {preset["name"]: preset for preset in games["paohuzi"]["presets"]}
    assert presets["loudi"]["title"] == "娄底放炮罚"
    assert games["2-7-10"]["presets"] == []
    for name, preset in presets.items():
        links = server.open_table("paohuzi", FRIENDS, rules={"preset": name})
        assert links[0].look()["rules"] == preset["rules"]
    assert len(presets) == 4


@pytest.mark.parametrize("name", ["<img src=x>", "{s1} {0} %s", "');DROP TABLE x;--", "小明 👩‍🌾"])
def test_a_name_stays_text(server, name):
    links = server.open_table("zhen-pai", FRIENDS)
    stream = links[None].listen("since=1")
    assert links[0].ask("/name", {"name": f"  {name}\n"})[1]["given_names"] == [name, None, None]
    assert stream.next("seats", lambda seats: seats["given_names"][0])["names"][0] == name
    links[0].move("draw")
    # In a sentence, single braces would hold cards.
    literal = name.replace("{", "{{").replace("}", "}}")
    assert stream.next("frame")["story"][0]["text"].startswith(f"{literal} draws")
    assert links[0].ask("/name", {"name": ""})[1]["given_names"] == [None] * 3


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"seats": [None, None]}, "3 players"),
        ({"names": ["Ann"]}, "3 players"),
        ({"seats": ["greedy"] * 3}, "one person"),
        ({"seats": [None, None, ""]}, "no bot"),
        ({"seats": [None, None, "exec:node examples/bot.js"]}, "no bot"),
        ({"names": ["x" * 21, None, None]}, "20 characters"),
        ({"names": ["\x1b[2J", None, None]}, "control"),
        ({"names": ["\u202eAnn", None, None]}, "control"),
        ({"names": ["\ud800", None, None]}, ""),
        ({"timer": 0}, "1 to 3,600"),
        ({"timer": float("nan")}, "1 to 3,600"),
        ({"timer": "30"}, "timer"),
        ({"pause": 11}, "0 to 10"),
        ({"rules": {"preset": "nowhere"}}, "loudi"),
    ],
)
def test_a_bad_table_is_refused(server, settings, reason):
    status, answer = server.ask("tables", {"game": "paohuzi", "seats": FRIENDS, **settings})
    assert (status, reason in answer["error"]) == (422, True), answer


def test_the_timer_waits_for_everybody_and_then_moves_for_whoever_is_away(server):
    links = server.open_table("zhen-pai", FRIENDS, timer=1)
    own, watching = links[0].listen(), links[None].listen()
    time.sleep(1.2)
    assert links[0].look()["turn"] == 0
    links[1].look()
    for stream in (own, watching):
        assert stream.next("clock")["seat"] == 0
        stream.until(2)
    assert own.next("frame", lambda frame: frame["turn"] == 2)
    assert [name for name, *_ in own.seen].count("timeout") == 2
    assert "timeout" not in [name for name, *_ in watching.seen]
    assert links[0].ask("/moves", {"turn": 0, "action": "draw"})[0] == 409


@pytest.mark.slow
def test_a_hint_for_paohuzi_has_the_waits_beside_each_discard(server):
    # The person follows `expert`, which gets a hand to wait before long.
    game, expert = zipai.Game("paohuzi", min_points=0, deals=8), zipai.load_bot("expert")
    room = zipai.Room(game, [None, "random", "random"], SEED)
    links = server.open_table("paohuzi", [None, "random", "random"], rules=dict(game.rules))
    while not (
        room.view(0).phase == "discard" and any(map(room.view(0).waits_after, room.view(0).legal))
    ):
        links[0].move(str(move := expert.choose(room.view(0))))
        room.act(0, move)
    tips = links[0].ask("/hint")[1]["tips"]
    for tip in tips:
        outs = room.view(0).waits_after(tip["action"])
        waits = {out.card for out in outs if out.wins and out.unseen}
        assert waits <= set(CARD.findall(json.dumps(tip["waits"]))) <= {out.card for out in outs}
    assert any(tip["waits"] for tip in tips)


def test_a_link_has_a_limit_of_connections_and_a_closed_one_frees_its_place(server):
    links = server.open_table("zhen-pai", FRIENDS)
    streams = [links[0].listen() for _ in range(MAX_SEAT_STREAMS)]
    status, answer = links[0].ask("/events")
    assert (status, f"{MAX_SEAT_STREAMS} connections" in answer["error"]) == (429, True)
    assert links[1].listen().response.status == 200
    streams.pop().close()
    wait_for(lambda: links[0].listen().response.status == 200)


@pytest.mark.slow
def test_a_finished_table_can_still_be_seen_after_many_others(server):
    def finished():
        links = server.open_table(
            "chinese-ten", [None, "random"], rules={"players": 2, "rounds": 1}
        )
        game = links[0].look()
        server.play_out(game, lambda legal: legal[0])
        return links

    links = finished()
    before = {viewer: link.look() for viewer, link in links.items()}
    for _ in range(21):
        finished()
    assert {viewer: link.look() for viewer, link in links.items()} == before


@pytest.mark.slow
def test_ctrl_c_ends_the_server_and_its_streams():
    with serving(stderr=subprocess.PIPE) as server:
        links = server.open_table("paohuzi", FRIENDS, timer=60)
        streams = [link.listen() for link in links.values()]
        interrupt(server.process)
        assert server.process.wait(60) == 130
        assert server.process.stderr.read() == "zipai: interrupted\n"
        assert all(list(stream) for stream in streams)
