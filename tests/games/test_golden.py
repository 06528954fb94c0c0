"""What users have stored or rely on. These files are never regenerated."""

import json

import pytest
import zipai
from support import DATA, texts, views

GOLDEN = DATA / "golden"


@pytest.mark.parametrize("path", sorted(GOLDEN.glob("*.record.json")), ids=lambda path: path.name)
def test_a_format_1_record_loads_and_ends_the_same(path):
    text = path.read_text("utf-8").strip()
    state = zipai.State.from_json(text)
    assert state.over
    assert f"{state}\n" == path.with_name(path.name.replace(".record.json", ".end.txt")).read_text(
        "utf-8"
    )
    assert json.loads(state.to_json()) == json.loads(text)
    assert all(view.scores == state.scores for view in views(state))


@pytest.mark.parametrize("name", zipai.games())
def test_action_ids_never_change(name):
    pinned = (GOLDEN / f"{name}.actions.txt").read_text("utf-8").splitlines()
    assert texts(zipai.Game(name).actions) == pinned
