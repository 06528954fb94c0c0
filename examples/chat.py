"""A card game in a group chat, with bots in the empty seats: `chat.py paohuzi en ann bo`.

Each line of input is one message, like `ann: 2` or `bo: discard s3`. An empty line is a time-out.
News goes out at once, so a pause can tell that somebody is asked: see docs/embed/secrets.md.
"""

import sys
from collections.abc import Callable
from functools import partial

from zipai import CardError, Game, IllegalMove, Room, describe

Send = Callable[[str, str], object]  # Sends a text to one person by name, or to "all".


class ChatGame:
    def __init__(self, game: Game, people: list[str], lang: str, send: Send, seed: int | None):
        bots = ["expert"] * (game.players - len(people))
        self.room = Room(game, [*[None] * len(people), *bots], seed)
        self.seats, self.send = {name: seat for seat, name in enumerate(people)}, send
        names = [*people, *(f"bot {seat}" for seat in range(len(people), game.players))]
        self.words = partial(describe, lang=lang, names=names)
        self.updates_told = self.events_told = 0
        self.tell_news()

    def hear(self, name: str, text: str) -> None:
        seat = self.seats.get(name)  # Whoever has no seat is a spectator, and is refused.
        menu = {str(number): move for number, move in enumerate(self.room.view(seat).legal, 1)}
        try:
            self.room.act(seat, menu.get(text, text))
        except (IllegalMove, CardError) as error:
            self.send(name, self.words(error))
        else:
            self.tell_news()

    def time_out(self) -> None:
        for seat in self.room.waiting:
            self.room.time_out(seat)
        self.tell_news()

    def tell_news(self) -> None:
        for view in self.room.updates(None, since=self.updates_told):
            for event in view.events[self.events_told :]:
                self.send("all", self.words(event))
            self.updates_told, self.events_told = self.updates_told + 1, len(view.events)
            if view.over:
                self.send("all", self.words(view))
            elif (payment := getattr(view, "payment", None)) and payment.deal == view.deal:
                self.send("all", self.words(payment))
        for name, seat in self.seats.items():
            if (view := self.room.view(seat)).legal:
                self.send(name, ", ".join(map(self.words, view.hand)))
                for number, move in enumerate(view.legal, 1):
                    self.send(name, f"{number}. {self.words(move)}")


if __name__ == "__main__":
    game, lang, *people = sys.argv[1:]
    chat = ChatGame(Game(game), people, lang, lambda to, text: print(f"[{to}] {text}"), None)
    while not chat.room.over and (line := sys.stdin.readline()):
        name, _, text = map(str.strip, line.replace("：", ":").partition(":"))
        if name:
            chat.hear(name, text)
        else:
            chat.time_out()
