"""A pickle names functions and classes by their modules, as in a bot that calls `load_bot`."""

import pickle

import pytest
import zipai
import zipai.envs
from support import DATA
from zipai._released_names import MOVED


def test_every_released_function_and_class_loads_from_a_pickle():
    # The list of all that `zipai.__all__` and `zipai.envs.__all__` named in that release.
    loaded = pickle.loads((DATA / "pickles" / "names-0.1.0.pickle").read_bytes())
    named = [value for value in loaded if hasattr(value, "__qualname__")]
    assert zipai.load_bot in named
    for value in named:
        assert value is getattr(
            zipai if value.__name__ in zipai.__all__ else zipai.envs, value.__name__
        )


@pytest.mark.parametrize("module", MOVED)
def test_no_new_module_hides_one_that_has_moved(module):
    for name in MOVED[module]:
        assert callable(pickle.loads(f"c{module}\n{name}\n.".encode()))
