"""Bots: the base class, specs and loading."""

import zipai._released_names  # noqa: F401
