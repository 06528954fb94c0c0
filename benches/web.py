"""Times a move against `expert` in `zipai serve`, beside an empty request, with 200 games open."""

import http.client
import json
import random
import re
import statistics
import subprocess
import sys
import time
from contextlib import closing
from typing import Any

import zipai
from tables import comparison_row, heading
from timing import ROUNDS, compared

OPEN_GAMES, MOVES_A_ROUND, TARGET = 200, 100, 10


class Client:
    """One connection, kept alive, so that the empty request is as quick as it can be."""

    def __init__(self, connection: http.client.HTTPConnection) -> None:
        self._connection = connection

    def ask(self, path: str, body: object = None) -> tuple[Any, float]:
        """The answer, and the milliseconds until all of it arrived."""
        method, sent = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        started = time.perf_counter()
        self._connection.request(method, f"/api/{path}", sent, {"content-type": "application/json"})
        response = self._connection.getresponse()
        content = response.read()
        spent = 1000 * (time.perf_counter() - started)
        if response.status >= 300:
            raise RuntimeError(content)
        return json.loads(content or "null"), spent


def measure(client: Client, name: str) -> None:
    def deal() -> Any:
        return client.ask("games", {"game": name, "bots": ["expert"]})[0]

    chance, games = random.Random(1), [deal() for _ in range(OPEN_GAMES)]
    rounds = []
    for _ in range(ROUNDS):
        empty: list[float] = []
        replied: list[float] = []
        while len(replied) < MOVES_A_ROUND:
            game = chance.choice(games)
            if game["ending"]:
                game.update(deal())
                continue
            action = chance.choice(game["frames"][-1]["scene"]["moves"])["action"]
            move = {"turn": game["turn"], "action": action}
            update, spent = client.ask(f"games/{game['id']}/moves", move)
            game.update(update)
            # A move after which the person moves again, such as a draw, has no replies to time.
            if len(update["frames"]) > 1:
                replied.append(spent)
                empty.append(client.ask("ping")[1])
        rounds.append((statistics.median(replied), statistics.median(empty)))
    comparison_row(name, compared(rounds), TARGET, most=True)


def main() -> None:
    heading("A request, ms", "A move and its replies", "Empty")
    command = [sys.executable, "-m", "zipai", "serve", "--port", "0"]
    for name in zipai.games():
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                (address,) = re.findall(r"http://(.*?)/", server.stdout.readline())
                with closing(http.client.HTTPConnection(address)) as connection:
                    measure(Client(connection), name)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
