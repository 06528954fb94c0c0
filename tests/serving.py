"""A real `zipai serve` on loopback, and a plain client for it."""

import http.client
import json
import re
from contextlib import closing, contextmanager

import zipai
from packages import need
from support import running, texts, wait_for

CARD = re.compile(r"\b(?:[sb](?:10|[1-9])|w|(?:10|[2-9AJQK])[CDHS])\b")


class Server:
    def __init__(self, process):
        self.process = process
        self.banner = process.stdout.readline()
        self.url, port = re.search(r"http://127\.0\.0\.1:(\d+)/", self.banner).group(0, 1)
        self.port = int(port)

    def ask(self, path, body=None, **headers):
        """The status and the answer. A body is posted: as it is if bytes, or else as JSON."""
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
        headers = {"Content-Type": "application/json", **headers}
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request("GET" if body is None else "POST", f"/api/{path}", body, headers)
            response = connection.getresponse()
            return response.status, json.loads(response.read() or "null")

    def start(self, game, **settings):
        status, started = self.ask("games", {"game": game, **settings})
        assert status == 201, started
        return started

    def open_table(self, game, seats, **settings):
        """The links of the people's seats, by seat, and the spectators' link under `None`."""
        status, keys = self.ask("tables", {"game": game, "seats": seats, **settings})
        assert status == 201, keys
        return self.links(keys["seats"], keys["spectator"])

    def links(self, seats, spectator):
        keys = {**dict(enumerate(seats)), None: spectator}
        return {viewer: Link(self, key) for viewer, key in keys.items() if key}

    def play_out(self, game, choose):
        """Plays to the end, and returns every answer after `game`."""
        answers = [game]
        while not answers[-1]["ending"]:
            move = {"turn": answers[-1]["turn"], "action": choose(moves(answers[-1]))}
            status, answer = self.ask(f"games/{game['id']}/moves", move)
            assert status == 200, answer
            answers.append(answer)
        return answers[1:]


class Link:
    """What the holder of one key can do at a table."""

    def __init__(self, server, key):
        self.server, self.key = server, key

    def ask(self, end="", body=None):
        return self.server.ask(f"tables/{self.key}{end}", body)

    def look(self, query=""):
        status, table = self.ask(query)
        assert status == 200, table
        return table

    def move(self, action):
        status, answer = self.ask("/moves", {"turn": self.look()["turn"], "action": action})
        assert status == 200, answer

    def listen(self, query="", **headers):
        return Stream(self.server.port, f"/api/tables/{self.key}/events?{query}", headers)


class Stream:
    """An open stream of server-sent events. `seen` has each one read, as (name, id, data)."""

    def __init__(self, port, path, headers):
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self._connection.request("GET", path, headers=headers)
        self.response, self.seen = self._connection.getresponse(), []

    def __iter__(self):
        """Leaves out the pings, which depend only on the time."""
        fields = {}
        while line := self.response.readline().decode():
            if line != "\n":
                name, _, value = line[:-1].partition(": ")
                fields[name] = value
                continue
            name, number, data, fields = (
                fields.get("event"),
                fields.get("id"),
                fields.get("data"),
                {},
            )
            if name not in (None, "ping"):
                self.seen.append((name, number and int(number), json.loads(data)))
                yield self.seen[-1]

    def next(self, name, where=lambda data: True):
        return next(data for found, _, data in self if found == name and where(data))

    def until(self, number):
        """Reads up to the frame with this id."""
        while not self.frames or self.frames[-1][0] < number:
            self.next("frame")
        return self.seen

    @property
    def frames(self):
        return [(number, data) for name, number, data in self.seen if name == "frame"]

    def close(self):
        self.response.close()
        self._connection.close()


def next_question(links):
    """The seat that is asked, with its moves, or `None` at the end. It waits for slow bots."""

    def asked():
        for seat, link in links.items():
            if (table := link.look())["ending"] or moves(table):
                return [None if table["ending"] else (seat, moves(table))]

    return wait_for(asked)[0]


def play_on(links, choose, most=10**6):
    """Makes the people's moves, until the end or for `most` moves."""
    for _ in range(most):
        if not (question := next_question(links)):
            return
        links[question[0]].move(choose(question[1]))


def check_frames(frames, state, viewer):
    """There is a frame for each of the viewer's updates, and it names no card that is hidden."""
    room = zipai.Room(state, [None] * state.game.players)
    known = 0
    for frame, view in zip(frames, room.updates(viewer), strict=True):
        in_deal = [event for event in view.events if event.deal == view.deal]
        seen = {card for event in [*in_deal, *view.events[known:]] for card in event.cards or ()}
        seen |= {face for move in view.legal for face in move.faces}
        if state.game.name == "paohuzi":
            waits = [view.waits, *map(view.waits_after, view.legal)]
            seen |= {out.card for outs in waits for out in outs}
            if view.payment and view.payment.deal == view.deal:
                seen |= {card for meld in view.payment.hand.melds for card in meld.cards}
        named = set(CARD.findall(json.dumps([frame["story"], frame["scene"]])))
        assert named <= seen, (named - seen, frame)
        assert sorted(frame["scene"]["hand"]) == sorted(texts(view.hand))
        known = len(view.events)


def moves(answer):
    return [move["action"] for move in answer["frames"][-1]["scene"]["moves"]]


@contextmanager
def serving(*arguments, stderr=None, **options):
    need("fastapi", "uvicorn")
    with running("serve", "--port", 0, *arguments, stderr=stderr, **options) as process:
        yield Server(process)
