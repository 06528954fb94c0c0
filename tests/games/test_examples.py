"""Whole games from an independent model of the rules."""

import json

import pytest
import zipai
from support import DATA, texts

EXAMPLES = [
    pytest.param(json.loads(line), id=f"{name}:{number}")
    for name in [*zipai.games(), "paohuzi-tables"]
    for number, line in enumerate(
        (DATA / "examples" / f"{name}.jsonl").read_text("utf-8").splitlines(), 1
    )
]


@pytest.mark.parametrize("example", EXAMPLES)
def test_example_replays_exactly(example):
    state = zipai.Game(example["game"], **example["rules"]).start(decks=example["decks"])
    for step in example["steps"]:
        assert state.player == step["player"]
        assert sorted(texts(state.legal)) == step["legal"]
        state.apply(step["action"])
        assert list(state.scores) == step["scores"]
    assert state.over
    assert list(state.winners) == example["winners"]
