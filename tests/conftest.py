import os
import textwrap

import pytest
from hypothesis import settings
from systems import accept_ctrl_c

pytest_plugins = ["browser", "packages"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

accept_ctrl_c()

# The commands speak the locale's language, and most tests expect English.
os.environ["LANGUAGE"] = "en"

# `make test` leaves these to `make test-slow`, to stay within five minutes on two cores.
SLOW = (
    "test_author.py",
    "test_batches.py",
    "test_browser_friends.py",
    "test_browser_game.py",
    "test_clock.py",
    "test_cluster.py",
    "test_deck.py",
    "test_fork.py",
    "test_intervals.py",
    "test_layout.py",
    "test_league_report.py",
    "test_limits.py",
    "test_ratings.py",
    "test_report.py",
    "test_table_failures.py",
    "test_types.py",
    "test_table_secrets.py::test_an_offer_is_shown_at_once_though_a_bot_thinks_about_it",
    "test_tables.py::test_a_finished_table_can_still_be_seen_after_many_others",
    "test_tables.py::test_a_hint_for_paohuzi_has_the_waits_beside_each_discard",
    "test_tables.py::test_ctrl_c_ends_the_server_and_its_streams",
    "test_docs.py::test_command_line_examples[bots/tutorial.md]",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        is_listed = item.path.name in SLOW or f"{item.path.name}::{item.name}" in SLOW
        if is_listed or "chromium" in item.fixturenames:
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
