"""`zipai serve`: its guard, its limits, and the routes for one person against bots."""

import asyncio
import http.client
import json
import random
import socket
import struct
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import zipai
from public_names import PACKAGE, private_names
from serving import CARD, check_frames, moves, serving
from support import cli, environment
from systems import WINDOWS, interrupt, only_on_windows
from zipai.arena.settings import Settings
from zipai.web.answers import Refusal
from zipai.web.lobby import IDLE_SECONDS, Lobby
from zipai.web.opponents import Opponents
from zipai.web.plugins import CommandLineBots
from zipai.web.table_info import TableInfo

SEED = 987_654_321_012
ALLOWED = ["--allow-host", "Cards.test", "--allow-host", "https://proxy.test:8443/cards/"]
GAMES = [(name, {}) for name in zipai.games()] + [
    ("chinese-ten", {"players": 2, "scoring": "red"}),
    ("2-7-10", {"wild": True, "forced_sets": False, "target": 40}),
    ("zhen-pai", {"wild": True, "pure_pairs": 8, "max_deals": 2}),
]


@pytest.fixture(scope="module")
def server():
    with serving("--seed", SEED, *ALLOWED) as server:
        yield server


def record_of(server, game):
    status, record = server.ask(f"games/{game['id']}/record")
    assert status == 200
    return zipai.State.from_json(json.dumps(record))


@pytest.mark.parametrize(("name", "rules"), GAMES)
def test_no_answer_holds_a_hidden_card_or_the_seed(server, name, rules):
    game = server.start(name, rules=rules, seat=1, bots=["greedy"])
    answers = [game, *server.play_out(game, random.Random(1).choice)]
    state = record_of(server, game)
    assert (state.over, state.seed, answers[-1]["ending"]["seed"]) == (True, SEED, str(SEED))
    assert str(SEED) not in json.dumps(answers[:-1])
    # These quote cards as examples, so they must be the same whatever was dealt.
    another = server.start(name, rules=rules, bots=["random"])
    for key in ("basics", "terms", "card_names"):
        assert game.pop(key) == another[key]
    around = [{**answer, "frames": None, "id": None} for answer in answers[:-1]]
    assert not CARD.findall(json.dumps(around))

    frames = [frame for answer in answers for frame in answer["frames"]]
    check_frames(frames, state, 1)


def test_a_reload_sees_the_same_game(server):
    game = server.start("zhen-pai")
    assert server.ask(f"games/{game['id']}") == (200, game)
    _, moved = server.ask(f"games/{game['id']}/moves", {"turn": 0, "action": "DRAW"})
    _, again = server.ask(f"games/{game['id']}")
    assert (again["turn"], again["frames"][-1]["scene"]) == (1, moved["frames"][-1]["scene"])


def test_ids_are_long_and_owe_nothing_to_the_seed(server):
    ids = {server.start("2-7-10")["id"] for _ in range(5)}
    assert (len(ids), min(map(len, ids))) == (5, 22)


def test_the_same_move_sent_at_once_is_made_once(server):
    path = f"games/{server.start('zhen-pai')['id']}"
    with ThreadPoolExecutor(4) as pool:
        move = {"turn": 0, "action": "draw"}
        statuses = pool.map(lambda _: server.ask(f"{path}/moves", move)[0], range(4))
        assert sorted(statuses) == [200, 409, 409, 409]
    assert server.ask(path)[1]["turn"] == 1


@pytest.mark.parametrize(
    ("end", "body", "headers", "status", "reason"),
    [
        ("moves", {"turn": 1, "action": "draw"}, {}, 409, "at turn 0"),
        ("moves", {"turn": 0, "action": "discard s1"}, {}, 422, "starts with a draw"),
        ("moves", {"turn": 0, "action": "discard s11"}, {}, 422, "s11"),
        ("moves", {"turn": 0, "action": ""}, {}, 422, "verb"),
        ("moves", {"turn": 0, "action": "\ud800"}, {}, 422, ""),
        ("moves", {"turn": 0, "action": 0}, {}, 422, "action"),
        ("moves", {"turn": False, "action": "draw"}, {}, 422, "turn"),
        ("moves", {"action": "draw"}, {}, 422, "turn"),
        ("moves", {"turn": 0, "action": "draw", "seat": 1}, {}, 422, "seat"),
        ("moves", [], {}, 422, "body"),
        ("moves", b"", {}, 422, "body"),
        ("moves", b'{"turn": 0,', {}, 422, "JSON"),
        ("moves", b"\xff\xfe\xfd", {}, 400, "body"),
        ("moves", {"turn": 0, "action": "draw" + " " * 5000}, {}, 413, "4,096 bytes"),
        (
            "moves",
            b"1388\r\n" + b" " * 5000 + b"\r\n0\r\n\r\n",
            {"Transfer_Encoding": "chunked"},
            413,
            "4,096",
        ),
        ("moves", {"turn": 0, "action": "draw"}, {"Content-Type": "text/plain"}, 415, "json"),
        ("moves", {"turn": 0, "action": "draw"}, {"Origin": "http://other.test"}, 403, "other"),
        ("moves", {"turn": 0, "action": "draw"}, {"Host": "other.test"}, 400, "Host"),
        ("moves", None, {}, 405, "not allowed"),
        ("record", None, {}, 409, "not over"),
        ("review", None, {}, 409, "not over"),
        ("state", None, {}, 404, "not found"),
    ],
    ids=lambda value: value if isinstance(value, str | int) else "",
)
def test_a_bad_request_gets_its_reason_and_changes_nothing(
    server, end, body, headers, status, reason
):
    game = server.start("2-7-10")
    got, answer = server.ask(f"games/{game['id']}/{end}", body, **headers)
    assert (got, reason in answer["error"]) == (status, True), answer
    assert server.ask(f"games/{game['id']}") == (200, game)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"game": "zen-pai"}, "zhen-pai"),
        ({"game": "\ud800"}, ""),
        ({"rules": {"target": 0}}, "1 to 1000"),
        ({"rules": {"target": 10**30}}, "1 to 1000"),
        ({"rules": {"target": [1]}}, "1 to 1000"),
        ({"rules": {"target": 1.5}}, "whole number"),
        ({"rules": {"wild": None}}, "wild"),
        ({"rules": {"name": "zhen-pai"}}, "option"),
        ({"rules": {"\ud800": 1}}, ""),
        ({"seat": 3}, "from 0 to 2"),
        ({"seed": 1}, "seed"),
        ({"bots": ["random"] * 3}, "too many"),
        ({"bots": ["ismcts:iterations=20001"]}, "20,000"),
        ({"bots": ["ismcts:iterations=5,iterations=99999"]}, "no bot"),
        ({"bots": ["examples/collector.py"]}, "no bot"),
        ({"bots": ["greedy=examples/collector.py"]}, "no bot"),
        ({"bots": ["examples.collector:Collector"]}, "no bot"),
        ({"bots": ["exec:node examples/bot.js"]}, "no bot"),
    ],
)
def test_a_bad_game_is_refused(server, settings, reason):
    status, answer = server.ask("games", {"game": "2-7-10", **settings})
    assert (status, reason in answer["error"]) == (422, True), answer


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 204) for host in ("localhost:1", "LOCALHOST", "[::1]:80", "cards.test:8000")),
        *(
            (host, 400)
            for host in ("localhost.other.test", "other.test@localhost", "192.0.2.1", "")
        ),
    ],
)
def test_the_host_header_is_checked(server, host, status):
    assert server.ask("ping", Host=host)[0] == status


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("127.0.0.1:8000", "http://127.0.0.1:8000", 201),
        ("127.0.0.1:8000", "https://cards.test", 201),
        ("cards.test", "https://cards.test:8443", 201),
        ("127.0.0.1:8000", "https://proxy.test:8443", 201),
        ("127.0.0.1:8000", "https://proxy.test", 403),
        ("127.0.0.1:8000", "http://127.0.0.1:8001", 403),
        ("127.0.0.1:8000", "http://localhost:3000", 403),
        ("cards.test", "https://cards.test.other.test", 403),
        ("cards.test", "https://cards.test@other.test", 403),
        ("cards.test", "null", 403),
        ("other.test", "https://other.test", 400),
    ],
)
def test_a_post_may_come_through_an_allowed_proxy_but_from_no_other_site(
    server, host, origin, status
):
    assert server.ask("games", {"game": "zhen-pai"}, Host=host, Origin=origin)[0] == status


def test_the_page_answers_a_check_that_the_server_is_up(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("HEAD", "/")
        assert connection.getresponse().status == 200


def test_a_finished_game_takes_no_move_and_can_be_reviewed(server):
    game = server.start("2-7-10", bots=["ismcts:iterations=5", "random"], rules={"target": 6})
    path = f"games/{game['id']}"
    last = server.play_out(game, lambda legal: legal[0])[-1]
    status, answer = server.ask(f"{path}/moves", {"turn": last["turn"], "action": "draw"})
    assert (status, "over" in answer["error"]) == (422, True)
    assert server.ask(f"{path}/hint")[0] == 409
    marked = [move for move in zipai.review(record_of(server, game), seat=0, seed=0) if move.marked]
    assert len(server.ask(f"{path}/review")[1]["slips"]) == len(marked)
    assert server.ask("games/nonesuch")[0] == 404


def test_live_games_are_capped_and_none_is_lost():
    with serving("--max-games", 2) as server:
        first, second = server.start("zhen-pai"), server.start("zhen-pai")
        status, answer = server.ask("games", {"game": "zhen-pai"})
        assert (status, "2 live games" in answer["error"]) == (429, True)
        server.play_out(second, lambda legal: legal[-1])
        assert server.ask("games", {"game": "zhen-pai", "seat": 9})[0] == 422
        assert server.ask(f"games/{second['id']}")[0] == 200
        server.start("zhen-pai")
        assert [server.ask(f"games/{game['id']}")[0] for game in (first, second)] == [200, 404]


def test_an_abandoned_game_gives_up_its_place_unless_its_player_is_back(monkeypatch):
    def wait_an_hour():
        later = time.monotonic() + IDLE_SECONDS + 1
        monkeypatch.setattr(time, "monotonic", lambda: later)

    async def on_the_event_loop():
        lobby = Lobby(Opponents(CommandLineBots([], Settings())), None, seed=None, max_games=1)
        seats = [None, "random", "random"]
        old, new = (lobby.deal(zipai.Game("2-7-10"), TableInfo.new(seats)) for _ in range(2))
        lobby.admit(old)
        wait_an_hour()
        with lobby.reservation():
            lobby.find(old.info.keys[0])
            with pytest.raises(Refusal, match="full"):
                lobby.admit(new)
        wait_an_hour()
        with lobby.reservation():
            lobby.admit(new)
        with pytest.raises(Refusal, match="no_such_game"):
            lobby.find(old.info.keys[0])

    asyncio.run(on_the_event_loop())


def test_a_thinking_bot_blocks_nothing_and_a_failing_one_loses_nothing(write, tmp_path):
    write(
        "slow.py",
        """
        import pathlib, time
        def slow(view):
            pathlib.Path("thinking").touch()
            while not pathlib.Path("go").exists():
                time.sleep(0.01)
            if pathlib.Path("go").read_text() != "on":
                raise ValueError(f"I hold {view.hand}")
            return view.legal[0]
        """,
    )
    with serving("mine=slow.py", "--seed", 7, cwd=tmp_path, stderr=subprocess.PIPE) as server:
        path = f"games/{server.start('zhen-pai', bots=['mine'])['id']}"
        server.ask(f"{path}/moves", {"turn": 0, "action": "draw"})
        _, game = server.ask(path)
        move = {"turn": 1, "action": next(move for move in moves(game) if "discard" in move)}
        with ThreadPoolExecutor(1) as pool:
            waiting = pool.submit(server.ask, f"{path}/moves", move)
            try:
                while not (waiting.done() or (tmp_path / "thinking").exists()):
                    time.sleep(0.01)
                assert server.ask(path) == (200, {**game, "thinking": True})
                server.play_out(server.start("zhen-pai"), lambda legal: legal[-1])
            finally:
                write("go", "wrong")
        status, answer = waiting.result()
        assert (status, CARD.findall(answer["error"])) == (502, [])
        assert "I hold" in server.process.stderr.readline()
        assert server.ask(path) == (200, game)
        write("go", "on")
        assert server.ask(f"{path}/moves", move)[0] == 200


def test_ctrl_c_stops_the_server_though_a_bot_is_thinking(write, tmp_path):
    write(
        "stuck.py",
        "import time\ndef stuck(view):\n    print('thinking', flush=True)\n    time.sleep(600)",
    )
    request = {"game": "zhen-pai", "seat": 1, "bots": ["stuck.py"]}
    with (
        ThreadPoolExecutor(1) as pool,
        serving("stuck.py", cwd=tmp_path, stderr=subprocess.PIPE) as server,
    ):
        waiting = pool.submit(server.ask, "games", request)
        assert server.process.stdout.readline() == "thinking\n"
        interrupt(server.process)
        assert (server.process.wait(60), waiting.result()[0]) == (130, 503)
        assert "Traceback" not in server.process.stderr.read()


def test_each_file_has_its_type_whatever_the_system_says(write, tmp_path):
    types = {".css": "text/css", ".html": "text/html", ".js": "text/javascript"}
    types[".svg"] = "image/svg+xml"
    source = "import mimetypes\nfor end in {}: mimetypes.add_type('text/plain', end)"
    write("sitecustomize.py", source.format([*types]))
    with (
        serving(env=environment(PYTHONPATH=str(tmp_path))) as server,
        closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection,
    ):

        def get(name):
            connection.request("GET", f"/static/{name}")
            response = connection.getresponse()
            return response.status, response.headers.get_content_type(), response.read()

        for file in (PACKAGE / "web" / "static").iterdir():
            assert get(file.name) == (200, types[file.suffix], file.read_bytes())
        for name in ("", "nonesuch.js", "a%3F.js", "nul", "../app.py"):
            assert get(name)[:2] == (404, "application/json")


def test_clients_that_reset_their_connections_leave_the_server_quiet_and_listening():
    at_once = struct.pack("HH" if WINDOWS else "ii", 1, 0)
    with serving(stderr=subprocess.PIPE) as server:
        key = server.open_table("zhen-pai", [None, None, "random"])[None].key
        request = f"GET /api/tables/{key}/events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
        for is_answered in (False, False, True) * 10:
            with socket.create_connection(("127.0.0.1", server.port)) as client:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
                if is_answered:
                    client.sendall(request)
                    assert client.recv(12) == b"HTTP/1.1 200"
        interrupt(server.process)
        assert server.process.stderr.read() == "zipai: interrupted\n"


@only_on_windows("only there is a client's reset an error of the listening socket")
def test_a_failed_accept_does_not_end_the_listening(write, tmp_path):
    write(
        "sitecustomize.py",
        """
        import asyncio
        real, errors = asyncio.IocpProactor.accept, [OSError(0, "", None, n) for n in (64, 10055)]
        def accept(self, listener):
            if not errors:
                return real(self, listener)
            (failed := asyncio.Future()).set_exception(errors.pop())
            return failed
        asyncio.IocpProactor.accept = accept
        """,
    )
    with serving(env=environment(PYTHONPATH=str(tmp_path))) as server:
        assert server.ask("ping")[0] == 204


def test_mistakes_in_the_command_are_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        runs = {
            "--port": cli("serve", "--port", taken.getsockname()[1]),
            "nonesuch.py": cli("serve", "nonesuch.py"),
            "seed": cli("serve", "--seed", -1),
            "--allow-host": cli("serve", "--allow-host", "cards test"),
        }
    for complaint, run in runs.items():
        assert (run.returncode, complaint in run.stderr, run.stdout) == (2, True, "")


def test_the_server_and_all_that_it_imports_take_only_public_names_from_the_engine():
    # These run processes and keep files. They take no part in a game.
    helpers = [PACKAGE / f"web/{name}.py" for name in ("plugins", "server", "store")]
    private, files = private_names(
        PACKAGE.glob("web/*.py"), ("web", "human", "text", "svg", "_languages"), helpers
    )
    # The set-up form lists the options, and a slow bot gets the seed that a room would give it.
    # Errors quote a wrong value with `short_repr`.
    assert private == {"describe_options", "_OptionSpec", "bot_seed", "short_repr"}
    assert PACKAGE / "text/guides/zhen_pai.py" in files
