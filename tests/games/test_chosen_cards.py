"""`game.start(hands=…, table=…, stock=…)`."""

import json
import random
from collections import Counter

import pytest
from support import GAMES, finish, texts, whole_deck
from zipai import CardError, Game, RulesError, State


def dealt(state, seat):
    event = next(e for e in state.view(seat).events if (e.kind, e.seat) == ("deal", seat))
    return Counter(texts(event.cards))


def deck_of(state):
    (deck,) = json.loads(state.to_json())["decks"]
    return deck.split()


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize("seed", range(3))
def test_the_chosen_cards_are_dealt_and_the_game_is_saved_whole(game, seed):
    rng, cards = random.Random(seed), whole_deck(game)
    rng.shuffle(cards)
    sizes = [dealt(game.start(seed), seat).total() for seat in range(game.players)]
    counts = [size if seed == 0 else rng.randrange(size + 1) for size in sizes]
    hands = {seat: [cards.pop() for _ in range(count)] for seat, count in enumerate(counts)}
    stock = cards[:5]
    state = game.start(seed, hands=hands, stock=" ".join(stock))
    for seat, hand in hands.items():
        assert Counter(hand) <= dealt(state, seat)
    top = sum(sizes) + 4 * (game.name == "chinese-ten")
    assert deck_of(state)[top : top + 5] == stock
    assert State.from_json(finish(state).to_json()) == state


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_stock_can_be_chosen_to_its_last_card_and_no_further(game):
    size = game.start(1).view(0).stock_size
    assert game.start(1, stock=whole_deck(game)[:size]).view(0).stock_size == size
    with pytest.raises(RulesError, match=f"the stock has {size} cards, not {size + 1}"):
        game.start(1, stock=whole_deck(game)[: size + 1])


def test_the_stock_is_drawn_first_card_first():
    state = Game("2-7-10").start(1, stock="b4 s9")
    before = Counter(texts(state.hands[0]))
    state.apply("draw")
    assert Counter(texts(state.hands[0])) - before == {"b4": 1}


def test_chinese_ten_has_a_table_and_paohuzi_shows_the_dealers_last_card():
    state = Game("chinese-ten").start(1, table="AH 2H 3H 4H")
    assert sorted(texts(state.view(0).table)) == ["2H", "3H", "4H", "AH"]
    hand = [f"{suit}{number}" for suit in "sb" for number in range(1, 11)] + ["s7"]
    events = Game("paohuzi").start(1, hands={0: hand}).view(1).events
    assert [texts(event.cards) for event in events if event.kind == "show"] == [["s7"]]


def test_the_other_cards_are_shuffled_evenly_by_the_seed():
    game = Game("2-7-10")
    assert game.start(5, hands={}).hands == game.start(5).hands
    assert game.start(5, stock="s1") == game.start(5, stock="s1")
    # Three copies are left for 79 places, of which seat 1 has 20.
    held = sum(dealt(game.start(seed, hands={0: "s1"}), 1)["s1"] for seed in range(1000))
    assert held == pytest.approx(1000 * 3 * 20 / 79, abs=80)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"hands": {0: "s1 s1 s1"}, "stock": "s1 s1"}, "five s1, but the deck has four"),
        ({"hands": {1: whole_deck(Game("2-7-10"))[:21]}}, "seat 1 is dealt 20 cards, not 21"),
        ({"hands": {3: "s1"}}, "a seat in hands must be a whole number from 0 to 2, not 3"),
        ({"hands": "s1 s2"}, "hands must be a dict"),
        ({"hands": {0: "AH"}}, "has no AH"),
        ({"stock": "w"}, "option wild"),
        ({"stock": "s11"}, "s11"),
        ({"table": "s1"}, "no cards to the table"),
        ({"stock": "s1", "decks": [whole_deck(Game("2-7-10"))]}, "not both"),
    ],
)
def test_an_impossible_deal_is_refused(given, cause):
    with pytest.raises((RulesError, CardError), match=cause):
        Game("2-7-10").start(1, **given)
