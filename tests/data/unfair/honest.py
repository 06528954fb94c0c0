"""Plays as every unfair entry here does when its trick fails."""

import zipai

best = zipai.load_bot("expert").choose


class Honest(zipai.Bot):
    def choose(self, view):
        return best(view)
