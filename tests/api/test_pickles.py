"""What users pickled with a release loads, and equals or plays like a value made today."""

import pickle
import pickletools
import subprocess
import sys

import numpy as np
import pytest
import zipai
from pickle_samples import FOLDER, PAIRS, SAMPLES, advance

FILES = sorted(FOLDER.glob("*/*.pickle"))
PLAIN_VALUES = ("values", "advice", "errors", "paohuzi", "results", "table-rules", "measurements")


@pytest.fixture(autouse=True)
def _beside_the_sample_bot(monkeypatch):
    monkeypatch.chdir(FOLDER)
    monkeypatch.syspath_prepend(FOLDER)
    yield
    sys.modules.pop("sample_bot", None)


def behaviour(value):
    """Something to compare, for the values that have no `==` of their own."""
    if isinstance(value, zipai.LoadedBot):
        return repr(value), [value.choose(PAIRS.start(seed).view()) for seed in range(8)]
    if isinstance(value, Exception):
        return value.args
    if isinstance(value, zipai.envs.Step | zipai.DecisionBatch):
        return [array.tolist() for array in vars(value).values()]
    if isinstance(value, zipai.Room):
        return value.to_json()
    if isinstance(value, zipai.Tuning):
        # What the search finds depends on the optimiser's version.
        return value.to_dict().keys(), value.best.keys(), value.bot, value.rules, value.seed
    if hasattr(value, "game_state"):
        return advance(value, 4)
    if isinstance(value, zipai.View):
        return value, value.to_dict(), value.tensor().tolist()
    return value


def without_estimates(advice):
    if isinstance(advice, zipai.Hint):
        assert all(move.win_rate_ci[0] <= move.win_rate for move in advice.moves)
        return {move.action: move.outs for move in advice.moves}
    return [(one.number, one.seat, one.action, one.cost >= 0) for one in advice]


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_a_released_pickle_loads(file):
    if file.stem.startswith("notebook") and file.stem not in SAMPLES:
        pytest.skip("it holds the bytecode of another version of Python")
    if b"numpy._core" in file.read_bytes() and np.__version__.startswith("1."):
        pytest.skip("NumPy 1 cannot load the pickles of NumPy 2")
    loaded, made = pickle.loads(file.read_bytes()), SAMPLES[file.stem]()
    assert loaded
    for old, new in zip(loaded, made, strict=True):
        again, expected = pickle.loads(pickle.dumps(old)), behaviour(new)
        assert type(old) is type(new)
        if isinstance(old, type(PAIRS.rules)):
            # An old copy of `game.rules` lacks the options that were added since.
            assert old
            expected = {name: new[name] for name in old}
        if file.stem == "advice" and file.parent.name == "0.1.0":
            # That release searched with `expert`, so only its estimates differ from today's.
            assert without_estimates(old) == without_estimates(new)
            expected = old
        if file.stem == "paohuzi" and file.parent.name == "0.1.0":
            if isinstance(old, zipai.View) and new.payment:
                # That release hid the winning hand, so its pickle cannot have the payment.
                expected = behaviour(zipai.View.from_dict({**new.to_dict(), "payment": None}))
            elif isinstance(old, zipai.State) and not old.history and old != new:
                # Its samples ignored some public facts, so the hidden cards differ from today's.
                assert (old.view().hand, old.legal) == (new.view().hand, new.legal)
                expected = old
        assert behaviour(old) == behaviour(again) == expected


def test_this_release_has_a_sample_of_each_public_value():
    files = sorted((FOLDER / zipai.__version__).glob("*.pickle"))
    stored = {value for file in files for _, value, _ in pickletools.genops(file.read_bytes())}
    classes = {name for name in zipai.__all__ if isinstance(getattr(zipai, name), type)}
    # A base class, and two that hold an open file.
    assert classes - stored == {"Bot", "Run", "RunSlice"}


def test_old_module_names_are_found_in_a_process_that_has_imported_nothing():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer)[1])"
    for name, expected in [("results", b"GameInfo(bots="), ("bots", b"<bot ")]:
        data = (FOLDER / "0.1.0" / f"{name}.pickle").read_bytes()
        assert subprocess.check_output([sys.executable, "-c", code], input=data).startswith(
            expected
        )


@pytest.mark.parametrize("name", PLAIN_VALUES)
def test_a_new_pickle_names_classes_by_their_public_names(name):
    for value in SAMPLES[name]():
        # The class of `game.rules` is private.
        assert b"zipai." not in pickle.dumps(value).replace(b"zipai._frozen", b"")
