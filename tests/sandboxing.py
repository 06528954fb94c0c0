"""Skips the tests that need the sandbox where it cannot run, unless they are required."""

import os

import pytest
import zipai


def _problem():
    try:
        zipai.tournament("zhen-pai", ["random"], games=1, sandbox=True)
    except zipai.RulesError as error:
        return None if os.environ.get("ZIPAI_REQUIRE_SANDBOX") else str(error)


PROBLEM = _problem()
needs_sandbox = pytest.mark.skipif(PROBLEM is not None, reason=str(PROBLEM))
