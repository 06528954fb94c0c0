"""What a run file says of how its games came about, and whether they can be continued."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from zipai import _core
from zipai._core import Game
from zipai.arena.job import Job
from zipai.arena.settings import Settings, check_flag


@dataclass(frozen=True)
class Header:
    job: Job
    #: Each bot's spec as it was typed, if it had one.
    specs: list[str | None]
    fingerprints: list[dict[str, str]]

    def to_json(self) -> str:
        job = self.job
        bots = zip(job.names, self.specs, self.fingerprints, strict=True)
        return json.dumps(
            {
                "game": job.game.name,
                "rules": job.game.rules,
                # JSON's readers often keep only 53 bits of a number.
                "seed": str(job.seed),
                "bots": [{"name": name, "spec": spec, "identity": own} for name, spec, own in bots],
                "moves": job.keep_moves,
                "move_time": job.settings.move_time,
                "by": job.settings.by,
                "zipai": _core.VERSION,
            }
        )

    @classmethod
    def from_json(cls, text: str) -> "Header":
        """Raises `ValueError`, `TypeError` or `KeyError` if it is damaged."""
        stored = json.loads(text)
        bots = stored["bots"]
        _core.check_number("the number of bots", len(bots), 1, _core.MAX_BOTS)
        job = Job(
            Game(stored["game"], **stored["rules"]),
            _core.pick_seed(int(stored_text(stored["seed"]))),
            tuple(stored_text(bot["name"]) for bot in bots),
            check_flag("moves", stored["moves"]),
            Settings.read({name: stored[name] for name in ("move_time", "by")}),
        )
        specs = [None if bot["spec"] is None else stored_text(bot["spec"]) for bot in bots]
        if len(set(job.names)) < len(bots):
            raise ValueError("two bots have one name")
        parts = [dict.items(bot["identity"]) for bot in bots]
        fingerprints = [{name: stored_text(part) for name, part in own} for own in parts]
        return cls(job, specs, fingerprints)

    def differences(self, wanted: "Header") -> Iterator[str]:
        """Whatever would make the wanted run's games differ from this one's."""
        old, new = self.job, wanted.job
        if old.game.name != new.game.name:
            yield f"its game is {old.game.name}, not {new.game.name}"
            return
        for name, value in old.game.rules.items():
            if value != (other := new.game.rules[name]):
                yield f"its rules have {name}={json.dumps(value)}, not {json.dumps(other)}"
        if old.seed != new.seed:
            yield f"its seed is {old.seed}, not {new.seed}"
        if old.keep_moves != new.keep_moves:
            yield f"it was begun {'without' if old.keep_moves else 'with'} --no-moves"
        if old.names != new.names:
            yield f"its bots are {', '.join(old.names)}, not {', '.join(new.names)}"
            return
        for name, was, now in zip(old.names, self.fingerprints, wanted.fingerprints, strict=True):
            if parts := [part for part in {**was, **now} if was.get(part) != now.get(part)]:
                yield f"bot {name!r} has changed ({', '.join(parts)})"


def stored_text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{_core.describe(value)} is not text")
    return value
