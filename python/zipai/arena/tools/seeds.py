"""Separate seeds for the steps of a tool, all fixed by the user's one seed."""

import hashlib


def derived_seed(seed: int, *step: object) -> int:
    digest = hashlib.sha256(repr((seed, *step)).encode()).digest()
    return int.from_bytes(digest[:8], "little") >> 1
