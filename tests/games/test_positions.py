"""Views that are described or read back, and the states sampled from them."""

import copy
import json
import pickle
import random
from collections import Counter

import pytest
import zipai
from support import DATA, GAMES, finish, texts, views, walk
from zipai import Game, RulesError, State, View

TWENTY = "s1 s1 s2 s3 s4 s4 s5 s7 s8 s9 b1 b2 b2 b4 b5 b6 b7 b8 b9 b9"
EIGHTEEN = TWENTY[6:]
FIFTEEN = "s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 b1 b2 b3 b4 b5"
OPENING = {"hand": "AS 5H KD 3C 7D 9S", "table": "KH 2C 4D 6S"}


@pytest.fixture(params=GAMES, ids=repr)
def game(request):
    return request.param


def some_states(game, games=2, step=5):
    for seed in range(games):
        states = list(map(State.copy, walk(game.start(seed), seed)))
        yield from states[seed:-1:step]
        yield states[-1]


def timeless(view):
    return {**view.to_dict(), "events": None}


def test_a_view_comes_back_from_its_dict(game):
    for state in some_states(game, step=11):
        for view in views(state):
            back = View.from_dict(json.loads(json.dumps(view.to_dict())))
            assert (back, hash(back), back.to_dict()) == (view, hash(view), view.to_dict())


def test_a_view_comes_back_from_its_attributes(game):
    for state in some_states(game, step=23):
        view = state.view(0)
        names = set(view.to_dict()) - {"game", "rules"}
        assert game.view(**{name: getattr(view, name) for name in names}) == view


def test_a_sample_looks_the_same_and_obeys_the_rules(game):
    for seed, state in enumerate(some_states(game)):
        if state.over:
            continue
        view = state.view()
        sample = view.sample(seed)
        assert (sample.history, sample.legal) == ((), state.legal)
        assert timeless(sample.view()) == timeless(view)
        assert View.from_dict(timeless(view)).sample(seed) == sample
        hidden = Counter()
        for seat in set(range(game.players)) - {view.seat}:
            own = sample.view(seat)
            hidden.update(own.hand)
            for meld in own.melds[seat] if game.name == "2-7-10" else ():
                assert meld.faces in [found.faces for found in game.sets(meld.cards)]
                assert sample.scores[seat] < game.rules["target"]
                hidden.update(meld.cards if meld.face_down else ())
            if game.name == "zhen-pai":
                assert len(set(own.hand)) == len(own.hand)
        assert hidden <= Counter(view.unseen)


def test_a_sample_is_a_state_like_any_other(game):
    whole = finish(game.start(4), 4)
    sample = whole.at(len(whole.history) // 2).view().sample(9)
    begun, end = views(sample), finish(sample.copy())
    assert "position" in json.loads(sample.to_json())
    assert "position" not in json.loads(whole.to_json())
    for clone in (copy.deepcopy(sample), pickle.loads(pickle.dumps(sample)), end.at(0)):
        assert (clone, views(clone)) == (sample, begun)
        assert views(finish(clone)) == views(end)
    assert views(State.from_json(end.to_json())) == views(end)


def test_play_from_a_table_without_its_captures_can_be_saved():
    state = Game("chinese-ten").view(hand="AS 5H", table="9D 2C").sample(1)
    state.apply("play AS")
    view = state.view()
    assert View.from_dict(view.to_dict()) == view
    sample = view.sample(2)
    assert State.from_json(sample.to_json()) == pickle.loads(pickle.dumps(sample)) == sample


def test_hidden_cards_are_dealt_evenly():
    view = Game("chinese-ten").view(**OPENING)
    held = Counter(card for seed in range(2100) for card in view.sample(seed).hands[1])
    # Each of 42 cards is in a hand of 6 one time in 7: 300, with a deviation of 16.
    assert set(held) == set(view.unseen)
    assert 230 < min(held.values()) <= max(held.values()) < 370


def test_face_down_sets_leave_their_owner_short_of_the_target():
    view = Game("2-7-10").view(hand=TWENTY, melds={1: "???, ???, ???"}, scores=[0, 13, 0])
    assert {view.sample(seed).scores[1] for seed in range(200)} == {13, 17}


def test_the_previous_player_holds_nothing_like_its_offer():
    view = Game("zhen-pai").view(hand=FIFTEEN, offer="b9")
    assert not any("b9" in view.sample(seed).hands[2] for seed in range(100))
    assert any("b9" in view.sample(seed).hands[1] for seed in range(100))


def test_only_the_seat_to_move_can_sample():
    state = Game("zhen-pai").start(1)
    with pytest.raises(RulesError, match="it is not seat 1's move"):
        state.view(1).sample(0)
    with pytest.raises(RulesError, match="the game is over"):
        finish(state).view(1).sample(0)


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("chinese-ten", OPENING, {"seat": 0, "dealer": 3, "stock_size": 24, "deal": 0}),
        ("chinese-ten", {**OPENING, "dealer": 1}, {"hand_sizes": [6, 6, 5, 5], "stock_size": 22}),
        ("chinese-ten", {**OPENING, "stock_size": 23}, {"hand_sizes": [6, 6, 6, 5], "dealer": 2}),
        (
            "chinese-ten",
            {**OPENING, "captured": "/ / QS QH / 10C 10D"},
            {"dealer": 1, "scores": [0, 0, 20, 20]},
        ),
        ("chinese-ten", {"hand": "AS 5H", "table": "9D 2C"}, {"stock_size": 8}),
        ("chinese-ten", {**OPENING, "table": "KH 2C"}, {"dealer": 2, "stock_size": 23}),
        ("chinese-ten", {**OPENING, "table": ""}, {"dealer": 1, "stock_size": 22}),
        (
            "chinese-ten",
            {"hand": "AS 5H KD 3C 7D", "table": "KH 2C 4D 4S", "pending": "6♥"},
            {"legal": ["take 4D", "take 4S"], "stock_size": 24},
        ),
        ("2-7-10", {"hand": TWENTY}, {"phase": "take", "legal": ["draw"], "stock_size": 20}),
        (
            "2-7-10",
            {"hand": TWENTY, "offer": "十"},
            {"legal": ["draw", "claim s2 s7 s10"], "discards": [[], [], ["s10"]]},
        ),
        ("2-7-10", {"hand": TWENTY + " b10"}, {"phase": "lay", "drawn": "b10", "stock_size": 19}),
        (
            "2-7-10",
            {"hand": EIGHTEEN, "melds": "(b3 b3 b3) / [s6 s6 s6] (? ? ?) / b10 b10 b10, ???"},
            {"scores": [6, 1, 3], "hand_sizes": [18, 16, 16], "stock_size": 15},
        ),
        ("2-7-10", {"hand": TWENTY, "melds": {1: "????"}}, {"hand_sizes": [20, 17, 20]}),
        (
            "2-7-10",
            {"hand": TWENTY, "melds": {1: "????"}, "stock_size": 18},
            {"hand_sizes": [20, 18, 20]},
        ),
        (
            "zhen-pai",
            {"hand": "s1 s2 b2 b3 b4 b5 b6 b7 b8 b9", "melds": {0: "s5 s5, s6 s6, s7 b7"}},
            {"phase": "discard", "scores": [3, 0, 0], "stock_size": 34},
        ),
    ],
)
def test_what_is_left_out_has_a_default(name, given, expected):
    view = Game(name).view(**given)
    assert {key: view.to_dict()[key] for key in expected} == expected
    assert View.from_dict(view.to_dict()) == view
    sample = view.sample(1)
    assert sample.view() == view
    assert State.from_json(finish(sample).to_json()) == sample


@pytest.mark.parametrize(
    ("name", "given", "reason"),
    [
        ("2-7-10", {"hand": "s7 " * 5}, "five s7, but the deck has four"),
        ("2-7-10", {"hand": TWENTY, "discards": ["s7 s7", "s7", "s7"]}, "five s7"),
        ("2-7-10", {}, "at least the cards in your hand"),
        ("2-7-10", {"hnad": TWENTY}, "did you mean 'hand'"),
        ("2-7-10", {"hand": TWENTY, "table": "AS"}, "a view of 2-7-10 has no 'table'"),
        ("2-7-10", {"hand": EIGHTEEN}, "holds 18 cards, but with 0 in melds it must hold 20"),
        ("2-7-10", {"hand": TWENTY, "scores": [0, 18, 0]}, "18 has already won"),
        ("2-7-10", {"hand": TWENTY, "scores": [0, 1]}, "each of the 3 seats"),
        ("2-7-10", {"hand": TWENTY, "stock_size": 3}, "leave 20"),
        ("2-7-10", {"hand": TWENTY, "seat": True}, "seat must be a whole number from 0 to 2"),
        ("2-7-10", {"hand": TWENTY, "melds": {1: "s5 s6 s7"}}, "scores nothing"),
        ("2-7-10", {"hand": TWENTY, "melds": {1: "(s5 s6 s7)"}}, "hidden from you"),
        ("2-7-10", {"hand": EIGHTEEN, "melds": {0: "???"}}, "name their cards"),
        (
            "2-7-10",
            {"hand": TWENTY, "melds": {1: "????"}, "scores": "0 9 0"},
            "short of the target",
        ),
        ("2-7-10", {"hand": TWENTY + " s1", "drawn": "b10"}, "must be in your hand"),
        ("2-7-10", {"hand": TWENTY + " w"}, "unless the option wild is on"),
        ("2-7-10", {"hand": TWENTY, "legal": ["discard s1"]}, "legal disagrees"),
        ("2-7-10", {"hand": TWENTY, "unseen": "s1"}, "unseen disagrees"),
        ("2-7-10", {"hand": TWENTY, "events": [{"kind": "peng"}]}, "event 0"),
        ("zhen-pai", {"hand": FIFTEEN + " s3"}, "never holds two s3"),
        ("zhen-pai", {"hand": FIFTEEN, "melds": {1: "s1 s2"}}, "s1 s2 is not a pair"),
        ("zhen-pai", {"hand": FIFTEEN, "melds": {1: "s1 b1, s2 b2, s3 b3, s4 b4"}}, "more mixed"),
        ("zhen-pai", {"hand": FIFTEEN, "discards": {1: "s1 s2 s3 s4 s5 s6 " * 3}}, "two alike"),
        ("chinese-ten", {**OPENING, "table": "AS 2C 4D 6S"}, "AS is there twice"),
        ("chinese-ten", {**OPENING, "hand": OPENING["hand"] + " JS"}, "the most is 6"),
        ("chinese-ten", {**OPENING, "table": "KH 2C 4D"}, "1 short"),
        ("chinese-ten", {**OPENING, "captured": {3: "QS JH"}}, "without its match"),
        ("chinese-ten", {"hand": "AS", "captured": {3: "QS QH"}}, "list every card"),
        ("chinese-ten", {**OPENING, "pending": "8C"}, "no choice of captures"),
        ("chinese-ten", {**OPENING, "hand_sizes": [6, 1, 6, 6]}, "hand_sizes does not fit"),
    ],
)
def test_an_impossible_position_says_why(name, given, reason):
    with pytest.raises(RulesError, match=reason):
        Game(name).view(**given)


def test_an_unreadable_card_is_named_with_its_place():
    with pytest.raises(zipai.CardError, match="offer: cannot read 's11'"):
        Game("2-7-10").view(hand=TWENTY, offer="s11")


def damage(plain, rng):
    """Changes one value somewhere inside, or takes it out."""
    key = rng.choice(list(plain) if isinstance(plain, dict) else range(len(plain)))
    value = plain[key]
    if value and isinstance(value, (list, dict)) and rng.random() < 0.7:
        damage(value, rng)
    elif rng.random() < 0.4:
        del plain[key]
    elif isinstance(value, str) and " " in value and rng.random() < 0.7:
        plain[key] = value.split(" ", 1)[1]
    else:
        plain[key] = rng.choice(
            [None, True, -1, 0, 1, 2, 4, 2**70, 0.5, "", "s1", "w", "AS", [], {}]
        )


def test_a_damaged_position_is_refused_or_plays_to_the_end(game):
    rng, outcomes = random.Random(1), Counter()
    for view in (state.view() for state in some_states(game, 1, step=9) if not state.over):
        for _ in range(6):
            given, record = timeless(view), json.loads(view.sample(1).to_json())
            del given["unseen"], given["legal"]
            damage(given, rng)
            damage(record["position"], rng)
            for load, data in [
                (lambda data: View.from_dict(data).sample(2), given),
                (State.from_json, json.dumps(record)),
            ]:
                try:
                    state = load(data)
                except zipai.ZipaiError:
                    outcomes["refused"] += 1
                else:
                    outcomes["played"] += finish(state).over
    assert min(outcomes["refused"], outcomes["played"]) > 0


@pytest.mark.parametrize("name", zipai.games())
def test_a_stored_record_with_a_position_still_loads(name):
    text = (DATA / "positions" / f"{name}.record.json").read_text("utf-8").strip()
    state, record = State.from_json(text), json.loads(text)
    assert state.over
    assert state.to_json() == text
    assert [" ".join(texts(hand)) for hand in state.at(0).hands] == record["position"]["hands"]
