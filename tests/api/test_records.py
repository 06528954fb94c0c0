import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import finish, whole_deck
from zipai import Game, RecordError, State, _core

GAME = Game("2-7-10", target=21)
STATE = finish(GAME.start(2**64 - 1, decks=[whole_deck(GAME)]))
RECORD = json.loads(STATE.to_json())


def changed(**fields):
    return json.dumps({**RECORD, **fields})


def test_a_record_is_readable_by_eye():
    original = [spec["name"] for spec in _core.describe_options(GAME) if not spec["later"]]
    assert {
        "format": 1,
        "game": "2-7-10",
        "rules": {name: GAME.rules[name] for name in original},
        "seed": 2**64 - 1,
        "decks": [" ".join(whole_deck(GAME))],
        "actions": [str(move) for move in STATE.history],
    } == RECORD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_loads_as_editors_save_it(encoding):
    text = json.dumps(RECORD, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert State.from_json(text.encode(encoding)) == State.from_json("\ufeff" + text) == STATE


def test_a_record_may_be_typed_by_hand():
    actions = [move.upper() for move in RECORD["actions"]]
    text = changed(game="二七十", rules={"target": 21}, decks=[whole_deck(GAME)], actions=actions)
    assert State.from_json(text) == STATE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        (STATE.to_json()[:-20], "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        (b"\xff\xff\xff\xff", "not valid utf-8"),
        ("[]", "must be a JSON object"),
        (RECORD, "must be JSON text"),
        *(
            (json.dumps({k: v for k, v in RECORD.items() if k != key}), f"no '{key}'")
            for key in RECORD
        ),
        (changed(format=2), "format 2"),
        (changed(format=True), "'format' must be a whole number"),
        (changed(position={}), "'position'"),
        (changed(game="poker"), "no game 'poker'"),
        (changed(rules={"target": 2.5}), "target must be"),
        (changed(seed=-1), "'seed' must be"),
        (changed(decks=["s1 s2"]), "deck 0: it has 2 of"),
        (changed(decks=[7]), "deck 0 must be cards"),
        (changed(actions=[0]), "moves as text"),
        (changed(actions=["draw", "draw"]), "move 1 (counting from 0): 'draw' is not legal"),
        (changed(actions=[*RECORD["actions"], "draw"]), "the game is over"),
        (changed(decks=RECORD["decks"] * 1001), "1000 decks"),
        (" " * (16 * 2**20 + 1), "16 MiB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_damaged_record_is_refused_with_the_cause(text, cause):
    with pytest.raises(RecordError, match=re.escape(cause)):
        State.from_json(text)


def test_a_record_at_the_limits_loads():
    text = changed(decks=RECORD["decks"] * 1000, actions=[])
    assert State.from_json(text.ljust(16 * 2**20)).hands == STATE.at(0).hands


@given(st.integers(0, len(STATE.to_json())), st.integers(0, 5), st.text(max_size=3))
def test_any_edit_is_refused_or_gives_a_whole_record(place, cut, inserted):
    text = STATE.to_json()
    try:
        state = State.from_json(text[:place] + inserted + text[place + cut :])
    except RecordError:
        return
    assert State.from_json(state.to_json()) == state
