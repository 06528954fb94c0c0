"""A real `zipai serve` on loopback, and a plain client for it."""

import http.client
import json
import re
import subprocess
from contextlib import closing, contextmanager

from support import ROOT, command, environment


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

    def play_out(self, game, choose):
        """Plays to the end, and returns every answer after `game`."""
        answers = [game]
        while not answers[-1]["ending"]:
            move = {"turn": answers[-1]["turn"], "action": choose(moves(answers[-1]))}
            status, answer = self.ask(f"games/{game['id']}/moves", move)
            assert status == 200, answer
            answers.append(answer)
        return answers[1:]


def moves(answer):
    return [move["action"] for move in answer["frames"][-1]["scene"]["moves"]]


@contextmanager
def serving(*arguments, cwd=ROOT, stderr=None):
    with subprocess.Popen(
        command("serve", "--port", 0, *arguments),
        stdout=subprocess.PIPE,
        stderr=stderr,
        encoding="utf-8",
        cwd=cwd,
        env=environment(),
    ) as process:
        try:
            yield Server(process)
        finally:
            process.kill()
