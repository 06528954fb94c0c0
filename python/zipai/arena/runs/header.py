"""What a run file says of how its games came about, and whether they can be continued."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from zipai import _core
from zipai._core import Game
from zipai._values import read_stored_json
from zipai.arena.job import Job, chosen_hash_seed
from zipai.arena.settings import Settings, check_flag
from zipai.bots.entry import VERSION, in_version

_STORED_SETTINGS = ("move_time", "by", "memory", "deals", "sandbox", "against")


@dataclass(frozen=True)
class Header:
    job: Job
    #: Each bot's spec as it was typed, if it had one.
    specs: list[str | None]
    fingerprints: list[dict[str, str]]
    #: By index, the built-ins that go on in the version with which the run began. It is not stored.
    earlier_builtins: dict[int, str] = field(default_factory=dict)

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
                "memory": job.settings.memory,
                "deals": job.settings.deals,
                "sandbox": job.settings.sandbox,
                "against": job.champion,
                "hash_seed": job.hash_seed,
                "first_release": job.is_first_release,
                "zipai": _core.VERSION,
            }
        )

    @classmethod
    def from_json(cls, text: str, format: int) -> "Header":
        """Raises `ValueError`, `TypeError` or `KeyError` if it is damaged."""
        stored = read_stored_json(text)
        if format == 1:
            stored |= {"hash_seed": chosen_hash_seed() or "0", "first_release": True}
        bots = stored["bots"]
        _core.check_number("the number of bots", len(bots), 1, _core.MAX_BOTS)
        job = Job(
            Game(stored["game"], **stored["rules"]),
            _core.pick_seed(int(stored_text(stored["seed"]))),
            tuple(stored_text(bot["name"]) for bot in bots),
            check_flag("moves", stored["moves"]),
            Settings.read({name: stored[name] for name in _STORED_SETTINGS if name in stored}),
            str(_core.check_number("hash_seed", int(stored["hash_seed"]), 0, 2**32 - 1)),
            check_flag("first_release", stored["first_release"]),
        )
        specs = [None if bot["spec"] is None else stored_text(bot["spec"]) for bot in bots]
        if len(set(job.names)) < len(bots):
            raise ValueError("two bots have one name")
        if job.settings.against != job.champion or not job.listed:
            raise ValueError("the champion is not the last of several bots")
        parts = [dict.items(bot["identity"]) for bot in bots]
        fingerprints = [{name: stored_text(part) for name, part in own} for own in parts]
        return cls(job, specs, fingerprints)

    def completing(self, wanted: "Header") -> "Header":
        """The wanted header, with this one's value for whatever the user has left open."""
        old, new = self.job, wanted.job
        seed = old.seed if new.settings.seed is None else new.seed
        hash_seed = chosen_hash_seed() or old.hash_seed
        job = replace(new, seed=seed, hash_seed=hash_seed, is_first_release=old.is_first_release)
        fingerprints, earlier = list(wanted.fingerprints), {}
        for index, (was, now) in enumerate(zip(self.fingerprints, fingerprints, strict=False)):
            # The first release stored no versions.
            version = was.get(VERSION, "1")
            if now.get(VERSION, version) != version and (spec := in_version(now["spec"], version)):
                fingerprints[index], earlier[index] = {**now, VERSION: version}, spec
        return replace(wanted, job=job, fingerprints=fingerprints, earlier_builtins=earlier)

    def limit_differences(self, wanted: "Header", fault_kinds: set[str]) -> Iterator[str]:
        """A limit may change, but not once it has cost a bot a game."""
        old, new = self.job.settings, wanted.job.settings
        if "timeout" in fault_kinds and old.move_time != new.move_time:
            yield f"it has time-outs under --move-time {old.move_time:g}, not {new.move_time:g}"
        if "memory" in fault_kinds and old.memory != new.memory:
            yield f"it has forfeits under --memory {old.memory}"

    def differences(self, wanted: "Header", format: int) -> Iterator[str]:
        """Whatever else would make the wanted run's games differ from this one's."""
        old, new = self.job, wanted.job
        if old.game.name != new.game.name:
            yield f"its game is {old.game.name}, not {new.game.name}"
            return
        for name, value in old.game.rules.items():
            if value != (other := new.game.rules[name]):
                yield f"its rules have {name}={json.dumps(value)}, not {json.dumps(other)}"
        if old.seed != new.seed:
            yield f"its seed is {old.seed}, not {new.seed}"
        if new.settings.adjust_luck and not old.keep_moves:
            yield "it was begun with --no-moves, and --adjust-luck needs the moves"
        elif old.keep_moves != new.keep_moves:
            yield f"it was begun {'without' if old.keep_moves else 'with'} --no-moves"
        if old.settings.deals != new.settings.deals:
            yield f"its deals are {old.settings.deals}, not {new.settings.deals}"
        if old.settings.sandbox and not new.settings.sandbox:
            yield "it was begun with --sandbox"
        has_plugins = any(VERSION not in own for own in self.fingerprints)
        if has_plugins and old.hash_seed != new.hash_seed:
            yield f"its bots had PYTHONHASHSEED={old.hash_seed}, not {new.hash_seed}"
        if old.champion != new.champion:
            yield f"it was begun {_against(old)}, not {_against(new)}"
            return
        if old.names != new.names:
            yield f"its bots are {', '.join(old.listed)}, not {', '.join(new.listed)}"
            return
        for name, was, now in zip(old.names, self.fingerprints, wanted.fingerprints, strict=True):
            # The first release knew fewer parts.
            known = was if format == 1 else {**was, **now}
            if parts := [part for part in known if was.get(part) != now.get(part)]:
                yield f"bot {name!r} has changed ({', '.join(parts)})"


def _against(job: Job) -> str:
    return "without --against" if job.champion is None else f"against {job.champion}"


def stored_text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{_core.short_repr(value)} is not text")
    return value
