"""The engine's description of each option agrees with what it accepts, stores and documents."""

import json
import re

import pytest
import zipai
from support import DATA, GAMES
from zipai import Game, RulesError, _core
from zipai.web.offering import offering

OPTIONS = [
    pytest.param(name, spec, id=f"{name}:{spec['name']}")
    for name in zipai.games()
    for spec in _core.describe_options(Game(name))
]


@pytest.mark.parametrize(("name", "spec"), OPTIONS)
def test_an_option_takes_exactly_the_values_that_it_describes(name, spec):
    option = spec["name"]
    assert Game(name).rules[option] == spec["default"]
    if spec["type"] == "number":
        low, high = spec["range"]
        good, bad = [low, high], [low - 1, high + 1, True]
    elif spec["type"] == "choice":
        good, bad = spec["choices"], ["other", 99]
    elif spec["type"] == "flag":
        good, bad = [False, True], [1, "yes"]
    else:
        good, bad = [spec["default"]], [1]
    for value in good:
        assert Game(name, **{option: value}).rules[option] == value
    for value in bad:
        with pytest.raises(RulesError, match=f"{option} must be"):
            Game(name, **{option: value})


@pytest.mark.parametrize("name", zipai.games())
def test_the_rules_page_lists_the_options_as_the_engine_describes_them(name):
    game = Game(name)
    rows = re.findall(r"^\| `(\w+)` \| (.*) \| (.*) \|$", _core.about(game)["rules_page"], re.M)
    listed = {option: (default.strip("`"), meaning) for option, default, meaning in rows}
    for spec in _core.describe_options(game):
        default = spec["follows"] or str(spec["default"]).lower()
        assert listed[spec["name"]] == (default, spec["meaning"])


def test_a_default_and_its_choices_can_depend_on_an_earlier_option():
    game = Game("chinese-ten", players=2, rounds=4)
    specs = {spec["name"]: spec for spec in _core.describe_options(game)}
    assert (specs["rounds"]["default"], specs["rounds"]["follows"]) == (2, "players")
    assert specs["dealer"]["choices"] == ["jack", 0, 1]
    assert repr(game) == "Game('chinese-ten', players=2, rounds=4)"


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_record_has_the_released_options_and_only_those_later_ones_that_differ(game):
    """A new option that is declared as `original` fails here, since it changes stored records."""
    released = json.loads((DATA / "golden" / f"{game.name}.record.json").read_text("utf-8"))[
        "rules"
    ]
    stored = json.loads(game.start(0).to_json())["rules"]
    assert stored == {name: game.rules[name] for name in [*released, *_core.changed_rules(game)]}
    assert [name for name in stored if name in released] == list(released)


def test_the_page_gets_each_kind_of_option():
    offered = {
        option["name"]: (option["default"], option["follows"], option["choices"])
        for game in offering([], "en")["games"]
        for option in game["options"]
        if game["name"] in ("chinese-ten", "zhen-pai")
    }
    assert offered["players"] == (4, False, [2, 3, 4])
    assert offered["rounds"] == (4, True, None)
    assert offered["dealer"] == ("jack", False, ["jack", 0, 1, 2, 3])
    assert offered["scoring"] == ("standard", False, ["standard", "red"])
    assert offered["wild"] == (False, False, [])
