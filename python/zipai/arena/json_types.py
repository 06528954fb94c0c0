"""Turns a result into plain JSON types, for its `to_dict()`."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any


def in_json_types(result: Any) -> dict[str, Any]:
    """The fields of a dataclass, except private ones and those that are `None`."""
    return asdict(result, dict_factory=_public)


def _public(fields: list[tuple[str, object]]) -> dict[str, Any]:
    return {key: _plain(value) for key, value in fields if key[0] != "_" and value is not None}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return dict(value) if isinstance(value, Mapping) else value
