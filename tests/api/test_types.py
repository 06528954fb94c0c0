"""Editors and type checkers know the API, and the declared types match real values."""

import re
import subprocess
import sys
from inspect import isfunction
from pathlib import Path
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import jedi
import pytest
import zipai
from pickle_samples import PAIRS, advice
from zipai import types

pytestmark = pytest.mark.slow

GAMES = [*map(zipai.Game, zipai.games()), zipai.Game("2-7-10", any_set=True, wild=True)]


def fits(value, kind):
    origin, arguments = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        hints = get_type_hints(kind)
        has_keys = type(value) is dict and kind.__required_keys__ <= value.keys() <= hints.keys()
        return has_keys and all(fits(item, hints[key]) for key, item in value.items())
    if origin in (Union, UnionType):
        return any(fits(value, option) for option in arguments)
    if origin is Literal:
        return value in arguments
    if origin is list:
        return type(value) is list and all(fits(item, arguments[0]) for item in value)
    return kind is Any or type(value) is (origin or kind)


@pytest.fixture(scope="module")
def views():
    """The last view of some games, and the first view of each phase in them."""
    found = []
    for game in GAMES:
        by_phase = {}
        for seed in range(25):
            final, state = zipai.play(game, ["greedy"] * game.players, seed), game.start(seed)
            found += [final.view(0)] if seed < 3 or game.name == "paohuzi" else []
            for move in final.history[:100]:
                by_phase.setdefault(getattr(view := state.view(), "phase", None), view)
                state.apply(move)
        found += [*by_phase.values(), state.public_view()]
    return found


def test_the_dict_of_a_view_has_the_declared_type(views):
    plain = [view.to_dict() for view in views]
    assert all(fits(one, types.ViewDict) for one in plain)
    assert {key for one in plain for key in one} == get_type_hints(types.ViewDict).keys()
    assert not fits({**plain[0], "phase": "dicard"}, types.ViewDict)


def test_the_other_dicts_have_the_declared_types():
    bots, settings = ["greedy", "random"], {"seed": 1, "workers": 1}
    assert all(fits(hint.to_dict(), types.HintDict) for hint in advice()[:2])
    assert fits(zipai.tournament(PAIRS, bots, games=4, **settings).to_dict(), types.ResultDict)
    for by in get_args(types.Order):
        comparison = zipai.compare(PAIRS, *bots, max_games=4, by=by, **settings)
        assert fits(comparison.to_dict(), types.ComparisonDict)


def test_each_public_to_dict_returns_a_public_typed_dict():
    stub = Path(zipai.__file__).with_name("_core.pyi").read_text(encoding="utf-8")
    returned = re.findall(r"def to_dict\(self\) -> (.*):", stub)
    methods = (getattr(getattr(zipai, name), "to_dict", None) for name in zipai.__all__)
    returned += [
        get_type_hints(method)["return"].__name__ for method in filter(isfunction, methods)
    ]
    assert len(returned) > 5
    assert all(name in types.__all__ and is_typeddict(getattr(types, name)) for name in returned)


def test_each_literal_lists_exactly_the_words_in_use(views):
    moves = [move for game in GAMES for move in game.actions]
    melds = [meld for view in views for own in getattr(view, "melds", ()) for meld in own]
    melds += [*GAMES[0].sets("AS 9H"), *GAMES[-1].sets("s2 s7 s10 s3 s4 s5 b5 b5 b5 b5")]
    free = "s1 s2 s3 s4 s5 s6 s7 s8 s9 b1 b2 b3 s10 s10"
    melds += zipai.Game("paohuzi").best_hand(free, ["kan b7", "ti b10"]).melds
    used = {
        types.Verb: {move.verb for move in moves},
        types.Suit: {card.suit for move in moves for card in move.cards},
        types.Phase: {getattr(view, "phase", None) for view in views},
        types.MeldKind: {meld.kind for meld in melds},
        types.EventKind: {event.kind for view in views for event in view.events},
    }
    for kind, words in used.items():
        assert words - {None} == set(get_args(kind))


def test_jedi_completes_every_public_name(tmp_path, monkeypatch):
    monkeypatch.setattr(jedi.settings, "cache_directory", str(tmp_path))
    script = jedi.Script("import zipai\nzipai.", environment=jedi.InterpreterEnvironment())
    assert {*zipai.__all__, "types"} <= {completion.name for completion in script.complete()}


PROGRAM = """\
import zipai
view = zipai.Game("zhen-pai").start().view()
view.phase == "discard"
view.phase == "dicard"  # comparison-overlap
view.legal[0].verb == "darw"  # comparison-overlap
view.events[0].kind == "dael"  # comparison-overlap
view.melds[0][0].kind == "prue"  # comparison-overlap
view.to_dict()["hand"]
view.to_dict()["hnad"]  # typeddict-item
zipai.hint(view).to_dict()["mvoes"]  # typeddict-item
zipai.tournament("zhen-pai", ["random"], by="score")
zipai.tournament("zhen-pai", ["random"], by="scroe")  # arg-type
zipai.compare("zhen-pai", "greedy", "random").verdict == "beter"  # comparison-overlap
spec: zipai.BotLike = "greedy"
bot: zipai.LoadedBot = zipai.load_bot(spec)
phase: zipai.types.Phase = "dicard"  # assignment
"""


def test_mypy_refuses_a_misspelt_word(tmp_path, cache):
    (tmp_path / "program.py").write_text(PROGRAM)
    command = ["-m", "mypy", "--strict", "--follow-imports=silent", "program.py"]
    command += ["--cache-dir", cache.mkdir("mypy")]
    done = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, text=True)
    found = re.findall(r"^program.py:(\d+): error: .*\[([\w-]+)\]$", done.stdout, re.MULTILINE)
    lines = enumerate(PROGRAM.splitlines(), 1)
    expected = [(str(number), line.partition("# ")[2]) for number, line in lines if "# " in line]
    assert found == expected, done.stdout + done.stderr
