import os
import textwrap

import pytest
from hypothesis import settings
from systems import accept_ctrl_c

pytest_plugins = ["packages", "browser"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

accept_ctrl_c()

# The commands speak the locale's language, and most tests expect English.
os.environ["LANGUAGE"] = "en"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`make test` needs no browser."""
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a source file into a fresh working directory, and returns its name."""
    monkeypatch.chdir(tmp_path)

    def write(name, source):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(source), encoding="utf-8", newline="")
        return name

    return write
