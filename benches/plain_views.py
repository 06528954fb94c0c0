"""Views as plain `__slots__` objects: the fastest input that a Python bot could be given."""

import sys
from dataclasses import dataclass
from functools import cache

import zipai


@dataclass(slots=True, eq=False)
class Card:
    rank: int
    suit: str


@dataclass(slots=True, eq=False)
class Action:
    verb: str
    cards: tuple[Card, ...]


@dataclass(slots=True, eq=False)
class Event:
    kind: str
    seat: int | None
    cards: tuple[Card, ...] | None


@dataclass(slots=True, eq=False)
class View:
    seat: int
    legal: tuple[Action, ...]
    hand: tuple[Card, ...]
    unseen: tuple[Card, ...]
    events: tuple[Event, ...]


def plain_view(view: zipai.View) -> View:
    legal, events = tuple(map(_action, view.legal)), tuple(map(_event, view.events))
    return View(view.seat, legal, _cards(view.hand), _cards(view.unseen), events)


@cache
def _card(card: zipai.Card) -> Card:
    return Card(card.rank, sys.intern(card.suit))


def _cards(cards: tuple[zipai.Card, ...]) -> tuple[Card, ...]:
    return tuple(map(_card, cards))


@cache
def _action(move: zipai.Action) -> Action:
    return Action(sys.intern(move.verb), _cards(move.cards))


@cache
def _event(event: zipai.Event) -> Event:
    cards = None if event.cards is None else _cards(event.cards)
    return Event(sys.intern(event.kind), event.seat, cards)
