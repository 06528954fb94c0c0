"""The type of `game.rules`."""

from typing import Any, NoReturn


class FrozenRules(dict[str, Any]):
    """A read-only dict. Unlike a mapping proxy, it can be pickled, hashed and dumped as JSON."""

    __slots__ = ()

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError("a game's rules cannot be changed; make a new Game")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return FrozenRules, (dict(self),)
