"""Reads stored JSON back into dataclasses, and checks each value against its annotation."""

import math
from collections.abc import Callable
from dataclasses import is_dataclass
from datetime import date
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints, is_typeddict

from zipai._core import short_repr

_Value = TypeVar("_Value")


def read_typed(kind: type[_Value], value: object) -> _Value:
    """Undoes `asdict` and JSON, with a date in ISO form. Raises `TypeError` or `ValueError`."""
    read: Callable[[object], _Value] = _reader(kind)
    return read(value)


def _reader(kind: Any) -> Callable[[Any], Any]:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        (present,) = (_reader(part) for part in parts if part is not NoneType)
        return lambda value: None if value is None else present(value)
    if origin is Literal:
        return lambda value: _checked(value, value in parts)
    if origin is list:
        item = _reader(parts[0])
        return lambda value: [*map(item, _checked(value, type(value) is list))]
    if origin is tuple:
        items = [*map(_reader, parts)]
        return lambda value: tuple(read(own) for read, own in zip(items, value, strict=True))
    if is_dataclass(kind) or is_typeddict(kind):
        return _object_reader(kind)
    if issubclass(kind, tuple):
        fields = _reader(tuple.__class_getitem__((*get_type_hints(kind).values(),)))
        return lambda value: kind(*fields(value))
    if kind is date:
        return date.fromisoformat
    if kind is float:
        return lambda value: _checked(value, type(value) in (int, float) and math.isfinite(value))
    return lambda value: _checked(value, type(value) is kind)


@cache
def _object_reader(kind: Any) -> Callable[[Any], Any]:
    fields = {name: _reader(own) for name, own in get_type_hints(kind).items()}
    required: frozenset[str] = getattr(kind, "__required_keys__", frozenset())

    def read(value: Any) -> Any:
        _checked(value, type(value) is dict and required <= value.keys() <= fields.keys())
        return kind(**{name: fields[name](own) for name, own in value.items()})

    return read


def _checked(value: Any, fits: bool) -> Any:
    if not fits:
        raise ValueError(f"it has {short_repr(value)} in the wrong place")
    return value
