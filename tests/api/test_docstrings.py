"""`help()` and editors show the same docstrings, and the examples in them run."""

import doctest
import inspect
import re

import pytest
import zipai
import zipai.envs
from stub_docs import STUB, with_docstrings
from support import ROOT


def public_objects():
    yield "zipai", zipai
    for module in (zipai, zipai.envs, zipai.svg):
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isclass(value) or inspect.isroutine(value):
                yield name, value
            for key, member in vars(value).items() if inspect.isclass(value) else ():
                if key[0] != "_" and (
                    inspect.isroutine(member) or inspect.isdatadescriptor(member)
                ):
                    yield (
                        f"{name}.{key}",
                        member
                        if inspect.ismethoddescriptor(member) and not callable(member)
                        else getattr(value, key),
                    )


DOCSTRINGS = {name: inspect.getdoc(value) or "" for name, value in public_objects()}
EXAMPLES = [name for name, text in DOCSTRINGS.items() if ">>>" in text]


def test_everything_public_has_a_docstring():
    assert "View.hand" in DOCSTRINGS
    assert [name for name, text in DOCSTRINGS.items() if not text] == []


def test_every_public_name_is_in_the_reference():
    pages = (ROOT / "docs" / "reference" / "api").glob("*.md")
    listed = set(re.findall(r"(?m)^::: (\S+)", "".join(page.read_text("utf-8") for page in pages)))
    modules = zipai, zipai.envs, zipai.svg
    public = {f"{module.__name__}.{name}" for module in modules for name in module.__all__}
    assert listed == public | {"zipai.types"}


def test_the_stub_has_the_docstrings_of_the_extension():
    stub = STUB.read_text("utf-8")
    assert stub == with_docstrings(stub), "run tests/api/stub_docs.py"


def test_the_main_classes_and_functions_have_an_example():
    assert {"zipai", "Card", "Action", "Game", "State", "View", "hint", "review"} <= {*EXAMPLES}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(
        DOCSTRINGS[name], {"zipai": zipai}, name, name, 0
    )
    assert doctest.DocTestRunner(verbose=False).run(examples).failed == 0
